"""Each shipped game's rules, on both sides of their thresholds."""

import pytest


@pytest.fixture
def seated(new_table):
    def seat(system, hero, foe=""):
        table = new_table(system)
        table(f"/char new Hero player:Ana stats:{hero}")
        table(f"/char new Foe player:Ben stats:{foe or 'xp 0'}")
        return table

    return seat


def has(table, name, **values):
    return {key: table.sheet(name)[key] for key in values} == values


def suffers(table, name, condition):
    return condition in table(f"/char show name:{name}").seen_by("GM").lower()


@pytest.mark.parametrize(
    ("inputs", "dice", "band", "hp"),
    [
        ("axe", "attack=9", "Miss", 20),
        ("axe", "attack=10 damage=4", "Hit", 13),
        ("axe, cover=2", "attack=11", "Miss", 20),
        ("axe, adv", "attack=2,10 damage=4", "Hit", 13),
        ("axe, dis", "attack=2,10", "Miss", 20),
        ("axe, adv, dis", "attack=10 damage=4", "Hit", 13),
        ("axe, bonus=30", "attack=1", "Miss", 20),
        ("axe, bonus=-30", "attack=20 damage=4,5", "Critical hit", 8),
        ("axe, extra=1d6", "attack=20 damage=1,1,1,1", "Critical hit", 13),
        ("axe, resisted", "attack=10 damage=4", "Hit", 17),
    ],
)
def test_d20_attacks(seated, inputs, dice, band, hp):
    table = seated("d20", "str 16, axe 1d8+3", "ac 15, hp 20")
    assert table(f"/check attack target:Foe with:{inputs}", "Ana", dice)["band"] == band
    assert has(table, "Foe", hp=hp)


@pytest.mark.parametrize(("level", "proficiency"), [(4, 2), (5, 3), (17, 6)])
def test_d20_derived_values(seated, level, proficiency):
    assert has(seated("d20", f"level {level}, dex 9"), "Hero", proficiency=proficiency, stealth=-1, ac=9)


@pytest.mark.parametrize(("face", "band"), [(9, "Failure"), (10, "Success")])
def test_d20_skills_and_conditions(seated, face, band):
    table = seated("d20", "stealth +5")
    table("/fight condition name:Hero condition:poisoned")
    assert table("/check skill with:stealth, dc=15", "Ana", f"total=20,{face}")["band"] == band


@pytest.mark.parametrize(("face", "hp"), [(12, 11), (13, 16)])
def test_d20_spells_wait_for_a_save(seated, face, hp):
    table = seated("d20", "int 16", "hp 20")
    table("/check spell target:Foe with:2d6", "Ana", "force=4,5")
    table("press Saving throw", "Ben", f"total={face}")
    assert has(table, "Foe", hp=hp)


@pytest.mark.parametrize(
    ("faces", "then"),
    [((10, 9, 10, 10), "stable"), ((9, 1), "dead"), ((9, 9, 10), "down")],
)
def test_d20_death_saves(seated, faces, then):
    table = seated("d20", "hp 10")
    assert "dying" in table.refuses("/check death save", "Ana")
    table("/check damage target:Hero with:19")
    for face in faces:
        table("/check death save", "Ana", f"total={face}")
    assert [suffers(table, "Hero", each) for each in ("stable", "dead")] == [then == "stable", then == "dead"]


def test_d20_a_natural_20_brings_them_round_and_massive_damage_kills(seated):
    table = seated("d20", "hp 10", "hp 10, temp hp 1")
    table("/check damage target:Hero, Foe with:20")
    assert [suffers(table, each, "dead") for each in ("Hero", "Foe")] == [True, False]
    table("/check death save", "Ben", "total=20")
    assert has(table, "Foe", hp=1)
    assert not suffers(table, "Foe", "down")


def test_d20_rests(seated):
    table = seated("d20", "level 4, con 14, hp 5/30, exhaustion 2")
    table("/check short rest with:spend=3", "Ana", "healed=1,2,3")
    assert has(table, "Hero", hp=17, hit_dice=1)
    assert "1 hit dice" in table.refuses("/check short rest with:spend=2", "Ana")
    table("/check long rest", "Ana")
    assert has(table, "Hero", hp=30, hit_dice=3, exhaustion=1)


@pytest.mark.parametrize(
    ("inputs", "faces", "band", "ticks"),
    [
        ("prowl", "3,1", "Bad outcome", 0),
        ("prowl", "4,1", "Partial success", 2),
        ("prowl, limited", "6,5", "Success", 1),
        ("prowl", "6,6", "Critical", 3),
        ("prowl, great, push", "6,6,1", "Critical", 5),
        ("hunt", "6,6", "Success", 2),
        ("hunt", "6,3", "Bad outcome", 0),
    ],
)
def test_forged_actions_fill_clocks(seated, inputs, faces, band, ticks):
    table = seated("forged", "prowl 2")
    table("/counter set alarm value:0 max:8 scope:table")
    assert table(f"/check action with:{inputs}, clock=alarm", "Ana", f"pool={faces}")["band"] == band
    assert table("/roll @alarm", "Ana")["total"] == ticks
    assert has(table, "Hero", stress=2 * ("push" in inputs))


@pytest.mark.parametrize(("faces", "stress", "trauma"), [("6,6", 4, 0), ("6,1", 5, 0), ("3,1", 8, 0), ("2,1", 0, 1)])
def test_forged_resistance_and_trauma(seated, faces, stress, trauma):
    table = seated("forged", "prowl 2, wreck 1, stress 5")
    table("/check resist with:prowess", "Ana", f"pool={faces}")
    assert has(table, "Hero", stress=stress, trauma=trauma)


def test_forged_harm_moves_up_and_heals(seated):
    table = seated("forged", "prowl 2")
    bands = [table("/check harm target:Hero with:2")["band"] for _ in range(4)]
    assert bands == ["Moderate", "Moderate", "Severe", "Fatal"]
    assert "severe harm" in table.refuses("/check action with:prowl", "Ana")
    assert table("/check recover", "Ana", "pool=6")["band"] == "Mending"
    assert table("/check recover", "Ana", "pool=1")["band"] == "Healed"
    assert has(table, "Hero", lesser_harm=2, moderate_harm=1, severe_harm=0)
    assert len(table("/check action with:prowl", "Ana").rolls["pool"]) == 1


@pytest.mark.parametrize(
    ("difficulty", "band"), [(3, "Failure"), (2, "Tie"), (1, "Success"), (0, "Success"), (-1, "Success with style")]
)
def test_fate_outcomes(seated, difficulty, band):
    table = seated("fate", "lore 2")
    assert table(f"/check overcome with:lore, difficulty={difficulty}", "Ana", "effort=1,-1,0,0")["band"] == band


def test_fate_invokes_cost_points_which_a_new_session_tops_up(seated):
    table = seated("fate", "lore 2", "fate points 5")
    table("/check overcome with:lore, difficulty=4", "Ana", "effort=0,0,0,0")
    assert table("press Invoke", "Ana")["band"] == "Tie"
    assert table("press Reroll", "Ana", "effort=1,0,0,0")["band"] == "Success"
    assert has(table, "Hero", fate_points=1)
    table("/table session")
    assert has(table, "Hero", fate_points=3)
    assert has(table, "Foe", fate_points=5)


@pytest.mark.parametrize(("fight", "choice", "stress"), [(3, "Take stress", 3), (4, "Mild", 2), (6, "Moderate", 2)])
def test_fate_hits_are_taken_as_stress_and_consequences(seated, fight, choice, stress):
    table = seated("fate", f"fight {fight}")
    table("/check attack target:Foe with:fight", "Ana", "effort=0,0,0,0")
    offered = table("press Dodge", "Ben", "defence=0,0,0,0").buttons
    assert ("Take stress" in offered, "Mild" in offered) == (fight <= 3, fight <= 5)
    table(f"press {choice}", "Ben")
    assert has(table, "Foe", physical_stress=stress)
    assert suffers(table, "Foe", "consequence") == (fight > 3)


@pytest.mark.parametrize(
    ("faces", "band", "hp", "xp"),
    [("2,2", "Miss", 10, 1), ("2,3", "Weak hit", 6, 0), ("4,3", "Weak hit", 6, 0), ("4,4", "Strong hit", 6, 0)],
)
def test_moves_hack_and_slash(seated, faces, band, hp, xp):
    table = seated("moves", "str +2, damage 1d10", "hp 10, armor 1")
    assert table("/check hack and slash target:Foe", "Ana", f"total={faces}{' damage=5' * (hp < 10)}")["band"] == band
    assert has(table, "Foe", hp=hp)
    assert table("/roll @xp", "Ana")["total"] == xp


def test_moves_forward_is_used_once_and_hold_is_spent(seated):
    table = seated("moves", "con +0")
    table("/check aid target:Hero", "Ben", "total=5,5")
    assert table("/check defend", "Ana", "total=4,5")["band"] == "Strong hit"
    table("/check spend hold", "Ana")
    assert has(table, "Hero", hold=2, forward=0)
    assert table("/check defend", "Ana", "total=4,5")["band"] == "Weak hit"


def test_fate_tells_the_shifts_of_an_npcs_hit_but_not_its_dice(seated):
    table = seated("fate", "athletics 1")
    table("/char new Thug stats:fight 3")
    table("/check attack by:Thug target:Hero with:fight", dice="effort=1,1,0,0")
    answer = table("press Dodge", "Ana", "defence=0,0,0,0")
    assert "Shifts **4**" in answer.public
    assert "Take stress" not in answer.buttons
    assert "Effort" not in answer.public
