"""The stat block items about downtime: `lost str 2`, `pow misses 1`, `blade venom 3 (potion, pot 9)`."""

from typing import Any

from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.runequest.characteristics import CHARACTERISTICS
from tablehand.rules.runequest.downtime.student import Product
from tablehand.rules.runequest.magic.sheet_items import details_of, plain_name
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_PRODUCTS = 40
MAX_COUNT = 999

_NUMBERS = {"allotted checks": "allotted_checks", "pow misses": "pow_misses", "species pow": "species_pow"}
_LOSSES = {f"lost {name}": name for name in CHARACTERISTICS}
KNOWN = (*_NUMBERS, *_LOSSES)


def stock(sheet: Sheet, product: Product) -> None:
    """Set how many there are of one name and potency."""
    others = [each for each in sheet.products if (each.name, each.potency) != (product.name, product.potency)]
    sheet.products = others + [product] * bool(product.count)


def apply_item(sheet: Sheet, item: Item) -> bool:
    """Apply an item if it is about downtime, and say whether it was."""
    kind: Any = next((each.lower() for each in item.details if each.lower() in ("potion", "item")), None)
    if known := reading.recognise(item, KNOWN):
        number = 0 if item.removed else reading.whole_number(reading.without_details(item), 0, MAX_COUNT)
        if known in _NUMBERS:
            setattr(sheet, _NUMBERS[known], number)
        else:
            sheet.lost = {name: points for name, points in (sheet.lost | {_LOSSES[known]: number}).items() if points}
    elif item.removed and any(each.name == item.name for each in sheet.products):
        sheet.products = [each for each in sheet.products if each.name != item.name]
    elif kind and not item.removed:
        if (potency := details_of(item, (kind,), "pot").get("pot")) is None:
            raise Refusal(f"Give its potency, as in {code(f'{item.name} 3 ({kind}, pot 9)')}.")
        count = 1 if item.value is None else reading.whole_number(item, 0, MAX_COUNT)
        stock(sheet, Product(name=plain_name(item.name, kind), kind=kind, potency=potency, count=count))
        reading.within_limit(sheet.products, MAX_PRODUCTS, "sorts of potion and item")
    else:
        return False
    return True


def downtime_block(sheet: Sheet, *, current: bool) -> list[str]:
    items = [f"{each.name} {each.count} ({each.kind}, pot {each.potency})" for each in sheet.products]
    for name, field in _NUMBERS.items():
        if getattr(sheet, field) and (current or field not in Sheet.not_copied):
            items.append(f"{name} {getattr(sheet, field)}")
    return items + [f"lost {name} {points}" for name, points in sheet.lost.items() if current]
