import time

import pytest

from tablehand.engine.journal.retention import KEPT_DAYS


async def tables_after(game, days, monkeypatch):
    later = time.time() + days * 86_400
    with monkeypatch.context() as patch:
        patch.setattr("tablehand.discord_app.departures.time.time", lambda: later)
        await game.bot.get_cog("Departures").purge()
    return len(await game.database.reader.documents(f"server:{game.guild.id}"))


async def test_a_server_keeps_its_data_while_the_bot_is_in_it(game, monkeypatch):
    assert await tables_after(game, 2 * KEPT_DAYS, monkeypatch) == 1


async def test_a_servers_data_goes_a_stated_time_after_the_bot_does(game, monkeypatch):
    await game.bot.get_guild(game.guild.id).leave()
    await game.env.settle()
    assert await tables_after(game, KEPT_DAYS - 1, monkeypatch) == 1
    assert await tables_after(game, KEPT_DAYS + 1, monkeypatch) == 0


async def log_in_again(game, *, listed, sent):
    """What discord.py does on a new session's READY: it keeps the servers that it knew, whether listed or not."""
    guild = game.bot.get_guild(game.guild.id)
    guild.unavailable = listed and not sent
    for event, about in [("shard_connect", 0), *[("guild_available", guild)] * sent, ("shard_ready", 0)]:
        for listener in game.bot.extra_events[f"on_{event}"]:
            await listener(about)


async def test_a_removal_during_a_reconnect_is_noticed(game, monkeypatch):
    await log_in_again(game, listed=False, sent=False)
    assert await tables_after(game, KEPT_DAYS - 1, monkeypatch) == 1
    assert await tables_after(game, KEPT_DAYS + 1, monkeypatch) == 0


@pytest.mark.parametrize("sent", [True, False])
async def test_neither_a_reconnect_nor_an_outage_is_a_removal(game, monkeypatch, sent):
    await log_in_again(game, listed=True, sent=sent)
    assert await tables_after(game, 2 * KEPT_DAYS, monkeypatch) == 1


async def test_a_server_that_comes_back_keeps_its_data(game, monkeypatch):
    await log_in_again(game, listed=False, sent=False)
    await log_in_again(game, listed=True, sent=True)
    assert await tables_after(game, 2 * KEPT_DAYS, monkeypatch) == 1
