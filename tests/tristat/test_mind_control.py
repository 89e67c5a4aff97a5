import pytest


@pytest.fixture
def table(tristat):
    tristat('/char new name:Guard stats:"body 5, mind 6, soul 9"')
    tristat('/char new name:Mesmer player:Ana stats:"body 4, mind 10, soul 6, mind control 5, dr 2"')
    tristat('/char new name:Brick player:Ben stats:"body 12, mind 5, soul 7"')
    return tristat


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("attack=5,6", "missed"),
        ("attack=5,5 defence=3,4", "resisted"),
        ("attack=5,5 defence=4,4", "controlled"),
    ],
)
def test_the_attack_is_against_mind_and_unused_levels_hinder_the_defence(table, dice, outcome):
    assert table("/mind control target:Guard control:3", user="Ana", dice=dice)["outcome"] == outcome


def test_a_players_defence_waits_across_a_restart_and_is_theirs_alone(table):
    assert table("/mind control target:Brick control:5", user="Ana", dice="attack=3,4")["outcome"] == "waiting"
    table.restart()
    assert "Brick's player" in table.refuses("press Defend", user="Ana")
    assert table("press Defend", user="Ben", dice="defence=4,4")["outcome"] == "controlled"
