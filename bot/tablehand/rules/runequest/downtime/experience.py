"""Experience checks and POW gain."""

from dataclasses import dataclass

from tablehand.dice.source import Dice
from tablehand.rules.runequest.magic.power import change_pow
from tablehand.rules.runequest.sheet import MAX_SKILL, Sheet
from tablehand.rules.runequest.skills import category_of
from tablehand.rules.runequest.tables import DOWNTIME
from tablehand.rules.runequest.weapons import is_a


@dataclass(frozen=True)
class Experience:
    skill: str
    before: int
    face: int
    modifier: int
    gained: int


@dataclass(frozen=True)
class PowGain:
    before: int
    chance: int
    face: int
    gained: int = 0
    gain_face: int | None = None


def takes_allotted_check(skill: str) -> bool:
    return not is_a(skill, *DOWNTIME.unchecked)


def raise_skill(sheet: Sheet, skill: str, amount: int) -> int:
    """Returns what was gained, which is less only at the most that a sheet can hold."""
    before = sheet.all_skills[skill]
    sheet.set_skill(skill, min(MAX_SKILL, before + amount))
    return sheet.all_skills[skill] - before


def learns(face: int, modifier: int, skill: int) -> bool:
    return face + modifier > skill or face + modifier >= 100


def roll_experience(check: Dice, gain: Dice, sheet: Sheet, skill: str, *, flat: bool = False) -> Experience:
    before, category = sheet.all_skills[skill], category_of(sheet, skill)
    face, modifier = check.roll(1, 100)[0], sheet.category_modifier(category) if category else 0
    gained = 0
    if learns(face, modifier, before):
        gained = raise_skill(sheet, skill, DOWNTIME.flat_gain if flat else gain.roll(1, DOWNTIME.gain_die)[0])
    return Experience(skill, before, face, modifier, gained)


def pow_gain_chance(sheet: Sheet, gain_from: int) -> int:
    room = max(0, max(gain_from, sheet.species_pow) - sheet.natural("pow"))
    return room * DOWNTIME.pow_chance_per_point + sheet.pow_misses * DOWNTIME.pow_chance_per_miss


def roll_pow_gain(check: Dice, gain: Dice, sheet: Sheet, gain_from: int) -> PowGain:
    before, chance, face = sheet.natural("pow"), pow_gain_chance(sheet, gain_from), check.roll(1, 100)[0]
    if face > chance:
        sheet.pow_misses += 1
        return PowGain(before, chance, face)
    gain_face = gain.roll(1, 100)[0]
    gained = next(row["gain"] for row in DOWNTIME.pow_gains if gain_face <= row["up_to"])
    sheet.pow_misses = 0
    change_pow(sheet, gained)
    return PowGain(before, chance, face, gained, gain_face)
