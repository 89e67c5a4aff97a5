import time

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
