"""Takes the layout of a document or a spreadsheet off a stat block: bullets, headings, cells and columns."""

import re
import unicodedata
from itertools import pairwise

from tablehand_grammar.reading import ReadError, fold
from tablehand_grammar.stat_block_quotes import shielded

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_SPACES = re.compile(r"[^\S\t]+")
_EMPHASIS = re.compile(r"\*\*|__|^```\w*$|`")
_BULLET = re.compile(r"^(?:[-*>](?=\s)|[•·◦▪●○■‣\uf0b7]|[0-9]{1,3}[.)](?=\s))\s*(?=[^\W\d_]|\")")
_COMMENT_OR_RULE = re.compile(r"#.*|//.*|sep=.|[-=_*:|,;\s]*")
_NAME_LINE = re.compile(r"name *:[^,;\t]*", re.IGNORECASE)

_SECTION = "(?:stat|attribute|characteristic|skill|weapon|spell|power|trait|technique)s|abilities"
_COLUMN = "stat|attribute|characteristic|skill|ability|trait|item|name|field|value|score|level|rating|details"
_HEADINGS = re.compile(rf"(?:(?:{_SECTION}|{_COLUMN})s?\b[\s:,;|\"]*)+", re.IGNORECASE)
_LEADING_SECTION = re.compile(rf"^(?:{_SECTION}) ?:\s*(?=[^\W\d_].*[0-9])", re.IGNORECASE)

# Quotes that a spreadsheet put round a whole cell, unlike those that protect a name such as "AK-47".
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t]))"((?=[-+0-9"]|[^"]*[,;(])[^"]*)"(?=[,;\t]|$)')
_CELL_BREAK = re.compile(r"[\t|]")
_VALUE = re.compile(r"[-+]|[-+]? ?[0-9][-+0-9d.]* ?%?", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_][^\d():=]*")
_WORD_AFTER_NUMBER = re.compile(r"[0-9].*[^\W\d_]{2}")
_DETAILS = re.compile(r"\([^()]*\)")


def shielded_lines(typed: str) -> list[str]:
    """The text as lists of items, line for line so that a mistake's number holds, with quoted text out of the way."""
    text = fold(shielded(_INVISIBLE.sub("", unicodedata.normalize("NFC", typed))))
    lines = [_undecorated(_SPACES.sub(" ", line).strip(" ")) for line in text.splitlines()]
    filled = [number for number, line in enumerate(lines) if line]
    for place, (above, below) in enumerate(pairwise(filled)):
        if columns := _columns(lines[above], lines[below]):
            for further in filled[place + 2 : place + 3]:
                if _columns(lines[above], lines[further]) and not _WORD_AFTER_NUMBER.search(lines[further]):
                    raise ReadError(f"Line {further + 1}: a second row of values. Give one character at a time.")
            lines[above], lines[below] = "", columns
    if len(filled) > 1:
        lines = ["" if _HEADINGS.fullmatch(line.strip('\t|" ')) else line for line in lines]
    return [line if _NAME_LINE.fullmatch(line) else _without_cells(line) for line in lines]


def _undecorated(line: str) -> str:
    if _NAME_LINE.fullmatch(line):
        return line
    line = _EMPHASIS.sub("", line)
    if _COMMENT_OR_RULE.fullmatch(line.strip()) and line.strip() not in ("+", "-"):
        return ""
    line = _QUOTED_CELL.sub(r"\1", line)
    bare = _LEADING_SECTION.sub("", _BULLET.sub("", line.lstrip()))
    # A tab at the start may be an empty cell.
    return line if bare == line.lstrip() else bare


def _columns(above: str, below: str) -> str | None:
    """The items of a row of names with a row of values under it, if that is what the two lines are."""
    for separator in "\t|;, ":
        names, values = ([cell.strip(' "') for cell in line.split(separator)] for line in (above, below))
        if len(names) != len(values):
            continue
        pairs = [(name, value) for name, value in zip(names, values, strict=True) if value]
        numbers = sum(bool(_VALUE.fullmatch(value)) for _, value in pairs)
        enough = len(pairs) if separator == " " else len(pairs) / 2
        if numbers >= max(2, enough) and all(_WORDS.fullmatch(name) for name, _ in pairs):
            return ", ".join(f"{name}: {value}" for name, value in pairs)
    return None


def _without_cells(line: str) -> str:
    """A cell that starts with a word starts an item, but a row of just two such cells is a name and its value."""
    line = _DETAILS.sub(lambda found: _CELL_BREAK.sub(" ", found[0]), line)
    cells = [cell.strip() for cell in _CELL_BREAK.split(line) if cell.strip()]
    if len(cells) == 2 and (cells[0].lower() == "name" or all(map(_WORDS.fullmatch, cells))):
        return ": ".join(cells)
    text = ""
    for cell in cells:
        starts_item = text and not text.endswith((":", "=", ",", ";")) and (cell[0].isalpha() or cell[0] == '"')
        text += f", {cell}" if starts_item else f" {cell}"
    return text.lstrip()
