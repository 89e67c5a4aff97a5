"""Parses stat blocks and other lists of named values into items."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from tablehand_grammar.reading import ReadError, fold, parser, point_at

MAX_LENGTH = 20_000
MAX_NAME = 40


@dataclass(frozen=True)
class Item:
    """One entry of a list. `name` is in lower case, and `value` is as typed, without spaces or % in a number."""

    name: str
    value: str | None = None
    details: tuple[str, ...] = ()
    removed: bool = False
    line: int = 1

    def __str__(self) -> str:
        details = f" ({', '.join(self.details)})" if self.details else ""
        return f"{'no ' * self.removed}{self.name}{f' {self.value}' if self.value else ''}{details}"


def parse_items(typed: str, *, count_first: bool = False) -> list[Item]:
    """The items of a list. With `count_first`, "3 fox" reads like "fox 3"."""
    if len(typed) > MAX_LENGTH:
        raise ReadError(f"That list is longer than {MAX_LENGTH:,} characters. Give it in parts.")
    text = "\n".join(fold(typed).replace("\ufeff", "").splitlines())
    try:
        parsed: Any = _parser().parse(text)
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _unreadable(text, len(text) if at_end else error.pos_in_stream or 0) from None
    items: list[Item] = []
    for item, number_first in parsed:
        last = items[-1] if items else None
        if not item.name and last and last.value is None and last.line == item.line:
            # A spreadsheet saves the name and its value as two cells: "Body,6".
            items[-1] = replace(last, value=item.value, details=last.details + item.details)
        elif not item.name or (number_first and not count_first):
            raise ReadError(f"{_place(text, item.line)}{item.value} has no name before it. Write each item as body 6.")
        else:
            items.append(item)
    return items


def _place(text: str, line: int) -> str:
    return f"Line {line}: " if "\n" in text else ""


def _unreadable(text: str, position: int) -> ReadError:
    before = text[:position].split("\n")
    line = text.split("\n")[len(before) - 1]
    return ReadError(
        f"{_place(text, len(before))}I cannot read this from the ▶ on: {point_at(line, len(before[-1]))}\n"
        "Write a name, then its value, with commas between items and any details in brackets."
    )


def _item(name: Token | None, value: str | None, details: tuple[Token | None, ...], line: int | None) -> Item:
    words = (name or "").strip('"').lower().rstrip(".").split()
    removed = len(words) > 1 and words[0] == "no"
    listed = (each for bracket in details if bracket for each in re.split(r"[,;](?![^()]*\))", bracket[1:-1]))
    item = Item(
        " ".join(words[removed:]),
        value,
        tuple(" ".join(each.split()) for each in listed if each.strip()),
        removed,
        line or 1,
    )
    if len(item.name) > MAX_NAME:
        raise ReadError(f"A name can be at most {MAX_NAME} characters: {item.name[:MAX_NAME]}… Is a comma missing?")
    return item


def _value(token: Token) -> str:
    return " ".join(token[1:].split()).strip('"') if token.type == "TEXT" else token.rstrip("% \t").lower()


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *items: tuple[Item, bool]) -> tuple[tuple[Item, bool], ...]:
        return items

    def item(
        self, name: Token, before: Token | None, value: Token | tuple[Token, Token], after: Token | None
    ) -> tuple[Item, bool]:
        if isinstance(value, tuple):
            # "strategy 1 60%": the first number belongs to the name.
            name, value = name.update(value=f"{name} {value[0]}"), value[1]
        return _item(name, _value(value), (before, after), name.line), False

    def flag(self, name: Token, details: Token | None) -> tuple[Item, bool]:
        return _item(name, None, (details,), name.line), False

    def numbered(self, number: Token, percent: Token) -> tuple[Token, Token]:
        return number, percent

    def counted(self, number: Token, name: Token | None, details: Token | None) -> tuple[Item, bool]:
        return _item(name, _value(number), (details,), number.line), True


@cache
def _parser() -> Lark:
    return parser("stat_block.lark", _Builder())
