"""Losing and regaining hit points, and the fatigue that comes with the loss."""

from typing import NamedTuple

from tablehand.rules.runequest.fatigue import WORST
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import FATIGUE, Stint


class Harm(NamedTuple):
    """The thresholds that one loss of hit points crossed."""

    disabled: bool = False
    """The location reached zero."""
    double_negative: bool = False
    down: bool = False
    """Total hit points reached zero."""
    died: bool = False
    fatigue: int = 0


def tire(sheet: Sheet, *, long: int = 0, short: int = 0) -> None:
    """Add levels of fatigue, or with a negative number recover them."""
    if long:
        sheet.long_fatigue = min(WORST - 1, max(0, sheet.long_fatigue + long))
    if short:
        sheet.short_fatigue = min(WORST - 1, max(0, sheet.short_fatigue + short))


def spend_hours(sheet: Sheet, stint: Stint, hours: int) -> None:
    """Tire or sleep for so long. Odd hours count toward the next long-term level.

    Sleep cannot be saved up: with no level left to give back, it clears the odd hours on the road instead.
    """
    levels, left = divmod(sheet.fatigue_hours.pop(stint, 0) + hours, FATIGUE.hours[stint])
    if stint == "sleep" and levels > sheet.long_fatigue:
        forget_hours(sheet, "march", "ride")
    tire(sheet, long=-levels if stint == "sleep" else levels)
    if left and (stint != "sleep" or sheet.long_fatigue):
        sheet.fatigue_hours[stint] = left


def forget_hours(sheet: Sheet, *stints: Stint) -> None:
    sheet.fatigue_hours = {stint: hours for stint, hours in sheet.fatigue_hours.items() if stint not in stints}


def hurt(sheet: Sheet, amount: int, location: str | None = None) -> Harm:
    """Wound a location, or with none take total hit points alone. Armour has been allowed for already."""
    if amount <= 0:
        return Harm()
    disabled = double_negative = False
    total = sheet.hp
    if location:
        there = sheet.hp_in(location)
        disabled = there > 0 >= there - amount
        double_negative = there > -sheet.max_hp_in(location) >= there - amount
        sheet.wounds[location] = sheet.wounds.get(location, 0) + amount
    else:
        sheet.general_damage += amount
    long = double_negative + (total >= 0 > sheet.hp)
    short = disabled + (total > 1 >= sheet.hp)
    tire(sheet, long=long, short=short)
    return Harm(disabled, double_negative, total > 0 >= sheet.hp, total > -sheet.max_hp >= sheet.hp, long + short)


def mend(sheet: Sheet, location: str, amount: int, *, restores_total: bool) -> int:
    """Heal a wound, and return how many points that took. A location that is whole again has nothing stuck in it."""
    mended = min(amount, sheet.wounds.get(location, 0))
    if left := sheet.wounds.pop(location, 0) - mended:
        sheet.wounds[location] = left
    elif location in sheet.impaled:
        sheet.impaled.remove(location)
    if not restores_total:
        sheet.general_damage += mended
    return mended


def mend_total(sheet: Sheet, amount: int) -> int:
    """Heal damage that has no location, and return how many points that took."""
    mended = min(amount, sheet.general_damage)
    sheet.general_damage -= mended
    return mended


def is_ruined(sheet: Sheet, location: str) -> bool:
    """A maimed location or a double negative limb, which nothing short of a Heal 6 mends."""
    double_negative = sheet.hp_in(location) <= -sheet.max_hp_in(location)
    return location in sheet.maimed or (double_negative and not sheet.is_vital(location))


def negative_locations(sheet: Sheet) -> list[str]:
    return [location for location in sheet.wounds if sheet.hp_in(location) < 0]


def can_heal_self(sheet: Sheet) -> bool:
    """Not with a head, chest or abdomen below zero."""
    return not any(map(sheet.is_vital, negative_locations(sheet)))
