"""Exact sums of independent whole numbers. A list of weights is a polynomial, and a sum is their product."""

import decimal
from collections.abc import Sequence

from tablehand.dice.budget import Budget, product_steps

# Python refuses to turn an int of over 4,300 digits into text.
MOST_PACKED_BITS = 14_000


def packed_steps(outcomes: int, bits: int) -> float:
    return outcomes * (10 + bits / 4 + bits * bits / 20_000)


def multiply(left: Sequence[int], right: Sequence[int]) -> list[int]:
    """Writes each list as one huge number, a weight to a slot, and multiplies those.

    They are decimals because `decimal` multiplies in n log n time, where int takes n^1.6.
    """
    slot = len(str(sum(left) * sum(right)))
    packed = (decimal.Decimal("".join(f"{weight:0{slot}}" for weight in each)) for each in (left, right))
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    digits = str(exact.multiply(*packed)).zfill(slot * (len(left) + len(right) - 1))
    return [int(digits[start : start + slot]) for start in range(0, len(digits), slot)]


def _differences(weights: Sequence[int]) -> list[int]:
    """The polynomial times 1 − x."""
    return [weight - before for before, weight in zip([0, *weights], [*weights, 0], strict=True)]


def power(weights: Sequence[int], count: int, budget: Budget) -> list[int]:
    """The weights of a sum of `count` alike. The first weight is not 0.

    Q = Pⁿ satisfies P·Q′ = n·P′·Q, which gives each weight of Q from earlier ones (J. C. P. Miller's recurrence).
    Both sides are multiplied by (1 − x)², which cancels runs of equal weights: a fair die of any size leaves 3 terms.
    """
    slopes = [count * place * weight for place, weight in enumerate(weights)]
    left, right = (_differences(_differences(each)) for each in (weights, slopes))
    terms = [(back, u, v) for back, (u, v) in enumerate(zip(left, right, strict=True)) if back and (u or v)]
    outcomes, die_bits = count * (len(weights) - 1) + 1, sum(weights).bit_length()
    budget.make_room(outcomes, count * die_bits)
    budget.spend(outcomes * (len(terms) + 2) * product_steps(count * die_bits, die_bits))
    result = [weights[0] ** count]
    for place in range(1, outcomes):
        total = sum((v - (place - back) * u) * result[place - back] for back, u, v in terms if back <= place)
        result.append(total // (place * weights[0]))
    return result
