"""Writing a supers sheet as the stat block that would rebuild it."""

import re
from collections.abc import Sequence

from tablehand import names
from tablehand.rules.items import skill_item
from tablehand.rules.supers.abilities import ABILITIES
from tablehand.rules.supers.sheet import UNNAMED, Sheet
from tablehand.rules.supers.sheet_items import ALIASES, COUNTERS, LEVELS, SHORTHANDS, known_names
from tablehand.rules.supers.traits import TraitBook
from tablehand.rules.supers.weapons import weapon_details


def _item(name: str, value: object = "", details: Sequence[str] = ()) -> str:
    written = name if re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", name) else f'"{name}"'
    brackets = f"({', '.join(details)})" if any(details) else ""
    return " ".join(filter(None, (written, str(value), brackets)))


def _skill(name: str, sheet: Sheet, known: list[str]) -> str:
    reads_as_another = re.search(r"^(ability|weapon|knowledge) |\b(pool|reserve|pull)$", name) or name in SHORTHANDS
    return _item(f"skill {name}") if reads_as_another else skill_item(name, known, sheet.skills)


def lasting_items(sheet: Sheet, book: TraitBook) -> list[str]:
    known = [*known_names(book), *ALIASES, *sheet.abilities]
    items = [
        _item(name if name in ABILITIES else f"ability {name}", rating) for name, rating in sheet.abilities.items()
    ]
    items += [f"{_skill(name, sheet, known)} {level}" for name, level in sheet.skills.items()]
    items += [_item(f"{name} pool", size) for name, size in sheet.pools.items()]
    items += [_item(name, details=[about]) for name, about in sheet.traits.items()]
    items += sheet.powers
    taken = {names.key(name) for name in (*known, *SHORTHANDS, *sheet.skills)}
    for name, weapon in sheet.weapons.items():
        items.append(_item(f"weapon {name}" if names.key(name) in taken else name, "", weapon_details(name, weapon)))
    if sheet.armor:
        items.append(_item("armor", sheet.armor, sheet.armor_for))
    if sheet.prefers_counter:
        items.append(COUNTERS)
    items += [
        _item(name, level) for name in LEVELS if (level := getattr(sheet, name)) != Sheet.model_fields[name].default
    ]
    if sheet.allies:
        items.append(_item("allies", sheet.allies, sheet.ally_names))
    return items + [_item(f"{name} pull", size) for name, size in sheet.pull.items()]


def current_items(sheet: Sheet) -> list[str]:
    named_injuries = [injury for injury in sheet.injuries if injury != UNNAMED]
    items = {
        f"boxes {sheet.boxes}": sheet.boxes,
        _item("injuries", len(sheet.injuries), named_injuries): sheet.injuries,
        **{_item(f"{name} pool left", left): left < sheet.pools[name] for name, left in sheet.pools_left.items()},
        **{_item(f"{name} pull left", left): left < sheet.pull[name] for name, left in sheet.pull_left.items()},
        _item("allies called", details=sheet.allies_called): sheet.allies_called,
        "in cover": sheet.in_cover,
        "shaken": sheet.shaken,
        "unhinged": sheet.unhinged,
        "sleepless": sheet.sleepless,
        "debt broken": sheet.debt_broken,
        f"strain {sheet.strain}": sheet.strain,
        f"quiet nights {sheet.quiet_nights}": sheet.quiet_nights,
        f"phase ({sheet.phase})": sheet.phase != "normal",
        f"holding ({sheet.holding})": sheet.holding,
    }
    return [item for item, applies in items.items() if applies]
