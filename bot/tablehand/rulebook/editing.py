"""Adds and removes one entry of a rulebook's text, leaving its layout and comments as they are.

Only a worker edits, so this is imported where it is used, and the bot itself never loads tomlkit.
"""

from collections.abc import Mapping
from typing import Any

import tomlkit

from tablehand import names
from tablehand.rulebook.format import FORMAT, SECTIONS


def new_text(extends: str | None) -> str:
    return tomlkit.dumps({"format": FORMAT, "name": "House rules"} | ({"extends": extends} if extends else {}))


def without(text: str, kind: str, name: str) -> str:
    document: Any = tomlkit.parse(text)
    for known in [each for each in document.get(SECTIONS[kind], ()) if names.key(each) == names.key(name)]:
        del document[SECTIONS[kind]][known]
    return tomlkit.dumps(document)


def with_entry(text: str, kind: str, name: str, entry: Mapping[str, Any]) -> str:
    """It goes at the end, under a heading of its own, in place of any of the same name."""
    table = tomlkit.table()
    for key, value in entry.items():
        table[key] = _one_to_a_line(value) if isinstance(value, list) else value
    section = tomlkit.table(is_super_table=True).add(name, table)
    return f"{without(text, kind, name).rstrip()}\n\n{tomlkit.dumps({SECTIONS[kind]: section}).lstrip()}"


def _one_to_a_line(values: list[Any]) -> Any:
    array = tomlkit.array().multiline(True)
    for value in values:
        if isinstance(value, dict):
            array.append(inline := tomlkit.inline_table())
            inline.update(value)
        else:
            array.append(value)
    return array
