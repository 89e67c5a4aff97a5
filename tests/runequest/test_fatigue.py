"""Long-term fatigue, from hours on the road, without food or asleep."""

import pytest

from tests.support.runequest import add


@pytest.mark.parametrize(
    ("event", "hours", "fatigue"),
    [
        ("march", 2, 4),
        ("march", 6, 6),
        ("ride", 6, 5),
        ("hunger", 72, 5),
        ("thirst", 23, 5),
        ("sleep", 2, 3),
        ("sleep", 8, 2),
    ],
)
def test_long_term_fatigue(runequest, event, hours, fatigue):
    add(runequest, "Harl", "long fatigue 2", "Ana")
    assert runequest(f"/rq fatigue {event} hours:{hours}", "Ana")["fatigue"] == fatigue


@pytest.mark.parametrize(
    ("events", "levels"),
    [
        (["march hours:2", "march hours:2", "march hours:1", "march hours:1"], [2, 3, 3, 4]),
        (["march hours:2", "ride hours:5", "rest", "ride hours:1"], [2, 2, 2, 3]),
        (["thirst hours:11", "thirst hours:1", "thirst hours:11", "meal", "thirst hours:11"], [2, 3, 3, 3, 3]),
        (["march hours:3", "sleep hours:1", "sleep hours:1"], [3, 3, 2]),
        (["sleep hours:1", "march hours:3", "sleep hours:1"], [2, 3, 3]),
        (["march hours:5", "sleep hours:2", "march hours:1"], [3, 2, 3]),
        (["march hours:5", "sleep hours:4", "march hours:1"], [3, 2, 2]),
    ],
)
def test_odd_hours_carry_over_until_a_meal_or_spare_sleep(runequest, events, levels):
    add(runequest, "Harl", "", "Ana")
    assert [runequest(f"/rq fatigue {event}", "Ana")["fatigue"] for event in events] == levels


def test_a_riders_fatigue_slows_the_mount(runequest):
    add(runequest, "Horse", "four-legged, move 100", "Ana")
    add(runequest, "Harl", "long fatigue 4", "Ana")
    assert runequest("/rq act move", "Ana")["metres"] == 10
    assert runequest("/rq act move mount:Horse", "Ana")["metres"] == 45
