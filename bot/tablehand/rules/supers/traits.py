"""Flaws and benefits, printed or made by a GM from the same parts."""

from typing import ClassVar

from pydantic import Field

from tablehand.refusal import Refusal
from tablehand.rules.document import Document
from tablehand.rules.items import within_limit
from tablehand.rules.play import Documents
from tablehand.rules.supers.sheet import MAX_LISTED, Sheet
from tablehand.rules.supers.tables import PRINTED, TRAITS, Trait
from tablehand.text import code, listing

MAX_DEFINED = 40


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
    return TRAITS.nightmares_tn + TRAITS.nightmares_rise * sheet.quiet_nights


def highest_skill(sheet: Sheet) -> str | None:
    """The one that a broken Blood Debt takes. Of equals, it is the first in the alphabet."""
    return max(sorted(sheet.skills), key=sheet.skills.__getitem__, default=None)


def renown(traits: dict[str, Trait], *, in_the_know: bool) -> dict[str, Trait]:
    """The traits that help others know who their holder is. Notorious helps only criminals and the police."""
    helping = {name: trait for name, trait in traits.items() if trait.applies == "recognition"}
    return {name: trait for name, trait in helping.items() if in_the_know or name != "notorious"}


def gain_trait(sheet: Sheet, name: str, about: str) -> None:
    if sheet.traits.get(name) == about or (name in sheet.traits and not about):
        raise Refusal(f"{sheet.name} has {name} already.")
    sheet.traits[name] = about
    within_limit(sheet.traits, MAX_LISTED, "traits")


def define_trait(book: TraitBook, name: str, trait: Trait) -> None:
    if (trait.ability or trait.skill or trait.applies != "named") and not trait.changes_rolls:
        raise Refusal(f"Say what it does to those rolls, such as {code('dice:1')} or {code('bonus:-2')}.")
    book.defined[name] = trait
    within_limit(book.defined, MAX_DEFINED, "traits of a table's own")


def forget_trait(table: Documents, name: str) -> None:
    if holders := [each.name for each in table.roster(Sheet).where("traits") if name in each.traits]:
        raise Refusal(f"{listing(holders[:10])} must lose it first, with {code('/trait lose')}.")
    del table.document(TraitBook).defined[name]
