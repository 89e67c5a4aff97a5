"""The messages that answer one interaction, in an order that keeps secrets."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from tablehand.discord_app.embeds import Page

T = TypeVar("T")

DEFER_AFTER_SECONDS = 1.5
"""Half of Discord's three seconds, which leaves the rest for the network."""
CANNOT_SEND = (discord.HTTPException, aiohttp.ClientError, OSError)
_USER_INSTALL_FOLLOW_UPS = 5


class Exchange:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.thinking = False
        """An ephemeral "thinking" message is showing, and the next message will take its place."""
        self._follow_ups = 0

    async def in_time(self, work: Awaitable[T]) -> T:
        """Wait for the work, deferring if it is slow. The work is never cancelled, since it may have committed."""
        task = asyncio.ensure_future(work)
        done, _ = await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
        if not done:
            # Always ephemeral: after a public defer, the next message is public whatever it asks to be.
            with suppress(*CANNOT_SEND):
                await self.interaction.response.defer(ephemeral=True, thinking=True)
                self.thinking = True
        return await task

    def has_room_for(self, pages: Sequence[Page]) -> bool:
        is_rationed = self.interaction.is_user_integration() and not self.interaction.is_guild_integration()
        return not is_rationed or self._follow_ups + len(pages) <= _USER_INSTALL_FOLLOW_UPS

    async def send(self, page: Page, *, ephemeral: bool) -> int | None:
        """Send one page, and return its message's id."""
        if not self.interaction.response.is_done():
            return (await self.interaction.response.send_message(**page.arguments(), ephemeral=ephemeral)).message_id
        if self.thinking:
            self.thinking = False
            shown = await self.interaction.edit_original_response(
                embeds=page.embeds, view=page.view(), attachments=page.attachments()
            )
            return shown.id
        if not self.has_room_for([page]):
            return None
        self._follow_ups += 1
        sent: discord.WebhookMessage = await self.interaction.followup.send(
            **page.arguments(), ephemeral=ephemeral, wait=True
        )
        return sent.id

    async def tell(self, pages: Sequence[Page]) -> None:
        """Show pages to the caller alone."""
        for page in pages:
            await self.send(page, ephemeral=True)

    async def turn_page(self, page: Page) -> None:
        """Show a page in place of the private message whose button was pressed."""
        await self.interaction.response.edit_message(
            embeds=page.embeds, view=page.view(), attachments=page.attachments()
        )
