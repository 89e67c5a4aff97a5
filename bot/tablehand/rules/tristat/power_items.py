"""The sheet's items for powers that are more than a level: the exorcism defects, Duration and Gadgets."""

from typing import Any

import tablehand_data
from tablehand.rules import items as reading
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import listing
from tablehand_grammar.stat_block import Item

POWERS = tablehand_data.table("tristat", "powers")

MAX_GADGETS = 99
LONGEST_GADGET = 60

_FLAGS = {"vulnerable to exorcism": "vulnerable_to_exorcism", "summoning duration": "summoning_duration"}
NAMES: tuple[str, ...] = (*_FLAGS, "exorcisable", "gadgets")


def apply_item(sheet: Sheet, name: str, item: Item) -> None:
    if name in _FLAGS:
        setattr(sheet, _FLAGS[name], reading.flag(item))
    elif name == "exorcisable":
        sheet.exorcisable = 0 if item.removed else _defect_points(reading.without_details(item))
    elif item.removed:
        sheet.gadgets, sheet.gadgets_carried = 0, []
    else:
        sheet.gadgets = reading.whole_number(item, 1, MAX_GADGETS)
        sheet.gadgets_carried = _gadgets(item) or sheet.gadgets_carried


def _defect_points(item: Item) -> int:
    if item.value not in POWERS["fates"]:
        raise reading.ItemRefusal(f"exorcisable takes the defect's BP: {listing(POWERS['fates'], 'or')}.", item.line)
    return int(item.value or 0)


def _gadgets(item: Item) -> list[str]:
    reading.within_limit(item.details, MAX_GADGETS, "gadgets")
    if any(len(gadget) > LONGEST_GADGET for gadget in item.details):
        raise reading.ItemRefusal(f"A gadget's name can be at most {LONGEST_GADGET} characters.", item.line)
    return list(item.details)


def gadget_cost(sheet: Sheet) -> int:
    return sheet.gadgets * int(POWERS["gadget_cp_per_level"])


def stat_block(sheet: Sheet) -> list[str]:
    items = [name for name, field in _FLAGS.items() if getattr(sheet, field)]
    if sheet.exorcisable:
        items.append(f"exorcisable {sheet.exorcisable}")
    if sheet.gadgets:
        carried = f" ({', '.join(sheet.gadgets_carried)})" if sheet.gadgets_carried else ""
        items.append(f"gadgets {sheet.gadgets}{carried}")
    return items


def card_lines(sheet: Sheet) -> list[str]:
    traits = {
        f"Telepathy reaches only: {listing(sheet.telepathy_scope, 'or')}": sheet.telepathy_scope,
        "Summoning has Duration": sheet.summoning_duration,
        f"Exorcisable {sheet.exorcisable}": sheet.exorcisable,
        "Vulnerable to exorcism": sheet.vulnerable_to_exorcism,
    }
    lines = [" · ".join(trait for trait, held in traits.items() if held)]
    if sheet.gadgets:
        carried = f": {', '.join(sheet.gadgets_carried)}" if sheet.gadgets_carried else ""
        lines.append(f"Gadgets {sheet.gadgets} ({gadget_cost(sheet)} CP, insured){carried}")
    return lines


def values(sheet: Sheet) -> dict[str, Any]:
    fields = (*_FLAGS.values(), "exorcisable", "gadgets", "gadgets_carried")
    return {field: getattr(sheet, field) for field in fields} | {"gadget_cost": gadget_cost(sheet)}
