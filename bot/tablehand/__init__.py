"""Tablehand: a dice-and-rules bot. `roll` is its dice engine as a function."""

from tablehand.dice.result import RollResult
from tablehand.dice.rolling import roll
from tablehand.refusal import Refusal

__all__ = ["Refusal", "RollResult", "roll"]
