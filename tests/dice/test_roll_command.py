"""/roll at a table."""

import pytest


@pytest.fixture
def table(tristat):
    tristat("/char new name:Alex stats:body 6, mind 5, soul 4, dr 1", user="Ana")
    return tristat


def test_the_outcome_comes_first_and_the_working_after(bot):
    answer = bot("/roll 1d20+5 vs 15 # climb", user="Ana", dice="roll=10")
    assert answer.public == "**Ana rolls 15: success**\nclimb\n1d20 (10) + 5 = **15** vs **15**: success"
    assert answer.facts == {"total": 15, "success": True}


def test_facts_of_several_rolls_and_of_a_contest(bot):
    assert bot("/roll 3# d6", dice="roll=1,2,3").facts == {"totals": [1, 2, 3]}
    assert bot("/roll d6 against d6", dice="roll=2,2").facts == {"total": 2, "winner": None}


def test_roll_again_rolls_for_whoever_presses_it(table):
    table("/roll 2d6+1")
    assert table("press Roll again", user="Ana", dice="roll=3,4").public.startswith("**Alex rolls 8**")


@pytest.mark.parametrize(
    ("visibility", "seers"), [("public", "Ana Ben GM"), ("me", "Ana"), ("gm", "Ana GM"), ("blind", "GM")]
)
def test_who_sees_a_roll(table, visibility, seers):
    answer = table(f"/roll d1000 visibility:{visibility}", user="Ana", dice="roll=777")
    assert [user for user in ("Ana", "Ben", "GM") if "777" in answer.seen_by(user)] == seers.split()


def test_a_hidden_roll_stays_hidden_when_rolled_again_until_it_is_revealed(table):
    table("/roll d1000 visibility:gm", user="Ana")
    assert table("press Roll again", user="Ana", dice="roll=777").public == ""
    assert "777" in table("press Reveal", user="Ana").public


def test_a_number_from_the_sheet(table):
    assert "1d6 (2) + body 6 = **8**" in table("/roll d6+@body", user="Ana", dice="roll=2").public
    assert "/char new" in table.refuses("/roll d6+@body", user="Ben")


def test_an_npcs_working_reaches_only_the_gm(table):
    table("/char new name:Guard stats:body 7, mind 4, soul 4")
    table("/char use name:Guard")
    answer = table("/roll d20+@body", dice="roll=13")
    assert answer.public == "**Guard rolls 20**"
    assert "body 7" in answer.private["GM"]


def test_dr_rolls_again_and_undo_brings_the_first_roll_back(table):
    table("/roll 2d6", user="Ana", dice="roll=1,1")
    assert table("/dr", user="Ana", dice="roll=5,6")["total"] == 11
    assert "Standing again: #3 (Alex rolls 2)" in table("/undo").public


def test_a_number_from_the_sheet_is_shown_once_and_suggested_as_it_is_typed(tristat):
    tristat("/char new name:Brick stats:body 8, fast talk 3", user="Ana")
    assert "<= body **8**: success" in tristat("/roll 2d10<=@body", user="Ana", dice="roll=3,4").public
    assert 'Did you mean @"fast talk"?' in tristat.refuses("/roll 1d6+@fast talk", user="Ana")


def test_versus_and_a_difficulty_class_are_a_test(bot):
    assert bot("/roll 1d20 versus DC15", dice="roll=15")["success"]


def test_a_test_of_an_npcs_number_shows_the_table_no_total(tristat):
    tristat("/char new name:Ghost stats:soul 9")
    tristat("/char use Ghost")
    answer = tristat("/roll 2d10<=@soul; 1d6+@soul against 12", dice="roll=4,7,5")
    assert answer.public == "**Ghost rolls a failure, a win**"
    assert "soul **9**" in answer.private["GM"]
