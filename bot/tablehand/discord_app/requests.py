"""An interaction's user, place and options, in the engine's terms."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from tablehand.engine.command import Command
from tablehand.engine.options import Attachment, Kind
from tablehand.engine.request import Caller, Place, Request, Upload
from tablehand.refusal import Refusal
from tablehand.text import channel_link, clean


def request_of(interaction: discord.Interaction[Any]) -> Request:
    user, channel = interaction.user, interaction.channel
    name = " ".join(clean(user.display_name).split()) or user.name
    server = str(interaction.guild_id) if interaction.guild_id else None
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
    return Request(
        Caller(str(user.id), name, interaction.permissions.manage_channels),
        Place(str(interaction.channel_id), server, parent),
        str(interaction.id),
    )


async def _value(kind: Kind, given: Any) -> Any:
    if isinstance(given, discord.Attachment) and isinstance(kind, Attachment):
        kind.refuse_size(given.size)
        try:
            return Upload(given.filename, await given.read())
        except discord.HTTPException:
            raise Refusal("Discord would not give me that file. Attach it again.") from None
    if isinstance(given, discord.User | discord.Member):
        if given.bot:
            raise Refusal("That is a bot. Choose a person.")
        return str(given.id)
    if isinstance(given, app_commands.AppCommandChannel | app_commands.AppCommandThread):
        # Otherwise anyone could make the bot post where they themselves may not.
        may, is_thread = given.permissions, isinstance(given, app_commands.AppCommandThread)
        if not (may.view_channel and (may.send_messages_in_threads if is_thread else may.send_messages)):
            raise Refusal(f"You cannot post in {channel_link(str(given.id))}. Choose a channel where you can.")
        return str(given.id)
    return given


async def options_of(command: Command, given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: await _value(command.options[name].kind, value) for name, value in given.items()}
