"""What each user may spend. It is kept in memory, so a restart forgives it."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from tablehand.text import plural

HOUR = 3_600
_MOST_REMEMBERED = 10_000


class Quota(NamedTuple):
    """How often a user may ask for one kind of long work."""

    things: str
    an_hour: int


class Allowance:
    """Each key may spend `burst` at once, and regains `rate` a second."""

    def __init__(self, burst: float, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def left(self, key: str) -> float:
        if (known := self._left.get(key)) is None:
            return self._burst
        return min(self._burst, known[0] + (self._clock() - known[1]) * self._rate)

    def charge(self, key: str, cost: float) -> None:
        """A cost that is known only afterwards can leave a debt."""
        self._left[key] = (self.left(key) - cost, self._clock())
        self._left.move_to_end(key)
        # Whoever has regained it all need not be remembered.
        if len(self._left) > _MOST_REMEMBERED or self.left(next(iter(self._left))) >= self._burst:
            self._left.popitem(last=False)

    def take(self, key: str) -> bool:
        """Spend one, if there is one left."""
        if allowed := self.left(key) >= 1:
            self.charge(key, 1)
        return allowed

    def seconds_until(self, key: str, wanted: float = 0) -> float:
        return max(0, (wanted - self.left(key)) / self._rate)


def try_again(seconds: float) -> str:
    wait = plural(math.ceil(seconds), "second") if seconds < 90 else plural(math.ceil(seconds / 60), "minute")
    return f"Try again in {wait}."
