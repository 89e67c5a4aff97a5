"""Exact chances, found by trying every pair of faces on the rules' own checks."""

from fractions import Fraction
from itertools import product

from tablehand.rules.tristat.checks import Check


class BlankDice:
    """For setting up a check whose faces do not matter yet."""

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [lowest] * count


def chance_of(check: Check) -> Fraction:
    """The chance that a check like this one succeeds, whatever its own faces were."""
    throws = product(range(1, check.die + 1), repeat=2)
    return Fraction(sum(check.model_copy(update={"faces": list(faces)}).succeeded for faces in throws), check.die**2)
