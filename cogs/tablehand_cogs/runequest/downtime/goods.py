"""/downtime book, potion and march."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Several, typed_actor
from tablehand.engine.context import Context, View
from tablehand.engine.options import Flag, Text, Typing, Whole
from tablehand.engine.reply import CALLER, TABLE, Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.runequest.downtime import study
from tablehand.rules.runequest.downtime.student import Product, stock
from tablehand.rules.runequest.downtime.study import MAX_BOOKS, Book, Library
from tablehand.rules.runequest.magic.stat_block import plain_name
from tablehand.rules.runequest.sheet import MAX_SKILL, Sheet
from tablehand.rules.runequest.tables import DOWNTIME
from tablehand.text import code, plural
from tablehand_cogs.runequest.downtime.calendar import book_text
from tablehand_cogs.runequest.downtime.options import downtime, suggest_book
from tablehand_cogs.runequest.options import Actor

_MARCHING = "forced march"


@downtime.command("book", needs="gm", example="title:The Shield Wall subject:dodge up_to:60")
def set_book(
    turn: Turn,
    title: Annotated[str, Text("The book's title", 60, suggest=suggest_book)],
    subject: Annotated[str | None, Text("The skill or sorcery spell that it is about", 40)] = None,
    up_to: Annotated[int, Whole("The percentage that it trains up to", 1, MAX_SKILL)] = 0,
    spell: Annotated[bool, Flag("The spell can be learned from it")] = False,
    language: Annotated[str | None, Text("What it is written in", 40)] = None,
    remove: Annotated[bool, Flag("Take it out of the library")] = False,
) -> Reply:
    """Put a training manual or a spell book in the party's library, or take one out."""
    books = turn.document(Library).books
    if remove:
        if subject or up_to or spell or language:
            raise Refusal(f"To remove a book, give only its {code('title:')}.")
        title = names.spelling(title, books, "book")
        del books[title]
        return say(f"{title} leaves the library")
    if not (subject and (up_to or spell)):
        raise Refusal(f"Give a {code('subject:')}, with {code('up_to:')} for a manual or {code('spell:true')}.")
    title = names.lookup(title, {name: name for name in books}) or title
    subject = plain_name(subject, "spell") if spell else subject.lower()
    books[title] = Book(
        subject=subject, up_to=up_to, spell=spell, language=language and plain_name(language, "language")
    )
    within_limit(books, MAX_BOOKS, "books")
    return say("The library gains a book", book_text(title, books[title]))


def _potions(sheet: Sheet) -> dict[str, Product]:
    """By name, with the potency as well where there are several of that name."""
    held = [each.name for each in sheet.products]
    return {each.name + f" POT {each.potency}" * (held.count(each.name) > 1): each for each in sheet.products}


def _suggest_potion(context: Context, typing: Typing) -> list[str]:
    sheet = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, _potions(sheet)) if sheet else []


@downtime.command("potion", example="name:antidote wrong_type:true by:Oskel")
def use_potion(
    turn: Turn,
    name: Annotated[str, Text("Which potion or item", 60, suggest=_suggest_potion)],
    wrong_type: Annotated[bool, Flag("It is an antidote for another type of poison")] = False,
    *,
    by: Actor,
) -> Reply:
    """Use up a potion or a made item, and learn its potency."""
    potion = names.pick(name, _potions(by), f"potion of {by.name}'s")
    stock(by, potion.model_copy(update={"count": potion.count - 1}))
    potency = study.antidote_potency(potion.potency, right_type=not wrong_type)
    return say(
        f"{by} uses {potion.name}, at POT {potency}",
        f"It is the wrong type, so its POT {potion.potency} is halved." if wrong_type else None,
        f"{potion.count - 1} left.",
        to=sheet_audience(by),
        facts={"potency": potency, "left": potion.count - 1},
    )


@downtime.command("march", example="days:3")
async def march(
    view: View,
    party: Annotated[list[Sheet] | None, Several("Who marches, if not every player's character", "known")] = None,
    days: Annotated[int, Whole("For how many days", 1, 365)] = 1,
    km: Annotated[int, Whole("An ordinary day's march over this ground", 1, 500)] = DOWNTIME.km_per_day,
    troops: Annotated[int | None, Whole("The lowest Forced March of troops with no sheet", 0, MAX_SKILL)] = None,
) -> Reply:
    """Work out how far a group gets on a forced march."""
    marchers = party or [each for each in view.roster(Sheet).where("player") if not each.is_dead]
    has_npc = any(each.is_npc for each in marchers)
    if has_npc:
        view.require_gm("work out a march with NPCs in it")
    skills = {str(each): each.skills.get(_MARCHING, 0) for each in marchers}
    skills |= {} if troops is None else {"the troops": troops}
    if not skills:
        raise Refusal(f"Name the {code('party:')}, or give the skill of the {code('troops:')}.")
    slowest, daily = min(skills, key=skills.__getitem__), study.march_km(km, skills.values())
    distance = round(daily * days, 2)
    return say(
        f"The march covers {distance:,g} km in {plural(days, 'day')}",
        f"{daily:g} km a day: {km} km + {skills[slowest]}%, the lowest Forced March ({slowest})",
        to=CALLER if has_npc else TABLE,
        facts={"km": distance, "lowest": skills[slowest]},
    )
