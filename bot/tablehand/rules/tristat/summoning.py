"""Summoning: slots, kinds of creature, the pace at which they come, and the concentration that keeps them."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from pydantic import Field

from tablehand.rules.document import Document, Stored
from tablehand.rules.tristat.charts import on_chart
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.tables import POWERS

MAX_KINDS = 50
MAX_CREATURES = 100
CONCENTRATION: list[str] = POWERS["concentration"]


class Kind(Stored):
    """A saved kind of creature, as the items of its stat block."""

    name: str
    stats: list[str] = []
    skills: list[str] = []
    demon_cp: int | None = Field(None, ge=1)

    @property
    def is_demon(self) -> bool:
        return bool(self.demon_cp) or self.name.split()[-1:] == ["demon"]


class Bestiary(Document):
    """A summoner's saved kinds, by name. Its id is the summoner's."""

    kind: ClassVar[str] = "tristat.bestiary"
    characters_in_id: ClassVar[int] = 1

    kinds: dict[str, Kind] = Field({}, max_length=MAX_KINDS)

    def kind_called(self, name: str) -> Kind:
        """An unsaved kind has a blank sheet."""
        return self.kinds.get(name) or Kind(name=name)


class Summons(Document):
    """What a summoner has called. Its id is the summoner's."""

    kind: ClassVar[str] = "tristat.summons"
    characters_in_id: ClassVar[int] = 1

    present: dict[str, str] = {}
    """The kind of each creature, by its id."""
    coming: list[str] = Field([], max_length=MAX_CREATURES)
    """The kind of each creature that a later round will bring."""
    round: str | None = None
    brought: int = Field(0, ge=0)
    """How many came in that round."""


def slots(settings: TriStatSettings, summoner: Sheet) -> int:
    return summoner.summoning_slots or on_chart(settings.medium_chart, summoner.summoning)


def per_round(settings: TriStatSettings, summoner: Sheet) -> int:
    return on_chart(settings.slow_chart, summoner.summoning)


def count_kinds(creatures: Sequence[Kind]) -> int:
    """Creatures that differ only in their skills are of one kind. Blank sheets are told apart by name."""
    return len({tuple(creature.stats) or creature.name for creature in creatures})


def slots_used(creatures: Sequence[Kind]) -> int:
    """One for each creature, and one for each kind after the first."""
    return len(creatures) + max(0, count_kinds(creatures) - 1)


def rounds_to_bring(creatures: int, per_round: int) -> int:
    return ceil(creatures / per_round)


def concentration(summoner: Sheet) -> int:
    """Without Duration, the power's Concentration defect is a level worse."""
    added: int = 0 if summoner.summoning_duration else POWERS["concentration_without_duration"]
    return min(len(CONCENTRATION), summoner.summoning_concentration + added)
