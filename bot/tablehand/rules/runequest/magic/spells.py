"""Spells: as a sheet holds them, and what the rules know of each."""

from typing import Annotated, Literal, get_args

from pydantic import Field

import tablehand_data
from tablehand import names
from tablehand.rules.document import Stored
from tablehand.rules.runequest.characteristics import CHARACTERISTICS
from tablehand.rules.runequest.weapons import WeaponKind

MAGIC = tablehand_data.table("runequest", "magic")

MAX_SPELLS = 60
MAX_POINTS = 200

Tradition = Literal["spirit", "divine", "sorcery", "lunar"]
TRADITIONS: tuple[Tradition, ...] = get_args(Tradition)


class Spell(Stored):
    tradition: Tradition
    level: Annotated[int, Field(ge=0)]
    """Points of spirit or divine magic, or the percentage of a sorcery or Lunar spell."""
    one_use: bool = False
    shelved: bool = False
    """A sorcery spell that is not held in mind: it takes no INT, and cannot be cast."""

    @property
    def is_skill(self) -> bool:
        return self.tradition in ("sorcery", "lunar")


class Lore(Stored):
    """A row of the spell table."""

    does: Literal["heal", "heal body", "repair", "shapechange", "tap", "control", "disrupt"] | None = None
    gives: dict[str, int] = {}
    per: int = 1
    weapons: list[WeaponKind] = []
    size: int | None = None
    hostile: bool = False
    automatic: bool = False
    family: bool = False
    also: list[str] = []

    @property
    def is_known(self) -> bool:
        return bool(self.does or self.gives)

    @property
    def may_be_resisted(self) -> bool:
        """The bot cannot tell whether a spell that it does not know is welcome."""
        return self.hostile or not self.is_known

    @property
    def is_attack(self) -> bool:
        return self.does in ("tap", "disrupt")

    def gifts(self, points: int) -> dict[str, int]:
        """What so many points add while the spell lasts."""
        return {gift: amount * (points // self.per) for gift, amount in self.gives.items()}


SPELLS = {name: Lore(**row) for name, row in tablehand_data.table("runequest", "spells").items()}
_BY_SPELLING = {spelling: lore for name, lore in SPELLS.items() for spelling in (name, *lore.also)}


def lore_of(spell: str) -> Lore:
    """A spell that the table does not list has a blank row."""
    family = SPELLS.get(spell.partition(" ")[0], Lore())
    return names.lookup(spell, _BY_SPELLING) or (family if family.family else Lore())


def title(spell: str) -> str:
    """Such as "Enhance SIZ"."""
    return " ".join(word.upper() if word in CHARACTERISTICS else word.capitalize() for word in spell.split())
