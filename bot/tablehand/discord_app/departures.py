"""Keeps track of the servers that the bot has left, and deletes their data when its time is up."""

import logging
import time

import discord
from discord.ext import commands, tasks

from tablehand.engine.journal import retention
from tablehand.store.database import Database
from tablehand.store.rows import StoreError

_log = logging.getLogger(__name__)


class Departures(commands.Cog):
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._announced: set[int] = set()
        """The servers that Discord has sent since their shard last logged in."""
        self._lost: set[int] = set()
        """Those that it has not. They removed the bot while it was cut off, and discord.py goes on listing them."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.purge.is_running():
            self.purge.start()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A fresh login, which replays no events as a resume does."""
        self._announced -= {guild.id for guild in self._client.guilds if guild.shard_id == shard}

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for guild in self._client.guilds:
            if guild.shard_id == shard and not guild.unavailable and guild.id not in self._announced:
                self._lost.add(guild.id)
                await retention.server_left(self._database, str(guild.id))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._announced.add(guild.id)
        if guild.id in self._lost:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._announced.add(guild.id)
        self._lost.discard(guild.id)
        await retention.server_joined(self._database, str(guild.id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._announced.discard(guild.id)
        await retention.server_left(self._database, str(guild.id))

    @tasks.loop(hours=6)
    async def purge(self) -> None:
        try:
            # This comes first, because the bot may have been invited back while it was off.
            present = (guild for guild in self._client.guilds if guild.unavailable or guild.id not in self._lost)
            await retention.reconcile(self._database, (str(guild.id) for guild in present))
            if purged := await retention.purge_departed(self._database, time.time()):
                _log.info("Deleted the data of %d servers that the bot has left", len(purged))
        except StoreError:
            _log.exception("Departed servers will be deleted next time")

    async def cog_unload(self) -> None:
        self.purge.cancel()
