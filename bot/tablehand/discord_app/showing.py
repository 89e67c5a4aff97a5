"""Shows a committed outcome: to the caller, in the channel, and on the messages that it outdates."""

import logging
from contextlib import suppress

import discord

from tablehand.discord_app import forms
from tablehand.discord_app.embeds import Page, notice, pages
from tablehand.discord_app.exchange import CANNOT_SEND, Exchange
from tablehand.engine.delivery.outcome import Amendment, Message, Outcome
from tablehand.engine.journal.entry import Logged
from tablehand.engine.reply import Tone
from tablehand.refusal import Refusal
from tablehand.store.database import Database
from tablehand.store.rows import StoreError
from tablehand.store.transaction import Transaction
from tablehand.text import channel_link, code, markdown

_UNKNOWN_INTERACTION = 10062
_log = logging.getLogger(__name__)


def _public_pages(outcome: Outcome) -> list[Page]:
    # One at a time, because each entry needs a message of its own to be amended later.
    *earlier, last = [[message] for message in outcome.public] or [[]]
    return [*(page for each in earlier for page in pages(*each)), *pages(*last, files=outcome.public_files)]


class Showing:
    def __init__(self, exchange: Exchange, database: Database, outcome: Outcome) -> None:
        self._exchange, self._database, self._outcome = exchange, database, outcome
        self._interaction = exchange.interaction
        self._client: discord.Client = exchange.interaction.client
        self._public = _public_pages(outcome)
        self._private = pages(*outcome.private, files=outcome.private_files)
        self._posted: dict[str, int] = {}

    async def show(self) -> None:
        try:
            await self._answer()
        except discord.NotFound as error:
            if error.code != _UNKNOWN_INTERACTION:
                raise
            # Discord gave up on the answer, yet the action stands, so the table must hear of it.
            await self._post_in_channel()
        finally:
            await self._keep_messages_current()

    async def _answer(self) -> None:
        exchange, outcome = self._exchange, self._outcome
        if outcome.form:
            if exchange.thinking:
                raise Refusal("I was too slow to open the form. Try again.")
            await self._interaction.response.send_modal(forms.modal(*outcome.form))
        elif self._public and outcome.channel != str(self._interaction.channel_id):
            await self._answer_from_afar()
        elif self._turns_a_page():
            await exchange.turn_page(self._private[0])
        elif not self._public or exchange.thinking or self._has_secret_options():
            await exchange.tell(self._private or notice("Done."))
            await self._post_here()
        else:
            await self._post_here()
            await exchange.tell(self._private)

    def _has_secret_options(self) -> bool:
        """Anyone can read what was typed into a command whose first response is public."""
        if not self._outcome.discreet or self._interaction.type is not discord.InteractionType.application_command:
            return False
        # With no option typed and nothing private to say, a first response would only be one more to dismiss.
        return bool(self._private) or any(self._interaction.namespace)

    def _turns_a_page(self) -> bool:
        pressed, data = self._interaction.message, self._interaction.data
        from_view = data is not None and str(data.get("custom_id")).startswith("c:")
        is_private = pressed is not None and pressed.flags.ephemeral and not self._public
        # A download is no reason to take away the page that offered it.
        is_a_page = len(self._private) == 1 and not self._outcome.private_files
        return from_view and is_private and is_a_page and not self._exchange.thinking

    async def _answer_from_afar(self) -> None:
        """A note's button was pressed, in a DM or the notes channel, and the result belongs at its table."""
        table = channel_link(self._outcome.channel)
        await self._exchange.tell(self._private or notice(f"Done. The result goes to {table}."))
        try:
            await self._post_in_channel()
        except CANNOT_SEND:
            problem = f"I cannot post in {table}. The result stands, and {code('/history')} there shows it."
            await self._exchange.tell(notice(problem, Tone.BAD))

    async def _post_here(self) -> None:
        for page in self._public:
            self._note(page, await self._exchange.send(page, ephemeral=False))

    async def _post_in_channel(self) -> None:
        channel = self._client.get_partial_messageable(int(self._outcome.channel))
        for page in self._public:
            self._note(page, (await channel.send(**page.arguments())).id)

    def _note(self, page: Page, message: int | None) -> None:
        if page.entry and message:
            self._posted[page.entry] = message

    async def _keep_messages_current(self) -> None:
        try:
            await self._remember_messages()
        except StoreError:
            _log.exception("A message will not be marked if it is superseded")
        for amendment in self._outcome.amendments:
            await self._amend(amendment)

    async def _remember_messages(self) -> None:
        async def work(transaction: Transaction) -> None:
            for entry, message in self._posted.items():
                transaction.add_message(entry, self._outcome.channel, str(message))

        if self._posted:
            await self._database.write(work)

    async def _amend(self, amendment: Amendment) -> None:
        reader = self._database.reader
        if not ((where := await reader.message(amendment.entry)) and (row := await reader.entry(amendment.entry))):
            return
        entry = Logged.of(row).entry
        now = Message(cards=entry.public, keys=amendment.keys, footer=entry.label(is_gm=False))
        page = pages(now, withdrawn=bool(amendment.notice))[-1]
        channel, message = map(int, where)
        # The message may have been deleted. If it cannot be edited, its buttons still refuse when pressed.
        with suppress(*CANNOT_SEND):
            shown = self._client.get_partial_messageable(channel).get_partial_message(message)
            await shown.edit(
                content=markdown(amendment.notice) or None,
                embeds=page.embeds,
                view=page.view(),
                allowed_mentions=discord.AllowedMentions.none(),
            )
