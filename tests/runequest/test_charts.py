"""The printed charts, cell by cell, and the bands of the d100."""

import pytest

from tablehand.refusal import Refusal
from tablehand.rules.runequest.characteristics import damage_modifier, strike_rank
from tablehand.rules.runequest.checks import skill_chance
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.grades import grade_of, resistance
from tablehand.rules.runequest.sheet import Sheet

# Points for total HP of 1 to 40.
CHART = {
    "leg": "1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9 10 10 10 11 11 11 12 12 12 13 13 13 14",
    "abdomen": "1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9 10 10 10 11 11 11 12 12 12 13 13 13 14",
    "chest": "1 1 2 2 2 3 3 4 4 4 5 5 6 6 6 7 7 8 8 8 9 9 10 10 10 11 11 12 12 12 13 13 14 14 14 15 15 16 16 16",
    "arm": "1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7 7 7 7 8 8 8 8 9 9 9 9 10 10 10 10",
    "head": "1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9 10 10 10 11 11 11 12 12 12 13 13 13 14",
}


def sheet(**fields):
    return Sheet(id="a", name="A", **fields)


@pytest.mark.parametrize("location", sheet().locations)
def test_hit_point_chart(location):
    printed = [int(cell) for cell in CHART[location.split()[-1]].split()]
    assert [sheet(set_max_hp=total).max_hp_in(location) for total in range(1, 41)] == printed


@pytest.mark.parametrize(
    ("level", "move", "skills", "rolls"),
    [
        (1, 0, 5, 0),
        (2, 0, 0, 0),
        (3, -2, 0, 0),
        (4, -4, -5, 1),
        (5, -6, -10, 2),
        (6, -10, -20, 3),
        (7, -15, -30, 4),
        (8, -20, -50, 5),
        (9, -25, -75, 6),
        (10, -30, -100, 7),
    ],
)
def test_fatigue_table_at_both_ends_of_each_band(level, move, skills, rolls):
    for enc in (25 * (level - 1), 25 * level - 1):
        loaded = sheet(characteristics={"str": 50, "con": 50}, enc=enc, base_move=60)
        chance = skill_chance(loaded, "climb", 150)
        assert (loaded.fatigue, loaded.move, chance.total, chance.added) == (level, 60 + move, 150 + skills, rolls)


def test_fatigue_stops_at_ten_and_move_at_six():
    crushed = sheet(enc=900, long_fatigue=3)
    assert (crushed.fatigue, crushed.move) == (10, 6)


@pytest.mark.parametrize(
    ("skill", "critical", "special", "success", "failure"),
    [
        (0, 1, 1, 5, 95),
        (10, 1, 2, 10, 95),
        (11, 1, 2, 11, 96),
        (29, 1, 6, 29, 96),
        (30, 2, 6, 30, 96),
        (50, 3, 10, 50, 97),
        (90, 5, 18, 90, 99),
        (99, 5, 20, 95, 99),
    ],
)
def test_highest_roll_of_each_grade(skill, critical, special, success, failure):
    expected = ["critical"] * critical + ["special"] * (special - critical) + ["success"] * (success - special)
    expected += ["failure"] * (failure - success) + ["fumble"] * (100 - failure)
    assert [grade_of(roll, skill) for roll in range(1, 101)] == expected


@pytest.mark.parametrize(
    ("skill", "roll", "grade"),
    [
        (100, 1, "supercritical"),
        (199, 2, "critical"),
        (200, 2, "supercritical"),
        (399, 1, "supercritical"),
        (400, 1, "hypercritical"),
        (400, 2, "supercritical"),
        (900, 96, "failure"),
        (900, 100, "fumble"),
    ],
)
def test_grades_past_100(skill, roll, grade):
    assert grade_of(roll, skill) == grade


def test_resistance_table():
    assert [resistance(active, 12) for active in (2, 3, 4, 12, 20, 21, 22)] == [5, 5, 10, 50, 90, 95, 95]


def test_damage_modifier_bands():
    totals = (12, 13, 24, 25, 32, 33, 40, 41, 56, 57, 72, 73)
    expected = ["-1d4", "0", "0", "1d4", "1d4", "1d6", "1d6", "2d6", "2d6", "3d6", "3d6", "4d6"]
    assert [str(damage_modifier(total)) for total in totals] == expected


def test_strike_rank_bands():
    values = (9, 10, 15, 16, 19, 20)
    assert [strike_rank("dex", value) for value in values] == [4, 3, 3, 2, 2, 1]
    assert [strike_rank("siz", value) for value in values] == [3, 2, 2, 1, 1, 0]


def test_category_modifiers():
    harl = sheet(characteristics={"str": 13, "siz": 14, "dex": 16, "int": 15, "pow": 40})
    assert [harl.category_modifier(name) for name in ("agility", "attack", "perception")] == [4, 13, 15]


@pytest.mark.parametrize(
    ("typed", "read", "most"), [("D8 + 1", "1d8+1", 9), ("2d6−1d4", "2d6-1d4", 11), ("3", "3", 3), ("1+d4", "1d4+1", 5)]
)
def test_damage_as_typed(typed, read, most):
    assert (str(DamageDice.read(typed)), DamageDice.read(typed).maximum) == (read, most)


@pytest.mark.parametrize("typed", ["1d8 1", "1d", "0d6", "1d0", "51d6", "1d101", "2d6*2", "sharp"])
def test_damage_that_cannot_be_read(typed):
    with pytest.raises(Refusal):
        DamageDice.read(typed)
