"""Exact chances as whole-number weights."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from math import gcd, lcm
from typing import Any, Generic, TypeVar

from tablehand.dice import polynomials
from tablehand.dice.budget import MAX_OUTCOMES, Budget, product_steps

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

_SETTING_UP = 30
_STEPS_A_FRACTION = 20


@dataclass(frozen=True, slots=True)
class Distribution(Generic[T]):
    """Each outcome has the chance `weight / total`. The chances add up to less than 1 in a part that `only` cut out."""

    weights: Mapping[T, int]
    total: int
    budget: Budget

    @staticmethod
    def even(outcomes: Iterable[U], budget: Budget) -> Distribution[U]:
        weights = dict.fromkeys(outcomes, 1)
        budget.spend(len(weights))
        return Distribution(weights, len(weights), budget)

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    @property
    def _steps_a_call(self) -> int:
        """The price of one outcome's arithmetic: a whole number's is least, then a tuple's, then a fraction's."""
        outcomes: Iterable[Any] = self.weights
        kinds = set(map(type, outcomes))
        if tuple in kinds:
            return 5 + max(map(len, outcomes)) // 4
        return 1 if kinds <= {int} else _STEPS_A_FRACTION

    def only(self, test: Callable[[T], bool]) -> Distribution[T]:
        self.budget.spend(_SETTING_UP + 3 * len(self))
        return Distribution(
            {each: weight for each, weight in self.weights.items() if test(each)}, self.total, self.budget
        )

    def map(self, change: Callable[[T], U]) -> Distribution[U]:
        self.budget.spend(_SETTING_UP + 3 * len(self) * self._steps_a_call)
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[change(outcome)] += weight
        return Distribution(weights, self.total, self.budget)

    def then(self, follow: Callable[[T], Distribution[U]]) -> Distribution[U]:
        """What comes of a second roll that depends on this one."""
        return _weighted(((weight, follow(each)) for each, weight in self.weights.items()), self.total, self.budget)

    def or_else(self, other: Distribution[T]) -> Distribution[T]:
        """Two parts put back together."""
        return _weighted([(1, self), (1, other)], 1, self.budget)

    def combine(self, other: Distribution[Any], join: Callable[[Any, Any], U], *, steps: int = 0) -> Distribution[U]:
        """Every pair of outcomes of two independent rolls. `steps` is the price of `join`, if it is a slow one."""
        each_pair = max(steps, self._steps_a_call, other._steps_a_call) + product_steps(self.bits, other.bits)
        self.budget.spend(_SETTING_UP + len(self) * len(other) * each_pair)
        weights: dict[U, int] = defaultdict(int)
        fewer, more = (self, other) if len(self) <= len(other) else (other, self)
        for one, weight in fewer.weights.items():
            for another, other_weight in more.weights.items():
                weights[join(one, another) if fewer is self else join(another, one)] += weight * other_weight
            self.budget.make_room(len(weights), self.bits + other.bits)
        return Distribution(weights, self.total * other.total, self.budget)

    def _as_polynomial(self) -> tuple[int, list[int]] | None:
        """The lowest outcome and the weights from there up, for whole numbers that are not too far apart."""
        weights: Mapping[Any, int] = self.weights
        if set(map(type, weights)) != {int} or max(weights) - min(weights) >= min(MAX_OUTCOMES, 20 * len(weights)):
            return None
        return min(weights), [weights.get(outcome, 0) for outcome in range(min(weights), max(weights) + 1)]

    def _from_polynomial(self, lowest: int, weights: list[int], total: int) -> Distribution[Any]:
        return Distribution({each: weight for each, weight in enumerate(weights, lowest) if weight}, total, self.budget)

    def plus(self, other: Distribution[T]) -> Distribution[T]:
        bits = self.bits + other.bits
        one_by_one = len(self) * len(other) * product_steps(self.bits, other.bits)
        worth_packing = polynomials.packed_steps(len(self) + len(other), bits) < one_by_one
        if worth_packing and bits < polynomials.MOST_PACKED_BITS:
            left, right = self._as_polynomial(), other._as_polynomial()
            if left and right:
                outcomes = len(left[1]) + len(right[1]) - 1
                self.budget.make_room(outcomes, 2 * bits)
                self.budget.spend(polynomials.packed_steps(outcomes, bits))
                product = polynomials.multiply(left[1], right[1])
                return self._from_polynomial(left[0] + right[0], product, self.total * other.total)
        return self.combine(other, operator.add)

    def times(self: Distribution[int], count: int) -> Distribution[int]:
        """The sum of `count` independent rolls of this."""
        if count == 1:
            return self
        common = gcd(self.total, *self.weights.values())
        one = Distribution(
            {each: weight // common for each, weight in self.weights.items()}, self.total // common, self.budget
        )
        if polynomial := one._as_polynomial():
            lowest, weights = polynomial
            return one._from_polynomial(
                count * lowest, polynomials.power(weights, count, self.budget), one.total**count
            )
        result = Distribution.even([0], self.budget)
        for _ in range(count):
            result = result.plus(one)
        return result


def _weighted(parts: Iterable[tuple[int, Distribution[U]]], total: int, budget: Budget) -> Distribution[U]:
    """Adds parts up one at a time, so that only one is in memory."""
    weights: dict[U, int] = defaultdict(int)
    common = 1
    for share, part in parts:
        if not part:
            continue
        if common % part.total:
            growth = lcm(common, part.total) // common
            budget.spend(len(weights) * product_steps(common.bit_length(), growth.bit_length()))
            common *= growth
            for outcome in weights:
                weights[outcome] *= growth
        scale = share * (common // part.total)
        budget.spend(_SETTING_UP + len(part) * product_steps(part.bits, scale.bit_length()))
        for outcome, weight in part.weights.items():
            weights[outcome] += weight * scale
        budget.make_room(len(weights), common.bit_length())
    return Distribution(weights, total * common, budget)
