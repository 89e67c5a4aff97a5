"""Sends a committed outcome: to the caller, to the channel, and onto the messages that it outdates."""

import logging
from collections import deque
from contextlib import suppress

import discord

from tablehand.discord_app import forms
from tablehand.discord_app.embeds import Page, notice, pages
from tablehand.discord_app.failures import CANNOT_SEND, Outage
from tablehand.discord_app.messenger import Messenger, Refused
from tablehand.discord_app.response import Response
from tablehand.discord_app.user_names import UserNames
from tablehand.engine.delivery.outcome import Amendment, Message, Outcome
from tablehand.engine.journal.entry import Logged
from tablehand.refusal import Refusal
from tablehand.store.database import Database
from tablehand.store.rows import StoreError
from tablehand.store.transaction import Transaction
from tablehand.text import channel_link, code

_log = logging.getLogger(__name__)


def _public_pages(outcome: Outcome) -> list[Page]:
    # One at a time, because each entry needs a message of its own to be amended later.
    *earlier, last = [[message] for message in outcome.public] or [[]]
    return [*(page for each in earlier for page in pages(*each)), *pages(*last, files=outcome.public_files)]


class ResultSender:
    def __init__(
        self, response: Response, messenger: Messenger, database: Database, user_names: UserNames, outcome: Outcome
    ) -> None:
        self._response, self._messenger, self._database, self._user_names = response, messenger, database, user_names
        self._outcome, self._interaction = outcome, response.interaction
        self._is_here = outcome.channel == response.access.channel
        self._unsent = deque(_public_pages(outcome))
        self._private = pages(*outcome.private, files=outcome.private_files)
        self._amendments = list(outcome.amendments)
        self._posted: dict[str, int] = {}

    async def send(self) -> None:
        try:
            await self._answer()
        except (discord.NotFound, Outage) as error:
            # The interaction is lost, yet the action stands, so the table must hear of it.
            _log.warning("Discord did not take an answer (%s)", type(error).__name__)
            await self._post_plainly()
            if self._unsent or self._private or not self._outcome.public:
                raise
        finally:
            await self._keep_messages_current()

    async def _answer(self) -> None:
        response, outcome = self._response, self._outcome
        if outcome.form:
            if response.acknowledged:
                raise Refusal("I was too slow to open the form. Try again.")
            await response.open_form(forms.modal(*outcome.form))
        elif self._unsent and not self._is_here:
            await self._answer_from_afar()
        elif self._turns_a_page():
            await response.edit_pressed(self._private[0], attachments=[])
        else:
            await self._amend_through_press()
            await self._answer_here()

    async def _answer_here(self) -> None:
        response = self._response
        if not self._unsent:
            await response.tell(self._private or pages(notice("Done.")))
        elif response.thinking or self._has_secret_options():
            await response.tell(self._private)
            if not response.acknowledged:
                await response.defer()
            # A plain message has no command behind it to read. A follow-up is the next best thing.
            await self._post_plainly()
            await self._post_as_answer()
            await response.clear_placeholder()
        else:
            await self._post_as_answer()
            await response.tell(self._private)
            await response.clear_placeholder()

    def _has_secret_options(self) -> bool:
        """Anyone can read what was typed into a command whose first response is public."""
        if not self._outcome.discreet or self._interaction.type is not discord.InteractionType.application_command:
            return False
        return bool(self._private) or any(self._interaction.namespace)

    def _turns_a_page(self) -> bool:
        pressed, data = self._interaction.message, self._interaction.data
        from_view = data is not None and str(data.get("custom_id")).startswith("c:")
        is_private = pressed is not None and pressed.flags.ephemeral and not self._unsent
        # A download is no reason to take away the page that offered it.
        is_a_page = len(self._private) == 1 and not self._outcome.private_files
        return from_view and is_private and is_a_page and self._response.can_edit_pressed

    async def _answer_from_afar(self) -> None:
        """A note's button was pressed, in a DM or the notes channel, and the result belongs at its table."""
        table = channel_link(self._outcome.channel)
        await self._response.tell(self._private or pages(notice(f"The result goes to {table}.")))
        await self._post_plainly()
        if self._unsent:
            raise Refusal(f"I cannot post in {table}. The result stands, and {code('/history')} there shows it.")

    async def _post_as_answer(self) -> None:
        while self._unsent:
            message = await self._response.send(self._unsent[0], ephemeral=False)
            if message and not self._response.access.may_edit:
                self._messenger.keep_token(message, self._interaction)
            self._mark_sent(message)

    async def _post_plainly(self) -> None:
        """Post what the bot can of the public part, as messages of its own."""
        if self._is_here and not self._response.access.may_post:
            return
        with suppress(Refused, Outage):
            # Attaching a file takes a permission that the bot does not ask for.
            while self._unsent and not self._unsent[0].files:
                self._mark_sent(await self._messenger.post(self._outcome.channel, self._unsent[0]))

    def _mark_sent(self, message: int | None) -> None:
        if (entry := self._unsent.popleft().entry) and message:
            self._posted[entry] = message

    async def _amend_through_press(self) -> None:
        """Where the bot may not edit, a press can still change its own message."""
        pressed = self._interaction.message
        if pressed is None or self._response.access.may_edit or not self._response.can_edit_pressed:
            return
        for amendment in self._outcome.amendments:
            with suppress(StoreError, *CANNOT_SEND):
                if (found := await self._amended(amendment)) and found[1] == pressed.id:
                    await self._response.edit_pressed(found[2])
                    self._amendments.remove(amendment)

    async def _keep_messages_current(self) -> None:
        async def remember_messages(transaction: Transaction) -> None:
            for entry, message in self._posted.items():
                transaction.add_message(entry, self._outcome.channel, str(message))

        access = self._response.access
        try:
            if self._posted:
                await self._database.write(remember_messages)
            for amendment in self._amendments:
                # If a message cannot be edited, its buttons still refuse when pressed.
                if found := await self._amended(amendment):
                    await self._messenger.edit(*found, may_edit=access.may_edit or found[0] != access.channel)
        except StoreError:
            _log.exception("A message will not be marked if it is superseded")

    async def _amended(self, amendment: Amendment) -> tuple[str, int, Page] | None:
        """The channel and message that show an entry, and how that should look now."""
        reader = self._database.reader
        if not ((where := await reader.message(amendment.entry)) and (row := await reader.entry(amendment.entry))):
            return None
        entry = Logged.of(row).entry
        now = Message(cards=entry.public, keys=amendment.keys, footer=entry.label(is_gm=False))
        page = pages(*await self._user_names.added_to([now], entry.channel), withdrawn=bool(amendment.notice))[-1]
        page.remark = amendment.notice
        return where[0], int(where[1]), page
