"""`tablehand run` as a process: how it starts, what it logs and how it stops."""

import asyncio
import logging
import socket
import sqlite3
from contextlib import closing

import pytest

from tablehand.discord_app.logs import Discreet
from tests.support.stand_in import TOKEN, StandIn


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as stand_in:
        yield stand_in


async def last_words(discord):
    assert await asyncio.wait_for(discord.process.wait(), 60) == 1
    (line,) = discord.log.read_text().splitlines()
    return line


async def test_a_missing_token_gets_one_line(discord):
    await discord.launch(token="")
    assert "put DISCORD_TOKEN=" in await last_words(discord)


@pytest.mark.parametrize("token", ["wrong", "pasted\nwith a break"])
async def test_a_rejected_token_gets_one_line(discord, token):
    await discord.launch(token=token)
    assert "Reset it" in await last_words(discord)


async def test_no_network_gets_one_line(discord):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        await discord.launch(port=not_listening.getsockname()[1])
        assert "Cannot reach Discord" in await last_words(discord)


async def test_sigterm_answers_what_is_under_way_and_leaves_one_clean_file(discord):
    await discord.start()
    with closing(sqlite3.connect(discord.folder / "bot.db", isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        rolling = await discord.send("roll", expression="1d6 # the password is swordfish")
        await discord.slash("help")
        discord.process.terminate()
        while "restarting" not in str(await discord.slash("help")):
            pass
    assert await asyncio.wait_for(discord.process.wait(), 60) == 0
    assert rolling.done()
    assert sorted(path.name for path in discord.folder.iterdir()) == ["bot.db", "bot.log"]
    with closing(sqlite3.connect(discord.folder / "bot.db")) as database:
        assert database.execute("SELECT count(*) FROM entries").fetchone() == (1,)
    log = discord.log.read_text()
    assert "oauth2/authorize?client_id=7" in log
    assert not any(secret in log for secret in (TOKEN, "interaction-secret", "swordfish", "Traceback", "ERROR"))


def test_a_logged_error_has_its_place_and_type_but_not_its_words():
    secret = "soul " + "17"
    try:
        raise ValueError(secret) from KeyError(secret)
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "A command failed", "exc_info": (ValueError, error, None)})
    logged = Discreet().format(record)
    assert all(part in logged for part in ("test_process.py", "ValueError", "KeyError"))
    assert secret not in logged
