"""A recorded /roll from 20 callers at once, beside one bare insert and commit each under a lock."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

import aiosqlite

from benchmarks.common import open_engine, print_table, run, scratch_folder, seat_table

CALLERS, EACH, ROUNDS = 20, 100, 7


async def rate(once: Callable[[int], Awaitable[object]]) -> float:
    async def caller(number: int) -> None:
        for _ in range(EACH):
            await once(number)

    started = time.perf_counter()
    await asyncio.gather(*map(caller, range(CALLERS)))
    return CALLERS * EACH / (time.perf_counter() - started)


async def measure(folder: Path) -> None:
    async with aiosqlite.connect(folder / "bare.db") as bare, open_engine(folder / "bot.db") as engine:
        await bare.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rolls (caller INTEGER, body TEXT)"
        )
        lock = asyncio.Lock()
        for number in range(CALLERS):
            await seat_table(engine, f"table {number}", player=f"Ana {number}")

        async def insert(number: int) -> None:
            async with lock:
                await bare.execute("INSERT INTO rolls VALUES (?, ?)", (number, "2d6+1 (3, 4) = 8"))
                await bare.commit()

        def roll_in(place: str) -> Callable[[int], Awaitable[object]]:
            return lambda number: run(engine, f"{place} {number}", f"Ana {number}", "roll", expression="2d6+1")

        # Taken in turns, so that a slow spell of the machine falls on all three.
        rounds = [[await rate(each) for each in (insert, roll_in("plain"), roll_in("table"))] for _ in range(ROUNDS)]
    bare_rate, *rates = map(median, zip(*rounds, strict=True))
    rolls = zip(("`/roll` with no table", "`/roll` at a table"), rates, strict=True)
    print_table(
        ("Work, 20 callers at once", "A second", "Against the bare insert"),
        ("One bare insert and commit each", f"{bare_rate:,.0f}", ""),
        *((work, f"{each:,.0f}", f"{each / bare_rate:.2f}×") for work, each in rolls),
    )


def main() -> None:
    with scratch_folder() as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    main()
