"""Properties of any roll, and fuzzing of the grammar."""

import re
from random import Random

from hypothesis import given, reject
from hypothesis import strategies as st

from tablehand import Refusal, roll
from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_macros import expand_macros
from tests.dice.support import FINITE, rolls, sums
from tests.support.table import SeededDice

STATS = {"body": 6, "fast talk": 3}
PIECES = [
    *["d6", "2d6", "d20", "4dF", "d%", "d", "1", "2", "10", "0", " ", " ", " ", "+", "-", "*", "/", "%", "(", ")", "{"],
    *["}", ",", ";", "#", "!", "<", ">=", "=", "k", "kh", "dl", "r", "ro", "rr", "e", "t", "f", "p", "mi", "x", "vs"],
    *["adv", "against", "[a]", "[", "@body", "@", '"', "hit", ".", "²", "−", "é"],
    *["max(", "ceil(", "d(", "(a)", "sort", "s", "ie", "tl", "o"],
]


def near_rolls(count):
    """Texts made of the notation's own pieces, which get much further into the grammar than any others."""
    chance = Random(count)
    starts = chance.choices(["", "d20", "4d6", "3d6+", "2# d8"], k=count)
    return [start + "".join(chance.choices(PIECES, k=chance.randint(1, 6))) for start in starts]


def parsed(text):
    try:
        return parse_roll(text)
    except ReadError:
        reject()


def outcome(text):
    try:
        return str(roll(text, dice=SeededDice(), stats=STATS))
    except Refusal:
        return None


def assert_reads_back(lines):
    for line in lines:
        (again,) = parse_roll(str(line))
        assert (str(again), again.repeats, again.relation) == (str(line), line.repeats, line.relation)
        assert [type(node) for node in again.nodes] == [type(node) for node in line.nodes]


@given(rolls())
def test_the_canonical_form_reads_back_as_the_same_roll(text):
    assert_reads_back(parsed(text))


@given(rolls())
def test_case_and_full_width_characters_change_nothing(text):
    wide = "".join(chr(ord(each) + 0xFEE0) if each != " " else "\u3000" for each in text)
    assert outcome(wide) == outcome(text)
    assert (outcome(text.upper()) or "").lower() == (outcome(text) or "").lower()


@given(sums(FINITE, 4))
def test_spaces_around_operators_change_nothing(text):
    assert outcome(re.sub(r" *([+*%,]|/+) *", r"  \1 ", text)) == outcome(re.sub(r" *([-+*%,/]) *", r"\1", text))


def assert_rolled_or_refused_in_plain_words(text):
    try:
        assert len(str(roll(text, dice=SeededDice(), stats=STATS))) <= 2_000
    except Refusal as refusal:
        assert set(re.findall(r"[A-Z_]{4,}", str(refusal))) <= set(re.findall(r"[A-Z_]{4,}", text))


@given(st.text(max_size=20))
def test_any_text_is_rolled_or_refused(text):
    assert_rolled_or_refused_in_plain_words(text)
    assert_rolled_or_refused_in_plain_words(f"d6 {text}")


def test_fuzzed_notation_is_never_an_error_and_never_loses_a_number(count=5_000):
    accepted = 0
    for text in near_rolls(count):
        assert_rolled_or_refused_in_plain_words(text)
        if outcome(text) is None:
            continue
        accepted += 1
        assert_reads_back(lines := parse_roll(text))
        kept = {int(digits) for line in lines for digits in re.findall("[0-9]+", f"{line} {line.comment}")}
        # 1# is the one number that is not written back.
        assert {int(digits) for digits in re.findall("[0-9]+", text)} <= kept | {1}, text
        assert not any(
            re.search(r"\b[0-9]*d[0-9]|[-+*] *[0-9]", each.comment) for each in lines if each.bare_comment
        ), text
    assert accepted > count / 20


@given(rolls())
def test_a_macro_rolls_just_as_its_text_does(text):
    lines = parsed(text)
    expanded = parse_roll(expand_macros("mine", {"mine": text}.get))
    assert [str(line).replace("[mine]", "") for line in expanded] == [str(line) for line in lines]
