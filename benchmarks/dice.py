"""Parse, roll and render, beside Avrae's d20. d20 pins an old lark, so it runs in a venv of its own."""

import json
import os
import subprocess
import sys
import time
import venv
from pathlib import Path

D20_VERSION = "1.1.2"
D20_VENV = Path(__file__).resolve().parent.parent / ".venv-d20"
ROUNDS = 5
BATCHES = 60

# Each means the same to both libraries. {} is a bonus, which changes when a text must be new to the parser's cache.
EVERYDAY = [
    "1d20+{}",
    "2d6+{}",
    "4d6kh3+{}",
    "2d20kh1+{}",
    "2d20kl1-{}",
    "1d8+2d6+{}",
    "8d6+{}",
    "(1d8+{})*2",
    "2d6ro<3+{}",
    "1d10[fire]+{}",
]
TARGETS = {"Ten everyday rolls, repeated": 3, "Ten everyday rolls, first seen": 1.5, "`1000d6`": 10, "`100d6kh50`": 10}


def _batch(work: str, number: int) -> list[str]:
    if work.startswith("`"):
        return [work.strip("`")] * 5
    bonuses = [3] * 20 if work.endswith("repeated") else range(10 + 20 * number, 30 + 20 * number)
    return [text.format(bonus) for bonus in bonuses for text in EVERYDAY]


def _measure(library: str) -> dict[str, float]:
    """The least CPU time for one roll, in microseconds."""
    roll = __import__(library).roll
    roll("1d4")
    best = dict.fromkeys(TARGETS, float("inf"))
    for work in TARGETS:
        for number in range(BATCHES):
            texts = _batch(work, number)
            start = time.process_time()
            for text in texts:
                str(roll(text))
            best[work] = min(best[work], (time.process_time() - start) / len(texts) * 1e6)
    return best


def _d20_python() -> Path:
    python = D20_VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (installed := D20_VENV / f"installed-{D20_VERSION}").exists():
        venv.create(D20_VENV, with_pip=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", f"d20=={D20_VERSION}"]
        subprocess.run([python, *install], check=True)
        installed.touch()
    return python


def main() -> None:
    pythons = {"tablehand": sys.executable, "d20": _d20_python()}
    runs: dict[str, list[dict[str, float]]] = {library: [] for library in pythons}
    for _ in range(ROUNDS):
        for library, python in pythons.items():
            runs[library].append(json.loads(subprocess.check_output([python, "-P", __file__, library])))
    print(f"| Parse, roll and render | Tablehand | d20 {D20_VERSION} | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for work, target in TARGETS.items():
        ours, theirs = (min(run[work] for run in runs[library]) for library in pythons)
        print(f"| {work} | {ours:,.1f} µs | {theirs:,.1f} µs | {theirs / ours:.1f}× | {target}× |")


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1]))) if sys.argv[1:] else main()
