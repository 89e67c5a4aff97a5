"""Telekinesis and density."""

from tablehand.refusal import Refusal
from tablehand.rules import conditions
from tablehand.rules.supers.sheet import DENSITY, TELEKINESIS, Phase, Sheet
from tablehand.rules.supers.stat_block import one_name
from tablehand.rules.supers.tables import POWERS
from tablehand.text import code, plural

_OUNCES_IN_A_POUND = 16


def require_power(sheet: Sheet, name: str) -> None:
    if name not in sheet.powers:
        raise Refusal(f"{sheet.name} does not have that power. A sheet gains it as {code(name)}.")


def hold(sheet: Sheet, thing: str | None, ounces: int | None) -> str:
    """Lift something by telekinesis, or with None let go. It returns what was held before."""
    require_power(sheet, TELEKINESIS)
    if thing is None:
        if ounces is not None or not sheet.holding:
            raise Refusal(f"Name an {code('object:')} for {sheet.name} to lift.")
    elif sheet.has("blind"):
        raise Refusal(f"{sheet.name} is blind, and this power needs sight of the object.")
    elif (ounces or 0) >= POWERS.telekinesis_pounds * _OUNCES_IN_A_POUND:
        raise Refusal(f"That is too heavy: the object must weigh under {plural(POWERS.telekinesis_pounds, 'pound')}.")
    earlier, sheet.holding = sheet.holding, one_name(thing or "")
    return earlier


def take_phase(sheet: Sheet, phase: Phase) -> None:
    """Even the helpless can go back to normal."""
    require_power(sheet, DENSITY)
    if phase != "normal":
        conditions.require_able(sheet)
    if sheet.phase == phase:
        raise Refusal(f"{sheet.name} is {phase} already.")
    sheet.phase = phase
