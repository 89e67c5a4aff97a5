"""/power infect: Infectious Personality takes hold."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.options import Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Reply, Tone, per_target, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.supers.clones import hours_of_control
from tablehand.rules.supers.combat import TAKE_IT
from tablehand.rules.supers.current_items import MAX_POINTS
from tablehand.rules.supers.sheet import INFECTION, WILL, Infection, Sheet
from tablehand.text import code, plural
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import clones_at
from tablehand_cogs.supers.clones import RANGE, announce_freed, timer_line
from tablehand_cogs.supers.contests import RESIST
from tablehand_cogs.supers.efforts import require_able, supply
from tablehand_cogs.supers.powers import power, require_power


class Takeover(Stored):
    source: str
    via: str | None = None


def _take_over(turn: Turn, target: Sheet, takeover: Takeover, will: int) -> Reply:
    source, via = turn.roster(Sheet).get(takeover.source), turn.roster(Sheet).maybe(takeover.via)
    if takeover.via and not (via and via.infection and via.infection.source == source.id):
        return say(f"The hold on {target} slips away", facts={"outcome": "failed"})
    if will:
        target.pools_spent[WILL] = target.pools_spent.get(WILL, 0) + will
    clones = clones_at(turn)
    before = clones.infections()
    freed = [each for each in clones.free(target) if each is not target]
    hours = hours_of_control(will)
    target.infection = Infection(source=source.id, hours=hours, near=not via, via=takeover.via, secret=turn.hidden)
    reply = say(
        f"{target} becomes a mind clone of {source}",
        veil("", f"Resisting spends {plural(will, 'will die', 'will dice')}.", target) if will else None,
        timer_line(clones_at(turn), target, target.infection),
        tone=Tone.GOOD,
        facts={"outcome": "infected", "hours": hours},
    )
    if turn.hidden and not target.is_npc:
        reply += say(f"{target} is taken over by another mind", "A GM will tell you more.", to=player_of(target))
    return reply + announce_freed(turn, freed, before)


@prompt("supers.infection", (RESIST, TAKE_IT))
def resist(turn: Turn, target: Sheet, takeover: Takeover, choice: str, reserve: opt.Reserve = 0) -> Reply:
    if choice == TAKE_IT:
        if reserve:
            raise Refusal(f"Will dice are spent only to resist. Choose {RESIST}, or leave them out.")
        return _take_over(turn, target, takeover, 0)
    if reserve:
        supply(target, target.pools_left, WILL, reserve, "reserve", "pool")
    return _take_over(turn, target, takeover, reserve or target.pools_left.get(WILL, 0))


def _press(turn: Turn, carrier: Sheet, target: Sheet, takeover: Takeover, npc_will: int | None) -> Reply:
    if target.id == takeover.source or (target.infection and target.infection.source == takeover.source):
        raise Refusal(f"{target.name} has that personality already. See {code('/power clones')}.")
    has = 0 if target.out else target.pools_left.get(WILL, 0)
    if target.is_npc or not has:
        return _take_over(turn, target, takeover, has if npc_will is None else min(has, npc_will))
    waiting = say(
        f"{carrier}'s personality presses on {target}",
        f"{RESIST} spends all will dice, for an hour less each. {code('/defend reserve:1')} spends fewer.",
        tone=Tone.WAITING,
    )
    return resist.ask(turn, target, takeover, waiting, unasked=TAKE_IT)


@power.command("infect", hideable=True, acts=True, example="target:Wrecker by:Chorus")
def infect(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Whom: people who can perceive you")],
    feet: Annotated[int, Whole("How far away they are", 0, 999_999)] = 0,
    will: Annotated[int | None, Whole("GMs: will dice that an NPC spends, if not all", 0, MAX_POINTS)] = None,
    *,
    by: opt.ActorOrClone,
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
        if not any(each.is_npc for each in target):
            raise Refusal(f"A player chooses how hard their character resists. Leave out {code('will:')}.")
    if feet > RANGE:
        raise Refusal(f"That is too far: the target must be within {RANGE} feet.")
    takeover = Takeover(source=by.infection.source if by.infection else by.id, via=by.infection and by.id)
    return per_target([(each, _press(turn, by, each, takeover, will)) for each in target])
