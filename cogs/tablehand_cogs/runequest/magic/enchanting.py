"""/magic enchant and store."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.runequest.magic.caster import Conditions, Enchantment, EnchantmentKind
from tablehand.rules.runequest.magic.casting import drain
from tablehand.rules.runequest.magic.power import ENCHANTING, MatrixSpell, change_pow, enchantment_cost, roll_matrix
from tablehand.rules.runequest.magic.sheet_items import MAX_ENCHANTMENTS, MAX_STORED
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.sheet_items import free_name
from tablehand.text import code
from tablehand_cogs.runequest.common import Actor, out_of
from tablehand_cogs.runequest.magic.common import magic, mp_line
from tablehand_cogs.shared.common import sheet_audience


def _suggest_enchantment(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, actor.enchantments) if actor else []


def _add_conditions(sheet: Sheet, name: str, conditions: Conditions) -> Reply:
    made, cost = sheet.enchantments[name], ENCHANTING["later_conditions_pow"]
    if made.conditions in (conditions, "both"):
        raise Refusal(f"The {name} has those conditions already.")
    change_pow(sheet, -cost)
    sheet.enchantments[name] = made.model_copy(update={"conditions": "both" if made.conditions else conditions})
    return say(
        f"{sheet} lays conditions on the {name}",
        f"Costs {cost} POW, leaving {sheet.natural('pow')}.",
        to=sheet_audience(sheet),
        facts={"cost": cost},
    )


def _users(made: Enchantment) -> str:
    usual = "Anyone" if made.kind == "matrix" else "Others too" if made.shared else "Only its maker and their familiar"
    conditions = {None: "", "both": "user and target"}.get(made.conditions, made.conditions)
    return f"{usual} can use it" + f", within its {conditions} conditions" * bool(conditions) + "."


@magic.command("enchant", example="name:crystal kind:matrix pow:2 spell:sorcery")
def enchant(
    turn: Turn,
    name: Annotated[str, Text("The item. Name a binding for its species", 40, suggest=_suggest_enchantment)],
    kind: Annotated[EnchantmentKind | None, Choice("A matrix stores MP")] = None,
    pow_: Annotated[int | None, Whole("The POW to put in, if more than 1", 1, 50)] = None,
    spell: Annotated[MatrixSpell | None, Choice("Matrix: which version of the spell")] = None,
    shared: Annotated[bool, Flag("Let others use it, for 1 more POW")] = False,
    conditions: Annotated[Conditions | None, Choice("Free now, or 1 POW on an old item")] = None,
    *,
    by: Actor,
) -> Reply:
    """Spend POW on an enchantment, or lay conditions on one that is made."""
    if made := names.lookup(name, {each: each for each in by.enchantments}):
        if kind or pow_ or spell or shared or not conditions:
            raise Refusal(f"The {made} is made already. Give only {code('conditions:')}, or choose another name.")
        return _add_conditions(by, made, conditions)
    if kind is None:
        raise Refusal(f"Say what {code('kind:')} of enchantment it is.")
    if (kind == "matrix") != (spell is not None):
        raise Refusal(
            f"{code('kind:matrix')} and {code('spell:')} go together, since each version stores a different amount."
        )
    if shared and kind == "matrix":
        raise Refusal(f"Anyone can use a matrix, so leave out {code('shared:')}.")
    name, power = free_name(by, name, "item"), pow_ or 1
    change_pow(by, -(cost := enchantment_cost(kind, power, shared=shared)))
    faces = roll_matrix(turn.dice("storage", by), spell, power) if spell else []
    by.enchantments[name] = Enchantment(kind=kind, size=sum(faces) or power, shared=shared, conditions=conditions)
    within_limit(by.enchantments, MAX_ENCHANTMENTS, "enchantments")
    dice = f"{len(faces)}d{ENCHANTING['matrix_die'].get(spell)} ({', '.join(map(str, faces))})"
    return say(
        f"{by} enchants the {name}",
        f"It holds {dice} = {sum(faces)} MP. Fill it with {code('/magic store')}." if faces else None,
        f"Costs {cost} POW, leaving {by.natural('pow')}. {_users(by.enchantments[name])}",
        tone=Tone.GOOD,
        to=sheet_audience(by),
        facts={"cost": cost, "capacity": sum(faces)},
    )


@magic.command("store", example="points:5")
def store(turn: Turn, points: Annotated[int, Whole("How many of your MP", 1, MAX_STORED)], *, by: Actor) -> Reply:
    """Put magic points into your matrices, to cast with later as `fuel:matrix`."""
    sizes = {name: made.size for name, made in by.enchantments.items() if made.kind == "matrix"}
    room = sum(sizes.values()) - sum(by.stored_mp.values())
    if points > min(room, by.mp):
        raise Refusal(f"{by.name} has {by.mp} MP, and room in matrices for {room}. Store no more than either.")
    left = drain(by, points)
    for name, size in sizes.items():
        if put := min(left, size - by.stored_mp.get(name, 0)):
            by.stored_mp[name], left = by.stored_mp.get(name, 0) + put, left - put
    held = ", ".join(f"{name} {out_of(by.stored_mp.get(name, 0), size)}" for name, size in sizes.items())
    facts = {"stored": sum(by.stored_mp.values())}
    return say(f"{by} stores {points} MP", f"Matrices: {held}", mp_line(by), to=sheet_audience(by), facts=facts)
