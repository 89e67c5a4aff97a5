"""Takes each interaction to the engine, and sees that it gets exactly one answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord

from tablehand.discord_app import forms
from tablehand.discord_app.courier import Courier
from tablehand.discord_app.embeds import notice
from tablehand.discord_app.exchange import DEFER_AFTER_SECONDS, Exchange
from tablehand.discord_app.requests import options_of, request_of
from tablehand.discord_app.showing import Showing
from tablehand.discord_app.throttle import USER_BURST, USER_RATE, Allowance, Recent, Throttle
from tablehand.engine.command import Command
from tablehand.engine.delivery.outcome import Outcome
from tablehand.engine.dispatch import Engine, refusal_for
from tablehand.engine.options import Suggestion
from tablehand.engine.reply import Tone
from tablehand.engine.request import Request
from tablehand.refusal import Refusal
from tablehand.store.database import AlreadyDone
from tablehand.store.rows import StoreError
from tablehand.text import code

Interaction = discord.Interaction[Any]
Work = Callable[[Request], Awaitable[Outcome]]

_BUG = "Something went wrong in Tablehand, and nothing has changed. Tell whoever hosts the bot."
_RESTARTING = "Tablehand is restarting, so that was not run. Try again in a moment."
_UNSHOWN = f"That was done, but I could not show all of it. {code('/history')} has the result."
_log = logging.getLogger(__name__)


class Answerer:
    def __init__(self, engine: Engine, courier: Courier) -> None:
        self._engine, self._courier = engine, courier
        self._throttle = Throttle()
        self._keystrokes = Allowance(2 * USER_BURST, 2 * USER_RATE)
        self._seen: Recent[int, bool] = Recent()
        self.under_way: set[asyncio.Task[Any]] = set()
        self.stopping = False

    async def command(self, interaction: Interaction, command: Command, given: Mapping[str, Any]) -> None:
        async def work(request: Request) -> Outcome:
            return await self._engine.run(request, command.name, await options_of(interaction.client, command, given))

        await self._answer(interaction, work)

    async def press(self, interaction: Interaction) -> None:
        """A button, or the form that one opened."""
        data: Mapping[str, Any] = interaction.data or {}

        async def work(request: Request) -> Outcome:
            is_form = interaction.type is discord.InteractionType.modal_submit
            return await self._engine.press(request, data["custom_id"], forms.submitted(data) if is_form else None)

        await self._answer(interaction, work)

    async def refuse(self, interaction: Interaction, why: str) -> None:
        async def work(request: Request) -> Outcome:
            raise Refusal(why)

        await self._answer(interaction, work)

    async def suggest(self, interaction: Interaction, command: Command, option: str, typed: str) -> list[Suggestion]:
        """Autocomplete cannot defer, so when anything is slow or wrong it offers nothing."""
        request = request_of(interaction)
        if not self._keystrokes.take(request.caller.id):
            return []
        others = {name: value for name, value in interaction.namespace if name != option}
        try:
            async with asyncio.timeout(DEFER_AFTER_SECONDS):
                return await self._engine.suggest(request, command.name, option, typed, others)
        except (TimeoutError, StoreError):
            return []
        except Exception:
            _log.exception("Autocomplete failed for /%s", command.name)
            return []

    def is_repeat(self, interaction: Interaction) -> bool:
        """Discord can deliver an interaction twice. Across a restart, the journal catches that."""
        repeat = bool(self._seen.get(interaction.id))
        self._seen.put(interaction.id, True)
        return repeat

    async def _answer(self, interaction: Interaction, work: Work) -> None:
        if task := asyncio.current_task():
            self.under_way.add(task)
            task.add_done_callback(self.under_way.discard)
        exchange, request = Exchange(interaction), request_of(interaction)
        try:
            if reason := _RESTARTING if self.stopping else self._throttle.objection(request):
                await exchange.tell(notice(reason, Tone.BAD))
                return
            outcome = await self._carry_out(exchange, work(request))
            if outcome:
                await self._show(exchange, outcome)
            if interaction.response.is_done() and not (outcome and outcome.form):
                await self._courier.hand_over(exchange)
        except AlreadyDone:
            # If Discord took the deferral, the first delivery was never answered.
            if exchange.thinking:
                await exchange.tell(notice(_UNSHOWN, Tone.BAD))
        except Exception:
            _log.exception("An answer could not be sent")

    async def _carry_out(self, exchange: Exchange, work: Awaitable[Outcome]) -> Outcome | None:
        """The outcome, or None once the caller has been told why there is none."""
        try:
            return await exchange.in_time(work)
        except AlreadyDone:
            raise
        except Exception as error:
            if (refusal := refusal_for(error)) is None:
                _log.exception("A command failed")
            await exchange.tell(notice(str(refusal or _BUG), Tone.BAD))
            return None

    async def _show(self, exchange: Exchange, outcome: Outcome) -> None:
        self._throttle.learn(outcome.channel, outcome.table)
        self._courier.wake(user for user, _ in outcome.notes)
        try:
            await Showing(exchange, self._engine.database, outcome).show()
        except Refusal as refusal:
            await exchange.tell(notice(str(refusal), Tone.BAD))
        except Exception:
            _log.exception("A result could not be shown")
            await exchange.tell(notice(_UNSHOWN, Tone.BAD))
