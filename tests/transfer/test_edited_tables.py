"""Whatever is done to a table's file, it is refused at a line or the table that it makes still plays."""

import copy
import random
import re

import pytest

import tablehand_data
from tablehand.terminal.session import Failure
from tablehand_cogs import SYSTEMS
from tests.support.files import exported, saved

ODD_VALUES = [-7, 0, 999_999, 1.5, "", "junk", "0123456789", None, True, [], {}, ["junk"], {"junk": 1}]
EDITS = 40


def places(holder):
    """Each value in the data, as what holds it and its key there."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def edited(data, chance):
    data = copy.deepcopy(data)
    holder, key = chance.choice(list(places(data[chance.choice(["characters", "documents"])])))
    how = chance.choice(["change", "change", "remove", "rename"])
    if how == "remove":
        del holder[key]
    elif how == "rename" and isinstance(holder, dict):
        holder[f"{key}x"] = holder.pop(key)
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return data


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_edit_makes_a_table_that_breaks(new_table, system):
    table, party, chance = new_table(system), tablehand_data.party(system), random.Random(0)
    everyone = table("/table sample")["names"]
    for line in (f"/fight start name:{', '.join(everyone)}", "/fight next", "press Try it"):
        table(line)
    original, accepted = exported(table), 0
    contest = f"{party['first_contest']} by:{everyone[0]}"
    for number in range(EDITS):
        answer = table.attempt(f"/table import file:{saved(table, edited(original, chance))}", channel=str(number))
        if isinstance(answer, Failure):
            assert re.match(r"Line \d+", answer.message), answer
            continue
        accepted += 1
        for line in (contest, "/char list", "/fight show", "/fight next", "/table session", "/fight end"):
            assert getattr(table.attempt(line, channel=str(number)), "kind", None) != "internal", (number, line)
    assert 0 < accepted < EDITS


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_in_mid_fight_exports_again_unchanged(new_table, system):
    table = new_table(system)
    everyone = table("/table sample")["names"]
    for line in (f"/fight start name:{', '.join(everyone)}", "/fight next", "press Try it"):
        table(line)
    other = new_table()
    other(f"/table import file:{saved(table, exported(table))}")
    assert exported(other) == exported(table)
