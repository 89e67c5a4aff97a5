"""Experience checks and POW gain."""

import re
from typing import NamedTuple

from tablehand.dice.source import Dice
from tablehand.refusal import Refusal
from tablehand.rules.play import Play
from tablehand.rules.runequest.checks import POW, category_of, skill_named
from tablehand.rules.runequest.downtime.student import MAX_COUNT
from tablehand.rules.runequest.magic.power import change_pow
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import MAX_SKILL, Sheet
from tablehand.rules.runequest.tables import DOWNTIME
from tablehand.rules.runequest.weapons import is_a
from tablehand.text import code, plural


class Experience(NamedTuple):
    skill: str
    before: int
    face: int
    modifier: int
    gained: int


class PowGain(NamedTuple):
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


def allot(sheet: Sheet, checks: int) -> None:
    sheet.allotted_checks = min(MAX_COUNT, sheet.allotted_checks + checks)


def reward(sheet: Sheet, typed: str) -> str:
    """Give a check in one skill, and return its name."""
    if (skill := skill_named(sheet, typed, POW)) in sheet.checks:
        raise Refusal(f"{sheet.name} has a check in {skill} already, and a skill takes only one.")
    sheet.checks.append(skill)
    return skill


def pick(sheet: Sheet, typed: str, *, by_gm: bool) -> None:
    """Spend allotted checks on skills. A GM's own call can go beyond them."""
    picks = [skill_named(sheet, each.strip(), POW) for each in re.split("[,;]", typed) if each.strip()]
    if len(picks) > sheet.allotted_checks and not by_gm:
        has = f"only {plural(sheet.allotted_checks, 'check')}" if sheet.allotted_checks else "no checks"
        raise Refusal(f"{sheet.name} has {has} to pick. A GM gives them with {code('/downtime grant')}.")
    for skill in picks:
        if skill in sheet.checks:
            raise Refusal(f"A skill takes only one check, and {skill} has one. Pick another.")
        if not (takes_allotted_check(skill) or by_gm):
            raise Refusal(f"{skill} is checked only by a critical or a GM's reward. Pick another, or train it.")
        sheet.checks.append(skill)
    sheet.allotted_checks = max(0, sheet.allotted_checks - len(picks))


def use_pow_check(play: Play, sheet: Sheet, label: str) -> PowGain:
    sheet.checks = [each for each in sheet.checks if each != POW]
    gain_from = play.document(RuneQuestSettings).pow_gain_from
    return roll_pow_gain(play.dice(label, sheet), play.dice("gain", sheet), sheet, gain_from)


def use_checks(play: Play, sheet: Sheet, *, flat: bool) -> tuple[list[Experience], PowGain | None]:
    skills = [
        roll_experience(play.dice("check", sheet), play.dice("increase", sheet), sheet, skill, flat=flat)
        for skill in sheet.checks
        if skill in sheet.all_skills
    ]
    power = use_pow_check(play, sheet, POW) if POW in sheet.checks else None
    sheet.checks = []
    return skills, power
