"""Exorcism: a contest of Souls that drains the exorcisable and repels the vulnerable."""

from typing import ClassVar, Literal

from tablehand.dice.source import Dice
from tablehand.rules.character import Effect
from tablehand.rules.document import Document
from tablehand.rules.tristat.charts import on_chart
from tablehand.rules.tristat.checks import Check, Modifier, roll_check
from tablehand.rules.tristat.nouns import known_as
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.tables import POWERS

Drain = Literal["soul", "energy"]
Fate = Literal["knocked_out", "banished", "destroyed"]

EXTRAPLANAR = "extraplanar"
EXORCISED = "exorcised"
"""The kind of the condition that a full exorcism leaves."""


class Rite(Document):
    """An exorcist holding vulnerable creatures at bay. Its id is the exorcist's."""

    kind: ClassVar[str] = "tristat.rite"
    characters_in_id: ClassVar[int] = 1

    repelled: list[str] = []
    room: int = 0
    sheltered: list[str] = []
    owing: list[str] = []
    """Those sheltered in a fight who have yet to give up a turn for it."""
    secret: bool = False


def roll_attack(dice: Dice, settings: TriStatSettings, exorcist: Sheet, modifiers: list[Modifier]) -> Check:
    modifiers = [("Exorcism", -exorcist.exorcism), *modifiers]
    return roll_check(dice, settings.die, exorcist.check_value("soul"), "Soul", modifiers)


def roll_defence(dice: Dice, settings: TriStatSettings, target: Sheet, modifiers: list[Modifier]) -> Check:
    return roll_check(dice, settings.die, target.check_value("soul"), "Soul", modifiers)


def fate(target: Sheet) -> Fate | None:
    """What a full exorcism would do. One with no fate cannot be drained at all."""
    points = target.exorcisable or (POWERS["extraplanar_exorcisable"] if known_as(EXTRAPLANAR, target.tags) else 0)
    found: Fate | None = POWERS["fates"].get(str(points))
    return found


def make_extraplanar(sheet: Sheet) -> None:
    if not known_as(EXTRAPLANAR, sheet.tags):
        sheet.tags.append(EXTRAPLANAR)


def is_immune(target: Sheet) -> bool:
    """Only the exorcisable and the vulnerable can be subjected to exorcism."""
    return not (fate(target) or target.vulnerable_to_exorcism)


def drain_amount(settings: TriStatSettings, level: int, drain: Drain) -> int:
    return settings.exorcism_drain * level * (int(POWERS["energy_per_soul"]) if drain == "energy" else 1)


def remaining(target: Sheet, drain: Drain) -> int:
    return target.check_value("soul") if drain == "soul" else max(0, target.energy)


def apply_drain(target: Sheet, drain: Drain, amount: int) -> int:
    """Returns what was lost, which is no more than there was."""
    lost = min(amount, remaining(target, drain))
    if drain == "soul":
        target.soul_lost += lost
    else:
        target.energy_lost += lost
    return lost


def exorcised_condition(fate: Fate) -> Effect:
    return Effect(name=fate.replace("_", " "), kind=EXORCISED)


def is_exorcised(sheet: Sheet) -> bool:
    return bool(sheet.effects_of(EXORCISED))


def room_to_shelter(settings: TriStatSettings, level: int) -> int:
    """How many can stand behind the exorcist, who is not counted."""
    return on_chart(settings.slow_chart, level)
