"""A RuneQuest sheet to and from a stat block."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.character import SHARED_ITEMS
from tablehand.rules.runequest import body_items
from tablehand.rules.runequest.body_items import MAX_POINTS
from tablehand.rules.runequest.characteristics import CHARACTERISTICS, LONG_NAMES
from tablehand.rules.runequest.downtime import sheet_items as downtime_items
from tablehand.rules.runequest.fatigue import FATIGUE, WORST
from tablehand.rules.runequest.magic import sheet_items as magic_items
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import SKILLS
from tablehand.rules.runequest.specialities import spelled_out
from tablehand.rules.runequest.weapon_items import EXAMPLE, MAX_SKILL, set_weapon, weapon_text
from tablehand.rules.runequest.weapons import TECHNIQUES, sounds_like_gear
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_CHARACTERISTIC = 300
MAX_SKILLS = 150

# The name in a stat block, the field, and its range.
NUMBERS = {
    "enc": ("enc", 0, 999),
    "move": ("base_move", FATIGUE["slowest_move"], 999),
    "skin": ("skin", 0, MAX_POINTS),
    "max hp": ("set_max_hp", 1, MAX_POINTS),
    "max mp": ("set_max_mp", 0, MAX_POINTS),
    "long fatigue": ("long_fatigue", 0, WORST - 1),
    "short fatigue": ("short_fatigue", 0, WORST - 1),
}
FLAGS = {
    "critical resistant": "critical_resistant",
    "vulnerable to iron": "vulnerable_to_iron",
    "left-handed": "left_handed",
    "switched hands": "switched_hands",
}
CURRENT = ("wounds", "hp", "mp", "checks", "fatigue")
ALIASES: dict[str, str] = {
    **LONG_NAMES,
    "hit points": "hp",
    "magic points": "mp",
    "encumbrance": "enc",
    "troll": "vulnerable to iron",
}
KNOWN = (*CHARACTERISTICS, *NUMBERS, *FLAGS, *TECHNIQUES, *CURRENT, *SHARED_ITEMS)
_RESERVED = (*KNOWN, *ALIASES, *magic_items.KNOWN, *downtime_items.KNOWN, "armor", "armour", "padding", "customizing")


def apply_items(sheet: Sheet, items: Sequence[Item]) -> list[str]:
    items = [spelled_out(item) for item in items]
    if shapes := [item for item in items if body_items.is_shape(item)]:
        # Armour comes off before the location under it goes.
        stripped = [item for item in items if item.removed and body_items.is_layer(item)]
        apply_items(sheet, stripped)
        body_items.set_shape(sheet, shapes)
        items = [item for item in items if item not in shapes + stripped]
    had = set(sheet.skills)
    named = [(reading.recognise(item, KNOWN, ALIASES), item) for item in items]
    reading.refuse_repeats(replace(item, name=name) for name, item in named if name)
    for name, item in sorted(named, key=lambda each: _stage(sheet, *each)):
        with reading.reading(item):
            if not (magic_items.apply_item(sheet, item) or downtime_items.apply_item(sheet, item)):
                _apply(sheet, name, item)
    new = [name for name in sheet.skills if name not in had]
    return reading.new_skills_remark(new) + [_not_a_weapon(name) for name in new if sounds_like_gear(name)]


def _not_a_weapon(name: str) -> str:
    shield = code("shield (parry 50%, ap 12)")
    return f"With no brackets, {name} cannot attack or parry. Write it like {code(EXAMPLE)} or {shield}."


def _stage(sheet: Sheet, name: str | None, item: Item) -> int:
    """Current values go last, and total hit points after wounds, since each depends on what comes before."""
    if name in CURRENT:
        return 1 if name == "wounds" else 3
    return 2 if body_items.wounded_place(sheet, item) else 0


def _apply(sheet: Sheet, name: str | None, item: Item) -> None:
    known: Any = name
    if name in CHARACTERISTICS:
        sheet.characteristics.pop(known, None)
        if not item.removed:
            sheet.characteristics[known] = reading.whole_number(reading.without_details(item), 0, MAX_CHARACTERISTIC)
    elif name in NUMBERS:
        reading.set_number(sheet, item, *NUMBERS[name])
    elif name in FLAGS:
        setattr(sheet, FLAGS[name], reading.flag(item))
    elif name in TECHNIQUES:
        sheet.techniques = [each for each in sheet.techniques if each != name] + [known] * reading.flag(item)
    elif name in CURRENT:
        _set_current(sheet, name, item)
    elif body_items.is_layer(item):
        body_items.set_layer(sheet, item)
    elif place := body_items.wounded_place(sheet, item):
        body_items.set_wound(sheet, place, item)
    else:
        _set_skill_or_weapon(sheet, item)


def _set_current(sheet: Sheet, name: str, item: Item) -> None:
    if name == "checks":
        sheet.checks = [] if item.removed else _checks(sheet, item)
    elif name in ("hp", "mp"):
        _set_points(sheet, name, item)
    elif not item.removed:
        example = "left arm 1" if name == "wounds" else "long fatigue 1, short fatigue 2"
        raise Refusal(f"The sheet works out {name}. Write {code(example)}, or {code(f'no {name}')}.")
    elif name == "wounds":
        sheet.wounds, sheet.general_damage, sheet.maimed, sheet.impaled = {}, 0, {}, []
    else:
        sheet.long_fatigue, sheet.short_fatigue, sheet.fatigue_hours = 0, 0, {}


def _checks(sheet: Sheet, item: Item) -> list[str]:
    if item.value or not item.details:
        raise Refusal(f"List the checks in brackets, as in {code('checks (climb, pow)')}.")
    return list(dict.fromkeys(names.spelling(each, [*sheet.all_skills, "pow"], "skill") for each in item.details))


def _set_points(sheet: Sheet, name: str, item: Item) -> None:
    field, lowest = ("general_damage", -MAX_POINTS) if name == "hp" else ("mp_spent", 0)
    setattr(sheet, field, 0)
    most: int = getattr(sheet, name)
    value = most if item.removed else reading.whole_number(reading.without_details(item), lowest, MAX_POINTS)
    if value > most:
        advice = f"To raise the maximum, write {code(f'max {name} {value}')}."
        if name == "hp" and sheet.wounds:
            advice = f"Wounds take the rest: set a location, as in {code('head 4')}, or write {code('no wounds')}."
        raise Refusal(f"{name} is the current value, and cannot be above {most}. {advice}")
    setattr(sheet, field, most - value)


def _set_skill_or_weapon(sheet: Sheet, typed: Item) -> None:
    insisted = typed.details or _is_standard(typed.name)
    item = replace(typed, name=f"skill {typed.name.removeprefix('skill ')}") if insisted else typed
    item = reading.as_skill(item, _RESERVED, [*sheet.all_skills, *sheet.weapons])
    category = names.lookup(" ".join(item.details), {name: name for name in SKILLS["categories"]})
    if item.removed:
        _forget(sheet, item.name)
    elif item.name in sheet.weapons or (item.details and not category):
        set_weapon(sheet, item)
    elif item.name in ("attack", "parry"):
        raise Refusal(f"The {item.name} skill belongs to a weapon, as in {code(EXAMPLE)}.")
    elif item.value is None:
        raise Refusal(f"I do not know {item.name}. A skill needs a percentage, as in {code(f'{item.name} 40%')}.")
    else:
        sheet.set_skill(item.name, reading.whole_number(item, 0, MAX_SKILL))
        if category:
            sheet.categories[item.name] = category
        reading.within_limit(sheet.skills, MAX_SKILLS, "skills")


def free_name(sheet: Sheet, typed: str, what: str) -> str:
    """A name for a new spell, item or discovery, which a stat block would not read as something else."""
    item = Item(magic_items.plain_name(typed, what))
    taken = (*KNOWN, *magic_items.KNOWN, *downtime_items.KNOWN)
    if reading.recognise(item, taken) or body_items.is_shape(item) or body_items.wounded_place(sheet, item):
        raise Refusal(f"A sheet uses {item.name} for something else. Choose another name for the {what}.")
    return item.name


def _is_standard(name: str) -> bool:
    """A name that is no slip of the finger, however like another it is: "scan", "strategy 2"."""
    return any(name.rstrip("0123456789 ") in words for words in SKILLS["categories"].values())


def _forget(sheet: Sheet, name: str) -> None:
    if name not in sheet.skills | sheet.weapons:
        raise Refusal(f"The sheet has no {name} to remove.")
    for kept in (sheet.skills, sheet.categories, sheet.weapons, sheet.ap_lost):
        kept.pop(name, None)
    sheet.checks = [each for each in sheet.checks if each.removesuffix(" parry") != name]


def stat_block(sheet: Sheet, *, current: bool) -> list[str]:
    def written(name: str) -> str:
        if body_items.is_layer(Item(name)) or (name in sheet.skills and magic_items.is_only_a_spell(name)):
            return f'"skill {name}"'
        others = () if _is_standard(name) or name in sheet.weapons else [*_RESERVED, *sheet.all_skills]
        return reading.skill_item(name, [other for other in others if other != name or name in _RESERVED], ())

    def is_told(field: str) -> bool:
        return getattr(sheet, field) != Sheet.model_fields[field].default and (current or field not in Sheet.not_copied)

    items = [f"{name} {sheet.characteristics[name]}" for name in CHARACTERISTICS if name in sheet.characteristics]
    items += [f"{name} {getattr(sheet, field)}" for name, (field, _, _) in NUMBERS.items() if is_told(field)]
    items += [*body_items.body_block(sheet), *(name for name, field in FLAGS.items() if is_told(field))]
    items += [f"{written(name)} {weapon_text(sheet, name, current=current)}" for name in sheet.weapons]
    for name, percent in sheet.skills.items():
        category = f" ({sheet.categories[name]})" if name in sheet.categories else ""
        items.append(f"{written(name)} {percent}%{category}")
    items += sheet.techniques
    items += magic_items.magic_block(sheet, current=current) + downtime_items.downtime_block(sheet, current=current)
    if current:
        items += body_items.wound_block(sheet)
        items += [f"hp {sheet.hp}"] * bool(sheet.general_damage) + [f"mp {sheet.mp}"] * bool(sheet.mp_spent)
        items += [f"checks ({', '.join(sheet.checks)})"] * bool(sheet.checks)
    return items
