"""Which channels an option may name, and who can read them."""

import discord
from discord import ChannelType, app_commands

from tablehand.engine.options import Channel
from tablehand.refusal import Refusal
from tablehand.text import channel_link

Chosen = app_commands.AppCommandChannel | app_commands.AppCommandThread

# discord.py forgets a thread once it is archived, and with it any way to tell who can read a public one.
_FOR_SECRETS = (ChannelType.text, ChannelType.private_thread)
_FOR_PLAY = (ChannelType.news, ChannelType.forum, ChannelType.voice, ChannelType.public_thread, ChannelType.news_thread)


def channel_types(kind: Channel) -> list[ChannelType]:
    return [*_FOR_SECRETS] if kind.private else [*_FOR_SECRETS, *_FOR_PLAY]


def is_open_to_everyone(client: discord.Client, channel_id: int) -> bool:
    channel = client.get_channel(channel_id)
    return isinstance(channel, discord.TextChannel) and channel.permissions_for(channel.guild.default_role).view_channel


def refuse_unfit(client: discord.Client, kind: Channel, chosen: Chosen) -> None:
    may, link = chosen.permissions, channel_link(str(chosen.id))
    is_thread = isinstance(chosen, app_commands.AppCommandThread)
    # Otherwise anyone could make the bot post where they themselves may not.
    if not (may.view_channel and (may.send_messages_in_threads if is_thread else may.send_messages)):
        raise Refusal(f"You cannot post in {link}. Choose a channel where you can.")
    if kind.private and (chosen.type not in _FOR_SECRETS or is_open_to_everyone(client, chosen.id)):
        raise Refusal(f"Secrets cannot go to {link}. Choose a private text channel or a private thread.")
