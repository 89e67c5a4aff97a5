"""An option that names a channel for a table to take, with what it takes to know whose that channel is."""

from dataclasses import asdict, dataclass
from typing import Any

from tablehand.engine.context import Context
from tablehand.engine.options import Channel


@dataclass(frozen=True)
class ChosenChannel:
    id: str
    parent: str | None = None
    managed: bool = False
    """The caller has Manage Channels there, which they may have in one channel and not in another."""


@dataclass(frozen=True)
class Claimed(Channel):
    """A front end gives a `ChosenChannel`, or a name in which `tavern/cellar` is a thread of `tavern`."""

    def parse(self, context: Context, name: str, typed: Any) -> Any:
        if isinstance(typed, ChosenChannel):
            return asdict(typed)
        if isinstance(typed, dict):
            return typed
        id = super().parse(context, name, typed)
        return asdict(ChosenChannel(id, id.rpartition("/")[0] or None, context.caller.manages_channels))

    def load(self, context: Context, stored: Any) -> ChosenChannel:
        return ChosenChannel(**stored)
