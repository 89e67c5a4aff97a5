"""An interaction's user, place and options, in the engine's terms."""

from collections.abc import Mapping
from typing import Any

import discord

from tablehand.discord_app import forms
from tablehand.discord_app.access import Chosen, Interaction
from tablehand.discord_app.channels import refuse_unfit
from tablehand.discord_app.embeds import MENU
from tablehand.discord_app.uploads import download
from tablehand.engine.channel_option import ChosenChannel, Claimed
from tablehand.engine.command import Command
from tablehand.engine.options import Attachment, Channel, Kind
from tablehand.engine.request import Caller, Place, Request
from tablehand.refusal import Refusal
from tablehand.text import clean


def name_of(user: discord.User | discord.Member) -> str:
    return " ".join(clean(user.display_name).split()) or user.name


def request_of(interaction: Interaction) -> Request:
    user, channel = interaction.user, interaction.channel
    server = str(interaction.guild_id) if interaction.guild_id else None
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
    return Request(
        Caller(str(user.id), name_of(user), interaction.permissions.manage_channels),
        Place(str(interaction.channel_id), server, parent),
        str(interaction.id),
    )


def _claimed(chosen: Chosen) -> ChosenChannel:
    parent = str(chosen.parent_id) if isinstance(chosen, discord.app_commands.AppCommandThread) else None
    return ChosenChannel(str(chosen.id), parent, chosen.permissions.manage_channels)


async def _value(interaction: Interaction, kind: Kind, given: Any) -> Any:
    if isinstance(given, discord.Attachment) and isinstance(kind, Attachment):
        return await download(interaction.user.id, kind, given)
    if isinstance(given, discord.User | discord.Member):
        if given.bot:
            raise Refusal("That is a bot. Choose a person.")
        return str(given.id)
    if isinstance(given, Chosen) and isinstance(kind, Channel):
        refuse_unfit(interaction, kind, given)
        return _claimed(given) if isinstance(kind, Claimed) else str(given.id)
    return given


async def options_of(interaction: Interaction, command: Command, given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: await _value(interaction, command.options[name].kind, value) for name, value in given.items()}


def pressed_id(interaction: Interaction) -> str:
    """The id of the button, of the item chosen from a menu, or of the button whose form this is."""
    data: Mapping[str, Any] = interaction.data or {}
    key = str(data.get("custom_id", ""))
    if interaction.type is discord.InteractionType.modal_submit:
        return forms.button_id(key)
    return str(data["values"][0]) if key.startswith(MENU) else key
