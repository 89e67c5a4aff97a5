"""Over generated rulebooks, a player cannot tell two tables apart that differ only in an NPC's numbers."""

from random import Random

import pytest

from tests.support.rulebooks import load
from tests.support.secrets import Twins

SHEETS = ("@might", "@reach", "@pluck", "@max_pluck", "@target.might", "@target.reach", "@target.pluck")


def formula(random, names, depth=2):
    if not depth or random.random() < 0.3:
        return random.choice([*SHEETS, *names, *names, "2"])
    shape = random.choice(["({} + {})", "({} - {})", "max({}, {})", "if({} > 3, {}, {})", "({} >= {})"])
    return shape.format(*(formula(random, names, depth - 1) for _ in range(3)))


def consequences(random, names):
    effect = random.choice(["@pluck -= abs({})", "@target.pluck -= abs({})", "@target.pluck += {}", "draw omen"])
    return f'say = "It is {{{formula(random, names)}}}.", do = ["{effect.format(formula(random, names))}"]'


def check(random, roll, earlier, onward):
    names = [*earlier, roll, f"{roll}ed", f"highest({roll})"]
    return f"""
    roll.{roll} = "2d6 + {formula(random, earlier)}"
    let.{roll}ed = "{formula(random, [*earlier, roll])}"
    bands = [
      {{ name = "High {roll}", if = "{formula(random, names)} > 5", {consequences(random, names)} }},
      {{ name = "Low {roll}", {consequences(random, names)} }},
    ]
    redo.{roll} = {{ do = ["@omens += 1"], reroll.{roll} = "all" }}
    {onward}
    """


def rulebook(random):
    return f"""
    stats.body.names = ["might"]
    derived.reach = "@might + 1"
    counters.pluck = {{ max = "500 + @might", start = "400 + @might" }}
    counters.omens = {{ on = "table" }}
    tables.omen = ["Crows: {{1d4 + @might}}", "Fog"]
    fight = {{ initiative = "1d6 + @reach", health = "pluck" }}
    after = [{{ command = "check", if = "push > 0", say = "Then {{{formula(random, ["push"])}}}." }}]
    [checks.shove]
    aim = "foe"
    text = "{{@target.might}}"
    {check(random, "push", [], random.choice(['then = "brace"', 'ask = ["brace"]']))}
    [checks.brace]
    {check(random, "hold", ["push", "pushed"], "")}
    """


@pytest.mark.parametrize("seed", range(15))
def test_twin_tables_look_alike(new_table, seed):
    twins, text = Twins(new_table, "custom", ["Ana", "Ben"], own_sheets=["Ines"]), rulebook(Random(seed))
    for table in twins.tables:
        load(table, text)
    twins("/char new Ines player:Ana stats:might 3")
    twins.differ("/char new Rat stats:might 1", "/char new Rat stats:might 2")
    twins("/char reveal Rat")
    for line, user in [
        ("/check shove target:Rat", "Ana"),
        ("/check shove target:Rat odds:true", "Ana"),
        ("/check shove target:Ines by:Rat", "GM"),
        ("press Brace", "Ana"),
    ]:
        if twins(line, user, disclosed=("band",)) is None:
            break
        twins.look_around()


def test_a_refusal_that_rests_on_an_npc_gives_no_reason(duels, duels_text):
    load(duels, f'{duels_text}\n[checks.trip]\nif = "@target.edge < 2"\nrefusal = "Edge {{@target.edge}} is too much."')
    assert "only the GMs" in duels.refuses("/check trip target:Rat", "Ana")
    assert "Edge 2" in duels.refuses("/check trip target:Rat by:Ines")


def test_the_gm_gets_the_working_and_the_table_the_band(duels):
    answer = duels("/check feat with:edge by:Rat", dice="pool=3,4")
    assert "Slip" in answer.public
    assert "3, 4" not in answer.public
    assert "3, 4" in answer.private["GM"]
