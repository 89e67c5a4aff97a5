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
