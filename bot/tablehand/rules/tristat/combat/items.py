"""The sheet's items for combat that are more than a number: techniques, Combo Breaker, armour type and surpluses."""

import re
from typing import Any

from pydantic import ValidationError

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.tristat.combat import wounds
from tablehand.rules.tristat.combat.burning import Fire
from tablehand.rules.tristat.combat.conditions import BURNING, SLOW_BURN
from tablehand.rules.tristat.combat.damage import standing_armor, standing_field
from tablehand.rules.tristat.combat.fighter import Pool, Training
from tablehand.rules.tristat.combat.techniques import (
    EXTRA_TWO_WEAPON,
    TABLE,
    TECHNIQUES,
    TWO_WEAPON_FIGHTING,
    slots_used,
)
from tablehand.rules.tristat.combat.weapon import COMBAT
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_TWO_WEAPON_ATTACKS = 10
LONGEST_SENSE = 30
USUAL_SENSE = "hearing"

_TECHNIQUES = {name.lower(): name for name in TECHNIQUES}
_SURPLUSES: dict[str, Pool] = {"surplus hp": "hp", "surplus energy": "energy"}
_ARMOR_WORDS = (*COMBAT["materials"], *COMBAT["enveloping_times"])
NAMES = (*_TECHNIQUES, *_SURPLUSES, "combo breaker", "armor type")
ALIASES = {
    "extra attack": "extra attacks",
    "extra defence": "extra defences",
    "extra defense": "extra defences",
    "extra defenses": "extra defences",
    "armour type": "armor type",
    "armour lost": "armor lost",
    **{alias: name.lower() for name, technique in TECHNIQUES.items() for alias in technique.aliases},
}


def apply_item(sheet: Sheet, name: str, item: Item, die: int) -> None:
    if name == "combo breaker":
        sheet.combo_breaker = reading.flag(item)
    elif name == "armor type":
        typed = [each for each in (item.value, *item.details) if each] or ["nothing"]
        sheet.armor_type = [] if item.removed else [names.spelling(each, _ARMOR_WORDS, name) for each in typed]
    elif pool := _SURPLUSES.get(name):
        surplus = 0 if item.removed else reading.whole_number(reading.without_details(item), 0, -wounds.LOWEST_HEALTH)
        setattr(sheet, f"{pool}_lost", -surplus)
    else:
        title = _TECHNIQUES[name]
        training = None if item.removed else _training(title, item, die)
        others = {other: each for other, each in sheet.techniques.items() if other != title}
        sheet.techniques = others | ({title: training} if training and any(training.levels) else {})


def _training(title: str, item: Item, die: int) -> Training:
    technique = TECHNIQUES[title]
    if title == TWO_WEAPON_FIGHTING and item.details and item.value is None:
        reading.within_limit(item.details, MAX_TWO_WEAPON_ATTACKS, "two-weapon attacks")
        return Training(levels=[reading.whole_number(Item(item.name, each), 0, 99) for each in item.details])
    level = 1 if item.value is None else reading.whole_number(item, 0, 99)
    if level > (highest := technique.highest(die)):
        why = f", which is half of the table's d{die}" * technique.capped
        raise Refusal(f"{title} can be taken up to level {highest}{why}.")
    if not technique.keyed:
        reading.without_details(item)
        return Training(levels=[level])
    sense = ", ".join(item.details).lower() or USUAL_SENSE
    if not re.fullmatch(rf"[\w ]{{1,{LONGEST_SENSE}}}", sense):
        raise Refusal(f"{title} is keyed to one sense, as in {code(f'{item.name} 1 (smell)')}.")
    return Training(levels=[level], sense=sense)


def require_consistent(sheet: Sheet) -> None:
    if unknown := sheet.techniques.keys() - TECHNIQUES.keys():
        raise names.not_found(min(unknown), TECHNIQUES, "combat technique")
    for effect in (*sheet.effects_of(BURNING), *sheet.effects_of(SLOW_BURN)):
        try:
            Fire(**effect.figures)
        except ValidationError:
            raise Refusal(f"The figures of {sheet.name}'s {effect.kind} are not ones that an attack gives.") from None
    training = sheet.techniques.get(TWO_WEAPON_FIGHTING)
    if training and (later := len(training.levels) - 1) > sheet.technique(EXTRA_TWO_WEAPON):
        needed = code(f"{EXTRA_TWO_WEAPON.lower()} {later}")
        raise Refusal(f"{TWO_WEAPON_FIGHTING} for {later + 1} attacks a round needs {needed}.")


def _written(title: str, training: Training) -> str:
    if len(training.levels) > 1:
        return f"{title} ({', '.join(map(str, training.levels))})"
    return f"{title} {training.levels[0]}" + (f" ({training.sense})" if training.sense else "")


def stat_block(sheet: Sheet, *, current: bool) -> list[str]:
    items = [_written(title, training).lower() for title, training in sheet.techniques.items()]
    items += ["combo breaker"] * sheet.combo_breaker
    if sheet.armor_type:
        items.append(f"armor type ({', '.join(sheet.armor_type)})")
    surpluses = {name: -wounds.lost(sheet, pool) for name, pool in _SURPLUSES.items()}
    return items + [f"{name} {amount}" for name, amount in surpluses.items() if current and amount > 0]


def card_lines(sheet: Sheet) -> list[str]:
    traits = ["Combo Breaker"] * sheet.combo_breaker
    if sheet.armor_type:
        traits.append(f"Armor type: {', '.join(sheet.armor_type)}")
    trained = ", ".join(_written(title, training) for title, training in sheet.techniques.items())
    return [" · ".join(traits), trained and f"Techniques ({slots_used(sheet) * TABLE['cp_per_slot']} CP): {trained}"]


def values(sheet: Sheet) -> dict[str, Any]:
    levels = {re.sub("[ -]", "_", name): sheet.technique(title) for name, title in _TECHNIQUES.items()}
    return levels | {
        "armor": standing_armor(sheet),
        "force_field": standing_field(sheet),
        "combo_breaker": sheet.combo_breaker,
        "technique_slots": slots_used(sheet),
    }
