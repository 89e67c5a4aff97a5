"""/exorcism: the contest, and what a failed defence brings."""

from typing import Annotated

from tablehand.engine.character_options import Someone
from tablehand.engine.command import Group
from tablehand.engine.options import Choice, Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Button, Line, Reply, Tone, Veiled, joined, player_of, ref, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.character import MAX_EFFECTS
from tablehand.rules.document import Stored
from tablehand.rules.items import within_limit
from tablehand.rules.tristat import exorcism as rules
from tablehand.rules.tristat.checks import Check, given
from tablehand.rules.tristat.combat.conditions import hindrances
from tablehand.rules.tristat.combat.fighter import MAX_POINTS
from tablehand.rules.tristat.exorcism import Drain, Fate, Rite
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.tristat.common import DEFENCES, Actor, check_line
from tablehand_cogs.tristat.shelter import require_unsheltered, stop_repelling

exorcism = Group("exorcism", "Tri-Stat exorcism")

FATES: dict[Fate, str] = {
    "knocked_out": "Knocked out, or sent to another plane with an easy way back.",
    "banished": "Banished to another plane, and the way back is hard.",
    "destroyed": "Destroyed.",
}
_NO_EFFECT = {"drained": 0, "fate": None, "sheltered": 0}


class Attempt(Stored):
    exorcist: str
    attack: Check
    drain: Drain
    amount: int
    room: int


def _drain(turn: Turn, target: Sheet, attempt: Attempt, fate: Fate) -> tuple[Line, int, bool]:
    """The line that tells of it, what was lost, and whether that completes the exorcism."""
    lost = rules.apply_drain(target, attempt.drain, attempt.amount)
    left = rules.remaining(target, attempt.drain)
    if not left and not rules.is_exorcised(target):
        target.effects.append(rules.exorcised_condition(fate))
        within_limit(target.effects, MAX_EFFECTS, "conditions on one character")
    # The table hears the full amount, since the last loss would tell what an NPC had left.
    drained = f"Drains {attempt.amount} {attempt.drain.capitalize()}"
    return veil(f"{drained}.", f"{drained}, leaving {left}.", target), lost, not left


def _repel(turn: Turn, exorcist: Sheet, target: Sheet, room: int) -> str:
    rite = turn.document(Rite, exorcist.id)
    rite.secret = turn.hidden and (rite.secret or not rite.repelled)
    rite.room = room
    if target.id not in rite.repelled:
        rite.repelled.append(target.id)
    return (
        f"Until {exorcist} does something else, {target} cannot attack them, "
        f"nor up to {room} who give up their turn to take shelter."
    )


def _tell_unseen(turn: Turn, target: Sheet, *lines: Line) -> Reply:
    """A player must learn what a hidden exorcism did to their character, though not who did it."""
    if not turn.hidden or target.is_npc:
        return Reply()
    return say(f"An unseen exorcism strikes {target}", *lines, to=player_of(target))


def _take_effect(turn: Turn, exorcist: Sheet, target: Sheet, attempt: Attempt, rolls: list[Line]) -> Reply:
    fate, repelled = rules.fate(target), target.vulnerable_to_exorcism
    if rules.is_immune(target):
        return say(f"{target} is untouched by the exorcism", *rolls, facts={"outcome": "unaffected"})
    drained, lost, complete = _drain(turn, target, attempt, fate) if fate else (None, 0, False)
    if fate and complete:
        ending = joined(drained, FATES[fate], between=" ")
        facts = {"outcome": "exorcised", "drained": lost, "fate": fate}
        told = say(f"{exorcist} exorcises {target}", ending, *rolls, tone=Tone.GREAT, facts=facts)
        return told + _tell_unseen(turn, target, ending) + stop_repelling(turn, target)
    room = attempt.room if repelled else 0
    return say(
        f"{exorcist} weakens {target}" if fate else f"{exorcist} holds {target} at bay",
        drained,
        _repel(turn, exorcist, target, room) if repelled else None,
        *rolls,
        tone=Tone.GOOD,
        facts={"outcome": "drained" if fate else "repelled", "drained": lost, "sheltered": room},
        buttons=[Button("Take shelter", "exorcism shelter", {"behind": ref(exorcist)}, primary=True)] * repelled,
    ) + _tell_unseen(turn, target, drained, "Some people are now beyond their reach." if repelled else None)


def _withstood(exorcist: Sheet, target: Sheet, rolls: list[Line]) -> Reply:
    """The table cannot tell one who fought it off from one whom it could never have touched."""
    immune = rules.is_immune(target)
    aside = Veiled("", f"{target} is neither exorcisable nor vulnerable, so it could do nothing.") if immune else None
    facts = {"outcome": "unaffected" if immune else "resisted"}
    return say(f"{target} withstands {exorcist}", *rolls, aside, tone=Tone.BAD, facts=facts)


@prompt("exorcism.defence", DEFENCES)
def defend(turn: Turn, target: Sheet, attempt: Attempt, choice: str, bonus: Bonus = 0, penalty: Penalty = 0) -> Reply:
    # Everyone defends, defect or none, so that being asked tells the table nothing.
    exorcist, defence = turn.roster(Sheet).get(attempt.exorcist), None
    if choice == "Defend":
        settings = turn.document(TriStatSettings)
        defence = rules.roll_defence(turn.dice("defence", target), settings, target, given(bonus, penalty))
    rolls = [
        check_line("Attack", attempt.attack, exorcist),
        check_line("Defence", defence, target) if defence else f"{target} does not resist.",
    ]
    if defence and defence.succeeded:
        return _withstood(exorcist, target, rolls)
    return _take_effect(turn, exorcist, target, attempt, rolls)


def require_exorcist(exorcist: Sheet, target: Sheet) -> None:
    if not exorcist.exorcism:
        raise Refusal(f"{exorcist.name} has no Exorcism. A sheet gains it as {code('exorcism 3')}.")
    if target is exorcist:
        raise Refusal(f"{exorcist.name} cannot exorcise themselves.")


@exorcism.command("attempt", hideable=True, acts=True, example="target:Imp drain:soul")
def attempt_exorcism(
    turn: Turn,
    target: Annotated[Sheet, Someone("Whom to exorcise")],
    drain: Annotated[Drain, Choice("What it drains, if not Soul")] = "soul",
    amount: Annotated[int | None, Whole("GMs: drain this much instead", 1, MAX_POINTS)] = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Make one round of an exorcism: your Soul against theirs.

    Each failed defence drains the target, until nothing is left. A vulnerable target is held at bay.
    """
    require_exorcist(by, target)
    require_unsheltered(turn, by, target)
    if amount:
        turn.require_gm("set the amount drained")
    if rules.is_exorcised(target.as_others_see()):
        raise Refusal(f"{target.name} is exorcised already. If they return, a GM uses {code('/fight clear')}.")
    settings = turn.document(TriStatSettings)
    attack = rules.roll_attack(turn.dice("attack", by), settings, by, [*hindrances(by), *given(bonus, penalty)])
    rolled, no_effect = check_line("Attack", attack, by), Reply(facts=_NO_EFFECT)
    if not attack.succeeded:
        return no_effect + say(f"{by} fails to reach {target}", rolled, tone=Tone.BAD, facts={"outcome": "missed"})
    attempt = Attempt(
        exorcist=by.id,
        attack=attack,
        drain=drain,
        amount=amount or rules.drain_amount(settings, by.exorcism, drain),
        room=rules.room_to_shelter(settings, by.exorcism),
    )
    waiting = say(f"{by} tries to exorcise {target}", rolled, f"{target} may defend with Soul.", tone=Tone.WAITING)
    return no_effect + defend.ask(turn, target, attempt, waiting)
