"""Chances and averages as people read them."""

from math import floor, log10

_LONGEST_ODDS = 10**12


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain."""
    if 0 < chance < 0.0001:
        return "under 0.01%"
    return "over 99.99%" if 0.9999 < chance < 1 else f"{decimal(100 * chance)}%"


def decimal(number: float) -> str:
    return f"{round(number, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")


def one_in(chance: float) -> str:
    """A small chance, to three figures."""
    if chance < 1 / _LONGEST_ODDS:
        return "less than 1 in a trillion"
    return f"1 in {round(1 / chance, min(0, 2 - floor(-log10(chance)))):,.0f}"
