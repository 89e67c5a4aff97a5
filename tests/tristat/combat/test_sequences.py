"""Attacks that follow one another, and those that take time or have a price."""

import pytest


def outcomes(answer):
    return [each["outcome"] for each in answer.facts.get("attacks", [answer.facts])]


@pytest.fixture
def combo(duel):
    duel.build("", 4, "Jab")
    duel.build("Chained", 12, "Hook", "follows:Jab")
    duel.build("", 12, "Kick", "follows:hook")
    duel.set("Ogre", "armor 5")
    return duel


def test_each_link_rolls_at_a_mounting_penalty_and_meets_armor_again(combo):
    whole = combo.attack(attack_2="4,5", attack_3="4,4")
    assert (whole["hits"], whole["damage"], "defence.2" in whole.rolls) == (3, 75, False)
    assert outcomes(combo.attack(attack_3="4,5")) == ["hit", "hit", "missed"]
    assert outcomes(combo.attack(attack_2="5,5")) == ["hit", "missed"]
    assert outcomes(combo.attack(defence="2,2")) == ["defended"]


def test_a_combo_breaker_defends_each_link(combo):
    combo.set("Ogre", "combo breaker")
    assert outcomes(combo.attack(defence_2="2,2")) == ["hit", "defended"]


def test_then_picks_a_branch_or_stops_short(combo):
    combo.build("", 10, "Sweep", "follows:Jab")
    assert [combo.attack(f"then:{then}")["damage"] for then in ("none", "hook", "kick", "sweep")] == [25, 50, 75, 40]
    assert "Only one of" in combo.refuses("then:Hook, Sweep")
    assert "weapon:Jab then:Kick" in combo.refuses("weapon:Kick")


def test_dr_in_the_middle_of_a_chain_carries_it_on(combo):
    combo.attack(attack_2="9,9")
    assert combo.table("/dr roll:attack.2", "Ana", "attack.2=2,2 attack.3=2,2 damage.2=1,1 damage.3=1,1")["hits"] == 3
    assert combo.value("Ogre", "hp") == 425


def test_a_chain_against_a_player_waits_only_for_the_opener(duel):
    duel.set("Ogre", "special hook (points 12, follows: jab), special jab (points 4)")
    assert duel.attacked()["outcome"] == "waiting"
    assert (duel.defend()["hits"], duel.value("Blaze", "hp")) == (2, 40)


def test_linked_follows_a_hit_and_backup_a_defence(duel):
    duel.build("Node Attack", 12)
    duel.build("Linked (Attack)", 16, "Shock", "follows:Zap")
    duel.build("Backup (Attack)", 16, "Spare", "follows:Zap")
    assert outcomes(duel.attack(defence_2="2,2")) == ["hit", "defended"]
    assert duel.attack(defence="2,2")["damage"] == 45
    assert outcomes(duel.attack(attack="9,9")) == ["missed"]
    duel.build("Linked (automatic)", 24, "Shock", "follows:Zap")
    assert outcomes(duel.attack(attack_2="9,10", defence_2="2,2")) == ["hit", "hit"]
    assert outcomes(duel.attack(attack_2="10,10")) == ["hit", "missed"]


def test_quick_attacks_again_in_one_action_while_its_shots_last(duel):
    duel.build("Quick 2, Limited Shots 2", 30)
    duel.fight()
    assert outcomes(duel.attack(defence="4,4", defence_2="4,4")) == ["defended", "hit", "hit"]
    duel.next_round()
    assert "no shots left" in duel.refuses()
    duel.table("/special reload Zap", "Ana")
    assert "no attack left" in duel.refuses()
    duel.next_round()
    assert duel.attack()["hits"] == 3


def test_slow_reloads_wait_for_the_fight_to_end_and_some_never_come(duel):
    duel.build("Limited Shots 3 (minutes)")
    duel.fight()
    duel.attack()
    assert "takes minutes" in duel.table.refuses("/special reload Zap", "Ana")
    duel.build("Limited Shots 3 (never)")
    duel.table("/fight end")
    assert "never" in duel.table.refuses("/special reload Zap", "Ana")


def test_returning_comes_back_once_for_each_level(duel):
    duel.build("Returning 1")
    duel.fight()
    duel.attack(defence="2,2")
    assert "Ogre avoids" in duel.next_round(defence="2,2").public
    assert "Zap" not in duel.next_round().public
    duel.attack(defence="2,2")
    duel.next_round()
    assert duel.value("Ogre", "hp") == 430


def test_stoppable_lands_late_unless_it_is_shot_down(duel):
    duel.build("Stoppable 2")
    duel.fight()
    assert duel.attack()["outcome"] == "in_flight"
    assert ["hits" in duel.next_round().public for _ in range(3)] == [False, False, True]
    duel.attack()
    duel.table("/special abort Zap by:Blaze")
    assert not any("hits" in duel.next_round().public for _ in range(3))


def test_slow_charges_first_and_pays_half_its_cost_then(duel):
    duel.build("Slow 1, Uses Energy 5")
    duel.fight()
    assert (duel.attack()["outcome"], duel.value("Blaze", "energy")) == ("charging", 98)
    duel.next_round()
    assert (duel.attack()["outcome"], duel.value("Blaze", "energy")) == ("hit", 95)


@pytest.mark.parametrize(
    ("features", "outcome"),
    [("Slow 1", "charging"), ("Slow 1 (held)", "hit"), ("Slow 1 (held, next attack)", "charging")],
)
def test_only_a_held_charge_outlasts_another_attack(duel, features, outcome):
    duel.build(features)
    duel.set("Blaze", "extra attacks 2")
    duel.fight()
    duel.attack()
    duel.attack("weapon:unarmed")
    assert duel.attack()["outcome"] == outcome


def test_a_charge_adds_damage_and_is_lost_after_an_idle_round(duel):
    duel.build("Chargeable 10")
    for _ in range(3):
        duel.table("/special charge Zap", "Ana")
    assert "fully charged" in duel.table.refuses("/special charge Zap", "Ana")
    assert [duel.attack()["damage"] for _ in range(2)] == [120, 100]
    duel.fight()
    duel.table("/special charge Zap", "Ana")
    duel.next_round()
    duel.next_round()
    assert duel.attack()["damage"] == 100


@pytest.mark.parametrize("everything", [False, True])
def test_cool_down_bars_the_weapon_or_every_attack(duel, everything):
    duel.build("Cool-Down 1" + " (all attacks)" * everything)
    duel.fight()
    duel.attack()
    duel.next_round()
    assert "cooling down" in duel.refuses()
    if everything:
        assert "cooling down" in duel.refuses("weapon:unarmed")
    else:
        assert duel.attack("weapon:unarmed")["outcome"] == "hit"
    duel.next_round()
    assert duel.attack()["outcome"] == "hit"


def test_costs_and_minimums(duel):
    duel.table("/table set burn_per_level value:10")
    duel.build("Uses Energy 5, Harms Attacker 1")
    duel.attack(attack="9,9")
    duel.attack(attack="9,9")
    assert (duel.value("Blaze", "energy"), duel.value("Blaze", "hp")) == (0, 80)
    assert "takes 50 Energy" in duel.refuses()
    duel.set("Blaze", "energy 80")
    duel.build("Minimum Requirement 17")
    assert "85 Health" in duel.refuses()
    duel.build("Minimum Requirement 16")
    assert duel.attack()["outcome"] == "hit"


def test_static_and_drop_shields_last_until_the_attackers_next_turn(duel):
    duel.set("Blaze", "force field 20")
    duel.build("Static (total), Drop Shields 1")
    duel.fight()
    duel.attack()
    assert duel.attacked()["damage"] == 5
    duel.next_round()
    assert (duel.attacked()["outcome"], duel.value("Blaze", "force_field")) == ("waiting", 20)


def test_self_destruct_fells_the_attacker_and_works_once(duel):
    duel.build("Self-Destruct", 4)
    assert (duel.attack()["damage"], duel.value("Blaze", "hp")) == (230, 0)
    duel.table("/tristat heal Blaze")
    assert "cannot be reloaded" in duel.refuses()


def test_a_summoned_creature_cannot_self_destruct(duel):
    duel.set("Blaze", "summoning 1")
    duel.table("/summon call 1 fox", "Ana")
    fox = next(name for name in duel.table("/char list")["names"] if name.startswith("Fox"))
    assert "summoned" in duel.table.refuses(f"/special build Boom points:4 features:Self-Destruct by:{fox}", "Ana")


def test_a_feat_that_hurts_nobody_sets_off_no_chain(combo):
    combo.set("Blaze", "perfect strike")
    assert outcomes(combo.attack("situation:perfect strike 1")) == ["hit"]
