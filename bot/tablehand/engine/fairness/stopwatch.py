"""Times whatever a command does, and stops one that runs long, with no help from the command.

A timer that follows the processor's time signals the main thread. Ordinary commands pay nothing for it, as they would
for a thread each. A command may refuse at any point and has then changed nothing, so stopping it is safe too.
"""

import gc
import signal
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import TypeVar

from tablehand.engine.fairness.allowances import Quota

T = TypeVar("T")

_TICK = 0.005
# Some kernels count processor time no finer than this.
_LONGEST_TICK = 0.01
# Loading is done once for everyone, so it is not held against the command that happens to need it first.
_LOADING = {"<module>", "BaseModel.model_rebuild", "Lark.__init__", "loads"}
_STOPPABLE = ("tablehand", "pydantic.main", "lark", "contextlib", "functools")
# These change what other commands share.
_UNSTOPPABLE = ("tablehand.store", "tablehand.dice.worker", "tablehand.engine.fairness")


class LongWork(BaseException):
    """The command must start again in a worker. It is no Exception, so that no handler in a game takes it."""

    def __init__(self, quota: Quota | None = None, *, always_allowed: bool = False) -> None:
        self.quota, self.always_allowed = quota, always_allowed


class Stopwatch:
    """Times one part of one request."""

    def __init__(self, limit: float, charge: Callable[[float], None]) -> None:
        self._left, self._charge = limit, charge
        self._started, self._stopped = time.thread_time(), False

    async def run(self, work: Callable[[], Awaitable[T]]) -> T:
        token = _RUNNING.set(self)
        try:
            return await work()
        except Exception:
            # pydantic wraps whatever is raised inside a serializer.
            if self._stopped:
                raise LongWork from None
            raise
        finally:
            _RUNNING.reset(token)

    def tick(self, before: float, now: float, frame: FrameType | None) -> None:
        # The timer can be late by more than the limit, and what came before this request is not its doing.
        seconds = now - max(before, self._started)
        stoppable = frame is not None and frame.f_code is not Stopwatch.run.__code__
        while frame and frame.f_code is not Stopwatch.run.__code__:
            if frame.f_code.co_qualname in _LOADING:
                return
            module = frame.f_globals.get("__name__", "")
            stoppable &= module.startswith(_STOPPABLE) and not module.startswith(_UNSTOPPABLE)
            frame = frame.f_back
        if frame is None or self._stopped:
            return
        self._left -= seconds
        # Most short commands meet no tick. The one that does pays for all of it, or a flood of them would be free.
        self._charge(max(seconds, min(now - before, _LONGEST_TICK)))
        if self._left < 0 and stoppable:
            self._stopped = True
            raise LongWork


_RUNNING: ContextVar[Stopwatch | None] = ContextVar("stopwatch", default=None)


@contextmanager
def ticking() -> Iterator[None]:
    """Stopwatches work inside this, on the main thread. Windows has no such timer, so there they never tick."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    last, is_collecting = time.thread_time(), False

    def tick(_: int, frame: FrameType | None) -> None:
        nonlocal last
        before, last = last, time.thread_time()
        if not is_collecting and (stopwatch := _RUNNING.get()):
            stopwatch.tick(before, last, frame)

    def skip_collection(phase: str, details: dict[str, int]) -> None:
        """A full search for garbage is everyone's doing. It must not send the roll that it interrupts to a worker."""
        nonlocal last, is_collecting
        if details["generation"] == 2 and threading.current_thread() is threading.main_thread():
            last, is_collecting = time.thread_time(), phase == "start"

    gc.callbacks.append(skip_collection)
    signal.signal(signal.SIGVTALRM, tick)
    signal.siginterrupt(signal.SIGVTALRM, False)
    signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.callbacks.remove(skip_collection)
