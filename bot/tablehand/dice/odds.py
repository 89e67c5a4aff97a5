"""The exact odds of a roll."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate
from math import floor, fsum, sqrt
from operator import neg
from typing import Any, NamedTuple

from tablehand.dice.budget import Budget
from tablehand.dice.distribution import Distribution
from tablehand.dice.pool_odds import PoolOdds, cut_off, kept_of, merger
from tablehand.dice.rolling import operate, stat_value
from tablehand.refusal import Refusal
from tablehand_grammar import roll_limits as limits
from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll_modifiers import with_sides
from tablehand_grammar.roll_tree import (
    COMPARISONS,
    FUNCTIONS,
    Call,
    Chain,
    ComputedDice,
    Explode,
    Expression,
    Group,
    Line,
    Negative,
    Number,
    Pool,
    Stat,
    Tagged,
)

_STEPS_TO_OPERATE = 4
_STEPS_TO_DIVIDE = 25
_STEPS_TO_READ = 100


@dataclass(frozen=True)
class Odds:
    """The figures of one roll. In a test or a contest, those of a total are the first side's."""

    mean: float
    deviation: float
    minimum: int
    maximum: int
    usual: tuple[int, int]
    """The total is within these at least 90% of the time."""
    chance: float | None
    """Of passing a test or winning a contest. It is exactly 0 or 1 only for what is certain."""
    tie: float
    failure: float
    cut_off: tuple[int, float] | None
    """How deep explosions were followed, and the chance that one die goes deeper."""


class Spread(NamedTuple):
    """The chance of each total, and how much of that chance is a success and a tie."""

    totals: list[int]
    chances: list[float]
    successes: list[float]
    ties: list[float]


def distribution(
    node: Expression, stats: Mapping[str, int] | None = None, budget: Budget | None = None
) -> Distribution[int]:
    """The exact distribution of a total."""
    return _Calculator(stats, budget or Budget()).total(node)


def odds(line: Line, stats: Mapping[str, int] | None = None, budget: Budget | None = None) -> tuple[Odds, Spread]:
    calculator = _Calculator(stats, budget or Budget())
    left = calculator.total(line.left)
    totals = sorted(left.weights)
    weights = [left.weights[total] for total in totals]
    chances = [weight / left.total for weight in weights]
    mean = Fraction(sum(total * weight for total, weight in zip(totals, weights, strict=True)), left.total)
    above_lowest = float(mean - totals[0])
    variance = fsum(
        chance * (total - totals[0] - above_lowest) ** 2 for total, chance in zip(totals, chances, strict=True)
    )
    up_to = list(accumulate(chances))
    usual = totals[bisect_left(up_to, 0.05 + 1e-12)], totals[bisect_left(up_to, 0.95 - 1e-12)]

    chance, tie, failure, successes, ties = None, 0.0, 0.0, [0.0] * len(totals), [0.0] * len(totals)
    if line.right:
        right = calculator.total(line.right)
        both = left.total * right.total
        passing = _passing(totals, ">" if line.relation == "against" else line.relation, right)
        level = [right.weights.get(total, 0) * (line.relation == "against") for total in totals]
        (successes, won), (ties, tied) = (_joint(weights, each, both) for each in (passing, level))
        chance, tie, failure = (_as_float(each, both) for each in (won, tied, both - won - tied))
    pools = calculator.pools
    cut_offs = [cut_off(pool, each) for pool in pools for each in pool.modifiers if isinstance(each, Explode)]
    loosest = max((each for each in cut_offs if each[1]), key=lambda each: each[1], default=None)
    figures = Odds(float(mean), sqrt(variance), totals[0], totals[-1], usual, chance, tie, failure, loosest)
    return figures, Spread(totals, chances, successes, ties)


def _passing(totals: Sequence[int], comparison: str, right: Distribution[int]) -> list[int]:
    """For each total, the weight of the other side's outcomes that it passes against."""
    others, passes = sorted(right.weights), COMPARISONS[comparison]
    weight_below = [0, *accumulate(right.weights[other] for other in others)]
    passing = []
    for total in totals:
        below, level = weight_below[bisect_left(others, total)], right.weights.get(total, 0)
        passing.append(below * passes(1, 0) + level * passes(0, 0) + (right.total - below - level) * passes(0, 1))
    return passing


def _joint(weights: Sequence[int], others: Sequence[int], total: int) -> tuple[list[float], int]:
    chances, exact = [], 0
    for weight, other in zip(weights, others, strict=True):
        exact += (both := weight * other)
        chances.append(both / total)
    return chances, exact


def _as_float(weight: int, total: int) -> float:
    """A chance that is never rounded to a certainty."""
    return weight / total if weight in (0, total) else min(max(weight / total, 5e-324), 1 - 2**-53)


def _largest_first(numbers: Distribution[int]) -> Distribution[int]:
    """So that a pool which is too large is refused before any work is spent on the others."""
    return Distribution(dict(sorted(numbers.weights.items(), reverse=True)), numbers.total, numbers.budget)


class _Calculator:
    """Works out the distribution of each node from those of its parts, within one budget."""

    def __init__(self, stats: Mapping[str, int] | None, budget: Budget) -> None:
        self._stats, self._budget = stats, budget
        self.pools: list[Pool] = []

    def total(self, node: Expression) -> Distribution[int]:
        totals: Distribution[int] = self.value(node).map(floor)
        for extreme in min(totals.weights), max(totals.weights):
            operate(extreme, "+", 0)
        return totals

    def value(self, node: Expression) -> Distribution[Any]:
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Chain):
            value = self.value(node.first)
            for sign, operand in node.rest:
                value = self._operate(value, sign, self.value(operand))
            return value
        if isinstance(node, Group):
            return self._group(node)
        if isinstance(node, Negative):
            return self.value(node.operand).map(neg)
        if isinstance(node, Tagged):
            return self.value(node.operand)
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, ComputedDice):
            return _largest_first(self._group(node.sides).map(floor)).then(partial(self._computed_dice, node))
        assert isinstance(node, Number | Stat)
        return Distribution.even(
            [stat_value(node, self._stats) if isinstance(node, Stat) else node.value], self._budget
        )

    def _operate(self, left: Distribution[Any], sign: str, right: Distribution[Any]) -> Distribution[Any]:
        if sign in "+-":
            return left.plus(right if sign == "+" else right.map(neg))
        if sign != "×" and 0 in right.weights:
            raise Refusal("That roll can divide by zero, so it has no odds. Change the divisor.")
        steps = _STEPS_TO_DIVIDE if sign == "/" else _STEPS_TO_OPERATE
        return left.combine(right, lambda one, other: operate(one, sign, other), steps=steps)

    def _call(self, call: Call) -> Distribution[Any]:
        function, arguments = FUNCTIONS[call.name], map(self.value, call.arguments)
        if function.takes_several:
            return reduce(lambda left, right: left.combine(right, function.apply), arguments)
        return next(arguments).map(function.apply)

    def _computed_dice(self, dice: ComputedDice, sides: int) -> Distribution[int]:
        self._budget.spend(_STEPS_TO_READ * (1 + len(dice.modifiers)))
        try:
            return self._pool(with_sides(dice, sides))
        except ReadError as error:
            raise Refusal(str(error)) from None

    def _pool(self, pool: Pool) -> Distribution[int]:
        self.pools.append(pool)
        total = PoolOdds(pool, self._budget).total
        if isinstance(pool.size, int):
            return total(pool.size)
        sizes: Distribution[int] = self._group(pool.size).map(floor)
        if min(sizes.weights) < 0:
            raise Refusal(f"{pool.size} can come to {min(sizes.weights)}, and a number of dice cannot be negative.")
        if max(sizes.weights) > limits.MAX_DICE:
            raise Refusal(limits.TOO_MANY_DICE)
        return _largest_first(sizes).then(total)

    def _group(self, group: Group) -> Distribution[Any]:
        members = map(self.value, group.members)
        if not group.selections:
            return reduce(Distribution.plus, members)
        merge = merger(group.selections)
        singles = (member.map(lambda value: (value,)) for member in members)
        hands = reduce(lambda hands, member: hands.combine(member, merge), singles)
        return hands.map(partial(kept_of, selections=group.selections)).map(sum)
