"""The items of a stat block that change in play: wounds, what is left of each pool, and lasting states."""

import re
from typing import get_args

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.supers.sheet import ALL_BOXES, DENSITY, TELEKINESIS, UNNAMED, Phase, Sheet
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_POINTS = 99
MAX_INJURIES = 30
MAX_PHRASE = 60
MAX_PHRASES = 30

_NUMBERS = {"boxes": ALL_BOXES, "strain": 9_999, "quiet nights": 9_999}
_FLAGS = ("in cover", "shaken", "unhinged", "sleepless", "debt broken")
CURRENT = (*_NUMBERS, *_FLAGS, "injuries", "allies called", "phase", "holding")
_LEFT = re.compile(r"(.+) (pool|reserve|pull) left")


def number(item: Item, low: int, high: int) -> int:
    return reading.whole_number(reading.without_details(item), low, high)


def phrase(text: str) -> str:
    """A few words that go in a stat block's brackets, and must read back from there."""
    if len(text) > MAX_PHRASE or re.search(r"[()\[\];]", text):
        raise Refusal(f"Keep a name or a note to {MAX_PHRASE} characters, with no brackets or semicolons in it.")
    return text


def one_name(text: str) -> str:
    if "," in text:
        raise Refusal("Give one name, with no comma in it.")
    return phrase(text)


def phrases(item: Item) -> list[str]:
    reading.within_limit(item.details, MAX_PHRASES, "things in one pair of brackets")
    return [phrase(detail) for detail in item.details]


def is_current(item: Item) -> bool:
    return bool(reading.recognise(item, CURRENT) or _LEFT.fullmatch(item.name))


def apply_item(sheet: Sheet, item: Item) -> None:
    name = reading.recognise(item, CURRENT) or ""
    if left := _LEFT.fullmatch(item.name):
        sizes, spent = (sheet.pull, sheet.pull_spent) if left[2] == "pull" else (sheet.pools, sheet.pools_spent)
        which = names.spelling(left[1], sizes, left[2])
        spent[which] = sizes[which] - (0 if item.removed else number(item, 0, sizes[which]))
    elif name in _NUMBERS:
        setattr(sheet, name.replace(" ", "_"), 0 if item.removed else number(item, 0, _NUMBERS[name]))
    elif name in _FLAGS:
        setattr(sheet, name.replace(" ", "_"), reading.flag(item))
    elif name == "injuries":
        named = [injury.lower() for injury in phrases(item)]
        uncounted = item.removed or (item.value is None and named)
        total = len(named) if uncounted else reading.whole_number(item, len(named), MAX_POINTS)
        sheet.injuries = named + [UNNAMED] * (total - len(named))
    elif name == "allies called":
        sheet.allies_called = _listed(item)
    elif name == "phase":
        _require(sheet, DENSITY)
        sheet.phase = names.pick(_one(item) or "normal", {phase: phase for phase in get_args(Phase)}, "phase")
    else:
        _require(sheet, TELEKINESIS)
        sheet.holding = _one(item)


def _listed(item: Item) -> list[str]:
    if not item.removed and (item.value or not item.details):
        raise Refusal(f"{item.name} takes its words in brackets, as in {code(f'{item.name} (…)')}.")
    return phrases(item)


def _one(item: Item) -> str:
    return one_name(item.value if item.value and not item.details else ", ".join(_listed(item)))


def _require(sheet: Sheet, power: str) -> None:
    if power not in sheet.powers:
        raise Refusal(f"That needs {code(power)} on the sheet.")
