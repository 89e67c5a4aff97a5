"""Flaws and benefits, printed or made by a GM from the same parts."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

import tablehand_data
from tablehand.rules.document import Document, Stored
from tablehand.rules.supers.abilities import Mark
from tablehand.rules.supers.sheet import Sheet

TRAITS = tablehand_data.table("supers", "traits")

MAX_DEFINED = 40
MAX_PART = 10

Part = Annotated[int, Field(ge=-MAX_PART, le=MAX_PART)]
TraitKind = Literal["flaw", "benefit"]
Applies = Literal["named", "always", "harm", "recognition"]


class Trait(Stored):
    kind: TraitKind
    about: str = ""
    applies: Applies = "named"
    """When it is named on a roll, to every roll, to attempts at harm, or to others' rolls to know its holder."""
    ability: str = ""
    skill: str = ""
    """With an ability or a skill, it touches only rolls of that one."""

    dice: Part = 0
    bonus: Part = 0
    skill_points: Part = 0
    skill_becomes: Part | None = None
    mark: Mark | None = None
    most_dice: int | None = Field(None, ge=1)
    fails: bool = False
    strain: int = Field(0, ge=0, le=MAX_PART)
    on_failure: str = ""
    reverses_wounds: bool = False
    healing: int = 0

    @property
    def changes_rolls(self) -> bool:
        parts = (self.dice, self.bonus, self.skill_points, self.mark, self.most_dice, self.fails, self.strain)
        return any(parts) or self.skill_becomes is not None or bool(self.on_failure)

    def fits(self, ability: str | int, skill: str | int) -> bool:
        return self.ability in ("", ability) and self.skill in ("", skill)


PRINTED = {name: Trait(**parts) for name, parts in TRAITS["printed"].items()}
IMPLIED = {name: Trait(**parts) for name, parts in TRAITS["implied"].items()}


class TraitBook(Document):
    """The traits that a table's GMs have defined."""

    kind: ClassVar[str] = "supers.traits"

    defined: dict[str, Trait] = Field({}, max_length=MAX_DEFINED)

    @property
    def everything(self) -> dict[str, Trait]:
        return PRINTED | self.defined

    def held_by(self, sheet: Sheet) -> dict[str, Trait]:
        # Printed traits do not open the book, so that defining a new one blocks no re-roll of theirs.
        found = {name: PRINTED.get(name) or self.defined.get(name) for name in (*sheet.traits, *sheet.injuries)}
        return {name: trait for name, trait in found.items() if trait}


def nightmares_tn(sheet: Sheet) -> int:
    """Each success in a row makes the next night harder."""
    tn: int = TRAITS["nightmares_tn"] + TRAITS["nightmares_rise"] * sheet.quiet_nights
    return tn


def highest_skill(sheet: Sheet) -> str | None:
    """The one that a broken Blood Debt takes. Of equals, it is the first in the alphabet."""
    return max(sorted(sheet.skills), key=sheet.skills.__getitem__, default=None)


def renown(traits: dict[str, Trait], *, in_the_know: bool) -> dict[str, Trait]:
    """The traits that help others know who their holder is. Notorious helps only criminals and the police."""
    helping = {name: trait for name, trait in traits.items() if trait.applies == "recognition"}
    return {name: trait for name, trait in helping.items() if in_the_know or name != "notorious"}
