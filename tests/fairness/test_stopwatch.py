"""A command is charged for its own time only, or a quick roll would now and then be sent to a worker."""

import gc
import signal
from types import SimpleNamespace

import pytest

from tablehand.engine.fairness import stopwatch

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Windows has no timer for processor time")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, thread_time=lambda: clock.now)
    monkeypatch.setattr(stopwatch, "time", clock)
    monkeypatch.setattr(stopwatch, "_TICK", 1_000)
    with stopwatch.ticking():
        yield clock


async def charged(clock, first=lambda: None):
    """For a command that takes one second of its own."""
    charges = []

    async def work():
        first()
        clock.now += 1
        signal.raise_signal(signal.SIGVTALRM)

    await stopwatch.Stopwatch(100, charges.append).run(work)
    return sum(charges)


async def test_a_late_tick_leaves_out_what_came_before_the_command(clock):
    clock.now += 50
    assert await charged(clock) == 1


@pytest.mark.parametrize(("before", "paid"), [(4, 5), (9, 10), (50, 10)])
async def test_a_short_command_that_meets_a_tick_pays_for_a_whole_one(clock, monkeypatch, before, paid):
    monkeypatch.setattr(stopwatch, "_LONGEST_TICK", 10)
    clock.now += before
    assert await charged(clock) == paid


async def test_a_full_garbage_collection_is_left_out(clock):
    class SlowGarbage:
        def __del__(self):
            clock.now += 50

    def collect():
        garbage = SlowGarbage()
        garbage.itself = garbage
        del garbage
        gc.collect()

    assert await charged(clock, collect) == 1
