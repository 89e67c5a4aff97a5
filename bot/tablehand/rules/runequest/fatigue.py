"""The ten levels of fatigue."""

from typing import Literal

import tablehand_data
from tablehand.rules.document import Stored

FATIGUE = tablehand_data.table("runequest", "fatigue")

Stint = Literal["march", "ride", "hunger", "thirst", "sleep"]
"""A way to spend hours that changes long-term fatigue."""


class Level(Stored):
    """What a level adds to metres a round, to every skill and to every d100."""

    move: int
    skills: int
    rolls: int


LEVELS = {number: Level(**row) for number, row in enumerate(FATIGUE["levels"], 1)}
WORST = max(LEVELS)


def level_from_load(enc: int, strength_and_constitution: int) -> int:
    percent = 100 * enc // max(1, strength_and_constitution)
    return int(min(WORST, 1 + percent // FATIGUE["percent_per_level"]))


def slowed(move: int, level: int) -> int:
    """Metres a round at a level of fatigue: one's own, or a rider's."""
    return int(max(FATIGUE["slowest_move"], move + LEVELS[level].move))
