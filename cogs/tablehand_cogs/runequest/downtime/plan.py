"""/downtime plan: what a character will do with the weeks to come."""

import re
from typing import Annotated, Any, Literal

from tablehand import names
from tablehand.engine.character_options import Someone, typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.runequest.characteristics import LONG_NAMES
from tablehand.rules.runequest.downtime import plans, study
from tablehand.rules.runequest.downtime.student import Activity, Pace, Plan, ResearchField
from tablehand.rules.runequest.downtime.study import Library
from tablehand.rules.runequest.magic.stat_block import plain_name
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.stat_block import free_name
from tablehand.rules.runequest.tables import CHARACTERISTICS, DOWNTIME
from tablehand.rules.runequest.weapons import TECHNIQUES
from tablehand.text import code, listing, plural
from tablehand_cogs.runequest.common import Actor
from tablehand_cogs.runequest.downtime.common import downtime, plans_text, suggest_book, weeks_needed

_OPTIONS: dict[Activity, tuple[str, ...]] = {
    "train": ("subject", "weeks", "teacher", "book"),
    "teach": ("subject", "weeks"),
    "learn": ("subject", "book", "language", "pace"),
    "research": ("subject", "weeks", "field", "knowledge", "pace"),
    "brew": ("subject", "weeks", "base", "potency"),
    "make": ("subject", "weeks", "base", "potency"),
    "write": ("subject", "book", "language", "manual"),
    "recover": ("subject",),
    "rest": ("weeks",),
}
_RIVALS = (("teacher", "book"), ("weeks", "knowledge"))
_BASES = ("animal", "mineral", "plant")


def _suggest_subject(context: Context, typing: Typing) -> list[str]:
    if (sheet := typed_actor(context, typing, Sheet)) is None:
        return []
    recipes = [name.split(maxsplit=1)[-1] for name in sheet.skills if name.startswith(("brew ", "craft "))]
    spells = [book.subject for book in context.document(Library).books.values() if book.spell]
    known: dict[str, Any] = {"brew": recipes, "make": recipes, "learn": spells, "recover": sheet.lost, "research": ()}
    return names.suggestions(typing.text, known.get(str(typing.options.get("activity")), sheet.all_skills))


def _refuse_unused(activity: Activity, given: dict[str, Any]) -> None:
    if unused := [name for name in given if name not in _OPTIONS[activity]]:
        takes = listing(code(f"{name}:") for name in _OPTIONS[activity])
        raise Refusal(f"{code(f'{unused[0]}:')} does nothing for {activity}, which takes {takes}.")
    for first, second in (*_RIVALS, *[("book", "language")] * (activity == "learn")):
        if first in given and second in given:
            raise Refusal(f"Give {code(f'{first}:')} or {code(f'{second}:')}, not both.")
    if given.get("pace") == "half" and activity == "learn":
        raise Refusal("Only research can be done in half the time. Choose normal or double.")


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
        return names.spelling(typed, [*sheet.all_skills, *_to_come(sheet, activity)], f"skill of {sheet.name}'s")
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


def _require_free_now(turn: Turn, sheet: Sheet, plan: Plan) -> None:
    later = f"Plan something else first, and add this with {code('then:true')}."
    if weeks := sheet.waits.get(plans.wait_for(plan)):
        raise Refusal(f"After that failure, {sheet.name} must wait another {plural(weeks, 'week')}. {later}")
    others = (each.plans[0] for each in turn.roster(Sheet).where("plans") if each is not sheet and not each.is_npc)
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


@downtime.command("plan", example="activity:train subject:dodge weeks:4")
def plan_weeks(
    turn: Turn,
    activity: Annotated[Activity, Choice("What to spend the time on")],
    subject: Annotated[
        str | None, Text("The skill, spell, potion or characteristic", 40, suggest=_suggest_subject)
    ] = None,
    weeks: Annotated[int | None, Whole("For how long. For research, the base time", 1, 200)] = None,
    then: Annotated[bool, Flag("Do this after your other plans, not instead")] = False,
    teacher: Annotated[Sheet | None, Someone("Train: who teaches you", "known")] = None,
    book: Annotated[str | None, Text("The book to use, or a title to write", 60, suggest=suggest_book)] = None,
    pace: Annotated[Pace | None, Choice("Learn or research: how much time to take")] = None,
    field: Annotated[ResearchField | None, Choice("Research: which Research skill")] = None,
    knowledge: Annotated[
        Literal["close", "ordinary", "distant"] | None, Choice("Research: how near to what you know")
    ] = None,
    base: Annotated[Literal["animal", "mineral", "plant"] | None, Choice("Brew or make: from what")] = None,
    potency: Annotated[int | None, Whole("Brew or make: a POT below your best", 1, 199)] = None,
    language: Annotated[str | None, Text("Learn or write: in which language", 40)] = None,
    manual: Annotated[bool, Flag("Write: make a spell a training manual too")] = False,
    *,
    by: Actor,
) -> Reply:
    """Say what a character does in the weeks to come.

    Nothing is rolled until a GM advances the calendar. A plan lasts until it is done or replaced.
    """
    if by.is_dead:
        raise Refusal(f"{by.name} is dead.")
    options = {"subject": subject, "weeks": weeks, "teacher": teacher and teacher.id, "book": book, "pace": pace}
    options |= {"field": field, "knowledge": knowledge, "base": base, "potency": potency}
    given = {name: value for name, value in (options | {"language": language, "manual": manual}).items() if value}
    _refuse_unused(activity, given)
    replaced, hours = [] if then else by.plans[:1], by.hours_banked
    if not then:
        by.plans = []
    library = turn.document(Library)
    plan = _make_plan(by, library, activity, given)
    _require_possible(by, plan, library)
    if by.plans:
        _queue(by, plan)
    else:
        _require_free_now(turn, by, plan)
        _begin(by, plan, replaced)
    wasted = hours - by.hours_banked if replaced else 0
    unplanned = teacher and not teacher.is_npc and not any(each.teaches(plan.subject) for each in teacher.plans)
    return say(
        f"{by} plans to {plans_text(turn, by)}",
        f"That gives up {wasted} hours of work on {replaced[0].subject}." if wasted else None,
        f"{teacher} must plan to teach {plan.subject}, or {by} trains alone." if unplanned else None,
        "The book will join the library, which the players can read." if by.is_npc and activity == "write" else None,
        to=sheet_audience(by),
        facts={"plans": len(by.plans), "weeks": weeks_needed(by, plan)},
    )
