import pytest

LANDS = "attack=3,3 defence=9,9"


@pytest.fixture
def table(tristat):
    tristat('/char new name:Priest player:Ana stats:"body 4, mind 10, soul 8, exorcism 2, telepathy 1, dr 2"')
    tristat('/char new name:Brick player:Ben stats:"body 12, mind 5, soul 7, mind control 1"')
    tristat('/char new name:Nun player:Cy stats:"body 4, mind 5, soul 7"')
    tristat('/char new name:Imp stats:"body 3, mind 4, soul 5, exorcisable 6, mind control 3"')
    tristat('/char new name:Vampire stats:"body 9, mind 6, soul 6, vulnerable to exorcism, mind control 3"')
    return tristat


@pytest.fixture
def rite(table):
    exorcise(table, "Vampire")
    return table


def exorcise(table, options, dice=LANDS):
    return table(f"/exorcism attempt {options}", user="Ana", dice=dice)


def can_reach(table, target, by="Vampire"):
    """Whether a hostile power is let through. It misses, so nothing changes."""
    result = table.attempt(f"/mind control target:{target} control:1 by:{by}", dice="attack=10,10")
    return "repelled" not in getattr(result, "message", "")


@pytest.mark.parametrize(
    ("dice", "outcome", "soul"),
    [("attack=5,6", "missed", 5), ("attack=5,5 defence=2,3", "resisted", 5), ("attack=5,5 defence=3,3", "drained", 3)],
)
def test_soul_with_the_level_as_a_bonus_against_soul(table, dice, outcome, soul):
    assert (exorcise(table, "Imp", dice)["outcome"], table.sheet("Imp")["soul"]) == (outcome, soul)


def test_drained_soul_weakens_the_defence_but_no_derived_value(table):
    before = table.sheet("Imp")
    exorcise(table, "Imp")
    assert exorcise(table, "Imp", "attack=3,3 defence=2,2")["outcome"] == "drained"
    assert all(table.sheet("Imp")[value] == before[value] for value in ("hp", "energy", "acv", "shock"))


@pytest.mark.parametrize(
    ("stats", "fate"),
    [
        ("exorcisable 2", "knocked_out"),
        ("exorcisable 4", "banished"),
        ("exorcisable 6, tags: extraplanar", "destroyed"),
        ("no exorcisable, tags: Extraplanar", "banished"),
        ("no exorcisable, tags: extra-planar", "banished"),
    ],
)
def test_the_defect_decides_the_fate(table, stats, fate):
    table(f'/char set name:Imp stats:"{stats}"')
    results = [exorcise(table, "Imp") for _ in range(3)]
    assert [(each["drained"], each["fate"]) for each in results] == [(2, None), (2, None), (1, fate)]
    assert "Drains 2 Soul" in results[-1].public


def test_energy_is_drained_on_request_and_can_finish_the_job(table):
    table('/char set name:Imp stats:"energy 11"')
    assert exorcise(table, "Imp drain:energy")["drained"] == 10
    assert exorcise(table, "Imp drain:energy")["outcome"] == "exorcised"
    assert table.sheet("Imp")["soul"] == 5


def test_the_setting_or_a_gm_changes_the_amount(table):
    table("/table set exorcism_drain value:2")
    assert exorcise(table, "Imp")["drained"] == 4
    assert "Only a GM" in table.refuses("/exorcism attempt Imp amount:9", user="Ana")
    assert table("/exorcism attempt Imp amount:7 drain:energy by:Priest", dice=LANDS)["drained"] == 7


def test_the_exorcised_are_out_until_a_gm_says_otherwise(table):
    table("/fight start Imp, Priest", dice="initiative=10,10 initiative.2=1,1")
    table("/exorcism attempt Imp amount:5 by:Priest", dice=LANDS)
    assert table("/fight next")["turn"] == "Priest"
    assert "is exorcised" in table.refuses("/mind control Priest control:1 by:Imp")
    assert "already" in table.refuses("/exorcism attempt Imp", user="Ana")
    table("/fight clear name:Imp")
    assert table("/fight next")["turn"] == "Imp"


def test_a_player_defends_whether_or_not_they_have_a_defect(table):
    assert exorcise(table, "Brick")["outcome"] == "waiting"
    assert table("press Take it", user="Ben")["outcome"] == "unaffected"
    table('/char set name:Brick stats:"exorcisable 2"')
    exorcise(table, "Brick")
    table.restart()
    assert table("/defend penalty:1", user="Ben", dice="defence=3,4")["drained"] == 2


def test_a_hidden_exorcism_tells_its_victim_what_but_not_who(table):
    table('/char set name:Brick stats:"exorcisable 2"')
    hidden = exorcise(table, "Brick visibility:gm")
    assert not hidden.public
    assert "Drains 2 Soul" in hidden.private["Ben"]
    assert "Priest" not in hidden.private["Ben"]


def test_dr_and_undo_take_back_a_banishment(table):
    table('/char set name:Imp stats:"soul 2"')
    assert exorcise(table, "Imp")["outcome"] == "exorcised"
    assert table("/dr", user="Ana", dice="attack=9,9")["outcome"] == "missed"
    assert table.sheet("Imp")["soul"] == 2
    assert table("/undo")
    assert "destroyed" in table("/char show Imp").private["GM"]


def test_vulnerability_needs_a_failed_defence_and_drains_nothing(table):
    assert exorcise(table, "Vampire", "attack=3,3 defence=3,3")["sheltered"] == 0
    assert can_reach(table, "Priest")
    repelled = exorcise(table, "Vampire")
    assert (repelled["outcome"], repelled["sheltered"], table.sheet("Vampire")["soul"]) == ("repelled", 2, 6)
    assert not can_reach(table, "Priest")


def test_both_defects_drain_and_repel(table):
    table('/char set name:Imp stats:"vulnerable to exorcism"')
    result = exorcise(table, "Imp")
    assert (result["outcome"], result["drained"], result["sheltered"]) == ("drained", 2, 2)


def test_shelter_covers_those_who_take_it_against_that_creature_alone(rite):
    rite("press Take shelter", user="Ben")
    assert [can_reach(rite, name) for name in ("Brick", "Nun")] == [False, True]
    assert can_reach(rite, "Brick", by="Imp")


def test_the_slow_chart_limits_the_room(rite):
    assert "already" in rite.refuses("press Take shelter", user="Ana")
    assert "no shelter" in rite.refuses("/exorcism shelter by:Vampire")
    assert [rite("press Take shelter", user=user)["room"] for user in ("Ben", "Cy")] == [1, 0]
    assert "no more" in rite.refuses("/exorcism shelter by:Imp")


@pytest.mark.parametrize("line", ["/exorcism stop", "/telepathy probe Brick", "/tristat oppose Imp stat:body"])
def test_anything_else_ends_the_rite(rite, line):
    rite("press Take shelter", user="Ben")
    exorcise(rite, "Imp", "attack=9,9")
    assert not can_reach(rite, "Brick")
    assert "rite ends" in rite(line, user="Ana").seen_by("Ana")
    assert can_reach(rite, "Brick")
    assert "not holding" in rite.refuses("press Take shelter", user="Cy")


def test_an_exorcist_who_is_down_shelters_nobody(rite):
    rite('/char set name:Priest stats:"hp 0"')
    assert can_reach(rite, "Priest")


def test_shelter_costs_a_turn_and_acting_later_leaves_it(rite):
    rite("/fight start Brick, Vampire", dice="initiative=10,10 initiative.2=1,1")
    rite("press Take shelter", user="Ben")
    assert "goes on defending" in rite("/fight next").public
    assert "gave up this turn" in rite.refuses("/mind control Imp control:1", user="Ben")
    rite("/tristat check stat:mind", user="Ben")
    assert "shelters Brick (1 of 2)" in rite("/fight next").public
    rite("/fight next")
    assert not can_reach(rite, "Brick")
    assert "steps out" in rite("/mind control Imp control:1", user="Ben").public
    assert can_reach(rite, "Brick")


def test_dr_and_undo_take_back_the_rite_and_the_shelter(rite):
    rite("press Take shelter", user="Ben")
    assert "came later" in rite.refuses("/dr", user="Ana")
    rite("/undo")
    assert rite("/dr", user="Ana", dice="attack=9,9")["outcome"] == "missed"
    assert can_reach(rite, "Priest")


def test_a_hidden_rite_is_not_on_the_players_card(table):
    table("/fight start Brick")
    exorcise(table, "Vampire visibility:gm")
    assert "rite" not in table("/fight show", user="Ben").public
    assert "Nobody is" in table.refuses("/exorcism shelter", user="Ben")
    assert not can_reach(table, "Priest")


def test_a_repelled_creature_cannot_strike_the_sheltered(rite):
    rite("press Take shelter", user="Ben")
    assert "repelled" in rite.refuses("/tristat attack Brick damage:10 by:Vampire")
    assert rite("/tristat attack Nun damage:10 by:Vampire", dice="attack=2,3")["outcome"] == "waiting"


def test_a_turn_spent_attacking_cannot_be_given_up_too(rite):
    rite("/fight start Brick, Vampire", dice="initiative=10,10 initiative.2=1,1")
    rite("/fight next")
    rite("/tristat attack Vampire damage:10", user="Ben", dice="attack=9,9")
    assert "spent this turn" in rite.refuses("press Take shelter", user="Ben")
    rite("/fight next")
    assert rite("press Take shelter", user="Ben")["outcome"] == "sheltered"


def test_an_exorcised_mook_does_not_stop_its_groups_attack(table):
    table("/char copy Imp count:2")
    table("/exorcism attempt Imp 1 amount:5 by:Priest", dice=LANDS)
    assert list(table("/tristat attack Nun damage:5 by:all Imp", dice="attack=9,9").rolls) == ["attack"]


def test_one_with_no_defect_is_unaffected_even_by_a_good_defence_and_only_the_gms_can_tell(table):
    resisted = exorcise(table, "Imp", "attack=3,3 defence=1,2")
    table("/char set Imp stats:no exorcisable")
    immune = exorcise(table, "Imp", "attack=3,3 defence=1,2")
    assert (resisted["outcome"], immune["outcome"]) == ("resisted", "unaffected")
    assert immune.public == resisted.public and "could do nothing" in immune.private["GM"]


def test_the_rite_ends_with_the_last_creature_that_it_repels(rite):
    rite('/char set name:Imp stats:"vulnerable to exorcism"')
    rite('/char set name:Vampire stats:"exorcisable 2, soul 2"')
    exorcise(rite, "Imp")
    assert "complete" not in exorcise(rite, "Vampire").public and not can_reach(rite, "Priest", by="Imp")
    exorcise(rite, "Imp")
    assert "rite is complete" in exorcise(rite, "Imp").public
    assert "not holding" in rite.refuses("/exorcism stop", user="Ana")
