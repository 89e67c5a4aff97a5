"""Possession, the end of a hold, and mind combat."""

import pytest

from tests.support.secrets import Twins

LANDS = "attack=3,3 defence=9,9"


@pytest.fixture
def table(tristat):
    tristat('/char new Priest player:Ana stats:"body 4, mind 10, soul 10, exorcism 2"')
    tristat('/char new Brick player:Ben stats:"body 12, mind 5, soul 12, auto defend"')
    tristat('/char new Wraith stats:"body 3, mind 10, soul 4, exorcisable 4, mind control 3"')
    return tristat


def card(table, name, user):
    return table(f"/char show {name}", user).private[user]


def test_an_exorcism_of_the_host_drains_the_spirit_and_frees_the_host(table):
    assert not table("/exorcism possess by:Wraith target:Brick").public
    first = table("/exorcism attempt Brick", "Ana", "attack=3,3 defence=2,3")
    assert (first["outcome"], "Wraith" in first.public) == ("drained", False)
    assert "Wraith" not in card(table, "Brick", "Ben")
    last = table("/exorcism attempt Brick", "Ana", LANDS)
    assert (last["fate"], table.sheet("Brick")["soul"]) == ("banished", 12)
    assert "neither possessed" in table.refuses("/exorcism release Brick")


@pytest.mark.parametrize("defence", ["2,2", "1,1"])
def test_a_spirit_that_holds_on_looks_like_no_spirit(new_table, defence):
    twins = Twins(new_table, "tristat", ["Ana"])
    twins('/char new Priest player:Ana stats:"soul 10, exorcism 2"')
    twins('/char new Maid stats:"body 3, soul 3"')
    twins('/char new Wraith stats:"soul 9, exorcisable 4"')
    twins.differ("/exorcism possess by:Wraith target:Maid", "/char set Wraith stats:mind 1")
    assert twins("/exorcism attempt Maid", "Ana", f"attack=3,3 defence={defence}")
    twins.look_around()


def test_the_banished_are_no_target_and_do_not_rest(table):
    for _ in "12":
        table("/exorcism attempt Wraith", "Ana", LANDS)
    for line in ("/tristat attack Wraith by:Brick", "/mind attack Wraith by:Priest", "/tristat rest Wraith hours:9"):
        assert "banished" in table.refuses(line)


def test_a_hold_shows_to_those_who_may_know_of_it(table):
    table("/mind control by:Wraith target:Brick control:3 visibility:gm", dice=LANDS)
    table("/fight start Brick, Priest")
    assert "Wraith holds Brick" in card(table, "Brick", "GM")
    assert "Wraith" not in card(table, "Brick", "Ben") + table("/fight show").public
    assert "Wraith holds Brick" in table("press Details").private["GM"]


@pytest.mark.parametrize("who", ["Wraith", "Brick"])
def test_a_hold_ends_when_either_side_is_dead(table, who):
    table("/mind control by:Wraith target:Brick control:3", dice=LANDS)
    assert "hold on Brick ends" in table(f"/fight condition {who} condition:dead").public
    assert table("/mind list")["holds"] == []


def test_the_gm_is_asked_when_a_controller_falls_and_warned_when_it_is_attacked(table):
    table("/mind control by:Wraith target:Brick control:3", dice=LANDS)
    felled = table("/tristat attack Wraith damage:99", "Ben", f"{LANDS} damage=1,1")
    assert "turns on Wraith" in felled.public
    assert "Does the hold on Brick last?" in felled.private["GM"]
    table("press End Wraith's hold")
    assert table("/mind list")["holds"] == []


def test_an_unconscious_mind_gets_no_defence(table):
    table("/tristat damage Brick amount:999")
    taken = table("/mind control by:Wraith target:Brick control:3", dice="attack=3,3")
    assert (taken["outcome"], list(taken.rolls)) == ("controlled", ["attack"])


def test_a_called_roll_does_not_end_a_rite(table):
    table("/char set Wraith stats:no exorcisable, Vulnerability (Exorcism) 2 BP")
    assert "2 BP" in table("/exorcism attempt Wraith", "Ana", LANDS).private["GM"]
    table("/tristat check stat:mind", "Ana")
    assert "repelled" in table.refuses("/tristat attack Priest by:Wraith")


@pytest.mark.parametrize(
    ("faces", "outcome", "lost"),
    [("5,6 defence=9,9", "missed", 0), ("5,5 defence=3,4", "defended", 0), ("5,5 defence=4,4", "hit", 20)],
)
def test_mind_combat_takes_energy(table, faces, outcome, lost):
    result = table("/mind attack Wraith", "Ana", f"attack={faces}")
    assert (result["outcome"], result["damage"], table.sheet("Wraith")["energy"]) == (outcome, lost, 70 - lost)
