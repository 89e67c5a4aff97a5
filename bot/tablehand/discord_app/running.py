"""Starts the bot, and stops it cleanly."""

import asyncio
import logging
import signal
from contextlib import suppress
from http import HTTPStatus

import discord

from tablehand.config import ChatMode
from tablehand.discord_app.client import Tablehand
from tablehand.discord_app.failures import CANNOT_SEND
from tablehand.discord_app.logs import start_logging
from tablehand.engine.dispatch import Engine
from tablehand.refusal import Refusal

BAD_TOKEN = "Discord rejected the token. Reset it on your application's Bot page, and put it in .env as DISCORD_TOKEN."
NO_MESSAGE_CONTENT = (
    "TABLEHAND_CHAT=inline needs Message Content Intent. Turn it on, on your application's Bot page, "
    "or set TABLEHAND_CHAT=mentions."
)
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 600
"""Discord resets a token after 1,000 logins in a day."""
_BAD_TOKEN_CLOSE = 4004
_log = logging.getLogger(__name__)


async def _serve(bot: Tablehand, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise Refusal(BAD_TOKEN)
    try:
        await bot.login(token)
        print(f"Add Tablehand to a server: {bot.invite_link}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        # This is how discord.py reports close code 4014.
        raise Refusal(NO_MESSAGE_CONTENT) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good (code {error.code}). Check the application's Bot page."
        raise Refusal(BAD_TOKEN if error.code == _BAD_TOKEN_CLOSE else closed) from None


async def _serve_until(told_to_stop: asyncio.Event, bot: Tablehand, token: str) -> None:
    async with bot:
        serving, stopped = asyncio.create_task(_serve(bot, token)), asyncio.create_task(told_to_stop.wait())
        await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if not bot.is_closed() and not bot.shards:
            # It is still logging in, and would otherwise find its session closed.
            serving.cancel()
        await bot.finish()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving


def _trouble(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return f"Cannot reach Discord ({type(error).__name__})"
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return "Discord is limiting this address (status 429)"
    what = "is having trouble" if isinstance(error, discord.DiscordServerError) else "refused to start the bot"
    if error.response.method == "PUT":
        what = "did not take the list of commands"
    return f"Discord {what} (status {error.status}, code {error.code})"


async def run(engine: Engine, token: str, log_level: str, chat: ChatMode) -> None:
    """Serve until told to stop. Only what a person must put right, such as a bad token, ends it sooner."""
    start_logging(log_level)
    told_to_stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers. There, Ctrl-C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(each, told_to_stop.set)
    pause = FIRST_PAUSE_SECONDS
    while not told_to_stop.is_set():
        try:
            await _serve_until(told_to_stop, Tablehand(engine, chat), token)
            return
        except (*CANNOT_SEND, discord.GatewayNotFound) as error:
            _log.error("%s. Trying again in %d seconds.", _trouble(error), pause)
        with suppress(TimeoutError):
            await asyncio.wait_for(told_to_stop.wait(), pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
