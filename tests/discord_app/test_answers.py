"""Every interaction gets one answer, whatever goes wrong."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import discord
import pytest

from tablehand.discord_app import response, throttle
from tablehand.discord_app.throttle import USER_BURST
from tablehand.engine.delivery.outcome import Card, Message, Outcome
from tablehand.engine.dispatch import Engine
from tablehand.store.database import AlreadyDone
from tests.support.server import answers, words


async def test_a_roll_is_public_and_rolls_again(server):
    rolled = await server.slash(server.ana, "roll", expression="4d6kh3", dice=[6, 1, 5, 4])
    assert not rolled.ephemeral
    assert rolled.response.embeds[0].title == "Ana rolls 15"
    assert "~~1~~" in words(rolled.response)
    again = await server.click(server.ben, rolled.response, "Roll again", dice=[1, 1, 1, 1])
    assert again.response.embeds[0].title == "Ben rolls 3"


async def test_a_roll_works_in_a_dm(server):
    server.dice.faces.append(4)
    assert "rolls 5" in words((await server.ana.user.slash("roll", expression="1d6+1")).response)


async def test_a_thread_shares_its_channels_table(game):
    await game.bot.get_channel(game.channel.id).create_thread(name="cellar", type=discord.ChannelType.public_thread)
    await game.env.settle()
    checked = await game.ana.slash(game.channel.threads[0], "tristat check", stat="mind")
    assert "Mesmer" in words(checked.response)


async def test_a_refusal_is_private_and_pings_nobody(server):
    refused = await server.slash(server.ana, "rule", query="@everyone <@&1> **zzqq**")
    assert refused.ephemeral
    assert "@everyone" not in words(refused.response)
    assert r"\*\*zzqq\*\*" in words(refused.response)


async def test_a_bug_is_answered_and_logged(server, monkeypatch, caplog):
    async def broken(*_):
        raise KeyError("body 12")

    monkeypatch.setattr(Engine, "run", broken)
    failed = await server.slash(server.ana, "roll", expression="1d6")
    assert failed.ephemeral
    assert "nothing has changed" in words(failed.response)
    assert "A command failed" in caplog.text


async def test_a_late_answer_defers_in_private_and_follows_up_in_public(server, slow):
    rolled = await server.slash(server.ana, "roll", expression="1d6+70", dice=[3])
    assert rolled.ephemeral
    assert "rolls 73" in server.seen_by(server.ben)


@pytest.mark.parametrize("may_post", [True, False])
async def test_a_slow_public_answer_leaves_nothing_to_dismiss(server, slow, may_post):
    await server.deny_bot(server.channel, embed_links=not may_post)
    await server.slash(server.ana, "roll", expression="1d6+70", dice=[3])
    (seen,) = server.channel.history(viewer=server.ana)
    assert "rolls 73" in words(seen)
    assert "rolls 73" in server.seen_by(server.ben)


async def test_a_dropped_connection_while_deferring_does_not_disown_the_command(server, slow, monkeypatch):
    async def dropped(*_, **__):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.InteractionResponse, "defer", dropped)
    await server.slash(server.ana, "roll", expression="1d6+70", dice=[3])
    assert "rolls 73" in server.seen_by(server.ben)
    assert "nothing has changed" not in server.seen_by(server.ana)


async def test_a_late_redelivery_is_not_left_thinking(server, monkeypatch):
    async def done_before(*_):
        await asyncio.sleep(0.03)
        raise AlreadyDone

    monkeypatch.setattr(response, "DEFER_AFTER_SECONDS", 0.001)
    monkeypatch.setattr(Engine, "run", done_before)
    assert "/history" in words((await server.slash(server.ana, "roll", expression="1d6")).response)


async def test_a_dm_with_the_bot_is_not_rationed_like_a_user_install(server, monkeypatch):
    async def long_reply(_, request, *__):
        cards = [Card(title=f"Part {number}", text="x" * 4000) for number in range(8)]
        return Outcome(request.place.channel, public=[Message(cards=cards)])

    monkeypatch.setattr(Engine, "run", long_reply)
    assert "Part 7" in words(*answers(await server.ana.user.slash("roll", expression="1d6")))


async def test_a_late_secret_stays_secret(server, slow):
    await server.slash(server.ana, "roll", expression="1d6+70", visibility="me", dice=[3])
    assert "rolls 73" in server.seen_by(server.ana)
    assert server.seen_by(server.ben) == ""


async def test_a_database_locked_from_outside_gets_a_refusal_and_then_works(server):
    with closing(sqlite3.connect(server.path, isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        refused = await server.slash(server.ana, "roll", expression="1d6")
    assert "nothing has changed" in words(*answers(refused))
    assert "rolls" in words((await server.slash(server.ana, "roll", expression="1d6")).response)
    assert server.entries() == 1


async def test_a_redelivered_interaction_does_nothing_twice_even_across_a_restart(server):
    events = []
    server.env.backend.subscribers.append(lambda *event: events.append(event))
    await server.slash(server.ana, "roll", expression="1d6")
    delivery = next(event for event in events if event[0] == "INTERACTION_CREATE")
    for _ in range(2):
        requests = len(server.env.http_requests)
        server.env.backend.emit(*delivery)
        await server.env.settle()
        assert len(server.env.http_requests) == requests
        await server.restart()
    assert server.entries() == 1


async def test_a_reply_that_fails_after_the_commit_stays_in_history(server):
    server.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    failed = await server.slash(server.ana, "roll", expression="1d6+70", dice=[3])
    assert "/history" in words(failed.response)
    assert "rolls 73" in words(*answers(await server.slash(server.ana, "history")))


async def test_a_result_whose_interaction_has_expired_is_posted_in_the_channel(server):
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.slash(server.ana, "roll", expression="1d6+70", dice=[3])
    assert "rolls 73" in server.seen_by(server.ben)


async def test_one_users_flood_is_refused_and_others_play_on(server, monkeypatch):
    monkeypatch.setattr(throttle, "USER_RATE", 1e-9)
    await server.restart()
    results = [await server.slash(server.ana, "help") for _ in range(2 * USER_BURST)]
    assert "too fast" not in words(*(each.response for each in results[:USER_BURST]))
    assert "too fast" in words(*(each.response for each in results[USER_BURST:]))
    assert "rolls" in words((await server.slash(server.ben, "roll", expression="1d6")).response)


async def test_a_stopping_bot_takes_no_more_commands(server):
    server.bot.answerer.stopping = True
    assert "restarting" in words((await server.slash(server.ana, "roll", expression="1d6")).response)
    assert server.entries() == 0


async def test_paging_a_private_list_edits_it_in_place(server):
    for number in range(25):
        await server.slash(server.ana, "roll", expression=f"1d1+{1000 + number}")
    history = await server.slash(server.ana, "history")
    assert "1025" in words(history.response)
    await server.click(server.ana, history.response, "Older")
    assert "1025" not in words(history.response)
