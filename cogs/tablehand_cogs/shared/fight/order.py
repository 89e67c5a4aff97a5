"""Starting and ending a fight, and who is in it."""

from typing import Annotated

from tablehand.engine.character_options import ActingTogether, Several, Someone
from tablehand.engine.command import Group
from tablehand.engine.context import View
from tablehand.engine.fight import Fight, Slot, current_fight
from tablehand.engine.options import Text, Whole
from tablehand.engine.reply import Line, Reply, Veiled, ref, say, veil
from tablehand.engine.roster import MAX_COPIES
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.rules.items import within_limit
from tablehand.text import code, listing, plural
from tablehand_cogs.shared.characters import LONGEST_BLOCK
from tablehand_cogs.shared.fight.card import card, fight_facts, fighters, members, slot_name, the_fight
from tablehand_cogs.shared.stat_blocks import apply_items
from tablehand_grammar.stat_block import parse_items

fight_commands = Group("fight", "Turn order, rounds and conditions")

MAX_FIGHTERS = 60


def _insert(fight: Fight, place: int, slot: Slot) -> None:
    if fight.round and fight.order and place <= fight.turn:
        fight.turn += 1
    fight.order.insert(place, slot)


def enter(turn: Turn, fight: Fight, characters: list[Character]) -> list[Line]:
    """Roll initiative and take a place in the order. Copies of one sheet share a roll and a turn."""
    together: dict[str, list[Character]] = {}
    for character in characters:
        if character.id in fight.fighters:
            raise Refusal(f"{character.name} is in the fight already.")
        together.setdefault(character.group or character.id, []).append(character)
    lines = []
    for group in together.values():
        initiative = turn.system.initiative(turn, group[0])
        slower = (place for place, slot in enumerate(fight.order) if slot.score < initiative.score)
        _insert(
            fight, next(slower, len(fight.order)), Slot(members=[each.id for each in group], score=initiative.score)
        )
        lines.append(veil("", f"{slot_name(group)}: {initiative.working}", group[0]))
    within_limit(fight.fighters, MAX_FIGHTERS, "fighters")
    return lines


@fight_commands.command("start", needs="gm", example="name:Blaze, all Thug")
def start(turn: Turn, name: Annotated[list[Character] | None, Several("Who is in it from the start")] = None) -> Reply:
    """Start a fight in this channel."""
    if current_fight(turn):
        raise Refusal(f"A fight is under way here. Finish it with {code('/fight end')}.")
    fight = turn.document(Fight, turn.place.channel)
    fight.started = turn.action
    return (say("Initiative", *enter(turn, fight, name)) if name else Reply()) + card(turn, fight)


def _newcomers(turn: Turn, name: str | None, count: int | None, stats: str | None) -> tuple[list[Character], list[str]]:
    roster = turn.roster(Character)
    if count or stats:
        turn.require_gm("add new characters to a fight")
        if not name:
            raise Refusal(f"Say what they are called with {code('name:')}.")
    if name and stats:
        made = roster.add_numbered(name, count) if count and count > 1 else [roster.add(name)]
        return made, [apply_items(turn, character, parse_items(stats)) for character in made][0]  # noqa: RUF015
    if name and count and count > 1:
        model = roster.known(name)
        return roster.add_numbered(model.group or model.name, count, like=model), []
    if name is None and turn.is_gm and not roster.active():
        raise Refusal(f"Say who joins with {code('name:')}.")
    who = ActingTogether()
    active = roster.active()
    chosen = (
        who.parse(turn, "name", name) if name else [ref(active)] if active else who.default(turn, "name", needed=True)
    )
    return who.load(turn, chosen), []


@fight_commands.command("join", example="name:Thug count:5 stats:body 5, mind 4, soul 3")
def join(
    turn: Turn,
    name: Annotated[
        str | None, Text("Who joins, if not your character", 400, suggest=ActingTogether().suggestions)
    ] = None,
    count: Annotated[int | None, Whole("GMs: bring this many numbered copies", 1, MAX_COPIES)] = None,
    stats: Annotated[str | None, Text("GMs: a stat block, to make them on the spot", LONGEST_BLOCK, lines=True)] = None,
) -> Reply:
    """Roll initiative and join the fight, even late."""
    fight = the_fight(turn)
    characters, remarks = _newcomers(turn, name, count, stats)
    lines = enter(turn, fight, characters)
    order = [slot_name(group) for slot in fight.order if (group := members(turn, slot))]
    return say(
        f"{slot_name(characters)} {'joins' if len(characters) == 1 else 'join'} the fight",
        listing(characters) if len(characters) > 1 and characters[0].group else None,
        *lines,
        *(Veiled("", remark) for remark in remarks),
        f"Order: {', '.join(order)}",
        facts=fight_facts(turn, fight),
    )


def _take_out(fight: Fight, leaving: set[str]) -> None:
    """An emptied slot stays until the round ends, so that whose turn it is does not shift."""
    fight.order = [
        Slot(members=[each for each in slot.members if each not in leaving], score=slot.score) for slot in fight.order
    ]


def _require_fighting(fight: Fight, *characters: Character) -> None:
    for character in characters:
        if character.id not in fight.fighters:
            raise Refusal(f"{character.name} is not in the fight.")


@fight_commands.command("leave", example="name:Thug 2")
def leave(turn: Turn, name: Annotated[list[Character], ActingTogether("Who leaves, if not your character")]) -> Reply:
    """Take characters out of the fight."""
    fight = the_fight(turn)
    _require_fighting(fight, *name)
    after = sum((turn.system.leave_fight(turn, character) for character in name), Reply())
    _take_out(fight, {character.id for character in name})
    return say(f"Out of the fight: {slot_name(name)}", facts=fight_facts(turn, fight)) + after


@fight_commands.command("move", needs="gm", example="name:Blaze before:Thug 1")
def move(
    turn: Turn,
    name: Annotated[list[Character], Several("Who moves in the order")],
    before: Annotated[Character | None, Someone("Whom they go before. Leave out to go last")] = None,
) -> Reply:
    """Rearrange the order. Those moved together share a turn."""
    fight = the_fight(turn)
    _require_fighting(fight, *name, *[before] if before else ())
    moving = [character.id for character in name]
    if before and before.id in moving:
        raise Refusal(f"{before.name} cannot go before themselves.")
    _take_out(fight, set(moving))
    place = next((at for at, slot in enumerate(fight.order) if before and before.id in slot.members), len(fight.order))
    _insert(fight, place, Slot(members=moving, score=fight.order[min(place, len(fight.order) - 1)].score))
    return card(turn, fight)


@fight_commands.command("show")
async def show(view: View) -> Reply:
    """Show the order, everyone's state and whose turn it is."""
    return card(view, the_fight(view))


@fight_commands.command("end", needs="gm")
def end(turn: Turn) -> Reply:
    """End the fight. Conditions stay on those who have them."""
    fight = the_fight(turn)
    everyone = fighters(turn, fight)
    after = sum((turn.system.leave_fight(turn, character) for character in everyone), Reply())
    turn.discard(Fight, turn.place.channel)
    affected = [each for each in everyone if any(not effect.secret for effect in each.effects)]
    lasting = f"Still under a condition: {listing(affected)}. {code('/fight clear')} lifts them." if affected else None
    return say(f"The fight ends after {plural(fight.round, 'round')}", lasting, facts={"round": fight.round}) + after
