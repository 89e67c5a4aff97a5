"""Delivers notes: to the GMs' notes channel, else by DM, else privately with their reader's next command."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from tablehand.discord_app.channels import is_open_to_everyone
from tablehand.discord_app.embeds import Page, pages
from tablehand.discord_app.exchange import CANNOT_SEND, Exchange
from tablehand.discord_app.throttle import Recent
from tablehand.engine.delivery import notes
from tablehand.engine.delivery.notes import Note
from tablehand.engine.delivery.outcome import Message
from tablehand.store.database import Database
from tablehand.text import channel_link, code

_MOST_WITH_ONE_COMMAND = 20
_log = logging.getLogger(__name__)


def _signed(note: Note, remark: str = "") -> Message:
    """A note with the channel that it comes from."""
    *cards, last = note.message.cards
    source = f"From {channel_link(note.message.channel)}" if note.message.channel else ""
    text = "\n".join(filter(None, (last.text, source, remark)))
    return note.message.model_copy(update={"cards": [*cards, last.model_copy(update={"text": text})]})


async def _send(to: discord.abc.Messageable, laid: Iterable[Page]) -> bool:
    try:
        for page in laid:
            await to.send(**page.arguments())
    except CANNOT_SEND:
        return False
    return True


class Courier:
    """Each reader has a task of their own, so one who is slow to reach delays nobody else."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self.rounds: dict[str, asyncio.Task[None]] = {}
        self._has_news: set[str] = set()
        self._channel_posts: Recent[tuple[str, str], asyncio.Task[bool]] = Recent()

    def wake(self, users: Iterable[str]) -> None:
        for user in users:
            self._has_news.add(user)
            if user not in self.rounds:
                self.rounds[user] = asyncio.create_task(self._deliver_all(user))

    async def resume(self) -> None:
        """Send what was still queued when the bot last stopped."""
        self.wake(await notes.readers_waiting(self._database))

    async def _deliver_all(self, user: str) -> None:
        try:
            while user in self._has_news:
                self._has_news.discard(user)
                for note in await notes.queued(self._database, user):
                    self._has_news.add(user)
                    mark = notes.mark_delivered if await self._deliver(note) else notes.mark_held
                    await mark(self._database, [note])
        except Exception:
            _log.exception("Notes stay queued until their reader's next one, or the next start")
        finally:
            del self.rounds[user]

    async def _deliver(self, note: Note) -> bool:
        if not note.notes_channel:
            return await self._by_dm(note)
        if await self._in_channel(note, note.notes_channel):
            return True
        problem = f"The notes channel is gone, closed to me or open to everyone. See {code('/table notes-channel')}."
        return await self._by_dm(note, problem)

    async def _in_channel(self, note: Note, channel: str) -> bool:
        if not self._client.is_ready() and any(guild.unavailable for guild in self._client.guilds):
            # Servers are still arriving, so it may not be known yet whether the channel is private.
            await self._client.wait_until_ready()
        if not channel.isdecimal() or is_open_to_everyone(self._client, int(channel)):
            return False
        # Each GM has a copy of the note, and one post serves them all.
        if (post := self._channel_posts.get((note.entry, channel))) is None:
            post = asyncio.create_task(_send(self._client.get_partial_messageable(int(channel)), pages(_signed(note))))
            self._channel_posts.put((note.entry, channel), post)
        return await post

    async def _by_dm(self, note: Note, remark: str = "") -> bool:
        if not (note.user.isdecimal() and await notes.accepts_dms(self._database, note.user)):
            return False
        try:
            dm = await self._client.create_dm(discord.Object(note.user))
        except CANNOT_SEND:
            return False
        return await _send(dm, pages(_signed(note, remark)))

    async def hand_over(self, exchange: Exchange) -> None:
        """Show a caller the notes that could not be sent to them."""
        held = await notes.held(self._database, str(exchange.interaction.user.id), _MOST_WITH_ONE_COMMAND)
        laid = pages(*map(_signed, held))
        if exchange.has_room_for(laid):
            await exchange.tell(laid)
            await notes.mark_delivered(self._database, held)
