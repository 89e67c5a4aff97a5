"""Where faces come from."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, repeat
from operator import methodcaller
from typing import Protocol

_BUFFER_BYTES = 1024
_WORD = 1 << 32


class Dice(Protocol):
    """Anything that can roll. Rules take one of these, so a test or a player can supply the faces."""

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]: ...


class RandomDice:
    """Faces from the operating system's randomness, drawn in bulk. Values that would bias a face are thrown away."""

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        faces = list(islice(_small_die(sides), count)) if sides < 256 else _large_dice(count, sides)
        return faces if lowest == 1 else [face + lowest - 1 for face in faces]


@cache
def _small_die(sides: int) -> Iterator[int]:
    to_face = bytes(byte % sides + 1 for byte in range(256))
    biased = bytes(range(256 - 256 % sides, 256))
    buffers = map(os.urandom, repeat(_BUFFER_BYTES))
    return chain.from_iterable(map(methodcaller("translate", to_face, biased), buffers))


def _large_dice(count: int, sides: int) -> list[int]:
    unbiased = _WORD - _WORD % sides
    faces: list[int] = []
    while missing := count - len(faces):
        faces += [word % sides + 1 for word in memoryview(os.urandom(4 * missing)).cast("I") if word < unbiased]
    return faces


RANDOM = RandomDice()

if hasattr(os, "register_at_fork"):
    # A forked child must not replay its parent's buffered faces.
    os.register_at_fork(after_in_child=_small_die.cache_clear)
