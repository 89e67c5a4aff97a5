"""Abilities: each is a number, or a mark that is beyond numbers."""

from typing import Literal

import tablehand_data

ROLL = tablehand_data.table("supers", "roll")
ABILITIES: list[str] = ROLL["abilities"]
PHYSICAL: list[str] = ROLL["physical"]
ALIASES: dict[str, str] = ROLL["ability_aliases"]

Mark = Literal["+", "-"]
Rating = int | Mark

MARKS: dict[str, Mark] = {"+": "+", "-": "-", "−": "-"}


def rank(rating: Rating) -> float:
    """A + is above every number, and a - below."""
    return rating if isinstance(rating, int) else float(f"{rating}inf")
