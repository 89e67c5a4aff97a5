"""From what a player asks for to a plan on the sheet."""

import re
from typing import Any

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.play import Documents
from tablehand.rules.runequest.characteristics import LONG_NAMES, divide_up
from tablehand.rules.runequest.checks import skill_named
from tablehand.rules.runequest.downtime import plans, study
from tablehand.rules.runequest.downtime.calendar import HOURS_PER_WEEK
from tablehand.rules.runequest.downtime.plans import OPEN_ENDED
from tablehand.rules.runequest.downtime.student import Activity, Plan
from tablehand.rules.runequest.downtime.study import Library
from tablehand.rules.runequest.magic.stat_block import plain_name
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.stat_block import free_name
from tablehand.rules.runequest.tables import CHARACTERISTICS, DOWNTIME
from tablehand.rules.runequest.weapons import TECHNIQUES
from tablehand.text import code, listing, plural

_BASES = ("animal", "mineral", "plant")


def _to_come(sheet: Sheet, activity: Activity) -> list[str]:
    """What earlier plans are to bring, so that a spell can be learned and then trained."""
    gains = [plan.subject for plan in sheet.plans if plan.activity in ("learn", "research")]
    return gains if activity == "train" else []


def _subject(sheet: Sheet, activity: Activity, typed: str | None) -> str:
    if activity == "rest":
        return ""
    if typed is None:
        raise Refusal(f"Say what to {activity} with {code('subject:')}.")
    if activity in ("train", "teach", "write"):
        return skill_named(sheet, typed, *_to_come(sheet, activity))
    if activity == "recover":
        return names.pick(typed, {name: name for name in CHARACTERISTICS} | LONG_NAMES, "characteristic")
    if activity == "research" and typed.lower() in TECHNIQUES:
        return typed.lower()
    name = free_name(sheet, typed, "subject")
    return _recipe(sheet, name) if activity == "brew" else name


def _recipe(sheet: Sheet, name: str) -> str:
    """Brew Healing makes what a player may call "healing potions"."""
    name = name.removeprefix("brew ")
    return name if f"brew {name}" in sheet.skills else re.sub(r" potions?$", "", name)


def _only(choices: list[str], option: str, lacking: str) -> Any:
    """What an option that was left out must mean, where the sheet allows just one."""
    if len(choices) != 1:
        raise Refusal(f"Say which with {code(f'{option}:')}: {listing(choices, 'or')}." if choices else lacking)
    return choices[0]


def _make_plan(sheet: Sheet, library: Library, activity: Activity, given: dict[str, Any]) -> Plan:
    if "book" in given and activity != "write":
        given["book"] = names.spelling(given["book"], library.books, "book")
        given.setdefault("subject", library.books[given["book"]].subject)
    given["subject"] = _subject(sheet, activity, given.get("subject"))
    if given.get("manual") and given["subject"] not in sheet.spell_skills:
        raise Refusal(f"A book about a skill is always a manual. {code('manual:')} is for sorcery spells.")
    if "language" in given:
        given["language"] = plain_name(given["language"], "language")
    if "knowledge" in given:
        given["weeks"] = DOWNTIME.research_weeks[given.pop("knowledge")]
    if activity == "research" and "field" not in given:
        fields: Any = ("alchemy", "spell", "magic", "martial")
        lacking = f"{sheet.name} needs a Research skill, such as {code('research spell 40%')}."
        given["field"] = _only([each for each in fields if study.research_skill(sheet, each)], "field", lacking)
    if given["subject"] in TECHNIQUES and activity == "research" and given["field"] != "martial":
        raise Refusal(f"{given['subject'].capitalize()} is a combat technique, so it takes Research Martial.")
    if activity in ("brew", "make"):
        lacking = f"{sheet.name} needs animal lore, mineral lore or plant lore for that."
        known = [each for each in _BASES if f"{each} lore" in sheet.skills]
        given["lore"] = f"{given.pop('base', None) or _only(known, 'base', lacking)} lore"
    return Plan(activity=activity, **given)


def _require_possible(sheet: Sheet, plan: Plan, library: Library) -> None:
    if plan.subject not in _to_come(sheet, plan.activity) and (flaw := plans.flaw(sheet, plan, library)):
        raise Refusal(f"{sheet.name} cannot do that: {flaw}.")
    if plan.teacher == sheet.id:
        raise Refusal(f"To train alone, leave out {code('teacher:')}.")


def _require_free_now(table: Documents, sheet: Sheet, plan: Plan) -> None:
    later = f"Plan something else first, and add this with {code('then:true')}."
    if weeks := sheet.waits.get(plans.wait_for(plan)):
        raise Refusal(f"After that failure, {sheet.name} must wait another {plural(weeks, 'week')}. {later}")
    others = (each.plans[0] for each in table.roster(Sheet).where("plans") if each is not sheet and not each.is_npc)
    if plans.reads_book(plan) and any(plans.reads_book(other) and other.book == plan.book for other in others):
        raise Refusal(f"Someone else is using {plan.book}, and a book serves one reader at a time. {later}")


def _queue(sheet: Sheet, plan: Plan) -> None:
    last = sheet.plans[-1]
    if last.activity in plans.OPEN_ENDED and not (last.weeks or last.book):
        raise Refusal(f"The plan to {last.activity} has no end. Make it again with {code('weeks:')}, then add this.")
    sheet.plans.append(plan)
    within_limit(sheet.plans, plans.MAX_PLANS, "plans in a row")


def _begin(sheet: Sheet, plan: Plan, replaced: list[Plan]) -> None:
    """The hours put in are kept if the same work goes on."""
    if not any((each.activity, each.subject) == (plan.activity, plan.subject) for each in replaced):
        sheet.weeks_on_plan = sheet.hours_banked = 0
    elif plan.activity in plans.OPEN_ENDED:
        sheet.weeks_on_plan = 0
    sheet.plans = [plan]


def adopt(table: Documents, sheet: Sheet, activity: Activity, given: dict[str, Any], *, afterwards: bool) -> Plan:
    """Make a plan from a command's options, and put it after the others or in their place."""
    replaced, library = [] if afterwards else sheet.plans[:1], table.document(Library)
    if not afterwards:
        sheet.plans = []
    plan = _make_plan(sheet, library, activity, given)
    _require_possible(sheet, plan, library)
    if sheet.plans:
        _queue(sheet, plan)
    else:
        _require_free_now(table, sheet, plan)
        _begin(sheet, plan, replaced)
    return plan


def weeks_needed(sheet: Sheet, plan: Plan) -> int | None:
    """How long a plan takes in all, or None if it goes on until it is changed."""
    if plan.activity in OPEN_ENDED:
        return plan.weeks
    if plan.activity == "research":
        hours = study.research_hours(plan)
    elif plan.activity == "learn":
        hours = study.paced_hours(DOWNTIME.hours_to_learn, plan.pace)
    elif plan.activity == "write" and plan.subject in sheet.all_skills:
        hours = study.writing_hours(sheet, plan)
    else:
        return None
    return max(1, divide_up(hours, HOURS_PER_WEEK))
