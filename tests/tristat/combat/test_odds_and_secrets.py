from itertools import product

import pytest

from tests.support.brawl import dice
from tests.support.secrets import Twins


@pytest.mark.parametrize("features", ["Unpredictable 1", "Auto-Fire 1, Unreliable 2, Accurate 2"])
def test_the_odds_of_an_attack_match_every_throw(brawl, features):
    brawl.table("/table set die value:4")
    brawl.set("Blaze", "acv 5")
    brawl.set("Ogre", "dcv 5, armor 999")
    brawl.build(features)
    ways = {total: 4 - abs(total - 5) for total in range(2, 9)}
    faces = {total: f"{total // 2},{total - total // 2}" for total in ways}
    hits = sum(
        ways[attack] * ways[defence]
        for attack, defence in product(ways, ways)
        if brawl.attack(attack=faces[attack], defence=faces[defence])["outcome"] == "hit"
    )
    assert brawl.table("/tristat odds Ogre by:Blaze")["chance"] == hits / 256
    assert "chance" not in brawl.table("/tristat odds Ogre", "Ana").facts


def test_an_npcs_barriers_and_weapon_stay_secret(new_table):
    twins = Twins(new_table, "tristat", ["Ana"])
    riders = (
        "Break (Armor) 1, Drain Body 1, Drain Energy 5, Burning 1, Tangle 20, Targeted 5 (troll), Sensory Blinding 1"
    )
    twins(f'/char new Blaze player:Ana stats:"body 10, mind 10, soul 10, dr 1, special zap (points 20, {riders})"')
    twins.differ(
        '/char new Ogre stats:"body 12, soul 9, acv 10, max hp 900, special club (points 4)"',
        '/char new Ogre stats:"body 15, mind 3, acv 10, max hp 800, armor 9, force field 4, tags: troll, concealment, '
        "special club (points 2, Unpredictable 1, Knockback 1, Limited Shots 2, "
        'Cool-Down 1, Harms Attacker 1, Short Range 1)"',
    )
    twins("/fight start Blaze, Ogre", dice="initiative=10,10 initiative.2=1,1")
    twins("/fight next")
    for line, user in [
        ("/tristat odds Ogre", "Ana"),
        ("/tristat attack Ogre", "Ana"),
        ("/dr roll:damage", "Ana"),
        ("/fight next", "GM"),
        ("/tristat attack Blaze", "GM"),
        ("press Defend", "Ana"),
        ("/tristat search Ogre", "Ana"),
        ("/tristat damage Ogre amount:20 armor:true", "GM"),
        ("/tristat heal Ogre what:armor", "GM"),
        ("/fight next", "GM"),
    ]:
        assert all(answer["ok"] for answer in twins(line, user, dice(save="2,2", check="9,9")))
    twins.look_around()


def test_a_chain_that_lands_does_not_tell_whether_an_npc_has_a_combo_breaker(new_table):
    twins = Twins(new_table, "tristat", ["Ana"])
    twins('/char new Blaze player:Ana stats:"acv 10, special jab (points 4), special hook (points 12, follows: jab)"')
    twins.differ("/char new Ogre stats:max hp 900", "/char new Ogre stats:max hp 900, combo breaker")
    assert all(answer["facts"]["hits"] == 2 for answer in twins("/tristat attack Ogre", "Ana", dice()))
