import pytest

from tablehand.text import plain


@pytest.fixture
def table(tristat):
    tristat("/char new Kaz player:Ana stats:body 10, mind 9, soul 10, occult 2, dr 1")
    tristat("/char new Wren player:Ben stats:body 10, mind 8, soul 10")
    tristat("/char new Ghoul stats:body 9, mind 9, soul 9")
    return tristat


def wait(table, time):
    """What the deadlines said meanwhile."""
    table.attempt(f"wait {time}")
    rung, table._session.rung = table._session.rung, type(table._session.rung)()
    return [plain(card.title) for outcome in rung for message in outcome.public for card in message.cards]


def test_each_player_rolls_once_and_the_results_join_the_call(table):
    call = table("/call check:mind occult penalty:1")
    rolls = [table("press Roll", user, "check=5,5") for user in ("Ana", "Ben")]
    assert [each["margin"] for each in rolls] == [0, -3]
    assert {each.outcome.public[0].joins for each in rolls} == {call.outcome.public[0].entry}
    assert "answered already" in table.refuses("press Roll", "Ana")


@pytest.mark.parametrize(
    ("system", "check"), [("supers", "dexterity athletics 6"), ("runequest", "dex x 5"), ("runequest", "climb")]
)
def test_a_call_works_in_each_game(new_table, system, check):
    table = new_table(system)
    table(f"/char new Kaz player:Ana stats:{'climb 40%' if system == 'runequest' else 'dr 1'}")
    assert table(f"/call {check}")["outcome"] == "waiting"
    assert "check" in table("press Roll", "Ana").rolls


def test_a_secret_call_is_rolled_at_once_and_only_the_gms_know(table):
    called = table("/call mind visibility:gm")
    assert (called.public, list(called.private), len(called.rolls)) == ("", ["GM"], 2)
    assert "Name one of" in table.refuses("/call occult")


def test_a_deadline_reminds_once_outlasts_a_restart_fires_once_and_is_undone(table):
    table("/table set answer_deadline value:12h")
    table("/tristat attack Wren by:Ghoul", dice="attack=2,2")
    table.restart()
    assert [wait(table, time) for time in ("5h", "2h", "4h")] == [[], ["Wren: still waiting"], []]
    assert "left" in table("/pending").private["GM"]
    assert wait(table, "2h")[0] == "Time is up for Wren"
    assert (table("/pending")["waiting"], wait(table, "3d")) == (0, [])
    assert "Time is up" in table("/history", "Ben").private["Ben"]
    table("/undo")
    assert table.sheet("Wren")["hp"] == 100


def test_a_turn_passes_until_a_whole_round_has_gone_unplayed(table):
    table("/table set turn_deadline value:1d")
    table("/fight start party")
    table("/fight next")
    said = wait(table, "30d")
    assert (sum(each.startswith("Time is up") for each in said), said[-1]) == (2, "The fight waits")
    table("/undo")
    assert table("/fight show")["round"] == 1


def test_a_gm_settles_one_persons_answers(table):
    table("/call mind")
    table("/pending")
    table("press Roll for Wren")
    assert "waiting for Kaz" in table("/pending").private["GM"]


@pytest.mark.parametrize("value", ["soon", "1m", "31d"])
def test_a_deadline_is_a_time_within_limits(table, value):
    assert "answer_deadline" in table.refuses(f"/table set answer_deadline value:{value}")
