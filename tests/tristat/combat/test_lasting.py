"""What outlasts an attack: fires, slow burns, areas and Versatile's swaps."""

import pytest

from tests.support.brawl import dice

FAILED_SAVES = "save=10,10 " + " ".join(f"save.{count}=10,10" for count in range(2, 7))


def test_a_stun_fire_cannot_kill(brawl):
    brawl.build("Burning 2, Stun")
    brawl.set("Ogre", "armor 999, hp 4")
    brawl.fight()
    brawl.attack()
    brawl.next_round()
    brawl.next_round()
    assert brawl.value("Ogre", "hp") == 0


def test_a_fire_carries_no_healing(brawl):
    brawl.build("Burning 2, No Healing 4")
    brawl.set("Ogre", "armor 999")
    brawl.attack()
    assert brawl.table("/tristat rest Ogre hours:9")["hp"] == 485


@pytest.mark.parametrize(("pace", "hours", "dose"), [("hourly", 1, 3), ("daily", 24, 6)])
def test_a_slow_burn_has_five_doses_as_time_passes(brawl, pace, hours, dose):
    brawl.build(f"Burning 2 ({pace}), No Healing 4")
    brawl.set("Ogre", "armor 999")
    brawl.attack()
    waits = [f"minutes:{60 * hours - 1}", "minutes:1", "hours:999"]
    health = [brawl.table(f"/tristat rest Ogre {wait}", dice=FAILED_SAVES)["hp"] for wait in waits]
    assert health == [500, 500 - dose, 500 - 5 * dose]


@pytest.mark.parametrize(("option", "highest"), [("", 14), (", stubborn", 10), (", unquenchable", 6)])
def test_a_body_check_ends_a_slow_burn(brawl, option, highest):
    brawl.build(f"Burning 1 (slow burn{option})")
    brawl.set("Ogre", "armor 999")
    brawl.attack()
    half = highest // 2
    rest = brawl.table("/tristat rest Ogre hours:5", dice=f"save={half},{half + 1} save.2={half},{half}")
    assert (list(rest.rolls), rest["hp"]) == (["save", "save.2"], 500)
    assert "loses **1** to a slow burn" in rest.private["GM"]


def test_an_area_strikes_each_who_enters_once_until_it_fades(brawl):
    table = brawl.table
    table("/char copy Ogre as:Troll")
    brawl.build("Area Effect 1, Enduring 1, Uses Energy 1")
    brawl.fight()
    brawl.attack()
    brawl.next_round()
    assert "already in" in table.refuses("/special area Zap enters:Ogre", "Ana")
    assert table("/special area Zap enters:Troll", "Ana", dice())["damage"] == 93
    table("/dr roll:damage", "Ana", "damage=10,10")
    assert [brawl.value("Ogre", "hp"), brawl.value("Troll", "hp"), brawl.value("Blaze", "energy")] == [407, 470, 99]
    assert "fades" in brawl.next_round().public
    assert "no area" in table.refuses("/special area Zap leaves:Ogre", "Ana")


def test_a_persistent_area_strikes_those_inside_each_round(brawl):
    brawl.build("Cone 1, Enduring 3 (persistent)")
    brawl.fight()
    brawl.attack(attack="9,9")
    brawl.table.restart()
    brawl.next_round()
    brawl.next_round()
    brawl.table("/special area Zap leaves:Ogre", "Ana")
    brawl.next_round()
    assert brawl.value("Ogre", "hp") == 500 - 2 * 35


def test_a_hidden_attack_leaves_nothing_for_a_public_turn_to_tell(brawl):
    brawl.set("Ogre", "special dart (points 8, Cone 1, Enduring 1, Stoppable 1)")
    brawl.fight()
    assert "GM times Enduring and Stoppable" in brawl.attacked("visibility:gm").private["GM"]
    assert not any("Dart" in brawl.table("/fight next").public for _ in range(6))


def test_outside_a_fight_the_gm_is_told_what_is_not_timed(brawl):
    brawl.build("Slow 1, Drop Shields 1")
    assert "GM times Slow and Drop Shields" in brawl.attack().public


def swap(brawl, features):
    return brawl.table(f"/special swap Zap features:{features}", "Ana")


def test_one_versatile_swap_a_round_is_free_and_the_next_takes_an_action(brawl):
    brawl.build("Versatile 10, Stun (versatile)")
    swap(brawl, "Knockback 2")
    assert "provides 10" in brawl.table.refuses("/special swap Zap features:Accurate 2", "Ana")
    brawl.fight()
    assert "Knockback" not in swap(brawl, "Accurate 1").public
    assert brawl.attack(attack="5,6")["outcome"] == "hit"
    assert "none left" in brawl.table.refuses("/special add Zap features:Stun (versatile), Accurate 1", "Ana")
    brawl.next_round()
    swap(brawl, "Stun")
    swap(brawl, "Accurate 1")
    assert "no attack left" in brawl.refuses()


def test_a_hand_held_swap_always_takes_an_action(brawl):
    brawl.build("Versatile 10, Hand-Held")
    brawl.fight()
    swap(brawl, "Stun")
    assert "no attack left" in brawl.refuses()
    brawl.table("/undo")
    assert brawl.attack()["outcome"] == "hit"


def test_again_is_offered_only_to_those_who_could_use_it(brawl):
    brawl.build("Limited Shots 2")
    assert ["Again" in brawl.attack().buttons for _ in range(3)] == [True, True, False]
    brawl.set("Ogre", "special club (points 8, Chargeable 10)")
    for line in ("/special charge Club by:Ogre", "/tristat attack Blaze by:Ogre"):
        [message] = brawl.table(line, dice=dice()).outcome.public
        assert "Again" not in [key.label for key in message.keys]
    brawl.build("Chargeable 10")
    assert ["Again" in brawl.table("/special charge Zap", "Ana").buttons for _ in range(3)] == [True, True, False]


def test_again_is_not_offered_once_the_target_is_down(brawl):
    brawl.set("Ogre", "hp 11")
    assert ["Again" in brawl.attack().buttons for _ in range(2)] == [True, False]
