import os
import platform
import sqlite3

from benchmarks import dice, odds, process, recording, rivals, rulebook, scale, stress

print(
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}, {os.cpu_count()} cores"
)
for benchmark in (dice, odds, rulebook, recording, scale, rivals, process, stress):
    print(f"\n{(benchmark.__doc__ or '').splitlines()[0]}\n", flush=True)
    benchmark.main()
