"""/trait: gaining, losing and listing flaws and benefits."""

from typing import Annotated

from tablehand import names
from tablehand.engine.command import Group
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import CALLER, Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.supers.current_items import MAX_PHRASE, phrase
from tablehand.rules.supers.sheet_items import MAX_LISTED
from tablehand.rules.supers.traits import Trait, TraitBook
from tablehand.text import bold, code, plural, signed
from tablehand_cogs.supers import options as opt

trait_commands = Group("trait", "The supers game's flaws and benefits")

_WHEN = {
    "named": f"Name it on a roll with {code('traits:')}.",
    "always": "It applies by itself.",
    "harm": "It applies to every attack that does damage.",
    "recognition": f"It applies to others' rolls in {code('/trait recognise')}.",
}


def effects(trait: Trait) -> str:
    """A trait's parts in words."""
    only = " + ".join(each.title() for each in (trait.ability, trait.skill) if each)
    parts = {
        f"{signed(trait.dice)} {'die' if abs(trait.dice) == 1 else 'dice'}": trait.dice,
        f"{signed(trait.bonus)} to the total": trait.bonus,
        f"{signed(trait.skill_points)} to the skill": trait.skill_points,
        f"the skill counts as {trait.skill_becomes}": trait.skill_becomes is not None,
        f"the ability counts as {trait.mark}": trait.mark,
        f"at most {plural(trait.most_dice or 0, 'die', 'dice')}": trait.most_dice,
        "the roll fails": trait.fails,
        f"then {signed(-trait.strain)} on every roll until a rest": trait.strain,
        f"and on a failure {trait.on_failure}": trait.on_failure,
        "wound penalties count as bonuses": trait.reverses_wounds,
        f"{signed(trait.healing)} to each night's healing": trait.healing,
    }
    return ", ".join(words for words, has in parts.items() if has) + f" ({only} only)" * bool(only)


def summary(trait: Trait) -> str:
    return ": ".join(filter(None, (trait.about, effects(trait))))


def explained(trait: Trait) -> str:
    text = summary(trait)
    return " ".join(
        filter(None, (text and f"{text[0].upper()}{text[1:]}.", _WHEN[trait.applies] * trait.changes_rolls))
    )


def _suggest_any(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text, context.document(TraitBook).everything)


@trait_commands.command("gain", example="name:blood debt about:the Ferryman")
def gain(
    turn: Turn,
    name: Annotated[str, Text("The flaw or benefit", 40, suggest=_suggest_any)],
    about: Annotated[str, Text("Its profession, disorder, master or debt", MAX_PHRASE)] = "",
    *,
    by: opt.Actor,
) -> Reply:
    """Gain a flaw or a benefit."""
    known = turn.document(TraitBook).everything
    name = names.spelling(name, known, "trait")
    if by.traits.get(name) == about or (name in by.traits and not about):
        raise Refusal(f"{by.name} has {name} already.")
    by.traits[name] = phrase(", ".join(filter(None, map(str.strip, about.split(",")))))
    within_limit(by.traits, MAX_LISTED, "traits")
    title = f"{by} gains {name.title()}{f' ({about})' if about else ''}"
    return say(title, explained(known[name]), to=sheet_audience(by), facts={"traits": list(by.traits)})


@trait_commands.command("lose", example="name:blessed")
def lose(
    turn: Turn,
    name: Annotated[str, Text("The flaw or benefit", 40, suggest=opt.from_actor(lambda each: each.body.traits))],
    *,
    by: opt.Actor,
) -> Reply:
    """Lose a flaw or a benefit."""
    by.lose(name := names.spelling(name, by.traits, f"trait of {by.name}'s"))
    return say(f"{by} loses {name.title()}", to=sheet_audience(by), facts={"traits": list(by.traits)})


@trait_commands.command("list")
async def list_traits(view: View) -> Reply:
    """List every flaw and benefit, with this table's own."""
    known, reply = view.document(TraitBook).everything, Reply()
    for kind in ("flaw", "benefit"):
        lines = [f"• {bold(name.title())} · {summary(trait)}" for name, trait in known.items() if trait.kind == kind]
        reply += say(f"{kind.title()}s", *lines, to=CALLER)
    return reply.with_facts(traits=list(known))
