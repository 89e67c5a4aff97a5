"""What a Tri-Stat sheet from paper or a forum means by its derived values."""

from collections.abc import Sequence
from dataclasses import replace

from tablehand.rules.drafts import Draft
from tablehand.rules.tristat.sheet import Sheet
from tablehand_grammar.stat_block import Item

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
