"""Stat blocks as people paste and edit them."""

import re
from dataclasses import dataclass, replace

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.sheets import apply_items, blank_sheet
from tablehand.engine.system import system_of
from tablehand.refusal import Refusal
from tablehand.rules import gear
from tablehand.rules.items import NOTE_NAMES
from tablehand.text import shorten
from tablehand_grammar.reading import ReadError
from tablehand_grammar.stat_block import Item, parse_items, refuse_too_long
from tablehand_grammar.stat_block_layout import shielded_lines

_MOST_TITLES = 3
_LONGEST_TITLE = 200
_LABELLED = re.compile(r'(?:^|(?<=[,;])) *"?(name|system)"? *[:=,;] *([^,;]+)', re.IGNORECASE)
_TITLE_WORDS = re.compile(r"(?:'s)?\W*\b(?:character sheet|stat ?block|character|sheet|stats)\b\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    """A stat block as a file or a paste holds it, with what its top lines say."""

    items: list[Item]
    name: str | None
    is_labelled: bool
    remarks: list[str]


def require_own_game(context: Context, game: str) -> None:
    system = system_of(context)
    if names.key(game) not in (names.key(system.name), names.key(system.title)):
        raise Refusal(f"That sheet is for {shorten(game, 40)}, and this table plays {system.title}.")


def read_block(context: Context, text: str, name: str | None = None) -> Block:
    """Take out `Name:`, `System:` and any title. A title that is not the name is reported, in case it was a slip."""
    refuse_too_long(text)
    lines = shielded_lines(text)
    labels: dict[str, str] = {}
    for number, line in enumerate(lines):
        for label, written in _LABELLED.findall(line):
            value = re.sub(r'^"([^"]+)"$', r"\1", written.strip())
            if labels.setdefault(label.lower(), value) != value:
                raise Refusal(f"Line {number + 1}: that is a second {label.lower()}. Give one character at a time.")
        lines[number] = _LABELLED.sub("", line)
    require_own_game(context, labels.get("system", system_of(context).name))
    called = {names.key(each) for each in (name, labels.get("name")) if each}
    titles = []
    for number in [number for number, line in enumerate(lines) if line.strip(" ,;")][:-1][:_MOST_TITLES]:
        if names.key(lines[number].strip(" ,;")) not in called:
            if not _is_title(context, lines[number]):
                break
            titles.append(lines[number].strip(" ,;"))
        lines[number] = ""
    named = labels.get("name") or (_TITLE_WORDS.sub("", titles[0]).partition(",")[0] if titles else None)
    remarks = [f"Read as a title, not as stats: {shorten(title, 80)}" for title in titles]
    return Block(parse_items("\n".join(lines)), named, bool(labels), remarks)


def _is_title(context: Context, line: str) -> bool:
    """A title is short, with no numbers and nothing that a sheet would take."""
    if len(line) > _LONGEST_TITLE or re.search(r"[0-9+]", line):
        return False
    try:
        items = parse_items(line)
    except ReadError:
        return True
    return not any(item.removed or _fits(context, item) for item in items)


def _fits(context: Context, item: Item) -> bool:
    try:
        apply_items(context, blank_sheet(context), [item])
    except Refusal:
        return False
    return True


def edits(was: str, edited: str) -> list[Item]:
    """The items that turn a stat block into an edited one. What was left alone is not applied again."""
    old, new = parse_items(was), parse_items(edited)
    old_texts, kept = set(map(str, old)), set(map(_subject, new))
    dropped = [_taken_away(item) for item in old if _subject(item) not in kept]
    changed = [replace(item, complete=True) for item in new if str(item) not in old_texts]
    if "gear" not in kept:
        return [*dropped, *changed]
    # Gear merges, so it is compared piece by piece.
    had, has = _gear_in(old), _gear_in(new)
    things = {gear.counted(each)[0]: 1 for each in has}
    gone = tuple(name for name, _ in map(gear.counted, had) if not gear.find(things, name))
    altered = tuple(each for each in has if each not in had)
    return [
        *dropped,
        *[Item("gear", details=gone, removed=True)] * bool(gone),
        *(item for item in changed if not _gear_in([item])),
        *[Item("gear", details=altered, complete=True)] * bool(altered),
    ]


def _subject(item: Item) -> str:
    if item.name in NOTE_NAMES and item.quoted:
        return str(item)
    return names.key(item.name.removeprefix("skill ").removeprefix("counter "))


def _taken_away(item: Item) -> Item:
    return replace(item, value=item.value if item.quoted else None, details=(), removed=True, line=1)


def _gear_in(items: list[Item]) -> list[str]:
    return [each for item in items if item.name == "gear" and not (item.value or item.removed) for each in item.details]
