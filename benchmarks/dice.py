"""Parse, roll and render, beside Avrae's d20. d20 pins an old lark, so it runs in a venv of its own."""

import os
import subprocess
import sys
import time
import venv
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from subprocess import PIPE

D20_VERSION = "1.1.2"
D20_VENV = Path(__file__).resolve().parent.parent / ".venv-d20"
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
TARGETS = {"Ten everyday rolls, repeated": 3, "Ten everyday rolls, first seen": 1.2, "`1000d6`": 50, "`100d6kh50`": 50}


def _batch(work: str, number: int) -> list[str]:
    if work.startswith("`"):
        return [work.strip("`")] * 5
    bonuses = [3] * 20 if work.endswith("repeated") else range(10 + 20 * number, 30 + 20 * number)
    return [text.format(bonus) for bonus in bonuses for text in EVERYDAY]


def _serve(library: str) -> None:
    """Answers each line that names a batch with the CPU time of one of its rolls, in microseconds."""
    roll = __import__(library).roll
    roll("1d4")
    for line in sys.stdin:
        number, work = line.strip().split(" ", 1)
        texts = _batch(work, int(number))
        start = time.process_time()
        for text in texts:
            str(roll(text))
        print((time.process_time() - start) / len(texts) * 1e6, flush=True)


def _time(server: subprocess.Popen[str], work: str, number: int) -> float:
    assert server.stdin and server.stdout
    print(number, work, file=server.stdin, flush=True)
    return float(server.stdout.readline())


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
    print(f"| Parse, roll and render | Tablehand | d20 {D20_VERSION} | Ratio | Target |\n|---|--:|--:|--:|--:|")
    with ExitStack() as stack:
        servers = [
            stack.enter_context(subprocess.Popen([python, "-P", __file__, library], stdin=PIPE, stdout=PIPE, text=True))
            for library, python in pythons.items()
        ]
        for work, target in TARGETS.items():
            # The two take turns, so that a change in the machine's speed falls on both.
            pairs = [[_time(server, work, number) for server in servers] for number in range(BATCHES)]
            ours, theirs = map(median, zip(*pairs, strict=True))
            ratio = median(other / own for own, other in pairs)
            print(f"| {work} | {ours:,.1f} µs | {theirs:,.1f} µs | {ratio:.2f}× | {target}× |")


if __name__ == "__main__":
    _serve(sys.argv[1]) if sys.argv[1:] else main()
