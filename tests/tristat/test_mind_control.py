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


def seize(table, options="Guard control:3", dice="attack=3,4 defence=9,9"):
    return table(f"/mind control {options}", user="Ana", dice=dice)


def task(table, control, dice=None):
    return table(f"/mind task Guard control:{control}", user="Ana", dice=dice)


def holds(table, user="GM"):
    return [(each["target"], each["control"]) for each in table("/mind list", user=user)["holds"]]


def test_five_levels_at_control_three_then_four_then_six(table):
    assert seize(table)["defence_penalty"] == 2
    obeyed, raised, broken = task(table, 3), task(table, 4, "defence=4,5"), task(table, 6)
    assert (obeyed["outcome"], obeyed.rolls) == ("obeyed", {})
    assert (raised["outcome"], raised["defence_penalty"], list(raised.rolls)) == ("controlled", 1, ["defence"])
    assert (broken["outcome"], broken.rolls, holds(table)) == ("broken", {}, [])


def test_a_hold_keeps_its_highest_control_until_a_defence_breaks_it(table):
    seize(table)
    task(table, 1)
    assert holds(table) == [("Guard", 3)]
    assert task(table, 4, "defence=4,4")["outcome"] == "broken"
    assert "does not hold" in table.refuses("/mind task Guard control:1", user="Ana")


def test_control_above_the_level_fails_with_no_dice(table):
    result = seize(table, "Guard control:6")
    assert (result["outcome"], result.rolls) == ("resisted", {})


def test_levels_above_eight_keep_a_penalty_and_do_not_help_the_attack(table):
    table('/char set name:Mesmer stats:"mind control 11"')
    assert seize(table, "Guard control:8", "attack=5,6")["outcome"] == "missed"
    assert seize(table, "Guard control:9")["defence_penalty"] == 2


@pytest.mark.parametrize(
    ("name", "stats", "dice", "outcome"),
    [
        ("Mesmer", "power usage 1", "attack=5,6 defence=9,9", "controlled"),
        ("Guard", "mind 11", "attack=3,4 defence=4,5", "resisted"),
        ("Guard", "mind 11", "attack=3,4 defence=5,5", "controlled"),
        ("Guard", "mind shield 1", "attack=3,4 defence=4,4", "resisted"),
        ("Guard", "soul lost 1", "attack=3,4 defence=3,4", "controlled"),
        ("Guard", "body 5", "attack=1,1 defence=3,4", "resisted"),
    ],
)
def test_what_bears_on_each_roll(table, name, stats, dice, outcome):
    table(f'/char set name:{name} stats:"{stats}"')
    assert seize(table, dice=dice)["outcome"] == outcome


def test_one_attack_serves_several_targets_who_defend_alone(table):
    result = seize(table, "Guard, Brick control:3")
    assert [each["outcome"] for each in result["targets"].values()] == ["controlled", "waiting"]
    table("press Take it", user="Ben")
    assert holds(table, "Ben") == [("Brick", 3), ("Guard", 3)]
    table("/mind release Guard", user="Ana")
    assert holds(table) == [("Brick", 3)]


def test_a_gm_rates_a_task_before_anything_is_rolled(table):
    asked = seize(table, "Guard task:open the gate")
    assert (asked["outcome"], asked.rolls) == ("waiting", {})
    assert "a GM" in table.refuses("press Control 1", user="Ana")
    assert table("press Control 4", dice="attack=3,4 defence=9,9")["defence_penalty"] == 1
    assert table("/dr", user="Ana", dice="attack=2,2")["defence_penalty"] == 1


@pytest.mark.parametrize("ending", ["/mind release", "/mind task Brick control:6"])
def test_a_secret_holds_orders_and_its_end_reach_only_the_held_player(table, ending):
    assert "Ben" not in seize(table, "Brick control:3 visibility:gm").private
    order = table("/mind task Brick control:2 task:sit down", user="Ana")
    assert (order.public, holds(table, "Ben"), holds(table, "Ana")) == ("", [], [("Brick", 3)])
    assert "sit down" in order.private["Ben"]
    ended = table(ending, user="Ana")
    assert (ended.public, ended.private["Ben"]) == ("", "**Brick is no longer compelled**")
    assert "Mesmer" not in order.private["Ben"]


def test_a_secret_hold_that_gave_no_order_ends_unnoticed(table):
    seize(table, "Brick control:3 visibility:gm")
    assert "Ben" not in table("/mind release", user="Ana").private


def test_dr_and_undo_carry_the_hold_with_them(table):
    seize(table)
    table("/dr", user="Ana", dice="attack=9,9")
    assert holds(table) == []
    table("/undo")
    assert holds(table) == [("Guard", 3)]
    table("/undo")
    assert holds(table) == []
