import pytest

from tablehand.refusal import Refusal
from tablehand.rules.tristat.creature_lists import read_creatures


@pytest.fixture
def table(tristat):
    """Five slots, and two creatures a round."""
    tristat('/char new name:Witch player:Ana stats:"body 4, mind 10, soul 8, summoning 2, telepathy 1"')
    tristat('/char new name:Priest player:Ben stats:"body 4, mind 6, soul 8, exorcism 9, summoning 2"')
    return tristat


@pytest.fixture
def fight(table):
    table("/fight start Witch, Priest", dice="initiative=9,9 initiative.2=1,1")
    table("/fight next")
    return table


def call(table, creatures):
    return table(f'/summon call creatures:"{creatures}"', user="Ana")


def save(table, options):
    return table(f"/summon save {options}", user="Ana")


@pytest.mark.parametrize(
    ("creatures", "rounds"), [("5 fox", 3), ("3 fox, 1 badger", 2), ("2 fox, 2 badger", 2), ("fox, badger, ferret", 2)]
)
def test_each_further_kind_costs_a_slot(table, creatures, rounds):
    called = call(table, creatures)
    assert (called["slots"], called["slots_used"], called["rounds"]) == (5, 5, rounds)
    assert "6 slots" in table.refuses("/summon call fox", user="Ana")


@pytest.mark.parametrize(
    "typed",
    ["3 fox, 1 badger", "Three foxes and a badger", "fox 3; BADGER", "3x fox & 1 × badger", "fox x2, 1 foxes, badger,"],
)
def test_a_list_reads_as_people_say_it(typed):
    assert sorted(read_creatures(typed, [], [])) == ["badger", "fox", "fox", "fox"]


def test_plurals_find_saved_kinds_and_slips_are_refused():
    assert read_creatures("1 wolves, 1 harpies, 2 octopus", ["wolf", "harpy"], []) == [
        "wolf",
        "harpy",
        *["octopus"] * 2,
    ]
    with pytest.raises(Refusal, match="Did you mean wolf"):
        read_creatures("2 wofl", ["wolf"], [])


@pytest.mark.parametrize("typed", ["0 fox", "101 fox", "1.5 fox", "3", ",", "no fox", "fox (red)", "2d6 fox"])
def test_a_list_that_makes_no_sense_is_refused(table, typed):
    assert table.refuses(f'/summon call creatures:"{typed}"', user="Ana")


@pytest.mark.parametrize(("second", "used"), [("body 3, tracking 2, power usage 1", 2), ("body 4, stealth 2", 3)])
def test_skills_do_not_make_a_new_kind(table, second, used):
    save(table, "scout stats:body 3, stealth 2")
    save(table, f"hound stats:{second}")
    assert call(table, "scout, hound")["slots_used"] == used
    assert table.sheet("Scout 1")["stealth"] == 2


def test_a_gm_gives_the_slots_of_another_tier_or_edits_the_chart(table):
    table("/table set medium_chart value:2, 3")
    assert table("/summon list", user="Ana")["slots"] == 3
    table('/char set name:Witch stats:"summoning 7"')
    assert table("/summon list", user="Ana")["slots"] == 3
    table('/char set name:Witch stats:"summoning slots 8"')
    assert call(table, "8 rat")["slots"] == 8


def test_creatures_are_the_summoners_to_play_but_never_their_default(table):
    table("/char give Priest player:Cy")
    table("/summon call 2 fox", user="Cy")
    assert "Priest" in table("/tristat check stat:body", user="Cy").public
    assert "Fox 2" in table("/tristat check stat:body by:Fox 2", user="Cy").public
    table.refuses("/tristat check stat:body by:Fox 2", user="Ana")


def test_two_summoners_keep_their_foxes_apart(table):
    call(table, "2 fox")
    table("/summon call 2 fox", user="Ben")
    assert "did not summon" in table.refuses("/summon dismiss Fox 1", user="Ben")
    assert table("/summon dismiss all Fox", user="Ana")["slots_used"] == 0
    assert table("/summon list", user="Ben")["names"] == ["Fox 3", "Fox 4"]


def test_a_demon_is_capped_and_can_be_exorcised(table):
    assert "at most 45" in table.refuses("/summon save imp stats:soul 5 demon_cp:46", user="Ana")
    assert "should be Exorcisable" in save(table, "imp stats:soul 5 demon_cp:45").public
    call(table, "5 imps")
    table("/exorcism attempt Imp 1", user="Ben", dice="attack=3,3")
    assert table("press Defend", user="Ana", dice="defence=9,9")["fate"] == "banished"
    table("/table set demon_cp_cap value:40")
    assert "at most 40" in table.refuses("/summon call imp", user="Ana")
    assert table("/summon list", user="Ana")["slots_used"] == 4


def test_in_a_fight_they_come_at_the_slow_rate_and_act_after_the_summoner(fight):
    assert call(fight, "1 fox")["names"] == ["Fox 1"]
    second = call(fight, "4 fox")
    assert (second["names"], second["coming"], second["rounds"]) == (["Fox 2"], 3, 3)
    assert [fight("/fight next")["turn"] for _ in range(2)] == ["Fox 1", "Priest"]
    assert fight("/fight next")["order"] == ["Witch", "Fox 1", "Fox 2", "Fox 3", "Fox 4", "Priest"]
    assert "Fox 5" in fight("/fight end").public


def test_dismissing_on_their_turn_does_not_strand_the_fight(fight):
    call(fight, "4 fox")
    fight("/fight next")
    assert fight("/summon dismiss", user="Ana")["slots_used"] == 0
    assert fight("/fight next", user="Ana")["turn"] == "Priest"
    assert fight("/fight next")["order"] == ["Witch", "Priest"]


@pytest.mark.parametrize(
    ("stats", "level", "allowed"),
    [
        ("summoning duration", 0, [True, True]),
        ("no summoning duration", 1, [True, True]),
        ("summoning concentration 1", 2, [False, True]),
        ("summoning concentration 2, summoning duration", 2, [False, True]),
        ("summoning concentration 3", 3, [False, False]),
    ],
)
def test_without_duration_concentration_is_a_level_worse(table, stats, level, allowed):
    table(f'/char set stats:"{stats}"', user="Ana")
    assert call(table, "fox")["concentration"] == level
    tried = [table.attempt(line, "Ana") for line in ("/telepathy probe Priest", "/tristat check stat:mind")]
    assert ["concentrating" not in getattr(each, "message", "") for each in tried] == allowed
    assert call(table, "fox")["slots_used"] == 2


@pytest.mark.parametrize(("stats", "stay"), [("hp 0", False), ("hp 1", True), ("hp 0, summoning duration", True)])
def test_creatures_vanish_when_nobody_concentrates_on_them(fight, stats, stay):
    call(fight, "fox")
    fight(f'/char set name:Witch stats:"{stats}"')
    assert ("Fox 1" in fight("/fight next")["order"]) is stay


def test_undo_takes_back_a_call_and_a_dismissal(fight):
    before = fight.documents()
    call(fight, "3 fox")
    called = fight.documents()
    fight("/summon dismiss", user="Ana")
    fight("/undo")
    assert fight.documents() == called
    fight("/undo")
    assert fight.documents() == before


def test_deleting_the_summoner_leaves_nothing_behind(table):
    save(table, "fox stats:body 3")
    table("/telepathy probe Priest", user="Ana", dice="check=2,2")
    call(table, "2 fox")
    assert "dismiss" in table.refuses("/summon forget fox", user="Ana")
    table("/char delete Witch")
    assert table("/char list")["names"] == ["Priest"]
    assert not [key for _, key in table.documents() if key.startswith("tristat.")]


def test_saved_kinds_are_suggested_until_forgotten(table):
    save(table, "Fire Imp stats:body 3")
    assert table.suggestions("summon call", "creatures", "1 fox, 3 fi", user="Ana") == ["1 fox, 3 fire imp"]
    table("/summon forget fire imp", user="Ana")
    assert table("/summon list", user="Ana")["kinds"] == []


def test_the_creatures_fight_while_their_summoner_cannot(fight):
    save(fight, "wolf stats:body 9, mind 6, soul 6, damage 10")
    call(fight, "two wolves")
    assert "no fighting" in fight.refuses("/tristat attack Priest damage:5", user="Ana")
    fight("/tristat attack Priest by:all Wolf", user="Ana", dice="attack=1,1 attack.2=1,1")
    assert fight.sheet("Priest")["hp"] == 60 - 2 * (2 * 10 + 7)


def test_a_saved_kind_survives_an_export_and_import(table, new_table, tmp_path):
    save(table, "wolf stats:body 9, tracking 2")
    call(table, "2 wolf")
    [file] = table("/table export").outcome.private_files
    (path := tmp_path / file.name).write_bytes(file.content)
    other = new_table()
    other(f"/table import {path}")
    assert other("/summon call wolf by:Witch")["slots_used"] == 3
    assert other.sheet("Wolf 3")["tracking"] == 2


def test_creatures_are_lent_and_taken_back_with_their_summoner(table):
    call(table, "2 fox")
    table("/char lend Fox 2 to:Di", user="Ana")
    assert "With them: Fox 1." in table("/char lend Witch to:Cy", user="Ana").public
    table("/tristat check body by:Fox 1", user="Cy")
    assert table("/char show", user="Cy")["name"] == "Witch"
    assert "Only their player" in table.refuses("/tristat check body by:Fox 2", user="Cy")
    table("/char lend Witch", user="Ana")
    assert "Only their player" in table.refuses("/tristat check body by:Fox 1", user="Cy")
    table("/tristat check body by:Fox 2", user="Di")


def test_creatures_change_hands_with_their_summoner(table):
    call(table, "1 fox")
    table("/char give Witch player:Ben")
    table("/tristat check body by:Fox 1", user="Ben")
    assert table("/char show", user="Ben")["name"] == "Priest"
    assert "Only their player" in table.refuses("/tristat check body by:Fox 1", user="Ana")


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("foxes", ["Harpy 1"]),
        ("all Fox", ["Harpy 1"]),
        ("two foxes and a harpy", ["Fox 1"]),
        ("fox 2, harpy", ["Fox 1", "Fox 3"]),
        ("all", []),
    ],
)
def test_creatures_are_dismissed_by_name_or_by_kind(table, typed, left):
    call(table, "3 fox, 1 harpy")
    table(f"/summon dismiss {typed}", user="Ana")
    assert table("/summon list", user="Ana")["names"] == left


@pytest.mark.parametrize(("typed", "words"), [("fox", "all fox"), ("Fox 3", "did not"), ("3 fox", "did not")])
def test_an_unclear_dismissal_is_refused(table, typed, words):
    call(table, "2 fox")
    assert words in table.refuses(f"/summon dismiss {typed}", user="Ana")


@pytest.mark.parametrize(
    ("plural", "kind"), [("harpies", "harpy"), ("zombies", "zombie"), ("field mice", "field mouse")]
)
def test_plurals_of_new_kinds(plural, kind):
    assert read_creatures(f"2 {plural}", [], []) == [kind] * 2


def test_a_kind_called_demon_can_be_exorcised_and_then_takes_no_slot(table):
    call(table, "1 fire demon")
    table("/exorcism attempt Fire demon 1", user="Ben", dice="attack=3,3")
    assert table("press Take it", user="Ana")["fate"] == "banished"
    assert "taking no slot: Fire demon 1" in table("/summon list", user="Ana").private["Ana"]
