"""The manual's table of which command serves which house rule."""

import re
from pathlib import Path

import pytest

import tablehand_data
from tablehand_cogs import catalogue

PAGE = (Path(__file__).parents[3] / "docs" / "runequest-magic.md").read_text("utf-8")
TABLE = PAGE.partition("## Which command serves which rule")[2].partition("\n## ")[0]
ROWS = [line.strip("| ").split(" | ") for line in TABLE.splitlines() if line.startswith("| ")][1:]


@pytest.mark.parametrize(("section", "count"), [("Magic", 30), ("Skills", 14), ("Combat", 14)])
def test_no_numbered_rule_is_left_out(section, count):
    spans = re.findall(r"(\d+)(?:–(\d+))?", " ".join(rule for rule, *_ in ROWS if rule.startswith(section)))
    listed = {number for first, last in spans for number in range(int(first), int(last or first) + 1)}
    assert listed == set(range(1, count + 1))


def test_each_row_names_real_commands_and_rule_entries():
    titles = {rule["title"] for rule in tablehand_data.reference("runequest")}
    for _, _, commands, entries in ROWS:
        assert set(re.findall(r"`/(\w+ [\w-]+)", commands)) <= set(catalogue().listed)
        assert entries.startswith("See ") or set(entries.split("; ")) <= titles
