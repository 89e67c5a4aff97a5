"""Live dice are fair."""

import sys
from collections import Counter
from itertools import cycle, islice

import pytest

from tablehand.dice import source
from tablehand.dice.source import RANDOM


@pytest.fixture
def randomness(monkeypatch):
    def use(stream):
        monkeypatch.setattr(source.os, "urandom", lambda count: bytes(islice(stream, count)))
        source._small_die.cache_clear()

    yield use
    source._small_die.cache_clear()


def test_each_face_of_every_small_die_comes_from_as_many_bytes(randomness):
    for sides in range(1, 256):
        randomness(cycle(range(256)))
        each = 2 * (256 // sides)
        assert Counter(RANDOM.roll(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_a_large_die_throws_away_the_words_that_would_bias_it(randomness):
    first_biased = 2**32 - 2**32 % 1000
    words = [first_biased, 2**32 - 1, first_biased - 1, 0]
    randomness(iter(b"".join(word.to_bytes(4, sys.byteorder) for word in words)))
    assert RANDOM.roll(2, 1000) == [1000, 1]


@pytest.mark.parametrize(("sides", "lowest"), [(3, -1), (20, 1), (255, 1), (256, 1), (257, 1)])
def test_live_dice_show_every_face_and_no_other(sides, lowest):
    assert set(RANDOM.roll(20_000, sides, lowest)) == set(range(lowest, lowest + sides))
