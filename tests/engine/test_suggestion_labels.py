"""A phone may send a suggestion's label in place of its value."""

import pytest

from tablehand.engine.context import Context
from tablehand.engine.documents.state import State
from tablehand.engine.options import Typing


@pytest.fixture
def table(new_table):
    table = new_table("tristat")
    table("/macro set name:sword expression:2d6+3")
    return table


@pytest.mark.parametrize(
    ("typed", "total"),
    [("sword (2d6+3)", 5), ("sword (2d6+3) + 2", 7), ("10 + sword (2d6+3)", 15), ("sword (2d6+3) + sword (2d6+3)", 10)],
)
def test_a_macros_label_rolls_the_macro(table, typed, total):
    faces = ",".join("11" * typed.count("sword"))
    assert table(f"/roll {typed}", dice=f"roll={faces}")["total"] == total


def test_brackets_that_are_no_label_are_left_alone(table):
    assert table("/roll sword + (2 * 5)", dice="roll=1,1")["total"] == 15


def test_every_settings_label_is_taken_for_its_name(table):
    offers = table.offers("table set", "setting")
    assert offers
    for label, value in offers:
        typed = {"setting": label, "value": "default"}
        assert value in str(table.wait(table.engine.run(table._session.request, "table set", typed)))


def test_a_numbers_label_is_taken_for_the_number(new_table):
    table = new_table("supers")
    command = next(each for each in table.engine.catalogue.listed.values() if "tier" in each.options)
    kind, request = command.options["tier"].kind, table._session.request
    state = table.wait(State.load(table.engine.database.reader, "GM", request.place))
    context = Context(table.engine.catalogue, state, request.caller, request.place)
    offers = table.offers(command.name, "tier")
    assert offers
    assert [kind.without_labels(context, Typing(label, {})) for label, _ in offers] == [value for _, value in offers]
