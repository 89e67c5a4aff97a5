"""Rate limits, counted in commands. The engine charges for what each one costs."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from tablehand.engine.fairness.allowances import Allowance as Allowance
from tablehand.engine.request import Request

K = TypeVar("K")
V = TypeVar("V")

USER_BURST, USER_RATE = 60, 5
TABLE_BURST, TABLE_RATE = 300, 20
_MOST_REMEMBERED = 10_000


class Recent(Generic[K, V]):
    """A mapping that forgets its oldest items, so that memory does not grow with use."""

    def __init__(self) -> None:
        self._items: OrderedDict[K, V] = OrderedDict()

    def get(self, key: K) -> V | None:
        return self._items.get(key)

    def put(self, key: K, value: V) -> None:
        self._items[key] = value
        self._items.move_to_end(key)
        if len(self._items) > _MOST_REMEMBERED:
            self._items.popitem(last=False)


class Throttle:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._users = Allowance(USER_BURST, USER_RATE, clock)
        self._tables = Allowance(TABLE_BURST, TABLE_RATE, clock)
        self._table_of: Recent[str, str] = Recent()

    def learn(self, channel: str, table: str) -> None:
        """A channel's table is taken from its last answer, so that refusing a flood costs no query."""
        self._table_of.put(channel, table)

    def objection(self, request: Request) -> str | None:
        """Counts the request, and says why it may not run if it is over a limit."""
        # The user is charged first, so that their refused requests do not use up the table's share.
        if not self._users.take(request.caller.id):
            return "You are sending commands too fast, so this one was not run. Wait a few seconds."
        channel = request.place.channel
        if not self._tables.take(self._table_of.get(channel) or channel):
            return "This table is sending commands too fast, so this one was not run. Wait a few seconds."
        return None
