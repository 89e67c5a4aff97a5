"""Rolls inside other text, between double square brackets."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tablehand_grammar.reading import ReadError, fold, point_at
from tablehand_grammar.roll_limits import MAX_REPEATS
from tablehand_grammar.roll_mistakes import LOOKS_PRIVATE

# A roll may hold tags, as in [[2d6[fire]]].
INLINE_ROLL = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]")
_DOUBLE_BRACKET = re.compile(r"\[\[|\]\]")


class Post(NamedTuple):
    words: list[str]
    """What comes before each roll, and after the last."""
    rolls: list[str]

    def filled(self, values: Iterable[str]) -> str:
        """The text with something in place of each roll."""
        return "".join(words + value for words, value in zip(self.words, (*values, ""), strict=True))


def bracketed(roll: str) -> str:
    if not INLINE_ROLL.fullmatch(fold(written := f"[[{roll}]]")):
        raise ReadError("A comment in that roll has a stray square bracket. Take it out, or use /roll.")
    return written


def read_post(typed: str) -> Post:
    text, post, start = fold(typed), Post([], []), 0
    for found in (*INLINE_ROLL.finditer(text), None):
        end = found.start() if found else len(text)
        if stray := _DOUBLE_BRACKET.search(text, start, end):
            raise ReadError(
                "Each roll needs [[ before it and ]] after it, as in [[1d20+2]]. Inside one, use round brackets.\n"
                + point_at(typed, stray.start())
            )
        post.words.append(typed[start:end])
        if found:
            post.rolls.append(typed[found.start(1) : found.end(1)].strip())
            start = found.end()
    if post.rolls and re.search(r"\bvisibility:\s*(me|gm|blind)\b", text, re.IGNORECASE):
        raise ReadError(LOOKS_PRIVATE)
    if len(post.rolls) > MAX_REPEATS:
        raise ReadError(f"One post can make at most {MAX_REPEATS} rolls. Split it into several.")
    return post
