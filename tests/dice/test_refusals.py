"""Mistakes, rolls with two readings, and both sides of each limit."""

import pytest

from tablehand import Refusal, roll
from tests.dice.support import Lowest, rolled


def refusal(text, **options):
    with pytest.raises(Refusal) as raised:
        roll(text, **options)
    return str(raised.value)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("2d6r2", ["ro2", "rr2"]),
        ("1d6!5", ["!=5", "!>=5"]),
        ("1d6e5", ["!=5", "!>=5"]),
        ("6d10>7", ["6d10t>7", "(6d10)>7"]),
        ("6d10[fire] >= 7", ["6d10t>=7", "(6d10)>=7"]),
        ("2d6x2", ["*2", "2#"]),
        ("2d6 x 2", ["*2", "2#"]),
        ("4d6--2", ["4d6+2", "4d6-4*2"]),
        ("2 d6", ["2d6", "2# d6"]),
        ("d 20", ["d20."]),
        ("2 d 6", ["2d6."]),
        ("1+2d 6", ["2d6."]),
        ("2d6 3", ["+3", "vs 3"]),
        ("1d8 d6", ["+ d6", "; d6"]),
        ("1d8d6", ["+d6", "dl6"]),
        ("1d20+5 t6", ["6d10t6", "vs"]),
        ("1d20 != 5", ["1d20!=5"]),
        ("2d6 !", ["2d6!", "#"]),
        ("1.5*2d6", ["3/2"]),
        ("d20+5, d6", [";", "(d12, d10)"]),
        ("stealth 1d20", ["1d20 # stealth"]),
        ("adv 1d20", ["1d20+5 adv"]),
        ("2d10 adv", ["2d10kh1"]),
        ("d20 adv adv", ["3d20kh1"]),
        ("d% <= 45%", ["d% <= 45"]),
        ("6d10f1", ["6d10t7f1"]),
        ("(4d6)kh3", ["4d6kh3"]),
        ("2d10 under 9", ["<=9", "vs 9"]),
        ("1d20+5 DC15", ["vs 15"]),
        ("4d6 drop lowest", ["4d6dl1"]),
        ("4d6 kh 3", ["4d6kh3"]),
        ("1d20 (stealth)", ["# stealth", "[stealth]"]),
        ("1d6!!!", ["!!", "!p"]),
        ("stealth 1d20+5", ["1d20+5 # stealth"]),
        ("2d6 mod 2", ["+2", "%2"]),
        ("3 spto", ["3d6", "#"]),
        ("1d6+1d8+1d12 k2", ["(1d6, 1d8, 1d12)kh2"]),
        ("2d6+3+1d8 dl1", ["(1d6, 1d6, 1d8)dl1 + 3"]),
        ("{4d6}d1", ["4d6dl1"]),
        ("(4d6)d1", ["4d6dl1"]),
        ("{4d6}d3", ["4d6dl3", "(4d6)d3"]),
        ("6d10<=5", ["6d10t<=5", "(6d10)<=5"]),
        ("6d10<6", ["6d10t<6"]),
        ("6d10kh4=3", ["6d10kh4t=3"]),
        ("max(4d6)", ["4d6kh1"]),
        ("abs(1, 2)", ["one value"]),
        ("sqrt(4)", ["ceil, floor"]),
        ("d(1-1)", ["from 1 to"]),
        ("2d(6)!6", ["!=6", "!>=6"]),
        ("(adv) 1d20", ["1d20+5 adv"]),
    ],
)
def test_a_refusal_offers_what_was_meant(text, offers):
    said = refusal(text)
    assert [offer for offer in offers if offer not in said] == []


@pytest.mark.parametrize(
    "words",
    [
        "fire +2",
        "stealth-2",
        "and 2d6",
        "with advantage",
        "dc 15",
        "over 10",
        "minus one",
        "keep highest",
        "ro 1",
        "t 7",
        "kh",
        "➕ 5",
        "²",
        "٣",
        *["stealth t8", "damage e6", "hit IE10", "hit tl3", "hit t7f1", "hit r1", "hit t 7", "stats kh", "hit b1"],
        *["hit rg5", "hit adv1", "fire/2", "fire ^2", "divided by 2", "target 8", "e", "sort", "hit !!"],
    ],
)
def test_words_that_may_be_notation_are_never_a_comment(words):
    assert "▶" in refusal(f"1d20+1 {words}")


@pytest.mark.parametrize(
    ("text", "place"), [("1d20+", "1d20+▶"), ("2d6²", "2d6▶²"), ("(1d6", "(1d6▶"), ("1d6+*2", "+▶*")]
)
def test_a_syntax_error_points_at_the_place_and_gives_an_example(text, place):
    assert place in refusal(text)
    assert "2d6+1" in refusal(text)


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("1+" * 499 + "10", "1+" * 500 + "1", "1,000 characters"),
        ("10000d6", "10001d6", "10,000 dice"),
        ("5000d6+5000d6", "5000d6+5001d6", "10,000 dice"),
        ("50# 200d6", "50# 201d6", "10,000 dice"),
        ("(10000)d6", "(10001)d6", "10,000 dice"),
        ("5000d6ro1", "5001d6ro1", "10,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("d1", "d0", "from 1 to"),
        ("(" * 50 + "1" + ")" * 50, "(" * 51 + "1" + ")" * 51, "50 deep"),
        ("50# d6", "51# d6", "50 rolls"),
        ("25# d6; 25# d6", "25# d6; 26# d6", "50 rolls"),
        ("1# d6", "0# d6", "from 1 to 50"),
        ("9" * 15, "1" + "0" * 15, "15 digits"),
        ("9" * 15 + "+0", "9" * 15 + "+1", "15 digits"),
        ("-" + "9" * 15, "-" + "9" * 15 + "-1", "15 digits"),
        ("d6mi" + "9" * 15, "2d6mi" + "9" * 15, "15 digits"),
        ("(1-1)d6", "(1-2)d6", "negative"),
    ],
)
def test_both_sides_of_each_limit(within, past, limit):
    assert roll(within, dice=Lowest()).totals
    assert limit in refusal(past, dice=Lowest())


@pytest.mark.parametrize("text", ["6d10<=6", "6d10<7", "6d10=6", "6d10kh3<=3", "(6d10)<=4", "6d10ma0<=4", "3 # spto"])
def test_the_other_side_of_a_misreading_is_rolled(text):
    assert roll(text).totals


@pytest.mark.parametrize(
    "text",
    ["p 3d6", "P d20+5", "p 6 4d6", "p3d6", "S2d6", "/gmroll 1d20", "secret 1d20", "3d6 p", "d20 -h", "(private) d20"],
)
def test_whoever_asks_for_a_private_roll_is_never_told_to_write_a_public_one(text, bot):
    for said in refusal(text), bot.refuses(f"/roll {text}"):
        assert "visibility:me" in said
        assert "d6" not in said and "d20" not in said


def test_explosions_count_towards_the_dice():
    assert rolled("9999d6!", 6, *[1] * 9999).total == 10_005
    assert "10,000 dice" in refusal("d6!=1", dice=Lowest())


@pytest.mark.parametrize("text", ["10001d6", "50# 201d6", "1d1!", "9999999d999999999"])
def test_what_can_be_known_is_refused_before_any_rolling(text):
    assert refusal(text, dice=None)


@pytest.mark.parametrize("text", ["1d1!", "1d6rr<7", "d2rr1rr2", "d6!>=1", "d6!!>0", "d2rr1!", "dFrr>=-1"])
def test_endless_rolls(text):
    assert "never end" in refusal(text)


@pytest.mark.parametrize("text", ["1d20/0", "1//0", "5%(1-1)"])
def test_division_by_zero(text):
    assert "divides by zero" in refusal(text)


def test_the_most_tangled_roll_does_not_exhaust_the_stack():
    text = "(0+1*-" * 50 + "d20" + ")d1[a][b]" * 50 + " adv"
    assert "negative" in refusal(text)
    assert roll(text.replace("*-", "*")).total in range(1, 21)


@pytest.mark.parametrize(
    "text",
    [
        "20# 500d100",
        "50# 200d1000000kh1",
        "+".join(["9d99999kh1"] * 90),
        "50# 999999999999999 against -999999999999999 # " + "*" * 900,
        "50# d6 # " + "_" * 990,
        "50# d6[" + "~" * 990 + "]",
    ],
    ids=range(6),
)
def test_every_roll_fits_one_message_with_all_its_totals(text):
    result = roll(text)
    assert len(str(result)) <= 2_000
    totals = str(result).splitlines()[-len(result.totals) :]
    assert all(str(total) in line for total, line in zip(result.totals, totals, strict=True))
