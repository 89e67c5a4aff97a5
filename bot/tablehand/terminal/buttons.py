"""Finds the button that `press Defend` means."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.dispatch import Engine
from tablehand.engine.entry import Logged
from tablehand.engine.outcome import Key, Outcome
from tablehand.engine.prompt import ANSWER
from tablehand.engine.request import Request
from tablehand.engine.state import State

_LOOK_BACK = 200


@dataclass(frozen=True)
class Shown:
    """A reply from this run. A view's buttons are in no entry, so they can be found only here."""

    user: str
    channel: str
    outcome: Outcome

    def keys_for(self, request: Request) -> list[Key]:
        own = self.outcome.private if self.user == request.caller.id else []
        here = self.channel == request.place.channel
        return [key for message in (*self.outcome.public, *own) if here for key in message.keys]


def _matches(label: str, typed: str) -> bool:
    return names.key(typed) == names.key(label) or (typed.isdigit() and label.split()[-1] == typed)


async def find_button(engine: Engine, request: Request, label: str, shown: Sequence[Shown]) -> str:
    """The id on the newest message that still has the button. Failing that, a dead one, which will say why it is."""
    seen = [key for reply in reversed(shown) for key in reply.keys_for(request)]
    newest = next((key for key in seen if _matches(key.label, label)), None)
    if newest and newest.id.startswith("c:"):
        return newest.id
    reader = engine.database.reader
    state = await State.load(reader, request.caller.id, request.place)
    context = Context(engine.catalogue, state, request.caller, request.place)
    asking = {question.entry for question in context.questions()}
    dead = None
    for found in map(
        Logged.of, await reader.recent(request.place.channel, state.table_scope, ["buttons"], most=_LOOK_BACK)
    ):
        buttons = [each for each in found.entry.buttons if each.is_for(request.caller.id, is_gm=context.is_gm)]
        for button, key in zip(buttons, found.entry.keys(buttons), strict=True):
            seen.append(key)
            if _matches(button.label, label):
                if found.stands and (button.command != ANSWER or button.options["entry"] in asking):
                    return key.id
                dead = dead or key.id
    if dead:
        return dead
    raise names.not_found(label, dict.fromkeys(key.label for key in seen), "button that you can see")
