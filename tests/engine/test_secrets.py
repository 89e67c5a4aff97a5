import pytest

from tablehand.engine.request import Caller, Place, Request
from tablehand.refusal import Refusal


@pytest.mark.parametrize(
    ("visibility", "readers"),
    [("public", {"Ana", "Ben", "GM"}), ("me", {"Ana"}), ("gm", {"Ana", "GM"}), ("blind", {"GM"})],
)
def test_each_visibility_reaches_its_readers_and_so_does_history(table, visibility, readers):
    rolled = table(f"/roll 1d1000 visibility:{visibility}", user="Ana", dice="roll=777")
    for user in ("Ana", "Ben", "GM"):
        assert ("777" in rolled.seen_by(user)) == (user in readers)
        assert ("777" in table("/history", user=user).seen_by(user)) == (user in readers)
    assert rolled.outcome.discreet == (visibility != "public")


@pytest.mark.parametrize(("visibility", "readers"), [("me", {"Ana"}), ("gm", {"Ana", "GM"}), ("blind", {"GM"})])
def test_dr_on_a_hidden_roll_is_as_hidden(table, visibility, readers):
    table(f"/roll 1d1000 visibility:{visibility}", user="Ana", dice="roll=777")
    assert "no recent roll" in table.refuses("/dr for:Ace", user="Ben")
    again = table("/dr", user="Ana", dice="roll=888")
    assert {user for user in ("Ana", "Ben", "GM") if "777" in again.seen_by(user)} == readers
    assert {user for user in ("Ana", "Ben", "GM") if "888" in again.seen_by(user)} == readers
    assert "2 DR left" in again.private["Ana"]


@pytest.mark.parametrize("line", ["press Reveal", "/reveal"])
@pytest.mark.parametrize(
    ("visibility", "may", "may_not"),
    [("me", "Ana", "GM"), ("gm", "Ana", "Ben"), ("gm", "GM", "Ben"), ("blind", "GM", "Ana")],
)
def test_a_hidden_roll_is_revealed_once_by_someone_who_saw_it(table, line, visibility, may, may_not):
    table(f"/roll 1d1000 visibility:{visibility}", user="Ana", dice="roll=777")
    table.refuses(line, user=may_not)
    table.restart()
    assert "777" in table(line, user=may).public
    table.refuses(line, user=may)


def test_revealing_shows_what_the_table_would_have_seen_and_no_more(table):
    table("/stab Guard visibility:gm", user="Ana", dice="attack=6 defence=1 damage=7")
    revealed = table("/reveal entry:H2").public
    assert "It hurts" in revealed
    assert "43" not in revealed
    assert "Poisoned" not in revealed


def test_only_a_private_roll_can_be_hidden_where_there_is_no_table(bot):
    assert "no GM" in bot.refuses("/roll 1d6 visibility:blind")
    assert bot("/roll 1d6 visibility:me").public == ""
    assert "Revealed" in bot("press Reveal").public


def test_an_npcs_numbers_reach_every_gm_and_no_player(table):
    table("/table gm-add Gil")
    hit = table("/stab Guard", user="Ana", dice="attack=6 defence=1 damage=3")
    assert {user for user in ("Ana", "Ben", "GM", "Gil") if "Health 47" in hit.seen_by(user)} == {"GM", "Gil"}
    assert "47" not in table("/history", user="Ana").private["Ana"]


def test_what_a_gm_types_for_an_npc_is_kept_off_the_reply(table):
    assert table("/stab Bull by:Guard").outcome.discreet
    assert not table("/stab Guard", user="Ana").outcome.discreet
    assert not table("/roll 1d6").outcome.discreet


def test_a_hidden_attack_asks_nobody_and_names_no_attacker(table):
    hit = table("/stab Bull by:Guard visibility:gm", dice="attack=6 defence=1 damage=7")
    assert (hit["outcome"], hit.public) == ("hit", "")
    assert "Poisoned" in hit.private["Ben"]
    assert "Guard" not in hit.private["Ben"] + table("/history", user="Ben").private["Ben"]
    assert "no recent roll" in table.refuses("/dr", user="Ben")


def test_a_defence_rolled_unasked_stands_in_a_reroll_after_the_attack_is_revealed(table):
    table("/stab Bull visibility:gm", user="Ana", dice="attack=6 defence=5")
    table("/reveal", user="Ana")
    assert table("/dr", user="Ana", dice="attack=4")["outcome"] == "defended"


def test_no_sheet_changes_behind_the_gms_backs(table):
    assert "GM" in table("/stab Guard visibility:me", user="Ana", dice="attack=6 defence=1 damage=3").private


def test_hidden_entries_leave_no_gap_in_the_tables_numbers_and_players_cannot_name_them(table):
    first = table("/roll 1d6", user="Ana").entry
    table("/roll 1d6 visibility:gm", user="Ana")
    table("/pending", user="Ana")
    table.restart()
    assert table("/roll 1d6", user="Ana").entry == first + 1
    real, imagined = (table.refuses(f"/dr entry:{number}", user="Ana") for number in ("H2", "H9"))
    assert real == imagined.replace("H9", "H2")


def test_a_hidden_npc_is_in_no_list_or_suggestion_until_it_appears(table):
    def offered():
        return "Guard" in table.suggestions("stab", "target", user="Ana")

    assert not offered()
    assert "Guard" not in table("/char list", user="Ana").private["Ana"]
    assert "Guard" not in table.refuses("/stab Gaurd", user="Ana")
    assert table.refuses("/char show Guard", user="Ana") == table.refuses("/char show Ghost", user="Ana").replace(
        "Ghost", "Guard"
    )
    table("/stab Guard visibility:gm", user="Ana", dice="attack=6")
    assert not offered()
    table("/stab guard", user="Ana", dice="attack=6")
    assert offered()
    assert "GMs alone" in table.refuses("/char show Guard", user="Ana")


def test_a_question_in_a_hidden_action_is_listed_and_cancelled_in_secret(table):
    table("/char set name:Ace stats:mind control 3")
    table("/mind control Bull task:bark visibility:blind", user="Ana")
    assert [table("/pending", user=user)["waiting"] for user in ("Ben", "GM")] == [0, 1]
    cancelled = table("/pending cancel")
    assert (cancelled.public, list(cancelled.private)) == ("", ["GM"])


def test_a_button_from_a_note_acts_at_the_table_that_sent_it_for_its_reader_only(table):
    [(_, note)] = table("/roll 1d6 visibility:blind", user="Ana").outcome.notes
    key = next(key.id for key in note.keys if key.label == "Reveal")

    def press_in_dm(user):
        return table.wait(table.engine.press(Request(Caller(user, user), Place(f"dm-{user}")), key))

    with pytest.raises(Refusal, match="not for you"):
        press_in_dm("Ben")
    assert press_in_dm("GM").channel == "table"
