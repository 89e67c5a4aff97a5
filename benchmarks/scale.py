"""Commands on a database of a million entries, and at a table of 200 characters, beside a new one with two."""

import asyncio
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.common import open_engine, print_table, run, scratch_folder, seat_table
from tablehand.engine.dispatch import Engine

TABLES, ENTRIES_EACH, CROWD, SAMPLES = 10_000, 100, 200, 500
WORK = {
    "roll": {"expression": "2d6+1"},
    "tristat attack": {"target": "Foe", "damage": 20},
    "history": {},
}
# Each copy of the first table gets its own ids. Its entries are spread through the journal, as in real use.
_MULTIPLY = f"""
BEGIN;
CREATE TEMP TABLE copies AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {TABLES - 1})
    SELECT '-' || n AS suffix FROM counted;
CREATE TEMP TABLE first AS SELECT * FROM entries;
INSERT INTO documents SELECT scope || suffix, key, body FROM documents, copies WHERE scope LIKE 'table:%';
INSERT INTO documents SELECT scope || suffix, key || suffix, json_set(body, '$.table', (body ->> 'table') || suffix)
    FROM documents, copies WHERE key LIKE 'server.channel/%';
INSERT INTO entries SELECT NULL, id || suffix, substr(interaction, -6) || suffix, action || suffix, scope || suffix,
    server || suffix, channel || suffix, user, number, status, touch, tags, body FROM first CROSS JOIN copies;
COMMIT;
"""


async def build(path: Path, *, characters: int = 2, entries: int = 0) -> None:
    async with open_engine(path, shared=False) as engine:
        await seat_table(engine, "table", characters)
        for number in range(entries - 1 - characters):
            command = "roll" if number % 2 else "tristat attack"
            await run(engine, "table", "Ana", command, **WORK[command])


async def milliseconds(command: str, *places: tuple[Engine, str]) -> list[float]:
    """The median time of a command at each place, taken in turns."""
    samples: list[list[float]] = [[] for _ in places]
    for _ in range(SAMPLES):
        for (engine, channel), times in zip(places, samples, strict=True):
            started = time.perf_counter()
            await run(engine, channel, "Ana", command, **WORK[command])
            times.append(1000 * (time.perf_counter() - started))
    return [median(times) for times in samples]


async def measure(folder: Path) -> None:
    paths = [folder / f"{name}.db" for name in ("new", "large", "crowded")]
    await build(paths[0])
    await build(paths[1], entries=ENTRIES_EACH)
    await build(paths[2], characters=CROWD)
    with closing(sqlite3.connect(paths[1], isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -400000; {_MULTIPLY}")
        (entries,) = connection.execute("SELECT count(*) FROM entries").fetchone()
    large_size = f"{entries:,} entries, {TABLES:,} tables ({paths[1].stat().st_size / 2**30:.1f} GiB)"
    rows = []
    # One user sends every command, and the bot's engine would make them wait.
    unlimited = partial(open_engine, shared=False)
    async with unlimited(paths[0]) as new, unlimited(paths[1]) as large, unlimited(paths[2]) as crowded:
        cases = [(command, large_size, (large, f"table-{TABLES // 2}")) for command in WORK]
        for command, size, place in (*cases, ("tristat attack", f"{CROWD} characters", (crowded, "table"))):
            base, scaled = await milliseconds(command, (new, "table"), place)
            rows.append((f"`/{command}`", size, f"{base:.2f} ms", f"{scaled:.2f} ms", f"{scaled / base:.2f}×"))
    print_table(("Command", "Size", "New database", "At that size", "Time"), *rows)


def main() -> None:
    with scratch_folder() as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    main()
