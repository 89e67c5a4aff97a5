"""Infectious Personality: /power infect, range, time, free and clones."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.context import View
from tablehand.engine.options import Flag, Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import CALLER, GMS, TABLE, Line, Reply, Tone, Veiled, per_target, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.supers.clones import POWERS, Clones, hours_of_control
from tablehand.rules.supers.combat import TAKE_IT
from tablehand.rules.supers.current_items import MAX_POINTS
from tablehand.rules.supers.sheet import INFECTION, Infection, Sheet
from tablehand.text import code, plural
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import clones_at
from tablehand_cogs.supers.checks import RESIST
from tablehand_cogs.supers.efforts import require_able, supply
from tablehand_cogs.supers.powers import power, require_power

_WILL = "will"
_RANGE = POWERS["infection_feet"]

Targets = Annotated[list[Sheet], Several("Which clones: one or a list")]


class Takeover(Stored):
    source: str
    via: str | None = None
    will: int | None = None
    """The dice that a GM has said the target spends."""


def _timer(clones: Clones, clone: Sheet) -> str:
    keeper, timer = clones.timer(clone)
    left = f"{plural(timer.hours_left, 'hour')} left"
    if keeper is not clone:
        return f"{left}, on {keeper}'s timer"
    return f"{left}, {'in range' if timer.near else 'out of range and counting'}"


def _timer_line(clones: Clones, clone: Sheet, infection: Infection) -> Line:
    """A timer tells of the will that was spent against it, so an NPC's is for the GMs."""
    full, keeper = f"{clone}: {_timer(clones, clone)}.", clones.timer(clone)[0]
    return Veiled("", full) if infection.secret else veil("", full, clone, keeper)


def _announce_freed(freed: list[Sheet], before: dict[str, Infection]) -> Reply:
    reply = Reply(facts={"freed": [each.name for each in freed]})
    for each in freed:
        audience = GMS | player_of(each) if before[each.id].secret else TABLE
        reply += say(f"{each} is free", "They remember all that they did.", to=audience)
    return reply


def _infections(clones: Clones) -> dict[str, Infection]:
    return {clone.id: infection for clone, infection in clones.all()}


@prompt("supers.infection", (RESIST, TAKE_IT))
def resist(turn: Turn, target: Sheet, takeover: Takeover, choice: str, reserve: opt.Reserve = 0) -> Reply:
    if reserve and choice == TAKE_IT:
        raise Refusal(f"Will dice are spent only to resist. Choose {RESIST}, or leave them out.")
    source, via = turn.roster(Sheet).get(takeover.source), turn.roster(Sheet).maybe(takeover.via)
    if takeover.via and not (via and via.infection and via.infection.source == source.id):
        return say(f"The hold on {target} slips away", facts={"outcome": "failed"})
    if reserve:
        supply(target, target.pools_left, _WILL, reserve, "reserve", "pool")
    has = target.pools_left.get(_WILL, 0)
    will = 0 if choice == TAKE_IT else min(has, reserve or (has if takeover.will is None else takeover.will))
    if will:
        target.pools_spent[_WILL] = target.pools_spent.get(_WILL, 0) + will
    clones = clones_at(turn)
    before = _infections(clones)
    freed = [each for each in clones.free(target) if each is not target]
    hours = hours_of_control(will)
    target.infection = Infection(source=source.id, hours=hours, near=not via, via=takeover.via, secret=turn.hidden)
    reply = say(
        f"{target} becomes a mind clone of {source}",
        veil("", f"Resisting spends {plural(will, 'will die', 'will dice')}.", target) if will else None,
        _timer_line(clones_at(turn), target, target.infection),
        tone=Tone.GOOD,
        facts={"outcome": "infected", "hours": hours},
    )
    if turn.hidden and not target.is_npc:
        reply += say(f"{target} is taken over by another mind", "A GM will tell you more.", to=player_of(target))
    return reply + _announce_freed(freed, before)


@power.command("infect", hideable=True, acts=True, example="target:Wrecker")
def infect(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Whom: people who can perceive you")],
    feet: Annotated[int, Whole("How far away they are", 0, 999_999)] = 0,
    will: Annotated[int | None, Whole("GMs: will dice that an NPC spends, if not all", 0, MAX_POINTS)] = None,
    *,
    by: opt.Actor,
) -> Reply:
    """Lay your personality over others', or spread it as one of the clones.

    It cannot be stopped, but each will die spent to resist takes an hour off it.
    """
    require_able(by)
    if by.infection is None:
        require_power(by, INFECTION)
    elif by.infection.secret:
        turn.hide()
    if will is not None:
        turn.require_gm("say how hard an NPC resists")
    if feet > _RANGE:
        raise Refusal(f"That is too far: the target must be within {_RANGE} feet.")
    takeover = Takeover(source=by.infection.source if by.infection else by.id, via=by.infection and by.id, will=will)
    replies = []
    for each in target:
        if each.id == takeover.source or (each.infection and each.infection.source == takeover.source):
            raise Refusal(f"{each.name} has that personality already. See {code('/power clones')}.")
        waiting = say(
            f"{by}'s personality presses on {each}",
            f"{RESIST} spends all will dice, for an hour less each. {code('/defend reserve:1')} spends fewer.",
            tone=Tone.WAITING,
        )
        can_resist = each.pools_left.get(_WILL) and not each.out
        unasked = RESIST if can_resist and (each.is_npc or will is not None) else TAKE_IT
        choices = [RESIST, TAKE_IT] if can_resist else [TAKE_IT]
        replies.append((each, resist.ask(turn, each, takeover, waiting, choices=choices, unasked=unasked)))
    return per_target(replies)


def _own_clone(turn: Turn, clone: Sheet) -> Infection:
    """Anyone else's clone is refused in the same words as someone who is not one."""
    source = turn.roster(Sheet).maybe(clone.infection.source) if clone.infection else None
    if not (clone.infection and source and turn.roster(Sheet).plays(source)):
        raise Refusal(f"{clone.name} is not a mind clone of anyone you play. See {code('/power clones')}.")
    if clone.infection.secret:
        turn.hide()
    return clone.infection


@power.command("range", example="target:Wrecker within:false")
def set_range(turn: Turn, target: Targets, within: Annotated[bool, Flag(f"Whether within {_RANGE} feet")]) -> Reply:
    """Move clones out of range, where their timers run, or back in, which resets them."""
    infections, clones = [_own_clone(turn, each) for each in target], clones_at(turn)
    before, freed = _infections(clones), []
    for clone, infection in zip(target, infections, strict=True):
        if clone.infection:
            freed += clones.move(clone, infection, near=within)
    lines = [_timer_line(clones, each, each.infection) for each in target if each.infection]
    moved = say("Back in range" if within else "Out of range", ", ".join(map(str, target)), *lines)
    return moved + _announce_freed(freed, before)


@power.command("time", needs="gm", example="hours:8")
def pass_time(turn: Turn, hours: Annotated[int, Whole("Hours of game time", 1, 9_999)]) -> Reply:
    """Let hours pass for the mind clones that are out of range."""
    clones = clones_at(turn)
    before = _infections(clones)
    freed = clones.pass_time(hours)
    lines = [_timer_line(clones, clone, infection) for clone, infection in clones.all()]
    return say(f"{plural(hours, 'hour passes', 'hours pass')}", *lines) + _announce_freed(freed, before)


@power.command("free", example="target:Wrecker")
def free(turn: Turn, target: Targets) -> Reply:
    """Let clones go, with any who run on their timers."""
    for each in target:
        _own_clone(turn, each)
    clones = clones_at(turn)
    before = _infections(clones)
    return _announce_freed([freed for each in target for freed in clones.free(each)], before)


@power.command("clones")
async def list_clones(view: View) -> Reply:
    """List the mind clones that you know of, and their timers."""
    clones, roster, lines, hours = clones_at(view), view.roster(Sheet), [], {}
    for clone, infection in clones.all():
        source, (keeper, timer) = roster.get(infection.source), clones.timer(clone)
        if not infection.secret or roster.plays(source):
            timed = view.is_gm or not (clone.is_npc or keeper.is_npc or timer.secret > infection.secret)
            detail = f": {_timer(clones, clone)}" * timed + " (secret)" * infection.secret
            lines.append(f"• {clone}, a clone of {source}{detail}")
            hours[clone.name] = timer.hours_left
    return say("Mind clones" if lines else "No mind clones that you know of", *lines, to=CALLER, facts={"hours": hours})
