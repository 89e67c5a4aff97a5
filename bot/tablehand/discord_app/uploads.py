"""Fetches attached files, a few at a time, since each stays in memory until its command ends."""

import asyncio

import discord

from tablehand.discord_app.failures import CANNOT_SEND, retrying
from tablehand.engine.options import Attachment
from tablehand.engine.request import Upload
from tablehand.refusal import Refusal

MOST_HELD = 10 * 2**20
"""The bytes of everyone's files together. The largest file leaves room for sheets."""

_held: dict[int, int] = {}


async def download(user: int, kind: Attachment, attached: discord.Attachment) -> Upload:
    """The file counts as held until the task that asks for it ends."""
    kind.refuse_size(attached.size)
    if user in _held:
        raise Refusal("I am still working on your last file. Send this one when I have answered.")
    if sum(_held.values()) + attached.size > MOST_HELD:
        raise Refusal("I am busy with someone else's large file. Send yours again in a minute.")
    task = asyncio.current_task()
    assert task
    _held[user] = attached.size
    task.add_done_callback(lambda _: _held.pop(user))
    try:
        return Upload(attached.filename, await retrying(attached.read))
    except CANNOT_SEND:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
