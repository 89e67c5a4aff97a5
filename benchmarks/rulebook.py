"""A rulebook's check beside a built-in one, and the exact odds of a large pool."""

import asyncio
import time
from pathlib import Path
from statistics import median

from benchmarks.common import open_engine, print_table, run, scratch_folder, seat_table
from tablehand.engine.request import Upload

SAMPLES = 1_000
RULES = b"""
format = 1
extends = "tristat"

[checks.nerve]
roll.courage = "2d10"
bands = [{ name = "Steady", if = "courage <= @soul" }, { name = "Shaken" }]

[checks.pool]
roll.pool = "40d6"
bands = [{ name = "Success", if = "count(pool, >=5) >= 12" }, { name = "Failure" }]
also = [{ name = "Glitch", if = "count(pool, =1) >= 20" }]
"""


async def measure(folder: Path) -> None:
    async with open_engine(folder / "bot.db", shared=False) as engine:

        async def milliseconds(channel: str, command: str, **options: object) -> float:
            started = time.process_time()
            await run(engine, channel, "Ana", command, **options)
            return 1000 * (time.process_time() - started)

        for channel in ("plain", "ruled"):
            await seat_table(engine, channel)
        await run(engine, "ruled", "GM", "rulebook load", file=Upload("rules.toml", RULES))
        odds = await milliseconds("ruled", "check", name="pool", odds=True)
        pairs = [
            (
                await milliseconds("ruled", "check", name="nerve"),
                await milliseconds("plain", "tristat check", stat="soul"),
            )
            for _ in range(SAMPLES)
        ]
    own, built_in = map(median, zip(*pairs, strict=True))
    print_table(
        ("A table's own rules", "Processor time", "Target"),
        ("`/tristat check`, with no rulebook", f"{built_in:.2f} ms", ""),
        ("The same check from a rulebook", f"{own:.2f} ms, {own / built_in:.2f}×", "1.5×"),
        ("Exact odds of 40 dice with two counts", f"{odds:.0f} ms", "1 s"),
    )


def main() -> None:
    with scratch_folder() as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    main()
