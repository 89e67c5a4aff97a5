"""Loads a rulebook that a test has written."""

from textwrap import dedent


def loading(table, text):
    """The line that loads it. `format = 1` is put in front."""
    path = table.path.with_name("rules.toml")
    path.write_text(f"format = 1\n{dedent(text)}", "utf-8")
    return f'/rulebook load file:"{path}"'


def load(table, text):
    table(loading(table, text))
    return table
