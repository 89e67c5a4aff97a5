"""Contests. The winner is 1 for the challenger, 2 for the target, or None for nobody."""

from typing import NamedTuple

from tablehand.rules.play import Play
from tablehand.rules.supers.checks import Rolled, make_roll
from tablehand.rules.supers.dice import DicePool, Roll, rank
from tablehand.rules.supers.roll_options import NO_OPTIONS, approach_for, read_ability, read_skill
from tablehand.rules.supers.roller import Approach, Roller, ability_name, has_secret_numbers, pool_for
from tablehand.rules.supers.tables import Rating


class Unrolled(NamedTuple):
    """A contest that marks have settled."""

    winner: int
    pools: tuple[DicePool, DicePool]
    approach: Approach
    """What would have been spent."""
    secret: bool
    settled_by: str = ""
    """The second ability, if the marks were matched."""


def higher(first: float, second: float) -> int | None:
    return None if first == second else 1 if first > second else 2


def _standing(pool: DicePool) -> int:
    return -2 if pool.doomed else {"+": 1, None: 0, "-": -1}[pool.mark]


def winner_unrolled(first: DicePool, second: DicePool, tiebreak: tuple[Rating, Rating] | None = None) -> int | None:
    """A mark beats or loses to any number, and matched marks compare a second ability. None leaves it to the dice."""
    if first.mark and _standing(first) == _standing(second) and tiebreak:
        return higher(rank(tiebreak[0]), rank(tiebreak[1]))
    return higher(_standing(first), _standing(second))


def resisting_approach(
    challenge: Approach, rival: Roller, ability: str | None, skill: str | None, *, discreet: bool
) -> Approach:
    """The target rolls what the challenger does, unless told otherwise. Another ability brings no skill with it."""
    usual = Approach(read_ability(ability, rival, discreet=discreet)) if ability else challenge
    return Approach(usual.ability, read_skill(skill, rival, discreet=discreet) if skill else usual.skill)


def open_contest(
    play: Play, roller: Roller, rival: Roller, approach: Approach, resisting: Approach, tiebreak: str | None
) -> Unrolled | Rolled:
    """The challenger's roll, unless marks leave nothing to roll for."""
    own = pool_for(roller, approach, mark_worth=0)
    theirs = pool_for(rival, approach_for(rival, NO_OPTIONS, resisting, roller.body), mark_worth=0)
    usual_tiebreak = "intelligence" if approach.telekinetic else ""
    second = Approach(read_ability(tiebreak, roller) if tiebreak else usual_tiebreak)
    ratings = (roller.rating(second), rival.rating(second)) if second.ability else None
    if not (winner := winner_unrolled(own, theirs, ratings)):
        return make_roll(play, "check", roller, approach, own)
    settled_by = ability_name(second.ability) if ratings and own.mark == theirs.mark else ""
    return Unrolled(
        winner, (own, theirs), approach, has_secret_numbers(roller) or has_secret_numbers(rival), settled_by
    )


def resist_contest(
    play: Play, roller: Roller, approach: Approach, challenge: Roll
) -> Unrolled | tuple[int | None, Rolled]:
    own = pool_for(roller, approach, mark_worth=0)
    if winner := winner_unrolled(challenge.pool, own):
        return Unrolled(winner, (challenge.pool, own), approach, has_secret_numbers(roller))
    rolled = make_roll(play, "defence", roller, approach, own)
    return higher(challenge.total, rolled.roll.total), rolled
