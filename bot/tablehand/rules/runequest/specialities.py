"""Skills that the rules print with a speciality in brackets, such as Brew [Healing] or Lore (Human)."""

from dataclasses import replace

from tablehand.rules.runequest.skills import SKILLS
from tablehand_grammar.stat_block import Item

_FAMILIES = ("brew", "craft", "lore", "read", "read/write", "research", "speak", "write")


def spelled_out(item: Item) -> Item:
    """The item under the name that a sheet keeps: "brew healing", "human lore". A category in brackets stays there."""
    if item.name not in _FAMILIES or not item.details:
        return item
    speciality, *others = item.details
    name = (f"{speciality} lore" if item.name == "lore" else f"{item.name} {speciality}").lower()
    is_category = speciality.lower() in SKILLS["categories"] and name != "research magic"
    if is_category or not speciality.replace(" ", "").isalpha():
        return item
    return replace(item, name=name, details=tuple(others))
