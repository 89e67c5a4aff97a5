"""Watches the clock for tables that play by post, and posts what their deadlines do."""

import logging
import time

from discord.ext import commands, tasks

from tablehand.discord_app.channel_messages import ChannelMessages, Channels
from tablehand.discord_app.courier import Courier
from tablehand.engine import alarms
from tablehand.engine.dispatch import Engine

_log = logging.getLogger(__name__)


class Deadlines(commands.Cog):
    def __init__(self, engine: Engine, channels: Channels, courier: Courier) -> None:
        self._engine, self._channels, self._courier = engine, channels, courier

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.watch.is_running():
            self.watch.start()

    @tasks.loop(seconds=20)
    async def watch(self) -> None:
        try:
            await self.ring(int(time.time()))
        except Exception:
            _log.exception("Deadlines will be looked at again shortly")

    async def ring(self, now: int) -> None:
        async for outcome in alarms.ring(self._engine, now):
            self._courier.wake(outcome.notified)
            # A table imported from the terminal has channels that are not on Discord.
            if outcome.channel.isdecimal():
                public = ChannelMessages(self._channels, outcome)
                await public.join_answers()
                await public.post()
                await public.keep_current()

    async def cog_unload(self) -> None:
        self.watch.cancel()
