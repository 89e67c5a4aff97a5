"""What a front end has to show. By now every audience is settled, and nothing here is secret from its receiver."""

from dataclasses import dataclass, field
from typing import Any

from tablehand.engine.reply import File, Form, Tone
from tablehand.rules.document import Stored


class Card(Stored):
    title: str
    text: str = ""
    tone: Tone = Tone.NEUTRAL
    picture: str = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.title, self.text)))


class ShownButton(Stored):
    """A button as it is shown. Give its id back to `Engine.press`."""

    label: str
    id: str
    primary: bool = False


class Message(Stored):
    """This is also how a note is stored."""

    cards: list[Card]
    keys: list[ShownButton] = []
    footer: str = ""
    pings: list[str] = []
    channel: str | None = None
    """Where a note comes from."""
    entry: str | None = None
    """Set when a later command may amend the message."""


@dataclass(frozen=True, slots=True)
class Amendment:
    """An earlier message now has only these buttons, and perhaps a notice that it no longer stands."""

    entry: str
    keys: list[ShownButton]
    notice: str = ""


@dataclass(slots=True)
class Outcome:
    channel: str
    """Where the public messages belong. It is not where the request came from when a note's button is pressed."""
    table: str = ""
    """The scope of that channel's table, if it has one."""
    public: list[Message] = field(default_factory=list)
    private: list[Message] = field(default_factory=list)
    notes: list[tuple[str, Message]] = field(default_factory=list)
    public_files: list[File] = field(default_factory=list)
    private_files: list[File] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    form: tuple[str, Form] | None = None
    """A form to show, and the id to press with its values."""
    discreet: bool = False
    """What was typed must not be readable from a public reply."""
    number: int | None = None
    rolls: dict[str, list[int]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
