"""/roll at a table."""

import pytest

from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_doubts import remarks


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


@pytest.mark.parametrize(
    ("text", "faces", "total", "label", "other_faces", "other_total"),
    [
        ("-d20+5", "4", 1, "Roll with disadvantage", "4,17", 9),
        ("+d20 sneak", "4", 4, "Roll with advantage", "4,17", 17),
        ("+d%", "40", 40, "Roll with advantage", "8,3,5", 25),
        ("-d%", "40", -40, "Roll with disadvantage", "8,3,5", 75),
        ("1d6+2d8 k1", "6,1,2", 8, "Apply to all the dice", "6,1,2", 6),
        ("1d6+1+1d8 t5", "6,5", 8, "Apply to all the dice", "6,5", 3),
        ("3d10=10", "10,10,1", 21, "Count the dice", "10,10,1", 2),
        ("3d10 vs 3", "2,3,4", 9, "Count the dice", "2,3,4", 2),
    ],
)
def test_a_fair_reading_is_kept_and_the_other_offered(bot, text, faces, total, label, other_faces, other_total):
    assert bot(f"/roll {text}", dice=f"roll={faces}")["total"] == total
    assert bot(f"press {label}", dice=f"roll={other_faces}")["total"] == other_total


@pytest.mark.parametrize("text", ["5-d20", "2d10<=9", "3d6<=10", "3d10 vs 4", "1d8+2d6ro1", "d6 # -d20"])
def test_an_ordinary_roll_gets_no_remark(text):
    assert remarks(text, parse_roll(text)) == []


def test_the_other_reading_of_a_hidden_roll_is_hidden_too(table):
    table("/roll -d20 visibility:gm", user="Ana")
    assert table("press Roll with disadvantage", user="Ana").public == ""


@pytest.mark.parametrize(
    ("text", "faces", "mark"),
    [
        ("d20+4", "20", "A **natural 20**"),
        ("d20+d4 vs 5", "1,4", "A **natural 1**"),
        ("d20 adv", "1,20", "A **natural 20**"),
        ("3# d20", "20,5,20", "A **natural 20** on rolls 1 and 3"),
        ("d20 against d20", "5,1", "A **natural 1** for the second side"),
        *[("d20", "19", None), ("d20", "2", None), ("d20 dis", "20,5", None), ("2d20", "20,1", None)],
        *[("d20+d20", "20,5", None), ("d20mi20", "5", None), ("d100", "20", None)],
    ],
)
def test_a_natural_20_or_1_of_a_lone_d20_is_marked(bot, text, faces, mark):
    lines = bot(f"/roll {text}", dice=f"roll={faces}").public.splitlines()
    assert [line for line in lines if "natural" in line] == ([mark] if mark else [])


def test_by_rolls_for_a_character_that_the_caller_plays(table):
    assert table("/roll d6+@body by:Alex", dice="roll=2").public.startswith("**Alex rolls 8**\n1d6 (2) + body 6")
    assert "Only their player" in table.refuses("/roll d6 by:Alex", user="Ben")


def test_by_keeps_an_npcs_numbers_from_the_players(table):
    table("/char new name:Guard stats:body 7, mind 4, soul 4")
    for command in "/roll @body by:Guard", "/odds 2d10<=@body by:Guard", "/odds d20+7 by:Guard":
        answer = table(command)
        assert not answer.seen_by("Ana")
        assert answer.seen_by("GM")
    assert table("/roll +d20+7 by:Guard", dice="roll=20").seen_by("Ana") == "**Guard rolls 27**"
    assert table("press Roll again", dice="roll=2").seen_by("Ana") == "**Guard rolls 9**"
    assert "+ 7" not in table("/history", user="Ana").seen_by("Ana")
    assert table.refuses("/odds @body by:Guard", user="Ana")


@pytest.mark.parametrize(("pasted", "words"), [("visibility:gm", "To hide a roll"), ("by:Alex", "as a character")])
def test_an_option_pasted_into_the_roll_is_not_taken_for_a_comment(pasted, words):
    with pytest.raises(ValueError, match=words):
        parse_roll(f"1d20 sneak {pasted}")
