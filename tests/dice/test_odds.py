"""Exact odds against the real roller, followed down every path, and against icepool."""

import re
from fractions import Fraction
from math import prod

import icepool
import pytest
from hypothesis import assume, given, reject, settings
from icepool import d

from tablehand import Refusal
from tablehand.dice.budget import Budget, TooLarge
from tablehand.dice.odds import distribution, odds
from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_modifiers import with_sides
from tablehand_grammar.roll_tree import ComputedDice, Pool
from tests.dice.support import FINITE, brute_force, sums
from tests.dice.support import pools as any_pool


def chances(text):
    found = distribution(parse_roll(text)[0].left)
    return {total: Fraction(weight, found.total) for total, weight in found.weights.items()}


def figures(text, stats=None):
    return odds(parse_roll(text)[0], stats)[0]


def most_paths(text):
    found = [node for node in parse_roll(text)[0].nodes if isinstance(node, Pool | ComputedDice)]
    every = [with_sides(each, 3) if isinstance(each, ComputedDice) else each for each in found]
    dice = [(pool, pool.size if isinstance(pool.size, int) else 2) for pool in every]
    return prod(pool.sides ** (size * 2 ** len(re.findall("ro|!o", pool.suffix))) for pool, size in dice)


@given(sums(FINITE, 3) | any_pool(FINITE, 4))
@settings(max_examples=100)
def test_any_finite_roll_matches_brute_force(text):
    try:
        assume(most_paths(text) < 1_000)
        expected = brute_force(text)
    except ReadError:
        reject()
    except Refusal:
        with pytest.raises(Refusal):
            chances(text)
    else:
        assert chances(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["max(d4, d6, 3)", "min(2d3, d6/2)*2", "abs(d4-d6)", "ceil(d6/4)", "floor(d6/4)*3", "round((d6-4)/2)"],
        *[
            "2d(d4)",
            "(d2)d(d3)kh1",
            "ceil(d3/2)d4",
            "2d(d3)!o",
            "2d4!okh2",
            "2d4kh1!o",
            "2d3!ot3",
            "3d4 sort",
            "2d4 tl2",
        ],
    ],
)
def test_functions_computed_sides_and_single_explosions_match_brute_force(text):
    assert chances(text) == brute_force(text)


@pytest.mark.parametrize(
    "text",
    [
        *["2d4!", "2d4!!", "2d4!p", "2d4!t3f1", "2d4!!t5", "2d4rr1", "2d4rr1kh1", "2d4mi4!", "2d4!ma3", "2dF!"],
        *["2d4!kh2", "2d4!kl1", "2d4!dl1", "2d4!dh1", "2d4!km1", "2d4!pdl1", "2d4!!kh1", "2d4kh1!", "2dF!dl1"],
        *["1d4!ro1", "2d4ro1!", "2d4!dl1t3", "2d4kh1!kl1", "2d4!kh1!!", "1d4!=1!=2", "2d4!dl1dh1", "1d4!!ro<3"],
        *["1d(1d2+3)!", "2d4 ie4 tl2", "2d4 ir1", "max(1d4!, 1d6)"],
    ],
)
def test_endless_rolls_match_brute_force_as_far_as_it_goes(text):
    expected, found = brute_force(text, least=1e-5), chances(text)
    assert sum(found.values()) == 1
    assert sum(expected.values()) > 0.995
    # Brute force leaves out only long paths, so it may fall short of a chance but never pass it.
    assert all(chance <= found.get(total, 0) + 1e-6 for total, chance in expected.items())


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("100d6", lambda: 100 @ d(6)),
        ("20d10kh5", lambda: d(10).pool(20).highest(5).sum()),
        ("12d8kl4", lambda: d(8).pool(12).lowest(4).sum()),
        ("9d10km3", lambda: d(10).pool(9)[3:6].sum()),
        ("15d6dl2dh1", lambda: d(6).pool(15)[2:-1].sum()),
        ("5d6!", lambda: 5 @ d(6).explode(depth=10)),
        ("5d10!!kh3", lambda: d(10).explode(depth=10).pool(5).highest(3).sum()),
        ("8d6rr<3", lambda: 8 @ d(6).reroll([1, 2], depth="inf")),
        ("8d6ro1", lambda: 8 @ d(6).reroll([1], depth=1)),
        ("30d10t7f1", lambda: 30 @ d(10).map(lambda face: (face >= 7) - (face == 1))),
        ("(2d6)d8", lambda: (2 @ d(6)) @ d(8)),
        ("20d20 - 15d30", lambda: 20 @ d(20) - 15 @ d(30)),
        ("(d12, d10, 2d8)km1", lambda: icepool.middle(d(12), d(10), 2 @ d(8))),
        ("3d6 * 1d4 // 3", lambda: (3 @ d(6)) * d(4) // 3),
    ],
)
def test_large_rolls_match_icepool(text, oracle):
    die = oracle()
    assert chances(text) == {total: Fraction(weight, die.denominator()) for total, weight in die.items()}


@pytest.mark.parametrize("relation", ["vs", "<=", "<", ">", "=", "against"])
def test_the_chance_of_a_test_or_contest(relation):
    text = f"2d4+1 {relation} 1d6*3/2"
    expected, found = brute_force(text, lambda result: result.success or result.winner), figures(text)
    assert found.chance == float(expected[1])
    assert found.tie == (float(expected[None]) if relation == "against" else 0)
    assert found.chance + found.tie + found.failure == pytest.approx(1)


@pytest.mark.parametrize(("text", "sides", "count"), [("1000d6", 6, 1000), ("100d100", 100, 100)])
def test_the_largest_everyday_pools(text, sides, count):
    found = figures(text)
    assert (found.mean, found.minimum, found.maximum) == (count * (sides + 1) / 2, count, count * sides)
    assert found.deviation**2 == pytest.approx(count * (sides**2 - 1) / 12)


def test_the_usual_range_holds_nine_in_ten():
    assert figures("d20").usual == (2, 19)
    assert figures("d6").usual == (1, 6)


def test_a_near_certainty_is_not_rounded_to_one():
    assert 0 < figures("1000d6 vs 6000").chance < figures("1000d6 vs 1001").chance < 1
    assert (figures("d6 vs 7").chance, figures("d6 vs 1").chance) == (0, 1)


def test_explosions_go_ten_deep_and_deeper_when_they_are_likely():
    assert figures("d6!").cut_off == (10, pytest.approx(6**-11))
    assert figures("d6!").maximum == 66
    assert figures("d6! + d2!").cut_off[0] == 20
    assert figures("d6!>6").cut_off is None
    assert figures("d6!o").cut_off is None
    assert figures("d(6)!").cut_off == figures("d6!").cut_off


@pytest.mark.parametrize("text", ["10000d6", "5000d6", "d1000000", "1000d100kh500", "d1000/d1000", "(d10000)d20"])
def test_too_much_work_is_refused_before_it_is_done(text, monkeypatch):
    paid, spend = [], Budget.spend

    def spend_and_note(budget, steps, **options):
        spend(budget, steps, **options)
        paid.append(steps)

    monkeypatch.setattr(Budget, "spend", spend_and_note)
    with pytest.raises(TooLarge):
        figures(text)
    assert sum(paid) < 2_000_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("6/(d4-1)", "divide by zero"),
        ("(d4-2)d6", "negative"),
        ("999999999999999+d2", "15 digits"),
        ("@body", "none"),
        ("d(d4-1)", "from 1 to"),
        ("d(d2)!", "never end"),
    ],
)
def test_a_roll_that_can_be_refused_has_no_odds(text, words):
    with pytest.raises(Refusal, match=words):
        figures(text)
