"""Mind control: one attack to take hold, and a defence each time the Control level rises."""

from typing import ClassVar

from pydantic import NonNegativeInt

import tablehand_data
from tablehand.dice.source import Dice
from tablehand.rules.document import Document
from tablehand.rules.tristat.checks import Check, Modifier, roll_check
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import CheckValue, Sheet

MIND = tablehand_data.table("tristat", "mind")
SCALE: list[str] = MIND["scale"]


class Hold(Document):
    """One mind held by another. With a Control of 0 there is no hold."""

    kind: ClassVar[str] = "tristat.hold"
    characters_in_id: ClassVar[int] = 2

    control: NonNegativeInt = 0
    known_control: NonNegativeInt = 0
    """The Control that the table has seen. It is 0 for a secret hold."""
    compelled: bool = False
    """The held character's player has had a secret order."""

    @staticmethod
    def id_for(controller: Sheet, target: Sheet) -> str:
        return f"{controller.id}:{target.id}"


def is_beyond(control: int, levels: int) -> bool:
    """Control above the controller's own level fails, or breaks the hold, with no roll."""
    return control > levels


def defence_penalty(control: int, levels: int) -> int:
    """Each level that the controller does not need makes the defence harder."""
    per_level: int = MIND["penalty_per_unused_level"]
    return max(0, levels - control) * per_level


def roll_attack(dice: Dice, settings: TriStatSettings, controller: Sheet, modifiers: list[Modifier]) -> Check:
    """Against Mind. Power Usage helps; neither the attribute's level nor the Control does."""
    modifiers = [("Power Usage", -controller.power_usage), *modifiers]
    return roll_check(dice, settings.die, controller.check_value("mind"), "Mind", modifiers)


def roll_defence(
    dice: Dice, settings: TriStatSettings, target: Sheet, penalty: int, modifiers: list[Modifier]
) -> Check:
    """Against the higher of Mind and Soul."""
    stat: CheckValue = "soul" if target.check_value("soul") > target.check_value("mind") else "mind"
    modifiers = [
        ("unused level" if penalty == 1 else "unused levels", penalty),
        ("Mind Shield", -target.mind_shield * settings.mind_shield_bonus),
        *modifiers,
    ]
    return roll_check(dice, settings.die, target.check_value(stat), stat.capitalize(), modifiers)
