"""Matching typed names: exact but for case and spacing, with near misses suggested and never guessed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from tablehand.refusal import Refusal
from tablehand.text import listing, shorten
from tablehand_grammar.reading import fold

T = TypeVar("T")

MAX_SUGGESTIONS = 25
_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name share: "Auto-Fire", "auto_fire" and "autofire" are the same."""
    return re.sub(r"[\s_-]+", "", fold(name).casefold()) or name.strip()


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is a slip of the finger from: one edit away, or two for a long name."""
    slips = 1 if len(key(typed)) < 8 else 2
    found = process.extractOne(typed, list(names), scorer=OSA.distance, processor=key, score_cutoff=slips)
    return found[0] if found else None


def suggestions(typed: str, names: Iterable[str], most: int = MAX_SUGGESTIONS) -> list[str]:
    """Names for autocomplete, best first: those that start with the text, hold it, then resemble it."""
    wanted, known = key(typed), list(dict.fromkeys(names))
    holding = sorted((name for name in known if wanted in key(name)), key=lambda name: not key(name).startswith(wanted))
    if holding:
        return holding[:most]
    return [
        name
        for name, _, _ in process.extract(typed, known, scorer=fuzz.WRatio, processor=key, score_cutoff=70, limit=most)
    ]


def not_found(typed: str, names: Iterable[str], what: str) -> Refusal:
    known = list(names)
    if close := near_miss(typed, known) or next(iter(suggestions(typed, known, 1)), None):
        advice = f" Did you mean {close}?"
    elif known:
        advice = f" Choose from {listing([*known[:_MOST_LISTED], *['others'] * (len(known) > _MOST_LISTED)], 'or')}."
    else:
        advice = ""
    return Refusal(f"There is no {what} called {shorten(typed, 60)}.{advice}")


def lookup(typed: str, things: Mapping[str, T]) -> T | None:
    wanted = key(typed)
    return next((thing for name, thing in things.items() if key(name) == wanted), None)


def spelling(typed: str, names: Iterable[str], what: str) -> str:
    """The known name that was typed, or a refusal with the nearest."""
    known = {name: name for name in names}
    if (found := lookup(typed, known)) is None:
        raise not_found(typed, known, what)
    return found


def pick(typed: str, things: Mapping[str, T], what: str) -> T:
    """The thing with that name, or a refusal with the nearest."""
    return things[spelling(typed, things, what)]
