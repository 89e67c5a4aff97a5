"""The fight's status card."""

from typing import Any

from tablehand.engine.command import Group
from tablehand.engine.context import Context
from tablehand.engine.fight import Fight, Slot, current_fight
from tablehand.engine.reply import Button, Line, Reply, Veiled, form_of, say
from tablehand.engine.system import system_of
from tablehand.kit.wording import slot_name
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.text import bold, code, plural

fight_commands = Group("fight", "Turn order, rounds and conditions")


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


def moment(fight: Fight) -> str:
    """Names this turn, so that a Next button pressed twice moves the fight on once."""
    return f"{(fight.started or '')[-6:]}.{fight.turns_taken}"


def fight_facts(context: Context, fight: Fight) -> dict[str, Any]:
    up = _able_if_any(context, up_now(context, fight))
    order = [character.name for character in fighters(context, fight)]
    return {"round": fight.round, "turn": up[0].name if up else None, "order": order}


def _able_if_any(context: Context, characters: list[Character]) -> list[Character]:
    """A group's members who are standing, as far as the table knows."""
    with context.workspace.untracked_reads():
        able = [each for each in characters if not system_of(context).is_out(context, _as_shown(each, full=False))]
    return able or characters


def _as_shown(character: Character, *, full: bool) -> Character:
    return character.as_others_see() if character.masked and not full else character


def _state(context: Context, character: Character, *, full: bool) -> str:
    conditions = ", ".join(str(effect) for effect in character.effects if full or not effect.secret)
    return " · ".join(filter(None, (form_of(system_of(context).health(context, character), full=full), conditions)))


def _order(context: Context, fight: Fight, *, full: bool) -> list[str]:
    """Those who share a turn and are in the same state, as far as the reader knows, share a line."""
    lines, up = [], {character.id for character in _able_if_any(context, up_now(context, fight))}
    for slot in fight.order:
        alike: dict[tuple[str, bool], list[str]] = {}
        for character in members(context, slot):
            state = _state(context, _as_shown(character, full=full), full=full)
            alike.setdefault((state, character.id in up), []).append(str(character))
        for (state, is_up), names in alike.items():
            who = f"▶ {bold(', '.join(names))}" if is_up else f"• {', '.join(names)}"
            lines.append(f"{who} · {state}" if state else who)
    return lines


def _standing(context: Context, fight: Fight, *, full: bool) -> str:
    """The order and the game's own lines, as the GMs or the table see them."""
    more = system_of(context).fight_lines(context, [_as_shown(each, full=full) for each in fighters(context, fight)])
    return "\n".join(filter(None, (*_order(context, fight, full=full), *(form_of(line, full=full) for line in more))))


def _lines(context: Context, fight: Fight) -> list[Line]:
    shown, full = _standing(context, fight, full=False), _standing(context, fight, full=True)
    waiting = [each for each in context.questions() if each.channel == context.place.channel and not each.hidden]
    return [
        shown if shown == full else Veiled(shown, full),
        f"{plural(len(waiting), 'answer')} still waiting: see {code('/pending')}." if waiting else None,
        None if fight.round else f"Press Join or use {code('/fight join')}. A GM's Next begins round 1.",
    ]


def card(context: Context, fight: Fight, *, new_turn: bool = False) -> Reply:
    """On a new turn it pings whoever is up, and the GMs get their copy only if the turn is theirs."""
    up = _able_if_any(context, up_now(context, fight))
    with context.workspace.untracked_reads():
        lines = _lines(context, fight)
    if new_turn and not any(each.is_npc for each in up):
        lines = [form_of(line, full=False) for line in lines]
    title = f"Round {fight.round}: {slot_name(up)}" if up else f"Round {fight.round}"
    buttons = [Button("Next", "fight advance", {"after": moment(fight)}, primary=True)]
    return say(
        title if fight.round else "A fight is forming",
        *lines,
        facts=fight_facts(context, fight),
        buttons=buttons if fight.round else [Button("Join", "fight join"), *buttons],
        pings=dict.fromkeys(user for each in up for user in (each.players[-1:] or context.gms)) if new_turn else (),
    )
