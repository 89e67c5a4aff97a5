import json

import pytest

from tablehand.engine.request import Caller, Place, Request
from tests.support.files import attached

ANA, ANAS_NAME = "4711000000000000001", "Anastasia"


@pytest.fixture
def game(tristat):
    def ana(command, channel="table", **options):
        return tristat.wait(
            tristat.engine.run(Request(Caller(ANA, ANAS_NAME), Place(channel, "terminal")), command, options)
        )

    ana("roll", expression="1d6 # my-comment", visibility="gm")
    ana("roll", expression="1d6")
    tristat("/undo entry:2")
    ana("roll", "lobby", expression="1d6 # my-comment")
    ana("roll", expression="1d1+7776", visibility="blind")
    ana("inbox", dms="false")
    ana("char new", name="Mesmer", stats="body 4, mind 10, soul 6, mind control 5, my-skill 2")
    tristat("/char new name:Blaze stats:body 8, mind 3, soul 3", user="Ben")
    tristat(f"/char lend to:{ANA}", user="Ben")
    tristat("/char new name:Lurker stats:body 87, mind 9, mind control 4")
    tristat("/fight condition name:Mesmer condition:cursed visibility:gm")
    tristat("/mind control by:Lurker target:Mesmer control:1 task:kneel visibility:gm", dice="attack=2,3 defence=10,9")
    tristat("/fight start name:Mesmer, Blaze")
    tristat("/mind control target:Blaze control:1", user=ANA, dice="attack=2,3")
    return tristat


def delete_data(table, user):
    table("/privacy data:delete", user=user)
    return table("press Delete for good", user=user)


def everything(table):
    rows = [table.query(f"SELECT * FROM {name}") for name in ("entries", "notes", "messages")]
    return f"{rows} {table.documents()}"


def test_the_policy_offers_both_and_stores_nothing(bot):
    answer = bot("/privacy", user="Ana")
    assert "30 days" in answer.private["Ana"]
    assert answer.buttons == ["Get my data", "Delete my data"]
    assert not bot.query("SELECT * FROM entries")


def test_a_copy_holds_ones_own_data_and_no_secret(game):
    content = attached(game("/privacy data:copy", user=ANA, channel="elsewhere")).content.decode()
    data = json.loads(content)
    assert data["personal"] == {"preferences": {"dms": False}}
    assert [each["name"] for each in data["tables"][0]["characters"]] == ["Mesmer"]
    assert data["commands"][0]["options"]["expression"] == "1d6 # my-comment"
    assert any("kneel" in note["text"] for note in data["notes"])
    for secret in ("Lurker", "cursed", "7777"):
        assert secret not in content


def test_an_answer_does_not_hand_over_the_attackers_options(game):
    game("/mind control by:Lurker target:Blaze control:1 bonus:13", dice="attack=2,3")
    game("press Defend", user="Ben")
    assert b"bonus" not in attached(game("/privacy data:copy", user="Ben")).content


def test_asking_only_warns(game):
    before = everything(game)
    assert "your characters: Mesmer" in game("/privacy data:delete", user=ANA).private[ANA]
    assert everything(game) == before


def test_deletion_leaves_no_trace_of_the_user(game):
    game(f"/table gm-add user:{ANA}")
    assert delete_data(game, ANA)["outcome"] == "deleted"
    for trace in (ANA, ANAS_NAME, "my-comment", "my-skill", "7776"):
        assert trace not in everything(game)
    assert "a deleted user" in game("/history", user="Ben").private["Ben"]


def test_the_table_plays_on_without_them(game):
    numbers = game("/history")["entries"]
    delete_data(game, ANA)
    assert game("/history")["entries"] == numbers
    assert game("/char list")["names"] == ["Blaze", "Lurker"]
    assert "lent" not in game("/char show", user="Ben").private["Ben"]
    assert "Blaze" not in game("/pending").seen_by("GM")
    assert game("/fight next")["turn"] == "Blaze"
    assert game("/roll 1d6").entry == numbers[-1] + 2


def test_no_undo_brings_back_what_was_deleted(game):
    game("/char set name:Mesmer stats:my-skill 3")
    delete_data(game, ANA)
    for number in [*range(1, 12), *(f"H{hidden}" for hidden in range(1, 8))]:
        assert getattr(game.attempt(f"/undo entry:{number}"), "kind", None) != "internal"
    assert "Mesmer" not in str(game.documents())
    assert ANA not in everything(game)


def test_a_user_whose_id_is_part_of_anothers_takes_nothing_of_theirs(tristat):
    tristat("/char new name:Blaze", user="Anabel")
    tristat("/roll 1d6", user="Ana")
    delete_data(tristat, "Ana")
    assert "Taken back" in tristat("/undo").public


def test_a_lone_gms_table_goes_with_them(tristat):
    tristat("/char new name:Lurker")
    assert "1 whole table" in tristat("/privacy data:delete").private["GM"]
    tristat("press Delete for good")
    assert everything(tristat) == "[[], [], []] {}"


def test_a_table_where_others_play_outlives_its_only_gm(game):
    assert "would have no GM" in game("/privacy data:delete").private["GM"]
    game("press Delete for good")
    assert game("/char show", user="Ben")["body"] == 8
    manager = Request(Caller("Mod", "Mod", manages_channels=True), Place("table", "terminal"))
    game.wait(game.engine.run(manager, "table gm-add", {"user": "Ben"}))
    assert game("/char show name:Lurker", user="Ben")["body"] == 87


def test_creatures_that_go_with_a_summoner_cannot_be_half_restored(tristat):
    tristat("/char new name:Blaze", user="Ben")
    tristat("/char new name:Caller stats:mind 6, soul 6, summoning 4", user="Ana")
    tristat("/summon call creatures:fox", user="Ana")
    (fox,) = set(tristat("/char list")["names"]) - {"Blaze", "Caller"}
    tristat(f"/char set name:{fox} stats:body 2")
    tristat(f"/char set name:{fox} stats:body 3")
    delete_data(tristat, "Ana")
    assert "Blaze" in tristat("/undo").public
    assert tristat("/char list")["names"] == []


def test_a_request_to_spend_dr_on_a_sealed_action_lapses(tristat):
    tristat("/char new name:Mesmer stats:body 4", user="Ana")
    tristat("/char new name:Blaze stats:body 4, auto defend", user="Ben")
    tristat("/char new name:Saint stats:dr 1", user="Cy")
    tristat("/tristat oppose target:Blaze stat:body", user="Ana")
    assert tristat("/dr for:Blaze", user="Cy")["outcome"] == "waiting"
    delete_data(tristat, "Ana")
    tristat.refuses("press Allow", user="Ben")


def test_macros_are_copied_and_deleted(bot):
    bot("/macro set name:sword expression:1d8+2", user="Ana")
    assert b"1d8+2" in attached(bot("/privacy data:copy", user="Ana")).content
    delete_data(bot, "Ana")
    assert "1d8" not in everything(bot)
