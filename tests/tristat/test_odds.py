from itertools import product

import pytest


@pytest.fixture
def table(tristat):
    tristat("/table set die value:4")
    tristat('/char new name:Seer player:Ana stats:"mind 4, soul 3, mind control 3, power usage 1, exorcism 2"')
    tristat('/char new name:Imp stats:"mind 3, soul 6, soul lost 1, mind shield 1, exorcisable 4"')
    tristat('/char new name:Brick player:Ben stats:"mind 4, soul 5"')
    return tristat


def share_that_succeed(table, line, outcomes):
    """Plays the real command once for each pair of totals, which is all that a check looks at."""
    throws = {}
    for first, second in product(range(1, 5), repeat=2):
        throws.setdefault(first + second, []).append(f"{first},{second}")
    won = 0
    for attacks, defences in product(throws.values(), repeat=2):
        if table(line, user="Ana", dice=f"attack={attacks[0]} defence={defences[0]}")["outcome"] in outcomes:
            won += len(attacks) * len(defences)
            table("/undo")
    return won / 4**4


@pytest.mark.parametrize(
    ("action", "command", "options"),
    [
        ("mind control", "mind control", "control:1"),
        ("mind control", "mind control", "control:3 penalty:9"),
        ("mind control", "mind control", "control:4"),
        ("exorcism", "exorcism attempt", "penalty:1"),
        ("exorcism", "exorcism attempt", "bonus:9"),
    ],
)
def test_the_odds_are_those_of_the_real_command(table, action, command, options):
    before = table.documents()
    asked = table(f"/tristat odds Imp action:{action} {options} by:Seer")
    assert (asked.public, asked.rolls, table.documents()) == ("", {}, before)
    assert asked["chance"] == share_that_succeed(table, f"/{command} Imp {options}", ("controlled", "drained"))


def test_a_player_gets_no_chance_that_rests_on_a_secret(table):
    assert "chance" not in table("/tristat odds Imp action:exorcism", user="Ana").facts
    before = table("/tristat odds Brick action:exorcism", user="Ana")
    table('/char set name:Brick stats:"soul 2, exorcisable 6" visibility:gm')
    assert table("/tristat odds Brick action:exorcism", user="Ana").private == before.private


def test_a_control_level_alone_means_mind_control(table):
    assert "takes hold" in table("/tristat odds Brick control:2", user="Ana").private["Ana"]


@pytest.mark.parametrize("options", ["action:mind control", "action:exorcism control:2"])
def test_control_goes_with_mind_control(table, options):
    assert "control:" in table.refuses(f"/tristat odds Imp {options}", user="Ana")
