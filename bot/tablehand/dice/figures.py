"""Chances and averages as people read them."""

from fractions import Fraction
from math import floor, log10

_LONGEST_ODDS = 10**12
_RAREST = Fraction(1, 10_000)


def percent(chance: float | Fraction) -> str:
    """Never 0% or 100% unless it is certain."""
    if 0 < chance < _RAREST:
        return "under 0.01%"
    return "over 99.99%" if 1 - _RAREST < chance < 1 else f"{decimal(float(100 * chance))}%"


def decimal(number: float) -> str:
    return f"{round(number, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")


def one_in(chance: float) -> str:
    """A small chance, to three figures."""
    if chance < 1 / _LONGEST_ODDS:
        return "less than 1 in a trillion"
    return f"1 in {round(1 / chance, min(0, 2 - floor(-log10(chance)))):,.0f}"
