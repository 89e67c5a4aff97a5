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

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.purge.is_running():
            self.purge.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.server_joined(self._database, str(guild.id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.server_left(self._database, str(guild.id))

    @tasks.loop(hours=6)
    async def purge(self) -> None:
        try:
            # This comes first, because the bot may have been invited back while it was off.
            await retention.reconcile(self._database, (str(guild.id) for guild in self._client.guilds))
            if purged := await retention.purge_departed(self._database, time.time()):
                _log.info("Deleted the data of %d servers that the bot has left", len(purged))
        except StoreError:
            _log.exception("Departed servers will be deleted next time")

    async def cog_unload(self) -> None:
        self.purge.cancel()
