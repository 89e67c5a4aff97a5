"""What each piece of notation does to scripted dice."""

import pytest

import tablehand
from tablehand import Refusal
from tests.dice.support import rolled


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d10", [3, 9], 12),
        ("d20", [17], 17),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("(1d4)d6", [2, 5, 6], 11),
        ("(7/2)d6", [1, 1, 1], 3),
        ("0d6", [], 0),
        ("1+2*3", [], 7),
        ("(1+2)*3", [], 9),
        ("10-3-2", [], 5),
        ("7/2*2", [], 7),
        ("7//2*2", [], 6),
        ("1/2+1/2", [], 1),
        ("-7/2", [], -4),
        ("7%4", [], 3),
        ("-1d6 + -1", [4], -5),
        ("4d6kh3", [6, 1, 5, 4], 15),
        ("4d6k3", [6, 1, 5, 4], 15),
        ("4d6kl3", [6, 1, 5, 4], 10),
        ("3d6km1", [6, 1, 5], 5),
        ("4d6km1", [6, 1, 5, 4], 4),
        ("4d6dh1", [6, 1, 5, 4], 10),
        ("4d6ph", [6, 1, 5, 4], 10),
        ("4d6dl1", [6, 1, 5, 4], 15),
        ("4d6pl1", [6, 1, 5, 4], 15),
        ("4d6d1", [6, 1, 5, 4], 15),
        ("2d20kh", [3, 18], 18),
        ("2d6kh5", [3, 4], 7),
        ("1d6ro1", [1, 1], 1),
        ("2d6ro<3", [2, 3, 6], 9),
        ("2d6ro<=3", [2, 3, 6, 1], 7),
        ("1d6rr1", [1, 1, 4], 4),
        ("1d6rr<=2", [2, 1, 3], 3),
        ("1d6rr1rr2", [2, 1, 5], 5),
        ("1d6!", [6, 6, 2], 14),
        ("1d6!", [5], 5),
        ("1d6e6", [6, 2], 8),
        ("1d6!6", [6, 2], 8),
        ("1d6!>=5", [5, 6, 4], 15),
        ("1d6!>5", [5], 5),
        ("1d6!=5", [5, 6], 11),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("1d6!p", [6, 6, 1], 11),
        ("3d6mi2", [1, 2, 3], 7),
        ("3d6ma5", [4, 5, 6], 14),
        ("6d10t7", [1, 7, 6, 10, 9, 2], 3),
        ("3d10t<=3", [3, 4, 1], 2),
        ("6d10t7f1", [1, 7, 6, 10, 9, 2], 2),
        ("2d10!t8", [10, 3, 8], 2),
        ("(d12, d10, d8)kh1", [3, 9, 5], 9),
        ("{d12, d10+5, d8}dl1", [3, 9, 5], 19),
        ("(d4, d6)", [3, 5], 8),
        ("1d20 adv", [4, 17], 17),
        ("1d20+5 dis", [4, 17], 9),
        ("1d4+1d20 advantage", [2, 4, 17], 19),
        ("2d6[fire]+1[magic]", [3, 4], 8),
        ("max(1d6, 1d8) + 1", [2, 7], 8),
        ("MIN (1d6, 1d8, 3)", [5, 7], 3),
        ("abs(1d6-1d6)", [1, 5], 4),
        ("ceil(1d6/2)", [5], 3),
        ("floor(7/2)*2", [], 6),
        ("round(5/2) + round(7/3)", [], 5),
        ("round(-5/2)", [], -2),
        ("ceil(3/2)d6", [1, 2], 3),
        ("max(d20, 5) adv", [7, 9], 9),
        ("2d(1d4*2)", [3, 6, 5], 11),
        ("(1d2)d(1d6)kh1", [2, 4, 4, 1], 4),
        ("d(2+2)!", [4, 1], 5),
        ("d(9/2)!", [4, 1], 5),
        ("1d6!o", [6, 6], 12),
        ("1d6!o", [5], 5),
        ("2d6xo>=5", [5, 4, 6], 15),
        ("1d1eo", [1, 1], 2),
        ("1d10 ie8", [8, 9, 7], 24),
        ("1d6 ie", [6, 5], 11),
        ("3d10 ie10 t8", [10, 3, 8, 9], 3),
        ("2d20 tl12", [12, 13], 1),
        ("1d6 ir2", [2, 1, 3], 3),
        ("(Attack) 1d20+5", [11], 16),
        ("{1d4}d6", [1, 5], 5),
        ("1d8+2d6kh1", [8, 1, 2], 10),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).total == total


def test_modifiers_act_in_order_on_the_dice_still_in_play():
    assert rolled("3d6kh2dl1", 2, 5, 6).total == 6
    assert rolled("2d6kh1ro1", 1, 3).total == 3
    assert rolled("2d6ro1kh1", 1, 3, 5).total == 5
    assert rolled("2d6kl1!", 6, 2).total == 2
    assert rolled("1d6mi2ro1", 1).total == 2


@pytest.mark.parametrize(
    ("text", "passing", "failing"),
    [
        ("1d20+5 vs 15", [10], [9]),
        ("1d20+5>=15", [10], [9]),
        ("1d20+5 ≥ 15", [10], [9]),
        ("1d20+5 VS. DC 15", [10], [9]),
        ("d20 vsd6", [4, 4], [3, 4]),
        ("1d20>15", [16], [15]),
        ("2d10<=9", [4, 5], [5, 5]),
        ("2d10<9", [4, 4], [4, 5]),
        ("2d6=7", [3, 4], [4, 4]),
        ("(2d6)>7", [4, 4], [3, 4]),
        ("2d6 vs 7", [3, 4], [3, 3]),
        ("2d6! >= 5", [2, 3], [2, 2]),
        ("1d20+5 dis vs 15", [10, 20], [9, 20]),
        ("1d20+5 vs 15 adv", [1, 10], [1, 9]),
    ],
)
def test_tests(text, passing, failing):
    assert rolled(text, *passing).success is True
    assert rolled(text, *failing).success is False


@pytest.mark.parametrize(
    ("face", "winner", "words"), [(4, 1, "first wins by 2"), (6, None, "a tie"), (7, 2, "second wins by 1")]
)
def test_a_contest_gives_both_sides_the_winner_and_the_margin(face, winner, words):
    result = rolled("2d6 against 1d10+1", 3, 4, face)
    assert (result.winner, result.success) == (winner, None)
    assert str(result) == f"2d6 (3, 4) = **7** against 1d10 ({face}) + 1 = **{face + 1}**: {words}"


@pytest.mark.parametrize(
    "text",
    [
        "3# 1d6",
        "3#d6",
        "3x 1d6",
        "3X1d6",
        "3 1d6",
        "1d6; 1d6;1d6;",
        "2# d6 # a; d6",
        "(Stats) 3 1d6",
        "2# d6 # a; max(d6, 1)",
    ],
)
def test_repeats(text):
    assert rolled(text, 1, 2, 3).totals == [1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "4D6KH3*2-1",
        " 4d6 kh3 * 2 - 1 ",
        "4d6kh3×2−1",
        "4d6kh3*4÷2–1",
        "４ｄ６ｋｈ３＊２－１",
        "4d6\u00a0k3\t*2\r\n-1\u200b",
    ],
)
def test_case_spacing_and_look_alikes_change_nothing(text):
    assert rolled(text, 6, 1, 5, 4).total == 29


@pytest.mark.parametrize(
    "comment",
    [
        "sneak past",
        "disarm",
        "kick",
        "dispel magic",
        "d'oh",
        "for 3 rounds",
        "🎲 go",
        "hit; then run",
        "sort of sly",
        "goblin 2",
        "w/2 swords",
        "ask the gm",
        "secret door",
    ],
)
def test_bare_words_are_a_comment(comment):
    assert str(rolled(f"1d20 {comment}", 13)) == f"{comment}\n1d20 (13) = **13**"


@pytest.mark.parametrize("mark", ["#", " # ", " ! "])
def test_a_marked_comment_may_look_like_notation(mark):
    assert str(rolled(f"1d20{mark}adv +2", 13)) == "adv +2\n1d20 (13) = **13**"


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("4d6k3", [6, 1, 5, 4], "4d6kh3 (6, ~~1~~, 5, 4) = **15**"),
        ("1d6ro1", [1, 4], "1d6ro1 (~~1~~, 4) = **4**"),
        ("1d6e6", [6, 4], "1d6! (6!, 4) = **10**"),
        ("1d6!!", [6, 4], "1d6!! (6!+4) = **10**"),
        ("2d6mi3", [1, 4], "2d6mi3 (1→3, 4) = **7**"),
        ("2d10t7", [7, 6], "2d10t7 (**7**, 6) = **1**"),
        ("(d8, 2d4kh1)kh1", [5, 1, 2], "(1d8 (5), ~~2d4kh1 (1, 2)~~)kh1 = **5**"),
        ("d20 adv", [3, 9], "2d20kh1 (~~3~~, 9) = **9**"),
        ("2d6=7", [3, 4], "2d6 (3, 4) = **7** vs exactly **7**: success"),
        ("4d6 sort", [5, 1, 6, 2], "4d6 sort (1, 2, 5, 6) = **14**"),
        ("3d6!kh2sd", [5, 6, 1, 2], "3d6!kh2sd (6!, 5, ~~2~~, ~~1~~) = **11**"),
        ("max(d6, 2)", [1], "max(1d6 (1), 2) = **2**"),
        ("d(d4)kh1", [3, 2], "1d(1d4 (3))kh1 (2) = **2**"),
        ("(Fire bolt) d20 at the orc", [3], "Fire bolt: at the orc\n1d20 (3) = **3**"),
        ("d6[*hot*]", [3], r"1d6 (3) [\*hot\*] = **3**"),
    ],
)
def test_the_working_echoes_the_canonical_form(text, faces, working):
    assert str(rolled(text, *faces)) == working


def test_stats():
    stats = {"body": 6, "fast talk": 3}
    assert rolled('1d6 + @Body - @"Fast Talk" + @fast_talk', 2, stats=stats).total == 8
    with pytest.raises(Refusal, match="Did you mean @body"):
        tablehand.roll("@bdoy", stats=stats)


def test_the_python_function_rolls_real_dice_and_refuses_with_a_value_error():
    result = tablehand.roll("2d6+1")
    assert isinstance(result, tablehand.RollResult)
    assert 3 <= result.total <= 13
    assert str(result).endswith(f" + 1 = **{result.total}**")
    with pytest.raises(ValueError, match="stops too soon"):
        tablehand.roll("2d6+")
