import pytest


@pytest.mark.parametrize(
    "line",
    [
        "/char new name:Dog player:Ana stats:body 3",
        "/char set name:Ace stats:mind 9, guns 2, no dr",
        "/char set name:Ace stats:body 1 visibility:gm",
        "/char copy Guard count:3",
        "/char rename Ace to:Deuce",
        "/char lend Ace to:Ben",
        "/char give Ace",
        "/char reveal Guard",
        "/char delete Ace, Guard",
        "/table set setting:dr_for_others value:off",
        "/table session",
        "/stab Bull by:Ace",
    ],
)
def test_undo_restores_the_documents_exactly(table, line):
    before = table.documents()
    table(line, dice="attack=6")
    assert table.documents() != before
    table.restart()
    table("/undo")
    assert table.documents() == before


def test_it_is_for_gms_and_takes_a_whole_action_with_its_answers(table):
    table("/stab Bull, Cat", user="Ana", dice="attack=6")
    table("press Take it", user="Ben", dice="damage=7")
    assert "Only a GM" in table.refuses("/undo", user="Ana")
    undone = table("/undo")
    assert [mark.notice for mark in undone.outcome.amendments] == ["Undone by a GM"] * 2
    assert "Disregard" in undone.private["Ben"]
    assert (table.sheet("Bull")["hp"], table("/pending")["waiting"]) == (50, 0)
    assert "undone" in table.refuses("press Defend", user="Cy")


def test_each_undo_takes_the_action_before_and_passes_over_mere_rolls(table):
    for hp in (40, 30):
        table(f"/char set name:Ace stats:hp {hp}")
        table("/roll 1d6", user="Ben")
    for hp in (40, 50):
        table("/undo")
        assert table.sheet("Ace")["hp"] == hp


def test_undoing_a_dr_refunds_it_and_brings_back_the_earlier_result(table):
    table("/stab Guard", user="Ana", dice="attack=6 defence=1 damage=5")
    before = table.documents()
    table("/dr roll:attack", user="Ana", dice="attack=1")
    assert "refunded" in table("/undo").public
    assert table.documents() == before
    table("/undo")
    assert table.sheet("Guard")["hp"] == 50


def test_a_question_that_a_dr_took_away_waits_again_with_its_buttons(table):
    table("/stab Bull", user="Ana", dice="attack=6")
    table("/dr", user="Ana", dice="attack=1")
    undone = table("/undo")
    assert "waiting for an answer again" in undone.public
    assert "Defend" in [key.label for key in undone.outcome.amendments[-1].keys]
    assert table("press Defend", user="Ben", dice="defence=6")["outcome"] == "defended"


def test_an_older_entry_can_be_undone_unless_a_later_one_used_what_it_changed(table):
    armour = table("/char set name:Bull stats:armor 2, auto defend").entry
    mind = table("/char set name:Cat stats:mind 9").entry
    blow = table("/stab Bull", user="Ana", dice="attack=6 defence=1").entry
    table(f"/undo entry:#{mind}")
    assert f"#{blow} (Ace stabs Bull)" in table.refuses(f"/undo entry:{armour}")
    table(f"/undo entry:{blow}")
    table(f"/undo entry:{armour}")
    assert (table.sheet("Bull")["armor"], table.sheet("Cat")["mind"]) == (0, 5)


def test_a_roll_that_no_gm_can_see_does_not_block(table):
    table("/char set name:Ace stats:mind 9")
    table("/roll 1d6+@mind visibility:me", user="Ana")
    table("/undo")
    assert table.sheet("Ace")["mind"] == 5


def test_nothing_is_put_back_on_a_character_who_has_been_deleted(table):
    table("/stab Guard", user="Ana", dice="attack=6 defence=1 damage=5")
    reroll = table("/dr roll:attack", user="Ana", dice="attack=1").entry
    table("/char delete Guard")
    assert "Guard is deleted" in table.refuses(f"/undo entry:{reroll}")


def test_a_result_does_not_come_back_once_what_it_was_built_on_is_undone(table):
    wound = table("/char set name:Bull stats:hp 20, auto defend").entry
    table("/stab Bull", user="Ana", dice="attack=6 defence=1 damage=5")
    table("/dr roll:attack", user="Ana", dice="attack=1")
    table(f"/undo entry:{wound}")
    assert "since undone" in table.refuses("/undo")


@pytest.mark.parametrize("line", ["/char delete Cat", "/char rename Cat to:Tom"])
def test_two_characters_never_come_to_share_a_name(table, line):
    entry = table(line).entry
    table("/char new name:cat")
    assert "another character is now called" in table.refuses(f"/undo entry:{entry}")


def test_a_hidden_action_is_undone_in_secret(table):
    table("/char set name:Guard stats:hp 1")
    undone = table("/undo entry:h2")
    assert (undone.public, undone.entry, undone["undone"]) == ("", None, "H2")


def test_an_npc_once_seen_stays_seen(table):
    table("/stab Guard", user="Ana", dice="attack=6 defence=1")
    table("/undo")
    assert "Guard" in table("/char list", user="Ana")["names"]


def test_the_default_is_this_channels_newest_change(table):
    table("/char set name:Ace stats:hp 1", channel="table/alley")
    table("/undo")
    assert table.sheet("Ace")["hp"] == 1
    table("/undo", channel="table/alley")
    assert "Nothing in this channel" in table.refuses("/undo", channel="table/alley")


def test_what_is_undone_already_or_cannot_be_is_refused(table):
    undo = table("/undo entry:4").entry
    assert "undone already" in table.refuses("/undo entry:4")
    for entry in (1, undo):
        assert "cannot be undone" in table.refuses(f"/undo entry:{entry}")
