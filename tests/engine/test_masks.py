"""What a hidden action does to a sheet reaches its player and the GMs, and nobody else."""

import pytest

from tests.support.secrets import Twins

HIDDEN_HARM = {
    "tristat": ("body 8, mind 8, soul 8", "/tristat damage Rook amount:{} visibility:gm"),
    "supers": ("stamina 2", "/supers damage Rook tier:{} visibility:blind"),
    "runequest": ("str 12, con 12, siz 12, int 12, pow 12, dex 12, app 12", "/rq damage Rook amount:{} visibility:gm"),
}


@pytest.fixture
def game(tristat):
    tristat("/char new name:Blaze player:Ana stats:body 5, mind 5, soul 12, exorcism 9, dr 1")
    tristat("/char new name:Rook player:Ben stats:body 10, soul 6, exorcisable 4, occult 1")
    tristat("/char new name:Thug stats:body 10, soul 10, acv 12")
    tristat("/fight start Blaze, Rook, Thug")
    return tristat


def shown(game, user="Ana"):
    return game("/char show Rook", user).private[user].replace("**", "")


@pytest.mark.parametrize("system", HIDDEN_HARM)
@pytest.mark.parametrize("player", ["player:Ben", ""])
def test_other_players_cannot_tell_how_much_hidden_harm_was_done(new_table, system, player):
    stats, harm = HIDDEN_HARM[system]
    twins = Twins(new_table, system, ["Ana"])
    twins(f"/char new name:Rook {player} stats:{stats}")
    twins("/fight start Rook")
    twins.differ(harm.format(1), harm.format(4))
    twins.look_around("/char show Rook")
    first, second = (table("/char show Rook").private["GM"] for table in twins.tables)
    assert first != second


def test_its_player_and_the_gms_see_a_hidden_hit(game):
    game("/tristat attack Rook by:Thug damage:20 visibility:gm", dice="attack=3,3 defence=9,9 damage=1,2")
    assert "80/80" in shown(game) and "48/80" in shown(game, "Ben") and "48/80" in shown(game, "GM")
    card = game("/fight show")
    assert "Rook · Health 80/80" in card.public and "Rook · Health 48/80" in card.private["GM"]


def test_a_hidden_exorcism_stays_hidden_until_it_is_revealed(game):
    before = shown(game)
    game("/exorcism attempt Rook by:Blaze visibility:blind", dice="attack=3,3 defence=9,9")
    assert shown(game) == before and "banished" in shown(game, "Ben")
    assert "Rook" not in game("/fight end").public
    game("/reveal")
    assert "Soul 0/6" in shown(game) and "banished" in shown(game)
    game("/undo")
    game("/undo entry:H2")
    assert shown(game) == before


def test_revealing_one_hidden_hit_keeps_the_next(game):
    for _ in range(2):
        game("/tristat attack Rook by:Thug damage:8 visibility:gm free:true", dice="attack=3,3 defence=9,9 damage=1,2")
    game("/reveal entry:H2")
    assert "60/80" in shown(game) and "40/80" in shown(game, "Ben")


def test_open_play_shows_its_own_changes_and_no_others(game):
    game("/exorcism attempt Rook by:Blaze visibility:gm", dice="attack=3,3 defence=9,9")
    game("/tristat damage Rook amount:5 visibility:gm")
    game("/char set Rook stats:stealth 3 visibility:gm")
    game("/fight condition Rook condition:prone")
    game("/tristat damage Rook amount:10")
    game("/char set Rook stats:occult 2", "Ben")
    seen = shown(game)
    assert all(each in seen for each in ("prone", "65/80", "occult 2", "Soul 6"))
    assert "banished" not in seen and "stealth" not in seen
    lifted = game("/fight clear Rook")
    assert "prone" in lifted.public and "banished" not in lifted.public and "prone" not in shown(game)


def test_dr_and_undo_take_the_mask_with_them(game):
    game("/exorcism attempt Rook visibility:gm", "Ana", "attack=3,3 defence=9,9")
    game("/dr", "Ana", "attack=10,10")
    assert "changed in secret" not in shown(game, "GM")
    game("/undo")
    assert "changed in secret" in shown(game, "GM") and "banished" not in shown(game)


def test_an_npc_wounded_before_it_appears_shows_its_wounds(game):
    game("/char new name:Stray stats:body 4, soul 4")
    game("/tristat damage Stray amount:30 visibility:gm")
    game("/fight join Stray")
    assert "Stray · barely standing" in game("/fight show").public
