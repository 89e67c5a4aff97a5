"""The fight's status card."""

from typing import Any

from tablehand.engine.context import Context
from tablehand.engine.fight import Fight, Slot, current_fight
from tablehand.engine.reply import Button, Line, Reply, Veiled, joined, say
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.text import bold, code, listing, plural


def the_fight(context: Context) -> Fight:
    if (fight := current_fight(context)) is None:
        raise Refusal(f"There is no fight in this channel. A GM starts one with {code('/fight start')}.")
    return fight


def members(context: Context, slot: Slot) -> list[Character]:
    return [character for member in slot.members if (character := context.roster(Character).maybe(member))]


def fighters(context: Context, fight: Fight) -> list[Character]:
    return [character for slot in fight.order for character in members(context, slot)]


def up_now(context: Context, fight: Fight) -> list[Character]:
    return members(context, fight.order[fight.turn]) if fight.round and fight.turn < len(fight.order) else []


def slot_name(characters: list[Character]) -> str:
    first = characters[0]
    return f"{first.group} ×{len(characters)}" if len(characters) > 1 and first.group else listing(characters)


def moment(fight: Fight) -> str:
    """Names this turn, so that a Next button pressed twice moves the fight on once."""
    return f"{(fight.started or '')[-6:]}.{fight.round}.{fight.turn}"


def _conditions(character: Character) -> Line:
    shown, full = ([str(each) for each in character.effects if secret or not each.secret] for secret in (False, True))
    return ", ".join(full) if shown == full else Veiled(", ".join(shown), ", ".join(full))


def fight_facts(context: Context, fight: Fight) -> dict[str, Any]:
    up = up_now(context, fight)
    order = [character.name for character in fighters(context, fight)]
    return {"round": fight.round, "turn": up[0].name if up else None, "order": order}


def card(context: Context, fight: Fight, *, ping: bool = False) -> Reply:
    up, everyone = up_now(context, fight), fighters(context, fight)
    lines = [
        joined(
            f"▶ {bold(each)}" if any(each is one for one in up) else f"• {each}",
            context.system.health(context, each),
            _conditions(each),
            between=" · ",
        )
        for each in everyone
    ]
    waiting = [each for each in context.questions() if each.channel == context.place.channel and not each.hidden]
    buttons = [Button("Next", "fight advance", {"after": moment(fight)}, primary=True)]
    return say(
        f"Round {fight.round}: {slot_name(up)}"
        if up
        else f"Round {fight.round}"
        if fight.round
        else "A fight is forming",
        *lines,
        *context.system.fight_lines(context, everyone),
        f"{plural(len(waiting), 'answer')} still waiting: see {code('/pending')}." if waiting else None,
        None if fight.round else f"Press Join or use {code('/fight join')}. A GM's Next begins round 1.",
        facts=fight_facts(context, fight),
        buttons=buttons if fight.round else [Button("Join", "fight join"), *buttons],
        pings=[user for each in up for user in (each.players[-1:] or context.gms)] if ping else (),
    )
