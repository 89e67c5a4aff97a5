"""Exact odds beside icepool's. Each is a first call in a fresh process, since icepool remembers its work."""

import subprocess
import sys
from importlib.metadata import version

ROUNDS = 3
TIMEOUT = 30

CASES = {
    "100d6": ("100 @ icepool.d(6)", "1×"),
    "20d10kh5": ("icepool.d(10).pool(20).highest(5).sum()", "1×"),
    "100d100": ("100 @ icepool.d(100)", "2 s"),
    "1000d6": ("1000 @ icepool.d(6)", "2 s"),
}
# Building the parser is part of starting the worker, so it is not timed.
_OUR_IMPORTS = "from tablehand.dice.odds import odds; from tablehand_grammar.roll import parse_roll; parse_roll('d2')"
_TIMED = "{}\nfrom time import process_time\nstart = process_time()\n{}\nprint(process_time() - start)"


def _seconds(imports: str, work: str) -> float | str:
    """The least CPU time of a few runs, or why there is none."""
    times = []
    for _ in range(ROUNDS):
        program = [sys.executable, "-P", "-c", _TIMED.format(imports, work)]
        try:
            done = subprocess.run(program, capture_output=True, text=True, timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            return f"stopped after {TIMEOUT} s"
        if done.returncode:
            return f"fails: {done.stderr.splitlines()[-1].partition(':')[0]}"
        times.append(float(done.stdout))
        if times[-1] > 2:
            break
    return min(times)


def _written(seconds: float | str) -> str:
    return seconds if isinstance(seconds, str) else f"{1000 * seconds:,.1f} ms"


def main() -> None:
    print(f"| Exact odds | Tablehand | icepool {version('icepool')} | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for notation, (with_icepool, target) in CASES.items():
        ours = _seconds(_OUR_IMPORTS, f"odds(parse_roll({notation!r})[0])")
        theirs = _seconds("import icepool", f"({with_icepool}).mean()")
        ratio = "" if isinstance(ours, str) or isinstance(theirs, str) else f"{theirs / ours:,.1f}×"
        print(f"| `{notation}` | {_written(ours)} | {_written(theirs)} | {ratio} | {target} |")


if __name__ == "__main__":
    main()
