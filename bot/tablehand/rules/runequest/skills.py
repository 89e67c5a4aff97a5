"""A character's chance with a skill or a characteristic, the limits on it, and the check that a critical earns."""

import re

from tablehand import names
from tablehand.rules.runequest.fatigue import LEVELS
from tablehand.rules.runequest.grades import Chance, Grade, Modifier, resistance
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import SKILLS, Characteristic
from tablehand.rules.runequest.weapons import is_a

POW = "pow"
"""What a POW gain roll is called among a sheet's experience checks."""
_STRATEGY = re.compile(r"strategy ?(\d{1,2})")
_FURTHEST_STRATEGY = 2


def category_of(sheet: Sheet, skill: str) -> str | None:
    """One of the categories that have a modifier, or None if neither the sheet nor the name tells."""
    if skill in sheet.spell_skills:
        return "magic"
    if skill in sheet.weapons:
        return "attack"
    if skill.removesuffix(" parry") in sheet.weapons:
        return "parry"
    return "communication" if is_language(sheet, skill) else _listed_category(sheet, skill)


def _listed_category(sheet: Sheet, skill: str) -> str | None:
    by_name = (category for category, words in SKILLS.categories.items() if is_a(skill, *words))
    return sheet.categories.get(skill) or next(by_name, None)


def is_language(sheet: Sheet, skill: str) -> bool:
    return _listed_category(sheet, skill) == "language"


def plain_chance(sheet: Sheet | None, name: str, percent: int) -> Chance:
    """A roll that is not a skill. Fatigue adds to the die, but takes nothing from the chance."""
    return Chance(name=name, base=percent, added=LEVELS[sheet.fatigue].rolls if sheet else 0)


def characteristic_chance(sheet: Sheet, name: Characteristic, times: int) -> Chance:
    return plain_chance(sheet, f"{name.upper()} × {times}", sheet.characteristic(name) * times)


def resistance_chance(sheet: Sheet | None, active: int, passive: int, modifier: int = 0) -> Chance:
    return plain_chance(sheet, f"{active} against {passive}", resistance(active, passive, modifier))


def boosts(sheet: Sheet, kind: str) -> list[Modifier]:
    """What each timed effect of a kind adds. The working does not name a secret one."""
    return [("other" if effect.secret else effect.name, effect.amount) for effect in sheet.effects_of(kind)]


def skill_chance(sheet: Sheet, name: str, percent: int, *limits: Modifier) -> Chance:
    """Any skill, weapon or spell at a percentage, after fatigue and effects of the kind "skill:<name>"."""
    return plain_chance(sheet, name, percent).plus(
        *limits,
        ("ENC", -sheet.enc if name == "dodge" else 0),
        *boosts(sheet, f"skill:{name}"),
        ("fatigue", LEVELS[sheet.fatigue].skills),
    )


def is_limited_by_language(sheet: Sheet, skill: str) -> bool:
    return _listed_category(sheet, skill) == "communication"


def commands_troops(skill: str) -> bool:
    return is_a(skill, "leadership", "tactics")


def ceilings(sheet: Sheet, skill: str, lore: str | None = None, language: str | None = None) -> dict[str, int]:
    """The most that a skill counts for, by each skill that limits it. One that is not on the sheet sets no limit.

    With none named, the lore is Human Lore and the language is the speaker's best.
    """
    spoken = (name for name in sheet.skills if is_language(sheet, name))
    times = {}
    if is_limited_by_language(sheet, skill) or commands_troops(skill):
        times[lore or SKILLS.default_lore] = SKILLS.limit_times
    if is_limited_by_language(sheet, skill):
        times[language or max(spoken, key=sheet.skills.__getitem__, default="")] = SKILLS.limit_times
    if is_a(skill, "leadership"):
        times["orate"] = 1
    return {name: sheet.skills[name] * multiple for name, multiple in times.items() if name in sheet.skills}


def limits(percent: int, ceilings: dict[str, int], *, strangers: bool = False) -> list[Modifier]:
    """What the lowest ceiling takes off, and then troops who have had less than a month with their leader."""
    lowest = min(ceilings, key=ceilings.__getitem__, default="")
    usable = min(percent, ceilings.get(lowest, percent))
    return [(f"limit of {lowest}", usable - percent), ("unfamiliar troops", usable // 2 - usable if strangers else 0)]


def strategy_level(skill: str) -> int | None:
    found = _STRATEGY.fullmatch(skill.lower())
    return int(found[1]) if found else None


def strategy_at(sheet: Sheet, level: int) -> tuple[str, int] | None:
    """The Strategy skill that serves a level best, and what it is worth: half for each level off, up to two."""
    worth = {
        name: percent // 2**off if (off := abs(known - level)) <= _FURTHEST_STRATEGY else 0
        for name, percent in sheet.skills.items()
        if (known := strategy_level(name)) is not None
    }
    return max(worth.items(), key=lambda each: each[1], default=None)


def retry_penalty(attempt: int) -> Modifier:
    return f"attempt {attempt}", -SKILLS.retry_penalty * (attempt - 1)


def earn_check(sheet: Sheet, skill: str, grade: Grade) -> bool:
    """A critical earns a player's character an experience check, one to a skill. Returns whether it is new."""
    if sheet.is_npc or not grade.at_least(Grade.CRITICAL) or skill in sheet.checks:
        return False
    sheet.checks.append(skill)
    return True


def skill_named(sheet: Sheet, typed: str, *others: str) -> str:
    """Its name in `all_skills`, or one of `others`."""
    return names.spelling(typed, [*sheet.all_skills, *others], f"skill of {sheet.name}'s")
