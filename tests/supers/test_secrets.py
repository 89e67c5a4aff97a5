import random

import pytest

from tests.support.secrets import Twins


@pytest.fixture
def twins(new_table):
    twins = Twins(new_table, "supers", ["Ana", "Bo"])
    twins('/char new name:Vera player:Ana stats:"guns 2, athletics 1, infectious personality"')
    twins('/char new name:Bolt player:Bo stats:"athletics 1"')
    twins.differ(
        '/char new name:Ox stats:"dexterity 1, brawl 1, lore 1, will pool 1, armor 1"',
        '/char new name:Ox stats:"strength +, brawl 3, cunning 2, will pool 4, stamina 2, famous, whip (tier 1)"',
    )
    twins("/char reveal name:Ox")
    return twins


def test_a_player_learns_no_numbers_of_an_npc(twins):
    for line, dice in [
        ("/supers odds target:Ox weapon:pistol", None),
        # Armour or none, Ox then looks "bruised", which is all that the table is meant to see.
        ("/supers attack target:Ox weapon:knife skill:guns", "attack=9 defence=1"),
        ("/supers contest target:Ox ability:stamina against_skill:lorr", "check=6 defence=3"),
        ("/trait recognise target:Ox", "check=6,1,1"),
        ("/supers budget name:Ox", None),
        ("/supers check by:Ox skill:lore", None),
        ("/power infect target:Ox", None),
        ("/power range target:Ox within:false", None),
    ]:
        twins(line, "Ana", dice)
    twins.look_around("/power clones")
    for option in ("skill", "weapon", "pool", "traits"):
        twins.suggest_alike("supers attack", option, by="Ox")


def test_an_npcs_own_rolls_show_only_their_outcome(twins):
    twins("/supers check by:Ox ability:dexterity skill:brawl reserve:1", dice="check=6,1")
    twins.differ("/supers attack by:Ox target:Bolt tier:3 bonus:20", "/supers attack by:Ox target:Bolt tier:1 bonus:20")
    twins("press Dodge", "Bo", "defence=3")
    twins("/supers rest by:Ox")
    twins.look_around()


def test_a_secret_clone_is_told_and_nobody_else_is(cast):
    table = cast(Vera="infectious personality", Bolt="will pool 2")
    answer = table("/power infect target:Bolt visibility:gm", "Ana")
    assert not answer.public
    assert "taken over" in answer.private["Bo"]
    assert "Vera" not in answer.private["Bo"]
    assert table("/power clones", "Cy")["hours"] == {}
    assert "clone" not in table("/char show name:Bolt", "Cy").seen_by("Cy")
    assert "Bolt" not in table("/power time hours:1").public


def test_the_victim_of_a_hidden_attack_learns_the_damage_and_not_the_attacker(cast):
    table = cast(Vera="", Sniper="")
    answer = table("/supers attack by:Sniper target:Vera weapon:rifle unaware:true visibility:gm", dice="attack=6")
    assert "takes 6 damage" in answer.seen_by("Ana")
    assert "Sniper" not in answer.seen_by("Ana")


def test_a_secret_clones_rolls_do_not_tell_whose_it_is(new_table):
    twins = Twins(new_table, "supers", ["Bo", "Cy"])
    twins('/char new name:Vera player:Ana stats:"infectious personality, charm 3, will pool 5"')
    twins('/char new name:Wisp player:Di stats:"infectious personality, intelligence 2, guile 1, will pool 2"')
    twins("/char new name:Bolt player:Bo")
    twins.differ(*(f"/power infect by:{source} target:Bolt visibility:gm" for source in ("Vera", "Wisp")))
    for options in ("ability:intelligence skill:charm", "skill:charn", "reserve:1", "reserve:9", "reserve:1 pool:grit"):
        twins(f"/supers check {options}", "Bo", "check=6,6" if options == "reserve:1" else "check=6")
    twins("/supers odds skill:charm", "Bo")
    twins.suggest_alike("supers check", "skill")
    twins.look_around("/power clones", "/char show Vera", "/char show Wisp", "/char show Bolt")


def test_a_player_steers_a_secret_clone_in_secret(cast):
    table = cast(Vera="infectious personality", Thug="")
    table("/power infect target:Thug visibility:gm", "Ana")
    assert not table("/supers check by:Thug", "Ana").public


# What a result is meant to tell. `boxes` stands for how hurt someone looks.
DISCLOSED = ("outcome", "success", "winner", "countered", "boxes", "order")
STEPS = [
    ("Ana", "/supers attack Ox weapon:knife"),
    ("Ana", "/supers attack Ox weapon:pistol aim:head"),
    ("Ana", "/supers attack Lurker touch:true"),
    ("Ana", "/supers attack Ox effect:disarm visibility:gm"),
    ("Ana", "/supers contest Ox ability:stability skill:lore"),
    ("Ana", "/supers contest Lurker ability:perception against_skill:lorr"),
    ("Ana", "/supers odds Ox weapon:rifle"),
    ("Ana", "/power infect Ox"),
    ("Ana", "/power range Ox within:false"),
    ("Ana", "/supers check by:Ox ability:dexterity skill:guns"),
    ("Ana", "/supers check by:Ox traits:professional"),
    ("Ana", "/supers attack Bolt by:Ox weapon:whipp"),
    ("Ana", "/supers attack Bolt by:Ox weapon:kick"),
    ("Ana", "/dr"),
    ("Bo", "/trait recognise Ox"),
    ("Bo", "/supers damage Ox tier:1"),
    ("Bo", "/supers rest carer:Ox"),
    ("Bo", "/supers odds Lurker"),
    ("Bo", "/char show Ox"),
    ("Bo", "press Dodge"),
    ("Bo", "press Counter"),
    ("Bo", "press Resist"),
    ("GM", "/supers check by:Ox ability:perception skill:lore"),
    ("GM", "/supers contest Bolt by:Ox ability:stamina"),
    ("GM", "/supers attack Bolt by:Ox weapon:club"),
    ("GM", "/supers attack Bolt by:Lurker weapon:rock visibility:gm"),
    ("GM", "/supers pull by:Ox"),
    ("GM", "/supers ally by:Ox"),
    ("GM", "/trait madness by:Ox"),
    ("GM", "/trait gain blessed by:Ox"),
    ("GM", "/supers rest Ox"),
    ("GM", "/power time hours:1"),
    ("GM", "/fight next"),
    ("GM", "/undo"),
]


def hidden_numbers(chance):
    numbers = ["dexterity", "stamina", "stability", "perception", "lore", "melee", "athletics", "will pool"]
    items = [f"{name} {chance.randint(0, 1)}" for name in numbers]
    items += [f"{name} {chance.randint(1, 4)}" for name in ("police pull", "allies", "wealth")]
    items += chance.sample(["professional", "bloodlust", "fast healer", "whip (tier 1)", "armor 1 (energy)"], 3)
    return ", ".join([*items, "madness", "nightmares"])


def faces(chance):
    """Decisive rolls, so that the two tables agree for long enough to be compared."""
    attack, check = chance.choice([1, 6, 6]), chance.choice([1, 6])
    return f"attack={attack} check={check} defence={chance.choice([1, 1, 6])}"


@pytest.mark.parametrize("seed", range(16))
def test_players_cannot_tell_the_tables_apart(new_table, seed):
    chance, twins = random.Random(seed), Twins(new_table, "supers", ["Ana", "Bo"])
    twins('/char new name:Vera player:Ana stats:"dexterity 3, guns 1, infectious personality, will pool 3, dr 9"')
    twins('/char new name:Bolt player:Bo stats:"dexterity 3, stamina 3, armor 1, dr 9"')
    for name in ("Ox", "Lurker"):
        twins.differ(*(f'/char new name:{name} stats:"{hidden_numbers(chance)}"' for _ in range(2)))
    if seed % 2:
        twins("/fight start Vera, Bolt, Ox", dice="initiative=6 initiative.2=4 initiative.3=1")
    if seed % 4 > 1:
        twins("/power infect Ox", "Ana")
    for user, line in chance.sample(STEPS, 20):
        if twins(line, user, faces(chance), DISCLOSED) is None:
            return
    for option in ("skill", "weapon", "pool", "traits"):
        twins.suggest_alike("supers attack", option, by="Ox")
    twins.look_around("/power clones")


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        (["/supers attack target:Bolt weapon:pistol", "press Dodge"], "attack=6 defence=1"),
        (["/supers contest target:Bolt ability:dexterity", "press Resist"], "check=6 defence=1"),
        (["/trait recognise target:Bolt"], "check=6"),
        (["/supers odds target:Bolt weapon:pistol"], None),
    ],
)
def test_acting_on_a_player_does_not_print_what_was_changed_in_secret(new_table, lines, dice):
    twins = Twins(new_table, "supers", ["Ana", "Cy"])
    twins("/char new name:Vera player:Ana")
    twins("/char new name:Bolt player:Bo")
    changes = ("dexterity 1, armor 1, boxes 1", "dexterity 2, armor 2, boxes 3, famous")
    twins.differ(*(f'/char set name:Bolt stats:"{each}" visibility:gm' for each in changes))
    for line, user in zip(lines, ("Ana", "Bo"), strict=False):
        twins(line, user, dice)


def test_a_player_still_sees_their_own_secret_numbers(cast):
    table = cast(Vera="", Bolt="")
    table('/char set name:Bolt stats:"armor 1" visibility:gm')
    answer = table("/supers attack target:Bolt weapon:pistol unaware:true", "Ana", "attack=6")
    assert "armour" not in answer.public
    assert "for 3" not in answer.public
    assert "1 armour" in answer.seen_by("Bo")
