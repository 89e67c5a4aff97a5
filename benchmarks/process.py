"""The whole bot as a process, against a stand-in for Discord on 127.0.0.1: throughput and memory."""

import asyncio
import re
import time
from itertools import count
from pathlib import Path

from benchmarks.common import FOE, HERO, print_table, scratch_folder
from tests.support.stand_in import StandIn

COMMANDS, TABLES, CALLERS = 100_000, 2_000, 20
MIX = [
    *[("roll", {"expression": "4d6kh3"})] * 6,
    *[("tristat attack", {"target": "Foe", "damage": "20"})] * 2,
    ("char show", {}),
    ("history", {}),
]


async def play(discord: StandIn, table: int, command: str, *, gm: bool = False, **options: str) -> None:
    answer = await discord.slash(command, user=1000 + 2 * table + gm, channel=1000 + table, **options)
    if answer["type"] == 4 and "title" not in answer["data"]["embeds"][0]:
        raise RuntimeError(f"/{command} was refused: {answer}")


async def measure(folder: Path) -> None:
    async with StandIn(folder) as discord:
        await discord.start()
        for table in range(TABLES):
            await play(discord, table, "table setup", gm=True, system="tristat")
            await play(discord, table, "char new", gm=True, name="Foe", stats=FOE)
            await play(discord, table, "char new", name="Hero", stats=HERO)
        await play(discord, 0, "odds", expression="4d6kh3")
        numbers = count()

        async def caller() -> None:
            while (number := next(numbers)) < COMMANDS:
                command, options = MIX[(number + number // TABLES) % len(MIX)]
                await play(discord, number % TABLES, command, **options)

        started = time.perf_counter()
        await asyncio.gather(*(caller() for _ in range(CALLERS)))
        rate = COMMANDS / (time.perf_counter() - started)
        status = Path(f"/proc/{discord.process.pid}/status").read_text()
    (peak,) = re.findall(r"VmHWM:\s*(\d+) kB", status)
    print_table(
        ("The bot as a process", "Result"),
        (f"Commands a second, over {TABLES:,} tables", f"{rate:,.0f}"),
        (f"Peak memory after {COMMANDS:,} commands", f"{int(peak) / 1024:.0f} MiB"),
    )


def main() -> None:
    with scratch_folder() as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    main()
