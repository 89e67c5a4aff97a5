"""Runs heavy work in a process of its own, one job at a time.

A thread would hold the interpreter's lock against everyone's rolls. A process that ends with its job also gives back
its memory, Pillow's included.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tablehand.refusal import Refusal

T = TypeVar("T")

MAX_JOBS = 8
MAX_JOBS_EACH = 2
MAX_SECONDS = 30


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")
        self._users: list[str] = []

    async def run(self, user: str, job: Callable[[], T]) -> T:
        """What the job returns, or its Refusal. It must pickle, as a `partial` of a module's function does."""
        if self._users.count(user) >= MAX_JOBS_EACH:
            raise Refusal("I am still working on your last charts. Ask again when they arrive.")
        if len(self._users) >= MAX_JOBS:
            raise Refusal("I am busy with other people's charts. Ask again in a few seconds.")
        self._users.append(user)
        try:
            return await asyncio.wrap_future(self._thread.submit(_in_a_process, job))
        finally:
            self._users.remove(user)


def _in_a_process(job: Callable[[], T]) -> T:
    # multiprocessing would import the whole bot again in the child. -P keeps the working folder off its path.
    program = [sys.executable, "-P", "-m", "tablehand.dice.job"]
    try:
        done = subprocess.run(program, input=pickle.dumps(job), stdout=subprocess.PIPE, timeout=MAX_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise Refusal(f"That took over {MAX_SECONDS} seconds, so I stopped. Try a smaller roll.") from None
    answer: T | Refusal = pickle.loads(done.stdout)
    if isinstance(answer, Refusal):
        raise answer
    return answer


WORKER = Worker()
