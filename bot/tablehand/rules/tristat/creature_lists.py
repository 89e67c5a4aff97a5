"""Reading a list of creatures as people say it: "3 fox, 1 badger" or "three foxes and a badger"."""

import re
from collections.abc import Iterable

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.tristat.nouns import known_as, singular
from tablehand.rules.tristat.summoning import MAX_CREATURES
from tablehand.text import code
from tablehand_grammar.stat_block import parse_items

LONGEST_KIND = 30

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_WORDS, 1)}
_COUNT_WORD = re.compile(rf"(?i)(?:^|(?<=[,;]))\s*({'|'.join(_COUNTS)})\s+")
_TIMES = re.compile(r"(?i)(?<=\d)\s*[x×]\s|\s[x×](?=\s*\d)")


def checked_kind(name: str) -> str:
    """A kind's name must read back from a list, and leave room for a creature's number."""
    if not re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", name) or len(name) > LONGEST_KIND or " and " in name:
        raise Refusal(f"A kind's name is a word or two, such as {code('fire imp')}, of up to {LONGEST_KIND} letters.")
    return name


def pieces(typed: str) -> list[str]:
    """The parts of a list, with any count that starts one in figures."""
    text = re.sub(r"(?i)\s+(?:and|&|\+)\s+", ", ", _TIMES.sub(" ", typed))
    text = _COUNT_WORD.sub(lambda found: f"{_COUNTS[found[1].lower()]} ", text)
    return [piece.strip() for piece in re.split("[,;]", text) if piece.strip()]


def read_creatures(typed: str, saved: Iterable[str], in_play: Iterable[str]) -> list[str]:
    """The kind of each creature. A near miss of a saved kind is refused, and does not become a blank new one."""
    saved, in_play = list(saved), list(in_play)
    creatures: list[str] = []
    for item in map(reading.without_details, parse_items(", ".join(pieces(typed)), count_first=True)):
        if item.removed:
            raise Refusal(f"List what to call, as in {code('3 fox, 1 badger')}.")
        count = 1 if item.value is None else reading.whole_number(item, 1, MAX_CREATURES)
        kind = known_as(item.name, [*saved, *in_play, *creatures])
        if kind is None and (close := names.near_miss(singular(item.name), saved)):
            raise Refusal(f"Did you mean {close}? If {item.name} is a new kind, add it with {code('/summon save')}.")
        creatures += [kind or checked_kind(singular(item.name) if count > 1 else item.name)] * count
    if not creatures:
        raise Refusal(f"List what to call, as in {code('3 fox, 1 badger')}.")
    return creatures
