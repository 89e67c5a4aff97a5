"""The figures of training, books, research, brewing and marching."""

from collections.abc import Iterable
from typing import ClassVar

from tablehand import names
from tablehand.rules import conditions
from tablehand.rules.document import Document, Stored
from tablehand.rules.runequest.downtime.calendar import HOURS_PER_WEEK
from tablehand.rules.runequest.downtime.student import Count, Pace, Plan, ResearchField
from tablehand.rules.runequest.grades import Chance
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import DOWNTIME
from tablehand.rules.runequest.weapons import is_a

MAX_BOOKS = 100


class Book(Stored):
    """It trains its subject `up_to` a percentage, holds it as a `spell` to learn, or both."""

    subject: str
    up_to: Count = 0
    spell: bool = False
    language: str | None = None


class Library(Document):
    """The books that the party can use, by title."""

    kind: ClassVar[str] = "runequest.library"

    books: dict[str, Book] = {}


def class_size(teacher_skill: int) -> int:
    """A tenth of the skill, with halves rounded up."""
    per_pupil = DOWNTIME.skill_per_pupil
    return (teacher_skill + per_pupil // 2) // per_pupil


def literacy(sheet: Sheet, use: str, language: str | None) -> Chance:
    """The best skill to "read" or "write" in a language. One that names no language serves for any."""
    general = (use, "read/write", "read write")
    fitting = [
        name for name in sheet.skills if is_a(name, use) and (not language or name in general or is_a(name, language))
    ]
    best = max(fitting, key=sheet.skills.__getitem__, default=use)
    return Chance(name=best, base=sheet.skills.get(best, 0)).plus(*conditions.modifiers(sheet))


def paced_hours(hours: int, pace: Pace) -> int:
    return hours * DOWNTIME.pace[pace]["time"] // 100


def paced(chance: Chance, pace: Pace) -> Chance:
    return chance.plus((f"for {pace} time", chance.base * DOWNTIME.pace[pace]["skill"] // 100 - chance.base))


def research_skill(sheet: Sheet, field: ResearchField) -> str | None:
    """Such as "research spell" or "spell research"."""
    return next((name for name in sheet.skills if is_a(name, "research") and is_a(name, field)), None)


def brewing_skill(sheet: Sheet, plan: Plan) -> str | None:
    """A potion's own Brew skill, or an item's Brew or Craft skill."""
    crafts = ("brew",) if plan.activity == "brew" else ("brew", "craft")
    return names.lookup(
        plan.subject,
        {name.removeprefix(craft): name for name in sheet.skills for craft in crafts if name.startswith(craft)},
    )


def research_hours(plan: Plan) -> int:
    return paced_hours((plan.weeks or DOWNTIME.research_weeks["ordinary"]) * HOURS_PER_WEEK, plan.pace)


def writing_hours(sheet: Sheet, plan: Plan) -> int:
    """A spell takes a fixed time, a manual some hours for each percent that it teaches, and one book can be both."""
    is_spell = plan.subject in sheet.spell_skills
    hours = DOWNTIME.hours_to_write_spell if is_spell else 0
    if plan.manual or not is_spell:
        hours += DOWNTIME.hours_per_percent * sheet.all_skills[plan.subject]
    return hours


def potency(brew: int, lore: int) -> int:
    return min(brew, lore) // DOWNTIME.skill_per_pot


def antidote_potency(potency: int, *, right_type: bool) -> int:
    return potency if right_type else potency // 2


def march_km(usual_km: int, forced_march_skills: Iterable[int]) -> float:
    """The slowest marcher sets the pace."""
    return usual_km * (100 + min(forced_march_skills)) / 100
