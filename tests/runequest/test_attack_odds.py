from collections import Counter
from fractions import Fraction

import pytest

from tablehand.rules.runequest.contest import exchange, opposed
from tablehand.rules.runequest.grades import Chance, Check
from tablehand.rules.runequest.odds import exchange_odds
from tests.support.runequest import SWORD, add


@pytest.mark.parametrize("how", ["parry", "dodge"])
@pytest.mark.parametrize(("skill", "defence", "added"), [(60, 35, 0), (135, 120, 2), (420, 5, 0)])
def test_odds_match_every_pair_of_rolls(how, skill, defence, added):
    attack, defending = Chance(base=skill, added=added), Chance(base=defence)
    attacks, defences = (
        [Check(chance=each, face=face).grade for face in range(1, 101)] for each in opposed(attack, defending)
    )
    counts = Counter(exchange(first, (how, second)) for first in attacks for second in defences)
    assert exchange_odds(attack, (how, defending)) == {each: Fraction(count, 10_000) for each, count in counts.items()}


def test_the_odds_command_agrees_with_real_attacks(runequest):
    add(runequest, "Harl", "axe 60% (0, slash)")
    add(runequest, "Broo", "dodge 36")

    def hits(attack, defence):
        return (
            runequest("/rq attack by:Harl target:Broo", dice=f"attack={attack} defence={defence}")["outcome"] == "hit"
        )

    # The highest roll of each grade, and how many rolls give that grade.
    attacks, dodges = {3: 3, 12: 9, 60: 48, 98: 38, 100: 2}, {2: 2, 6: 4, 30: 24, 96: 66, 100: 4}
    ways = sum(m * n for attack, m in attacks.items() for dodge, n in dodges.items() if hits(attack, dodge))
    assert runequest("/rq odds by:Harl target:Broo")["chance"] == ways / 10_000


def test_a_player_gets_the_chance_before_an_npcs_defence(runequest):
    add(runequest, "Harl", SWORD, "Ana")
    add(runequest, "Broo", SWORD)
    runequest("/char reveal Broo")
    assert runequest("/rq odds Broo", "Ana")["chance"] == 0.6
    assert runequest("/rq odds Broo helpless:true", "Ana")["chance"] == 0.98
    assert "whom you play" in runequest.refuses("/rq odds Broo defence:parry", "Ana")
    asked = runequest("/rq odds Broo by:Harl")
    assert (asked["chance"], asked["parried"], asked.public) == (0.3, 0.3, "")
