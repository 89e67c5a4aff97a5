"""A slow draw and an all-out attack wait for their strike rank."""

import pytest

from tests.support.runequest import SWORD, add, next_round

HIT = "defence=90 location=12 damage=1"


@pytest.fixture
def table(runequest):
    """Harl is up, on rank 7, and Broo follows on 8. A slow draw falls on 10."""
    add(runequest, "Harl", f"{SWORD}, quickdraw 40, dr 2", "Ana")
    add(runequest, "Broo", "club 60% (1d8, crush, parry 40%, ap 10, sr 3)")
    runequest("/fight start name:Broo, Harl")
    runequest("/fight next")
    return runequest


@pytest.mark.parametrize(("option", "damage"), [("draw:true", 2), ("all_out:damage", 5)])
def test_the_blow_falls_after_the_quicker_foe_has_acted(table, option, damage):
    late = table(f"/rq attack Broo {option}", "Ana", "attack=41")
    assert (late["outcome"], late["rank"], late["turn"], table.sheet("Broo")["hp"]) == ("delayed", 10, "Broo", 12)
    table.restart()
    fallen = table("/fight next", dice=HIT)
    assert (fallen["outcome"], fallen["damage"], fallen["turn"], fallen["round"]) == ("hit", damage, "Harl", 1)
    assert table("/fight next")["order"] == ["Harl", "Broo"]


@pytest.mark.parametrize(("face", "outcome"), [(40, "hit"), (61, "missed")])
def test_a_quick_draw_or_a_miss_does_not_wait(table, face, outcome):
    assert table("/rq attack Broo draw:true", "Ana", f"attack={face} {HIT}")["outcome"] == outcome


@pytest.mark.parametrize(("rank", "outcome"), [(4, "delayed"), (5, "hit")])
def test_it_waits_only_for_someone_quicker(table, rank, outcome):
    table(f"/char set name:Broo stats:club (sr {rank})")
    next_round(table)
    assert table("/rq attack Broo draw:true", "Ana", f"attack=41 {HIT}")["outcome"] == outcome


@pytest.mark.parametrize("wound", ["location=12 damage=7", "location=13 damage=3"])
def test_a_stun_or_a_lost_sword_arm_loses_the_blow(table, wound):
    table("/rq attack Broo draw:true", "Ana", "attack=41")
    table("/rq attack Harl", dice="attack=50")
    table("press Take it", "Ana", wound)
    assert "never falls" in table("/fight next").public
    assert table.sheet("Broo")["hp"] == 12


def test_dr_on_the_draw_gives_the_turn_back_and_undo_takes_back_the_fall(table):
    table("/rq attack Broo draw:true", "Ana", "attack=41")
    assert table("/dr", "Ana", f"attack=40 {HIT}")["outcome"] == "hit"
    assert table("/fight show")["turn"] == "Harl"
    table("/undo")
    waiting = table.documents()
    table("/fight next", dice=HIT)
    assert table("/dr roll:damage", "Ana", "damage=2")["damage"] == 3
    table("/undo")
    table("/undo")
    assert table.documents() == waiting


def test_a_player_defends_as_it_falls_and_a_parted_group_joins_up_again(table):
    table("/fight leave name:Broo")
    table("/fight join name:Broo count:2")
    late = table("/rq attack by:all Broo target:Harl all_out:damage", dice="attack=50 attack.2=90")
    assert [each["outcome"] for each in late["attacks"]] == ["delayed", "missed"]
    table("/fight next")
    assert table("/fight next")["outcome"] == "waiting"
    assert table("press Take it", "Ana", "location=12 damage=1")["damage"] == 4
    table("/fight next")
    assert "Round 2: Broo ×2" in table("/fight next").public


def test_a_standoff_made_meanwhile_bars_the_blow(table):
    table("/char set name:Broo stats:club 61% (standoff), standoff")
    assert "Harl (10)" in table("/rq attack Broo draw:true", "Ana", "attack=41").public
    table("/rq technique standoff", dice="check=50")
    assert table("/fight next")["outcome"] == "held_off"
