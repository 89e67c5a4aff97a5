"""What every character has, whatever the system. A system's sheet extends it."""

from typing import Any, ClassVar, Self

from pydantic import Field

from tablehand.rules.document import Document, Stored
from tablehand.text import named, plural

MAX_EFFECTS = 40
MAX_FORMER_NAMES = 10
SHARED_ITEMS = ("dr", "dr left", "auto defend")
"""Stat block items that the shared code reads. A system counts them among its known names, for near misses."""


class Effect(Stored):
    """A condition. One with `rounds` counts down in a fight; a system gives meaning to its own `kind`s."""

    name: str
    rounds: int | None = None
    kind: str = ""
    amount: int = 0
    source: str | None = None
    secret: bool = False
    figures: dict[str, int] = {}
    """Any other numbers that its kind needs."""

    def __str__(self) -> str:
        return self.name if self.rounds is None else f"{self.name} ({plural(self.rounds, 'round')})"


class Character(Document):
    kind: ClassVar[str] = "character"
    bookkeeping: ClassVar[frozenset[str]] = frozenset(
        {"name", "former_names", "player", "lent_to", "revealed", "group", "auto_defend", "dr_spent", "masked"}
    )

    not_copied: ClassVar[frozenset[str]] = frozenset({"dr_spent", "effects", "former_names"})
    """What has happened to a character, such as wounds. A copy starts without it."""

    id: str
    name: str
    former_names: list[str] = Field([], max_length=MAX_FORMER_NAMES)
    """History finds a character by name."""
    player: str | None = None
    lent_to: str | None = None
    revealed: bool = False
    group: str | None = None
    auto_defend: bool = False
    dr: int = 0
    dr_spent: int = 0
    effects: list[Effect] = []
    masked: dict[str, Any] = {}
    """What fields held before they were changed in secret. Other players are still shown these values."""

    @property
    def is_npc(self) -> bool:
        return self.player is None

    @property
    def players(self) -> tuple[str, ...]:
        """Who plays the character: its player, and anyone who has borrowed it."""
        return tuple(user for user in (self.player, self.lent_to) if user)

    @property
    def dr_left(self) -> int:
        return max(0, self.dr - self.dr_spent)

    def effects_of(self, kind: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind]

    def as_others_see(self) -> Self:
        """A copy of the sheet without the changes that were made in secret."""
        return self.model_validate(self.model_dump() | self.masked)

    def __str__(self) -> str:
        """The name for reply text. A hidden NPC whose name reaches the table this way is hidden no longer."""
        return named(self.name)
