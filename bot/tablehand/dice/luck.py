"""Whether some rolls are what fair dice give.

Both tests use Chernoff bounds, which hold for any number of dice. The usual normal and chi-squared approximations
cry foul on a few.
"""

from collections import Counter
from collections.abc import Mapping
from math import exp, log, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

FEWEST_DICE = 20
FALSE_ALARMS = 0.01
"""Fair dice are called anything but ordinary at most this often. Each test gets half of it."""

Die = tuple[int, int]
"""Its sides and its lowest face."""
Verdict = Literal["too_few", "ordinary", "high", "low", "uneven"]


class Luck(NamedTuple):
    dice: int
    verdict: Verdict
    percentile: float
    """About what share of fair runs of these dice come out lower."""
    odd_face: int | None
    """A face of the most rolled die that came up more or less often than chance allows."""


def expected(die: Die) -> float:
    sides, lowest = die
    return lowest + (sides - 1) / 2


def average(faces: Counter[int]) -> float:
    return sum(face * times for face, times in faces.items()) / faces.total()


def most_rolled(tallies: Mapping[Die, Counter[int]]) -> list[Die]:
    return sorted(tallies, key=lambda die: (tallies[die].total(), die), reverse=True)


def judge(tallies: Mapping[Die, Counter[int]]) -> Luck:
    """Judge how often each face of each die came up. Every die has two sides or more."""
    dice = sum(faces.total() for faces in tallies.values())
    # In standard deviations, so that a d100 counts for no more than a d4.
    lean = sum(
        (average(faces) - expected(die)) * faces.total() / sqrt((die[0] ** 2 - 1) / 12)
        for die, faces in tallies.items()
    ) / sqrt(dice)
    percentile, commonest = NormalDist().cdf(lean), most_rolled(tallies)[0]
    if dice < FEWEST_DICE:
        return Luck(dice, "too_few", percentile, None)
    if 2 * exp(-lean * lean / 2) < FALSE_ALARMS / 2:
        return Luck(dice, "high" if lean > 0 else "low", percentile, None)
    odd_face = _odd_face(commonest, tallies[commonest])
    return Luck(dice, "ordinary" if odd_face is None else "uneven", percentile, odd_face)


def _odd_face(die: Die, faces: Counter[int]) -> int | None:
    sides, lowest = die

    def surprise(face: int) -> float:
        """The Kullback–Leibler divergence of a face's share of the rolls from its fair share."""
        share = faces[face] / faces.total()
        return sum(seen * log(seen / fair) for seen, fair in ((share, 1 / sides), (1 - share, 1 - 1 / sides)) if seen)

    never_seen = next((face for face in range(lowest, lowest + sides) if face not in faces), lowest)
    oddest = max([*faces, never_seen], key=surprise)
    # Any face might have been the odd one, in either direction.
    return oddest if 2 * sides * exp(-faces.total() * surprise(oddest)) < FALSE_ALARMS / 2 else None
