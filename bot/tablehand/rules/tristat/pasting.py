"""What a Tri-Stat sheet from paper or a forum means by its derived values and its weapons."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tablehand.rules.drafts import Draft
from tablehand.rules.tristat.sheet import Sheet
from tablehand_grammar.stat_block import Item

_DAMAGE = re.compile(r"(?i)\b(?:damage|dmg):? ([0-9]{1,4})\b|\b([0-9]{1,4}) (?:damage|dmg)\b")
_RANGED = re.compile(r"(?i)pistol|revolver|rifle|gun|bow|blaster")
_POOLS = {"health points": "hp", "health": "hp", "hit points": "hp", "energy points": "energy"}
_COMBAT_VALUES = {
    "attack combat value": "acv",
    "defense combat value": "dcv",
    "defence combat value": "dcv",
    "shock value": "shock",
}


def read_paste(draft: Draft[Sheet]) -> None:
    """Spelled out, these are the character's own figures. `hp 30` is what is left, and `acv 9` an override."""
    sheet = draft.build([item for item in draft.items if item.name not in _POOLS | _COMBAT_VALUES])
    has_maximum = {item.name for item in draft.items if item.name.startswith("max ")}

    def read(item: Item) -> Sequence[Item]:
        if item.removed or not (item.value or "").isdecimal():
            return [item]
        if name := _COMBAT_VALUES.get(item.name):
            return draft.check(item, getattr(sheet, name), {f"Use {item.value}": [item], "Work it out": []})
        if not (pool := _POOLS.get(item.name)) or {f"max {pool}", f"max {item.name}"} & has_maximum:
            return [item]
        most, left = getattr(sheet, f"max_{pool}"), {"What is left": [replace(item, name=pool)]}
        readings = {"The maximum": [replace(item, name=f"max {pool}")], "Work it out": []}
        return draft.check(item, most, {**readings, **(left if int(item.value or 0) < most else {})})

    draft.rewrite(read)
    draft.rewrite(_weapon)
    _usual_weapon(draft)


def _weapon(item: Item) -> list[Item]:
    is_weapon = item.section == "weapons" and not item.value and _DAMAGE.search(str(item))
    return [Item("gear", details=(str(item),))] if is_weapon else [item]


def _usual_weapon(draft: Draft[Sheet]) -> None:
    """A sheet has one `damage`, which the plain attack uses. Gear does nothing by itself."""
    carried = (each for item in draft.items if item.name == "gear" for each in item.details)
    found = next(filter(None, map(_DAMAGE.search, carried)), None)
    if found and all(item.name != "damage" for item in draft.items):
        damage = Item("damage", found[1] or found[2])
        readings = {"Yes, in melee": [damage], "Yes, at range": [replace(damage, details=("ranged",))]}
        ordered = dict(reversed(readings.items())) if _RANGED.search(found.string) else readings
        draft.items += draft.choose(f"{found.string}: is that the usual attack?", {**ordered, "No": []})
