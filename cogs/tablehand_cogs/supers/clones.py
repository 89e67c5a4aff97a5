"""Mind clones and their timers: /power range, time, free and clones."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.context import View
from tablehand.engine.options import Flag, Whole
from tablehand.engine.reply import CALLER, GMS, TABLE, Line, Reply, Veiled, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.supers.clones import POWERS, Clones
from tablehand.rules.supers.sheet import Infection, Sheet
from tablehand.text import code, plural
from tablehand_cogs.supers.attempts import clones_at
from tablehand_cogs.supers.powers import power

RANGE = POWERS["infection_feet"]

Targets = Annotated[list[Sheet], Several("Which clones: one or a list")]


def _timer(clones: Clones, clone: Sheet) -> str:
    keeper, timer = clones.timer(clone)
    left = f"{plural(timer.hours_left, 'hour')} left"
    if keeper is not clone:
        return f"{left}, on {keeper}'s timer"
    return f"{left}, {'in range' if timer.near else 'out of range and counting'}"


def timer_line(clones: Clones, clone: Sheet, infection: Infection) -> Line:
    """A timer tells of the will that was spent against it, so an NPC's is for the GMs."""
    full, keeper = f"{clone}: {_timer(clones, clone)}.", clones.timer(clone)[0]
    return Veiled("", full) if infection.secret else veil("", full, clone, keeper)


def announce_freed(turn: Turn, freed: list[Sheet], before: dict[str, Infection]) -> Reply:
    reply = Reply(facts={"freed": [each.name for each in freed]})
    for each in freed:
        infection = before[each.id]
        audience = (
            GMS | player_of(each) | player_of(turn.roster(Sheet).get(infection.source)) if infection.secret else TABLE
        )
        reply += say(f"{each} is free", "They remember all that they did.", to=audience)
    return reply


def _own_clone(turn: Turn, clone: Sheet) -> Infection:
    """Anyone else's clone is refused in the same words as someone who is not one."""
    source = turn.roster(Sheet).maybe(clone.infection.source) if clone.infection else None
    if not (clone.infection and source and turn.roster(Sheet).plays(source)):
        raise Refusal(f"{clone.name} is not a mind clone of anyone you play. See {code('/power clones')}.")
    if clone.infection.secret:
        turn.hide()
    return clone.infection


@power.command("range", example="target:Wrecker within:false")
def set_range(turn: Turn, target: Targets, within: Annotated[bool, Flag(f"Whether within {RANGE} feet")]) -> Reply:
    """Move clones out of range, where their timers run, or back in, which resets them."""
    infections, clones = [_own_clone(turn, each) for each in target], clones_at(turn)
    before, freed = clones.infections(), []
    for clone, infection in zip(target, infections, strict=True):
        if clone.infection:
            freed += clones.move(clone, infection, near=within)
    lines = [timer_line(clones, each, each.infection) for each in target if each.infection]
    moved = say("Back in range" if within else "Out of range", ", ".join(map(str, target)), *lines)
    return moved + announce_freed(turn, freed, before)


@power.command("time", needs="gm", example="hours:8")
def pass_time(turn: Turn, hours: Annotated[int, Whole("Hours of game time", 1, 9_999)]) -> Reply:
    """Let hours pass for the mind clones that are out of range."""
    clones = clones_at(turn)
    before = clones.infections()
    freed = clones.pass_time(hours)
    lines = [timer_line(clones, clone, infection) for clone, infection in clones.all()]
    return say(f"{plural(hours, 'hour passes', 'hours pass')}", *lines) + announce_freed(turn, freed, before)


@power.command("free", example="target:Wrecker")
def free(turn: Turn, target: Targets) -> Reply:
    """Let clones go, with any who run on their timers."""
    for each in target:
        _own_clone(turn, each)
    clones = clones_at(turn)
    before = clones.infections()
    return announce_freed(turn, [freed for each in target for freed in clones.free(each)], before)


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
