"""Who wins a contest: 1, 2, or None for nobody."""

from tablehand.rules.supers.abilities import Rating, rank
from tablehand.rules.supers.pool import Pool


def higher(first: float, second: float) -> int | None:
    return None if first == second else 1 if first > second else 2


def _standing(pool: Pool) -> int:
    return -2 if pool.doomed else {"+": 1, None: 0, "-": -1}[pool.mark]


def winner_unrolled(first: Pool, second: Pool, tiebreak: tuple[Rating, Rating] | None = None) -> int | None:
    """A mark beats or loses to any number, and matched marks compare a second ability. None leaves it to the dice."""
    if first.mark and _standing(first) == _standing(second) and tiebreak:
        return higher(rank(tiebreak[0]), rank(tiebreak[1]))
    return higher(_standing(first), _standing(second))
