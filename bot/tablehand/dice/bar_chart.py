"""What a chart shows."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

# Blue and orange stay apart for people who cannot tell red from green.
BLUE, ORANGE, GREY = "#5b9cf5", "#f0883e", "#a3a9b3"


class Series(NamedTuple):
    name: str
    colour: str
    heights: Sequence[float]


class BarChart(NamedTuple):
    """Stacked bars. The first starts at the value `start`, and each covers `step` values. The font has only ASCII."""

    heading: str
    caption: str
    start: int
    step: int
    series: Sequence[Series]
    percentages: bool
    level: float | None = None
    """The height of a line across the bars."""


def round_step(least: float, smallest_power: int = 0) -> float:
    """The first of 1, 2, 5, 10, 20… that is large enough."""
    steps = (digit * 10.0**power for power in count(smallest_power) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
