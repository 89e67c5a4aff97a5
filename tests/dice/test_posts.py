"""/say."""

import pytest


@pytest.fixture
def table(tristat):
    tristat("/char new name:Alex stats:body 6, mind 5, soul 4, dr 2", user="Ana")
    tristat("/char new name:Ghoul stats:body 17, mind 3, soul 4")
    return tristat


def test_each_roll_is_shown_in_place_with_its_working_below(table):
    answer = table("/say text:I duck [[d20+@body vs 15]], then stab [[2d4[cold]]].", "Ana", "roll=20 roll.2=1,3")
    assert answer.public.splitlines() == [
        "**Alex**",
        "I duck **26: success**, then stab **4**.",
        "1d20 (20) + body 6 = **26** vs **15**: success",
        "2d4 (1, 3) [cold] = **4**",
        "A **natural 20** on roll 1",
    ]
    assert answer["totals"] == [26, 4]
    assert answer.rolls == {"roll": [20], "roll.2": [1, 3]}


def test_a_post_needs_no_roll_no_character_and_no_table(bot):
    answer = bot("/say text:Good *evening*", "Ana")
    assert (answer.public, answer["totals"]) == ("**Ana**\nGood \\*evening\\*", [])


def test_dr_rerolls_one_roll_with_the_macro_as_it_was(table):
    table("/macro set name:stab expression:1d8+2", "Ana")
    table("/say text:Hit [[1d20]] for [[2*stab]]", "Ana", "roll=11 roll.2=1")
    table("/macro delete name:stab", "Ana")
    again = table("/dr roll:roll.2", "Ana", "roll.2=8")
    assert again["totals"] == [11, 20]
    assert "Hit **11** for **20**" in again.public


def test_an_npcs_numbers_stay_with_the_gms(table):
    answer = table("/say by:Ghoul text:It lunges [[2d6<=@body]] with might [[@body]].", dice="roll=5,6")
    assert answer.public == "**Ghoul**\nIt lunges **a success** with might **?**."
    assert "body **17**" in answer.private["GM"]
    assert answer.outcome.discreet


def test_a_gm_speaks_as_a_hidden_npc_only_by_naming_it(table):
    table("/char use name:Ghoul")
    assert table("/say text:Night falls.").public == "**GM**\nNight falls."
    table("/char reveal name:Ghoul")
    assert table("/say text:Hungry.").public == "**Ghoul**\nHungry."


def test_nobody_speaks_as_anothers_character(table):
    assert "Alex" in table.refuses("/say by:Alex text:I confess", "Ben")


def test_full_width_brackets_roll_too(table):
    assert table("/say text:えい［［１ｄ６］］", "Ana", "roll=4")["totals"] == [4]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I jump [[1d20+2] and land", "needs [[ before it and ]] after"),
        ("[[ [[1d4]]d6 ]]", "round brackets"),
        ("[[]]", "nothing to roll"),
        ("[[1d6]] and [[2d6r2]]", "In [[2d6r2]]"),
        ("[[swrod]]", "not dice, a number or a macro"),
        ("[[1d20 secret]]", "visibility:me"),
        ("[[6000d6]] [[4001d6]]", "10,000 dice"),
        ("[[30# d6]] [[21# d6]]", "at most 50 rolls"),
        ("[[d6]]" * 51, "at most 50 rolls"),
        (f"[[{'1+' * 300}1]]" * 2, "1,000 characters"),
        ("a" * 2001, "2,000 characters"),
    ],
    ids=lambda each: each[:24],
)
def test_a_bad_post_is_refused_whole(table, text, words):
    assert words in table.refuses(f"/say text:{text}", "Ana")


def test_a_post_at_the_limits_is_rolled(table):
    assert len(table("/say text:[[6000d6]] [[3952d6]] [[48# d6]]", "Ana")["totals"]) == 50
