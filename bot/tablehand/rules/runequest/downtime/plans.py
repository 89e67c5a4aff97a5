"""Whether a plan can be carried out, and who has the teachers and the books in a week."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablehand.rules.runequest.downtime import study
from tablehand.rules.runequest.downtime.student import MAX_PRODUCTS, Plan
from tablehand.rules.runequest.downtime.study import MAX_BOOKS, Library
from tablehand.rules.runequest.magic.spells import MAX_SPELLS, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import DOWNTIME

MAX_PLANS = 10
OPEN_ENDED = ("train", "teach", "brew", "make", "rest")


def wait_for(plan: Plan) -> str:
    """What a failure bars: all research in the same field, or learning the same spell."""
    return f"{plan.field} research" if plan.activity == "research" else f"{plan.activity} {plan.subject}"


def language_of(plan: Plan, library: Library) -> str | None:
    book = library.books.get(plan.book or "") if plan.activity != "write" else None
    return book.language if book else plan.language


def reads_book(plan: Plan) -> bool:
    return bool(plan.book) and plan.activity != "write"


def flaw(sheet: Sheet, plan: Plan, library: Library) -> str | None:
    """Why a plan cannot be carried out. It is asked when the plan is made, and again each week."""
    if plan.activity in ("train", "teach", "write") and plan.subject not in sheet.all_skills:
        return f"the sheet has no {plan.subject}"
    if reads_book(plan) and (wrong := _book_flaw(sheet, plan, library)):
        return wrong
    if plan.activity in ("learn", "research"):
        return _learning_flaw(sheet, plan, library)
    if plan.activity in ("brew", "make"):
        return _brewing_flaw(sheet, plan)
    if plan.activity == "write" and not study.literacy(sheet, "write", plan.language).base:
        return f"the sheet has no skill to write {plan.language or 'with'}"
    if plan.activity == "write" and len(library.books) >= MAX_BOOKS:
        return f"the library is full, at {MAX_BOOKS} books"
    if plan.activity == "recover" and plan.subject not in sheet.lost:
        return f"no {plan.subject.upper()} is lost"
    return None


def _book_flaw(sheet: Sheet, plan: Plan, library: Library) -> str | None:
    if (book := library.books.get(plan.book or "")) is None:
        return f"the library has no {plan.book}"
    if book.subject != plan.subject or not (book.spell if plan.activity == "learn" else book.up_to):
        return f"{plan.book} does not teach that"
    if plan.activity == "learn":
        return None
    if sheet.all_skills[plan.subject] >= book.up_to:
        return f"{plan.book} teaches only up to {book.up_to}%"
    if study.literacy(sheet, "read", book.language).base < DOWNTIME.least_reading:
        return f"a manual needs {DOWNTIME.least_reading}% in reading {book.language or 'its language'}"
    return None


def _learning_flaw(sheet: Sheet, plan: Plan, library: Library) -> str | None:
    if plan.subject in (*sheet.spells, *sheet.all_skills, *sheet.weapons, *sheet.techniques):
        return f"{title(plan.subject)} is known already"
    if len(sheet.spells) >= MAX_SPELLS:
        return f"a sheet holds at most {MAX_SPELLS} spells"
    if plan.activity == "research":
        return None if study.research_skill(sheet, plan.field) else f"the sheet has no research {plan.field} skill"
    language = language_of(plan, library)
    can_read = study.literacy(sheet, "read", language).base
    return None if can_read else f"the sheet has no skill to read {language or 'with'}"


def _brewing_flaw(sheet: Sheet, plan: Plan) -> str | None:
    if not (skill := study.brewing_skill(sheet, plan)):
        return f"the sheet has no {'brew' if plan.activity == 'brew' else 'craft'} {plan.subject} skill"
    if plan.lore not in sheet.skills:
        return f"the sheet has no {plan.lore}"
    if (best := study.potency(sheet.skills[skill], sheet.skills[plan.lore])) < (plan.potency or 1):
        return f"{skill} and {plan.lore} reach only POT {best}"
    if len(sheet.products) >= MAX_PRODUCTS:
        return f"a sheet holds at most {MAX_PRODUCTS} sorts of potion and item"
    return None


class Lesson(NamedTuple):
    """A pupil's place in a class. Sessions last as long as its best pupil needs, who is so many percent `ahead`."""

    teacher_skill: int
    ahead: int


def is_free_to_teach(teacher: Sheet, subject: str) -> bool:
    """A player's character must plan to. An NPC teaches unless it has other plans."""
    if teacher.is_dead:
        return False
    return teacher.plans[0].teaches(subject) if teacher.plans else teacher.is_npc


def _can_join(pupil: Sheet, teacher: Sheet, classmates: Sequence[Sheet]) -> bool:
    """A teacher takes one subject, and only pupils who know less of it."""
    subject = pupil.plans[0].subject
    skill = teacher.all_skills.get(subject, 0)
    return (
        is_free_to_teach(teacher, subject)
        and skill > pupil.all_skills[subject]
        and len(classmates) < study.class_size(skill)
        and all(each.plans[0].subject == subject for each in classmates)
    )


def lessons(workers: Iterable[Sheet], everyone: Mapping[str, Sheet]) -> dict[str, Lesson]:
    """Who is taught this week, by id."""
    classes: dict[str, list[Sheet]] = {}
    for pupil in workers:
        teacher = everyone.get(pupil.plans[0].teacher or "")
        if teacher and _can_join(pupil, teacher, classes.get(teacher.id, [])):
            classes.setdefault(teacher.id, []).append(pupil)
    found = {}
    for teacher_id, pupils in classes.items():
        subject = pupils[0].plans[0].subject
        best = max(pupil.all_skills[subject] for pupil in pupils)
        for pupil in pupils:
            found[pupil.id] = Lesson(everyone[teacher_id].all_skills[subject], best - pupil.all_skills[subject])
    return found


def readers(workers: Iterable[Sheet]) -> set[str]:
    """The ids of those who have their book this week. Whoever has been at it longest keeps it."""
    holders: dict[str | None, str] = {}
    for sheet in sorted(workers, key=lambda each: -each.weeks_on_plan):
        if reads_book(sheet.plans[0]):
            holders.setdefault(sheet.plans[0].book, sheet.id)
    return set(holders.values())
