from collections import Counter
from itertools import product

import pytest

from tablehand.rules.supers.dice import DicePool, roll_pool
from tablehand.rules.supers.odds import chance_to_reach, totals


class Faces:
    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, count, sides, lowest=1):
        return [next(self._faces) for _ in range(count)]


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 2), (1, 12), (3, 8)])
def test_totals_match_every_way_the_dice_can_fall(count, sides):
    pool = DicePool(count=count, sides=sides, modifiers=[("ability", -2)])
    ways = Counter(roll_pool(Faces(faces), pool).total for faces in product(range(1, sides + 1), repeat=pool.dice))
    assert totals(pool) == pytest.approx({total: each / sides**pool.dice for total, each in ways.items()})


@pytest.mark.parametrize("count", [0, 1, 2])
def test_exploding_dice_match_brute_force(count):
    pool = DicePool(count=count, sides=4, explodes=True)
    # Each die is given three faces, which are enough to settle any TN up to 12.
    runs = [
        [*faces, 1][: [face == 4 for face in (*faces, 1)].index(False) + 1] for faces in product(range(1, 5), repeat=3)
    ]
    rolled = [
        roll_pool(Faces([run[0] for run in dice] + [face for run in dice for face in run[1:]]), pool).total
        for dice in product(runs, repeat=pool.dice)
    ]
    for tn in range(1, 13):
        assert chance_to_reach(pool, tn) == pytest.approx(sum(total >= tn for total in rolled) / len(rolled))


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("dexterity 2, stamina +", "weapon:club"),
        ("dexterity 1, in cover, armor 1", "weapon:pistol"),
        ("dexterity +", "weapon:grenade aim:weak"),
        ("dexterity +", "weapon:knife"),
        ("dexterity 2", "touch:true"),
    ],
)
def test_attack_odds_match_playing_every_roll(cast, target, options):
    table = cast(Ox="strength +, dexterity 3", Thug=f"athletics -1, {target}")
    attack = f"by:Ox target:Thug skill:-1 {options}"
    odds, results = table(f"/supers odds {attack}"), []
    for first, second in product(range(1, 5), repeat=2):
        results.append(table(f"/supers attack {attack}", dice=f"attack={first} defence={second}"))
        table('/char set name:Thug stats:"boxes 0, injuries 0"')
    assert odds["chance"] == pytest.approx(sum(each["outcome"] == "hit" for each in results) / 16)
    assert odds["mean_damage"] == pytest.approx(sum(each["damage"] for each in results) / 16)


def test_check_odds_spend_nothing(cast):
    table = cast(Vera="will pool 1, strength +")
    before = table.documents()
    assert table("/supers odds tn:5 reserve:1", "Ana")["chance"] == pytest.approx(1 - (4 / 6) ** 2)
    assert table("/supers odds ability:strength tn:99", "Ana")["chance"] == 1
    assert table.documents() == before
