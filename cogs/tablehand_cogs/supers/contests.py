"""/supers contest."""

from typing import Annotated

from tablehand.engine.character_options import Someone
from tablehand.engine.options import Text
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, Veiled, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.supers.combat import TAKE_IT
from tablehand.rules.supers.contests import higher, winner_unrolled
from tablehand.rules.supers.pool import Pool
from tablehand.rules.supers.roller import Effort, Pull, Roller, ability_name, pool_for
from tablehand.rules.supers.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import Attempt, attempt, unspent, why_foregone
from tablehand_cogs.supers.checks import subject
from tablehand_cogs.supers.efforts import (
    NOTHING_ASKED,
    Asked,
    effort_for,
    has_secret_numbers,
    read_ability,
    read_skill,
    require_able,
    roller_for,
)
from tablehand_cogs.supers.steering import steer

RESIST = "Resist"


class Challenge(Stored):
    challenger: str
    attempt: Attempt
    ability: str | int
    skill: str | int
    """The ability and the skill that the target resists with."""


def _result(challenger: Sheet, target: Sheet, winner: int | None, *lines: Line) -> Reply:
    title, tone = {
        1: (f"{challenger} beats {target}", Tone.GOOD),
        2: (f"{target} beats {challenger}", Tone.BAD),
        None: (f"{challenger} and {target} are level: nobody wins", Tone.NEUTRAL),
    }[winner]
    return say(title, *lines, tone=tone, facts={"winner": winner})


def _no_roll(first: Pool, second: Pool, *, secret: bool, note: str = "") -> Line:
    sides = [why_foregone(pool) if pool.mark or pool.doomed else "a number" for pool in (first, second)]
    full = f"No roll: {' against '.join(sides)}.{note}"
    return Veiled("It is not close enough to roll for.", full) if secret else full


@prompt("supers.contest", (RESIST, TAKE_IT))
def resist(
    turn: Turn,
    target: Sheet,
    challenge: Challenge,
    choice: str,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    skill: opt.Skill = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
) -> Reply:
    challenger, theirs = turn.roster(Sheet).get(challenge.challenger), challenge.attempt
    asked = Asked(None, skill, reserve, pool, traits, 0, bonus, penalty)
    if choice == TAKE_IT and asked != NOTHING_ASKED:
        raise Refusal(f"There is no roll for those options to change. Choose {RESIST}, or leave them out.")
    if choice == TAKE_IT or target.out:
        return _result(challenger, target, 1, *theirs.lines(f"{challenger}:"), f"{target} does not resist.")
    roller = roller_for(turn, target)
    effort = effort_for(roller, asked, Effort(challenge.ability, challenge.skill), challenger)
    own = pool_for(roller, effort, mark_worth=0)
    if winner := winner_unrolled(theirs.roll.pool, own):
        secret = theirs.secret or has_secret_numbers(roller)
        return _result(challenger, target, winner, _no_roll(theirs.roll.pool, own, secret=secret, note=unspent(effort)))
    defence = attempt(turn, "defence", roller, effort, own)
    winner = higher(theirs.roll.total, defence.roll.total)
    lines = theirs.lines(f"{challenger}:", failed=winner == 2) + defence.lines(f"{target}:", failed=winner == 1)
    return _result(challenger, target, winner, *lines)


def _resisting(challenge: Effort, rival: Roller, ability: str | None, skill: str | None, *, discreet: bool) -> Effort:
    """The target rolls what the challenger does, unless told otherwise. Another ability brings no skill with it."""
    usual = Effort(read_ability(ability, rival, discreet=discreet)) if ability else challenge
    return Effort(usual.ability, read_skill(skill, rival, discreet=discreet) if skill else usual.skill)


@opt.supers.command("contest", hideable=True, acts=True, example="target:Wrecker ability:perception against:dexterity")
def contest(
    turn: Turn,
    *,
    target: Annotated[Sheet, Someone("Who resists")],
    ability: opt.Ability,
    skill: opt.Skill = None,
    against: Annotated[str | None, Text("Their ability, if different", 40, suggest=opt.suggest_ability)] = None,
    against_skill: Annotated[str | None, Text("Their skill, if different", 40)] = None,
    tiebreak: Annotated[
        str | None, Text("The ability that settles + against +", 40, suggest=opt.suggest_ability)
    ] = None,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    pull: opt.Industry = None,
    pull_size: opt.PullSize = 0,
    pull_bonus: opt.PullBonus = 0,
    pull_dice: opt.PullDice = 0,
    dice: opt.ExtraDice = 0,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    by: opt.ActorOrClone,
) -> Reply:
    """Roll against someone else's roll. The higher total wins.

    A + beats any number, and a - loses to any, with no roll.
    """
    if target is by:
        raise Refusal(f"{by.name} cannot contest themselves. Name someone else as {code('target:')}.")
    favours = Pull(pull or "", pull_size, pull_bonus, pull_dice)
    asked = Asked(ability, skill, reserve, pool, traits, dice, bonus, penalty, favours)
    steer(turn, by, asked)
    require_able(by)
    if target.out:
        return _result(by, target, 1, f"{target} is in no state to resist.")
    roller, rival = roller_for(turn, by), roller_for(turn, target)
    effort, discreet = effort_for(roller, asked, Effort(), target), has_secret_numbers(rival) and not turn.is_gm
    resisting = _resisting(effort, rival, against, against_skill, discreet=discreet)
    own = pool_for(roller, effort, mark_worth=0)
    theirs = pool_for(rival, effort_for(rival, NOTHING_ASKED, resisting, by), mark_worth=0)
    usual_tiebreak = "intelligence" if effort.telekinetic else ""
    second = Effort(read_ability(tiebreak, roller) if tiebreak else usual_tiebreak)
    ratings = (roller.rating(second), rival.rating(second)) if second.ability else None
    if winner := winner_unrolled(own, theirs, ratings):
        compared = f" {ability_name(second.ability)} settles it." if ratings and own.mark == theirs.mark else ""
        secret = has_secret_numbers(roller) or has_secret_numbers(rival)
        return _result(by, target, winner, _no_roll(own, theirs, secret=secret, note=compared + unspent(effort)))
    made = attempt(turn, "check", roller, effort, own)
    challenge = Challenge(challenger=by.id, attempt=made, ability=resisting.ability, skill=resisting.skill)
    waiting = say(f"{by} challenges {target}{subject(resisting)}", *made.lines(f"{by}:"), tone=Tone.WAITING)
    return resist.ask(turn, target, challenge, waiting)
