"""/trait define and forget: a table's own flaws and benefits."""

import re
from typing import Annotated

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.supers.abilities import ABILITIES, Mark
from tablehand.rules.supers.abilities import ALIASES as ABILITY_ALIASES
from tablehand.rules.supers.sheet import ALL_BOXES, UNNAMED, Sheet
from tablehand.rules.supers.sheet_items import ALIASES, FIXED_NAMES, SHORTHANDS
from tablehand.rules.supers.traits import IMPLIED, MAX_DEFINED, MAX_PART, PRINTED, Applies, Trait, TraitBook, TraitKind
from tablehand.rules.supers.weapons import EXAMPLES
from tablehand.text import code, listing
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.efforts import read_name
from tablehand_cogs.supers.traits import explained, trait_commands


def _suggest_defined(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text, context.document(TraitBook).defined)


def _free_name(typed: str, book: TraitBook) -> str:
    """A trait is a bare name in a stat block, so it cannot be one that reads as anything else."""
    name = names.lookup(typed, {each: each for each in book.defined}) or typed.lower()
    if not re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", name):
        raise Refusal("A trait's name is made of words alone, with no digits or punctuation.")
    taken = set(map(names.key, (*PRINTED, *IMPLIED, *FIXED_NAMES, *ALIASES, *SHORTHANDS, *EXAMPLES, UNNAMED)))
    if names.key(name) in taken or re.search(r"^(no|skill|weapon|ability) |\b(pool|reserve|pull)( left)?$", name):
        raise Refusal(f"{typed} already means something on a sheet. Choose another name.")
    return name


def _limit(typed: str, what: str, known: list[str]) -> str:
    if isinstance(name := read_name(typed, what, known) if typed else "", int):
        raise Refusal(f"{code(what)} takes a name here, not a number.")
    return name


@trait_commands.command("define", needs="gm", example="name:Eagle Eyed kind:benefit dice:2 skill:observation")
def define(
    turn: Turn,
    name: Annotated[str, Text("Its name. An earlier one of that name is replaced", 40, suggest=_suggest_defined)],
    kind: Annotated[TraitKind, Choice("A flaw or a benefit")],
    about: Annotated[str, Text("When it matters", 100)] = "",
    applies: Annotated[Applies, Choice("When named on a roll, always, to harm, or to recognition")] = "named",
    ability: Annotated[str, Text("Only rolls of this ability", 40, suggest=opt.among(ABILITIES))] = "",
    skill: Annotated[str, Text("Only rolls of this skill", 40)] = "",
    dice: Annotated[int, Whole("Dice added or taken away", -MAX_PART, MAX_PART)] = 0,
    bonus: Annotated[int, Whole("Added to the total, or taken off it", -MAX_PART, MAX_PART)] = 0,
    skill_points: Annotated[int, Whole("Added to the skill, or taken off it", -MAX_PART, MAX_PART)] = 0,
    skill_becomes: Annotated[int | None, Whole("The skill counts as this", -MAX_PART, MAX_PART)] = None,
    mark: Annotated[Mark | None, Choice("The ability counts as + or -")] = None,
    most_dice: Annotated[int | None, Whole("The most dice that can be rolled", 1, MAX_PART)] = None,
    fails: Annotated[bool, Flag("The roll fails outright")] = False,
    strain: Annotated[int, Whole("A penalty on later rolls, until a rest", 0, MAX_PART)] = 0,
    on_failure: Annotated[str, Text("What else happens when the roll fails", 100)] = "",
    reverses_wounds: Annotated[bool, Flag("Wound penalties count as bonuses")] = False,
    healing: Annotated[int, Whole("Boxes added to a night's healing", -ALL_BOXES, ALL_BOXES)] = 0,
) -> Reply:
    """Define a new flaw or benefit, from the parts that the printed ones are made of."""
    book = turn.document(TraitBook)
    trait = Trait(
        kind=kind,
        about=about.rstrip("."),
        applies=applies,
        ability=names.lookup(ability, ABILITY_ALIASES) or _limit(ability, "ability", ABILITIES),
        skill=_limit(skill, "skill", []),
        dice=dice,
        bonus=bonus,
        skill_points=skill_points,
        skill_becomes=skill_becomes,
        mark=mark,
        most_dice=most_dice,
        fails=fails,
        strain=strain,
        on_failure=on_failure.rstrip("."),
        reverses_wounds=reverses_wounds,
        healing=healing,
    )
    if (ability or skill or applies != "named") and not trait.changes_rolls:
        raise Refusal(f"Say what it does to those rolls, such as {code('dice:1')} or {code('bonus:-2')}.")
    book.defined[name := _free_name(name, book)] = trait
    within_limit(book.defined, MAX_DEFINED, "traits of a table's own")
    return say(f"New {kind}: {name.title()}", explained(trait), f"Give it with {code('/trait gain')}.")


@trait_commands.command("forget", needs="gm", example="name:Eagle Eyed")
def forget(turn: Turn, name: Annotated[str, Text("One of this table's own", 40, suggest=_suggest_defined)]) -> Reply:
    """Delete a trait that this table defined."""
    book = turn.document(TraitBook)
    name = names.spelling(name, book.defined, "trait of this table's own")
    if holders := [each.name for each in turn.roster(Sheet).where("traits") if name in each.traits]:
        raise Refusal(f"{listing(holders[:10])} must lose it first, with {code('/trait lose')}.")
    del book.defined[name]
    return say(f"{name.title()} is no longer a trait")
