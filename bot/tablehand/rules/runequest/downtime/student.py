"""The part of a sheet that experience and downtime use."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

import tablehand_data
from tablehand.rules.character import Character
from tablehand.rules.document import Stored
from tablehand.rules.runequest.characteristics import Characteristic

DOWNTIME = tablehand_data.table("runequest", "downtime")

Activity = Literal["train", "teach", "learn", "research", "brew", "make", "write", "recover", "rest"]
Pace = Literal["half", "normal", "double"]
ResearchField = Literal["alchemy", "spell", "magic", "martial"]

Count = Annotated[int, Field(ge=0, le=99_999)]


class Plan(Stored):
    """One thing that a character means to do. `subject` is a skill, spell, potion or characteristic."""

    activity: Activity
    subject: str = ""
    weeks: Annotated[int, Field(ge=1)] | None = None
    """How long it goes on. For research, the base time."""
    teacher: str | None = None
    book: str | None = None
    language: str | None = None
    manual: bool = False
    """A spell is written out as a training manual too."""
    pace: Pace = "normal"
    field: ResearchField = "spell"
    lore: str | None = None
    potency: Count | None = None

    def teaches(self, subject: str) -> bool:
        return (self.activity, self.subject) == ("teach", subject)


class Product(Stored):
    """Potions or made items of one name and potency."""

    name: str
    kind: Literal["potion", "item"]
    potency: Count
    count: Count


class Student(Character):
    not_copied: ClassVar[frozenset[str]] = frozenset(
        {"allotted_checks", "pow_misses", "lost", "weeks_weakened", "plans", "weeks_on_plan", "hours_banked", "waits"}
    )

    species_pow: Count = 0
    """The number that its kind rolls POW gain from, where that is above the table's."""
    products: list[Product] = []

    allotted_checks: Count = 0
    pow_misses: Count = 0
    lost: dict[Characteristic, Count] = {}
    weeks_weakened: Count = 0
    plans: list[Plan] = []
    weeks_on_plan: Count = 0
    hours_banked: Count = 0
    """Hours towards the first plan's next result."""
    waits: dict[str, Count] = {}
    """The weeks left before each thing that failed may be tried again."""
