import pytest

from tablehand.engine.request import Caller, Place, Request
from tablehand.refusal import Refusal


def test_the_first_caller_becomes_gm_and_a_channel_has_one_table(bot):
    assert "/table setup" in bot.refuses("/char list")
    assert "Did you mean tristat?" in bot.refuses("/table setup tristta")
    assert bot("/table setup Tri-Stat dX", user="Ana")["system"] == "tristat"
    assert "GMs: Ana" in bot("/table settings").private["GM"]
    assert "has a table already" in bot.refuses("/table setup tristat")


def test_another_games_commands_are_refused(runequest):
    runequest("/char new Vasana")
    assert "this table plays RuneQuest" in runequest.refuses("/mind list")
    assert "this table plays RuneQuest" in runequest.refuses("/tristat check value:9 by:Vasana")
    assert runequest("/tristat check value:9", dice="check=4,5")["outcome"] == "success"


@pytest.mark.parametrize(
    "line",
    ["set setting:die value:8", "gm-add Ana", "gm-remove GM", "notes-channel x", "link x", "session", "delete"],
)
def test_only_a_gm_runs_the_table(table, line):
    assert "Only a GM" in table.refuses(f"/table {line}", user="Ana")


def test_gms_come_and_go_in_public_but_one_always_stays(table):
    assert "needs a GM" in table.refuses("/table gm-remove GM")
    assert "made Ana a GM" in table("/table gm-add Ana").public
    assert "already" in table.refuses("/table gm-add ana")
    table("/table gm-remove GM", user="Ana")
    assert "Only a GM" in table.refuses("/undo")
    assert "Guard" not in table("/history").private["GM"]


def test_someone_with_manage_channels_can_add_a_gm(table):
    moderator = Request(Caller("Mod", "Mod", manages_channels=True), Place("table", "terminal"))
    assert table.wait(table.engine.run(moderator, "table gm-add", {"user": "Ben"})).public
    with pytest.raises(Refusal, match="Only a GM"):
        table.wait(table.engine.run(moderator, "table session", {}))
    assert table("/char show Guard", user="Ben")["body"] == 5


def test_settings_show_their_meaning_and_default_and_forgive_spelling(table):
    assert table("/table set setting:Die value:D8")["die"] == 8
    table("/table set setting:DR for others value:GM")
    listed = table("/table settings", user="Ana")
    assert (listed["die"], listed["dr_for_others"]) == (8, "gm")
    assert "(default 10). The X of dX" in listed.private["Ana"]
    assert table("/table set setting:die value:default")["die"] == 10


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("setting:dice value:8", "Did you mean die?"),
        ("setting:die value:7", "4, 6, 8, 10, 12 or 20"),
        ("setting:mind_shield_bonus value:lots", "valid integer"),
    ],
)
def test_a_bad_setting_is_refused(table, options, words):
    assert words in table.refuses(f"/table set {options}")


def test_settings_and_their_values_are_suggested_to_gms(table):
    assert table.suggestions("table set", "setting", "others") == ["dr_for_others"]
    assert table.suggestions("table set", "value", setting="dr_for_others") == ["consent", "gm", "off", "default"]
    assert table.suggestions("table set", "setting", user="Ana") == []


def test_a_thread_shares_its_channels_sheets_but_not_its_rolls_unless_it_sets_up_its_own(table):
    table("/roll 1d6", user="Ana")
    assert table("/char set stats:hp 9", user="Ana", channel="table/alley").entry == 1
    assert table.sheet("Ace")["hp"] == 9
    assert "no recent roll" in table.refuses("/dr", user="Ana", channel="table/alley")
    table("/table gm-add Ben")
    table("/table setup tristat", user="Ben", channel="table/alley")
    assert table("/char list", user="Ben", channel="table/alley")["names"] == []
    assert "no entry 1" in table.refuses("/undo entry:1", user="Ben", channel="table/alley")


def test_a_linked_channel_and_its_threads_share_the_table_until_it_is_unlinked(table):
    table("/table link #Tavern")
    assert table("/char show", user="Ana", channel="tavern/cellar")["name"] == "Ace"
    assert "has a table already" in table.refuses("/table link tavern")
    table("/stab Bull", user="Ana", dice="attack=6", channel="tavern")
    table("/table unlink tavern")
    assert "no table" in table.refuses("/char list", channel="tavern")
    table("/pending cancel-elsewhere")
    assert table("/pending")["waiting"] == 0
    assert "only channel" in table.refuses("/table unlink table")


def test_the_gms_notes_go_to_a_channel_where_no_table_plays(table):
    assert "players would read" in table.refuses("/table notes-channel table")
    table("/table notes-channel secrets")
    assert "notes channel" in table.refuses("/table link secrets")
    assert "secrets" not in table("/table settings", user="Ana").private["Ana"].casefold().split("•")[0]
    table("/roll 1d6 visibility:gm", user="Ana")
    table("/table notes-channel off:true")
    table("/roll 1d6 visibility:gm", user="Ana")
    assert table.query("SELECT user, notes_channel FROM notes") == [("GM", "secrets"), ("GM", None)]


def test_deleting_asks_first_and_then_leaves_nothing(table):
    table("/table link tavern")
    table("/roll 1d1000 visibility:gm", user="Ana")
    assert "4 characters" in table("/table delete").private["GM"]
    table.refuses("press Delete", user="Ana")
    table("press Delete")
    assert table.documents() == {}
    assert table.query("SELECT count(*) FROM entries UNION ALL SELECT count(*) FROM notes") == [(0,), (0,)]
    assert table("/table setup tristat").entry == 1
