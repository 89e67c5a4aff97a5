"""Starts the bot, and stops it cleanly."""

import asyncio
import signal
from contextlib import suppress

import aiohttp
import discord

from tablehand.discord_app.client import Tablehand
from tablehand.discord_app.logs import start_logging
from tablehand.engine.dispatch import Engine
from tablehand.refusal import Refusal

BAD_TOKEN = "Discord rejected the token. Reset it on your application's Bot page, and put it in .env as DISCORD_TOKEN."
_BAD_TOKEN_CLOSE = 4004


async def _serve(bot: Tablehand, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise Refusal(BAD_TOKEN)
    try:
        await bot.login(token)
        print(f"Add Tablehand to a server: {bot.invite_link}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good (code {error.code}). Check the application's Bot page."
        raise Refusal(BAD_TOKEN if error.code == _BAD_TOKEN_CLOSE else closed) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.DiscordServerError) as error:
        raise Refusal(f"Cannot reach Discord ({type(error).__name__}). Check the network, then start again.") from None


async def run(engine: Engine, token: str, log_level: str) -> None:
    start_logging(log_level)
    told_to_stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers. There, Ctrl-C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(each, told_to_stop.set)
    async with Tablehand(engine) as bot:
        serving, stopped = asyncio.create_task(_serve(bot, token)), asyncio.create_task(told_to_stop.wait())
        await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        await bot.finish()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
