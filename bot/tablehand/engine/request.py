"""Who is asking, and where."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Caller:
    id: str
    name: str
    manages_channels: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, or a thread with its parent. A DM has no server."""

    channel: str
    server: str | None = None
    parent: str | None = None

    @property
    def scope(self) -> str:
        return f"server:{self.server}" if self.server else f"dm:{self.channel}"


@dataclass(frozen=True, slots=True)
class Request:
    caller: Caller
    place: Place
    interaction: str | None = None
    entered: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Faces rolled at the table, by label."""
    sees_all: bool = False
    """The front end is trusted with everyone's secrets, as the terminal is: its user holds the database."""
    time: int = field(default_factory=lambda: int(time.time()))


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


def new_id() -> str:
    """Sorts by time, which keeps indexes compact, yet is not a counter, which would betray hidden entries."""
    return f"{time.time_ns() // 1000:013x}{secrets.token_hex(4)}"
