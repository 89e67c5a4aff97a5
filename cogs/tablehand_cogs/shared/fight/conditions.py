"""Conditions that a GM or a player names, with or without a duration."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import ActingTogether, typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Text, Typing, Whole
from tablehand.engine.reply import Line, Reply, Veiled, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import MAX_EFFECTS, Character, Effect
from tablehand.rules.items import within_limit
from tablehand.text import listing
from tablehand_cogs.shared.fight.card import fight_commands, slot_name

Affected = Annotated[list[Character], ActingTogether("Who, if not your character")]


def _liftable(context: Context, character: Character) -> list[Effect]:
    """A player may lift a named condition, but not one that the rules imposed."""
    return [effect for effect in character.effects if context.is_gm or not (effect.kind or effect.secret)]


def _suggest_held(context: Context, typing: Typing) -> list[str]:
    character = typed_actor(context, typing, Character, "name")
    return names.suggestions(typing.text, (each.name for each in _liftable(context, character))) if character else []


@fight_commands.command("condition", hideable=True, example="name:Blaze condition:prone rounds:2")
def add_condition(
    turn: Turn,
    *,
    name: Affected,
    condition: Annotated[str, Text("Any word or phrase", 60)],
    rounds: Annotated[int | None, Whole("How long it lasts, if not until cleared", 1, 9_999)] = None,
) -> Reply:
    """Put a condition on characters. It shows on the fight card, and counts down if it has rounds."""
    if turn.hidden:
        turn.require_gm("set a secret condition")
    effect = Effect(name=condition, rounds=rounds, secret=turn.hidden)
    for character in name:
        same = (names.key(condition), "", effect.secret)
        character.effects = [
            each for each in character.effects if (names.key(each.name), each.kind, each.secret) != same
        ]
        character.effects.append(effect)
        within_limit(character.effects, MAX_EFFECTS, "conditions on one character")
    return say(f"{slot_name(name)}: {effect}", listing(name) if len(name) > 1 and name[0].group else None)


@fight_commands.command("clear", example="name:Blaze condition:prone")
def clear_condition(
    turn: Turn,
    name: Affected,
    condition: Annotated[str | None, Text("Which one. Leave out for all", 60, suggest=_suggest_held)] = None,
) -> Reply:
    """Lift conditions."""
    held = [(character, effect) for character in name for effect in _liftable(turn, character)]
    if not held:
        raise Refusal("There is no condition there that you can lift. A GM lifts those that the rules impose.")
    if condition:
        wanted = names.key(names.spelling(condition, (effect.name for _, effect in held), "condition"))
        held = [(character, effect) for character, effect in held if names.key(effect.name) == wanted]
    lines: list[Line] = []
    for character, effect in held:
        is_known = not effect.secret and effect in character.as_others_see().effects
        line = f"{character}: {effect.name}"
        lines.append(line if is_known else Veiled("", line))
        character.effects.remove(effect)
    if all(isinstance(line, Veiled) for line in lines):
        turn.hide()
    return say("Lifted", *lines)
