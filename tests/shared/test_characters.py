import pytest

from tablehand.engine import roster
from tablehand.engine.request import Caller, Place, Request
from tablehand.terminal.session import SERVER


def test_a_players_character_is_public_and_a_gms_is_a_hidden_npc(tristat):
    assert "Body **7**" in tristat("/char new name:Ace stats:body 7", user="Ana").public
    npc = tristat("/char new name:Guard stats:body 7")
    assert (npc.public, npc.entry, list(npc.private)) == ("", None, ["GM"])
    assert "Only a GM" in tristat.refuses("/char new name:Bull player:Ben", user="Ana")


def test_a_players_newest_character_is_active_until_they_choose_another(table):
    table("/char new Deuce", user="Ana")
    assert table("/char show", user="Ana")["name"] == "Deuce"
    assert table("/char use ACE", user="Ana").public == ""
    assert "Ace (Ana) ← active" in table("/char list", user="Ana").private["Ana"]
    table("/char delete Ace", user="Ana")
    assert table("/char show", user="Ana")["name"] == "Deuce"


def test_a_gm_can_act_as_an_npc_by_default_but_not_as_a_players_character(table):
    assert "by:" in table.refuses("/stab Bull")
    assert "/char lend" in table.refuses("/char use Ace")
    table("/char use Guard")
    assert "Guard misses" in table("/stab Bull", dice="attack=1").public


@pytest.mark.parametrize(
    ("name", "words"),
    [("a-c e", "is taken"), ("x" * 41, "1 to 40"), ("Tom, Jr", "comma"), ("Tom，Jr", "comma"), ('" "', "needs name:")],
)
def test_names_are_distinct_short_and_fit_in_a_list(table, name, words):
    assert words in table.refuses(f"/char new name:{name}")


def test_a_table_holds_only_so_many_characters(table, monkeypatch):
    monkeypatch.setattr(roster, "MAX_CHARACTERS", 6)
    assert "at most 6" in table.refuses("/char copy Guard count:3")
    table("/char copy Guard count:2")


def test_set_merges_in_public_and_a_bad_item_changes_nothing(table):
    changed = table('/char set stats:"MIND: 8; guns=2, auto defend"', user="Ana")
    assert (changed["body"], changed["mind"], changed["guns"], changed["auto_defend"]) == (5, 8, 2, True)
    assert "New skill: guns" in changed.public
    assert not table("/char set stats:no auto defend", user="Ana")["auto_defend"]
    assert "Did you mean mind?" in table.refuses("/char set stats:body 9, mend 3", user="Ana")
    assert table("/char set stats:skill mend 3", user="Ana")["mend"] == 3
    assert "from 0 to 3" in table.refuses("/char set stats:dr left 4", user="Ana")


@pytest.mark.parametrize(
    "line",
    [
        "set name:Ace stats:body 1",
        "edit Ace",
        "use Ace",
        "copy Ace",
        "rename Ace to:X",
        "lend Ace to:Ben",
        "delete Ace",
    ],
)
def test_only_its_player_or_a_gm_may_touch_a_character(table, line):
    assert "their player or a GM" in table.refuses(f"/char {line}", user="Ben")


def test_the_edit_form_replaces_the_sheet_but_keeps_its_wounds(table):
    table("/char set stats:guns 2, hp 40", user="Ana")
    assert "body 5; mind 5; soul 5; guns 2; dr 3" in table("/char edit", user="Ana").private["Ana"]
    assert "Nothing in the form" in table.refuses("submit stats:body 5; mind 5; soul 5; guns 2; dr 3", user="Ana")
    assert "given twice" in table.refuses("submit stats:body 5; body 6", user="Ana")
    saved = table(r'submit stats:"body 5\nmind 9\nsoul 5\ndr 3"', user="Ana")
    assert (saved["mind"], saved["hp"], "guns" in saved.facts) == (9, 40, False)
    assert all(change in saved.public for change in ("no guns", "mind 5 → 9"))


def test_a_form_is_checked_again_when_it_is_sent(table):
    table("/char edit", user="Ana")
    table.wait(
        table.engine.run(
            Request(Caller("GM", "GM"), Place("table", SERVER)), "char give", {"name": "Ace", "player": "Ben"}
        )
    )
    assert "their player or a GM" in table.refuses("submit stats:body 1", user="Ana")


def test_a_sheet_is_shown_privately_unless_shared_and_an_npcs_never_is(table):
    assert table("/char show Ace", user="Ben").public == ""
    assert "Body" in table("/char show share:yes", user="Ana").public
    assert "stays with the GMs" in table.refuses("/char show Guard share:yes")


def shown_to(table, user):
    return table("/char show Ace", user=user).private[user]


def test_a_secret_change_shows_only_to_gms_and_the_characters_player(table):
    before = shown_to(table, "Ben")
    assert "Only a GM" in table.refuses("/char set stats:body 9 visibility:gm", user="Ana")
    assert list(table("/char set name:Ace stats:body 2, curse 3 visibility:gm").private) == ["GM"]
    assert shown_to(table, "Ben") == before
    assert "curse" not in table("/char show share:true", user="Ana").public
    assert "curse 3" in shown_to(table, "Ana")
    assert "changed in secret" in shown_to(table, "GM")


def test_a_public_change_exposes_only_what_it_changes(table):
    table("/char set name:Ace stats:body 2, curse 3 visibility:gm")
    table("/char set stats:guns 1, body 3", user="Ana")
    seen = shown_to(table, "Ben")
    assert ("guns 1" in seen, "Body **3**" in seen, "curse" in seen) == (True, True, False)
    table("/char set name:Ace stats:no curse")
    assert "changed in secret" not in shown_to(table, "GM")


def test_a_wound_taken_in_the_open_shows_even_after_a_secret_one(table):
    table("/char set name:Ace stats:hp 40, mind 1 visibility:gm")
    table("/stab Ace", user="Ben", dice="attack=6")
    table("press Take it", user="Ana", dice="damage=5")
    seen = shown_to(table, "Ben")
    assert "Health **35**" in seen
    assert "Mind **5**" in seen


def test_copies_start_unhurt_and_hidden_and_answer_to_their_groups_name(table):
    table("/stab Guard", user="Ana", dice="attack=6 defence=1 damage=5")
    assert table("/char copy Guard count:2")["names"] == ["Guard 1", "Guard 2"]
    assert table("/char copy Guard 1")["names"] == ["Guard 3"]
    assert table.sheet("Guard 2")["hp"] == 50
    table.refuses("/stab all Guard", user="Ana")
    table("/char reveal all guards")
    assert len(table("/stab all Guard", user="Ana", dice="attack=6")["targets"]) == 3


def test_a_gms_copy_of_a_players_character_is_an_npc_and_a_players_is_their_own(table):
    assert table("/char copy Ace as:Double").public == ""
    table("/char copy Ace as:Twin", user="Ana")
    assert table.suggestions("stab", "by", user="Ana") == ["Ace", "Twin"]


def test_a_borrower_plays_a_character_until_either_gives_it_back(table):
    table("/char lend to:@dee", user="Ana")
    assert "Ace misses" in table("/stab Bull", user="dee", dice="attack=1").public
    for line in ("/char delete Ace", "/char rename Ace to:Mine", "/char lend Ace to:Cy"):
        assert "only borrowed" in table.refuses(line, user="dee")
    assert "already" in table.refuses("/char lend to:Dee", user="Ana")
    table("/char lend Ace", user="dee")
    assert "no character here" in table.refuses("/stab Bull", user="dee")
    assert "not lent" in table.refuses("/char lend", user="Ana")
    assert "/char give" in table.refuses("/char lend Guard to:Ana")


def test_a_gm_hands_a_character_to_a_player_or_takes_it_as_an_npc(table):
    table("/char give Guard player:Dee")
    assert table("/char show", user="Dee")["name"] == "Guard"
    table("/char give Guard")
    assert "GMs alone" in table.refuses("/char show Guard", user="Dee")


def test_a_gm_reveals_an_npc_and_hides_it_again(table):
    assert "Guard" in table("/char reveal Guard").public
    assert "already" in table.refuses("/char reveal Guard")
    assert "NPCs: Guard" in table("/char list", user="Ana").private["Ana"]
    assert table("/char reveal Guard hide:true").public == ""
    assert "Hidden NPCs: Guard" in table("/char list").private["GM"]
    assert "never hidden" in table.refuses("/char reveal Ace hide:true")


def test_the_table_hears_only_of_players_characters_being_deleted(table):
    deleted = table("/char delete Ace, Guard, Bull")
    assert (deleted.public, deleted.private["GM"]) == ("**Ace and Bull are deleted**", "**Guard is deleted**")


def test_a_list_of_targets_has_a_limit_and_counts_each_once(table):
    assert table("/stab Guard; guard, and GUARD", user="Ana", dice="attack=6 defence=6")["outcome"] == "defended"
    table("/char copy Guard count:25")
    assert "1 to 25" in table.refuses("/stab all Guard, Bull by:Ace")


def test_a_known_name_with_a_bad_value_is_not_taken_for_a_skill(tristat):
    assert "soul cannot be x" in tristat.refuses("/char new name:Brick stats:soul x")


def test_a_form_that_was_left_open_does_not_revert_later_changes(tristat):
    tristat("/char new Vey player:Ana stats:body 4, mind 5, climb 1")
    key, form = tristat("/char edit", "Ana").outcome.form
    tristat("/char set name:Vey stats:body 9, swim 2")
    request = Request(Caller("Ana", "Ana"), Place("table", SERVER))
    tristat.wait(tristat.engine.press(request, key, {"stats": form.fields[0].value.replace("mind 5", "mind 6")}))
    assert {"body": 9, "mind": 6, "climb": 1, "swim": 2}.items() <= tristat.sheet("Vey").items()
