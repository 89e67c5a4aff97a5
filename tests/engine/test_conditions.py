"""What conditions do in every game, tried on each one's sample party."""

import pytest

import tablehand_data
from tablehand.rules import conditions
from tablehand.rules.character import Character, Effect
from tablehand_cogs import SYSTEMS


@pytest.mark.parametrize("condition", ["dead", "Unconscious"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_dead_and_the_unconscious_get_no_action_and_no_turn(new_table, system, condition):
    table, party = new_table(system), tablehand_data.party(system)
    first, *others = (each["name"] for each in party["character"])
    table("/table sample")
    table(f"/fight condition name:{first} condition:{condition}")
    assert condition.lower() in table.refuses("press Try it")
    assert table.sheet(first)["dead"] == (condition == "dead")
    table(f"/fight start name:{first}, {others[0]}")
    assert {table("/fight next")["turn"] for _ in range(3)} == {others[0]}
    table(f"/fight clear name:{first}")
    table("press Try it")


def test_a_second_dose_keeps_the_greater_strength_unless_it_stacks():
    sheet = Character(id="1", name="Ace")
    for amount in (5, 9, 3):
        conditions.inflict(sheet, Effect(name="fire", kind="fire", amount=amount))
        conditions.inflict(sheet, Effect(name="web", kind="web", amount=amount), stacks=True)
    assert [conditions.strength(sheet, kind) for kind in ("fire", "web")] == [9, 17]


def test_a_secret_penalty_is_not_named():
    effects = [Effect(name="afraid", bonus=-2), Effect(name="cursed", bonus=-1, secret=True), Effect(name="prone")]
    assert conditions.modifiers(Character(id="1", name="Ace", effects=effects)) == [("afraid", -2), ("other", -1)]
