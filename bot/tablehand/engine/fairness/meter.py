"""How a request accounts for what it uses. An engine that serves one user, as the terminal's does, counts nothing."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from tablehand.dice.source import Dice
from tablehand.engine.fairness.allowances import Quota, try_again
from tablehand.engine.request import Request
from tablehand.refusal import Refusal
from tablehand.store.database import Database
from tablehand.store.transaction import Transaction

T = TypeVar("T")

JOURNAL_BURST, JOURNAL_RATE = 64 * 2**20, 1024
"""The bytes that a user may add to the journal at once, and regains each second."""


class Meter:
    """The points at which the engine reports on a request. This one lets everything through."""

    async def write(self, database: Database, request: Request, work: Callable[[Transaction], Awaitable[T]]) -> T:
        return await database.write(work, request.interaction)

    async def look(self, work: Callable[[], Awaitable[T]]) -> T:
        """Do work that changes nothing."""
        return await work()

    async def pause(self) -> None:
        """Work outside the lock has its data, and other requests have run since it asked."""

    def sit_at(self, table: str) -> None:
        """The request is about to change this table, or this channel if it has none."""

    def dice(self, source: Dice) -> Dice:
        return source

    def journal(self, size: int) -> None:
        """The request is about to add this many bytes to the journal."""

    def long_work(self, quota: Quota | None, *, always_allowed: bool) -> None:
        """See `long_work`."""


METER: ContextVar[Meter] = ContextVar("meter", default=Meter())  # noqa: B039 - it has no state


def long_work(quota: Quota | None = None, *, always_allowed: bool = False) -> None:
    """Call this first in a command that may take much memory. On a shared bot, it then starts again in a worker."""
    METER.get().long_work(quota, always_allowed=always_allowed)


def require_room(size: int, room: float) -> None:
    if size > JOURNAL_BURST:
        raise Refusal(f"That would add over {JOURNAL_BURST // 2**20} MiB to the history. Do it in smaller steps.")
    if size > room:
        wait = try_again((size - room) / JOURNAL_RATE)
        raise Refusal(f"You have added a great deal to the history lately, so this was not run. {wait}")
