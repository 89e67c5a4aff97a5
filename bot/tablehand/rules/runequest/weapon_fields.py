"""A weapon or shield to and from its stat block item: `broadsword 65% (1d8+1, slash, parry 50%, ap 10, sr 2)`."""

import re
from typing import Any, get_args

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.sheet import MAX_SKILL, Sheet
from tablehand.rules.runequest.tables import GEAR, Grip, WeaponKind
from tablehand.rules.runequest.weapons import TECHNIQUES, Reach, Weapon, require_possible_kind, usual_details
from tablehand.text import code, listing
from tablehand_grammar.stat_block import Item

MAX_WEAPONS = 20

EXAMPLE = "broadsword 65% (1d8+1, slash, parry 50%, ap 10, sr 2)"
_NUMBERS = {"attack": ("attack", MAX_SKILL), "parry": ("parry", MAX_SKILL), "ap": ("ap", 999), "sr": ("rank", 10)}
_SPELLINGS = {"slashing": "slash", "crushing": "crush", "blunt": "crush", "impaling": "impale", "ranged": "missile"}
_SPELLINGS |= {"1h": "one-handed", "2h": "two-handed"}
_SHORT_FORMS = {r"strike ranks?": "sr", r"armou?r points?": "ap", r"^(\d+) ?%? ?(attack|parry|ap|sr)$": r"\2 \1"}
_NUMBERED = re.compile(r"([a-z]+) ?[:=]? ?\+?(\d{1,6}) ?%?")
_WORN_DOWN = re.compile(r"ap ?[:=]? ?(\d{1,3}) ?/ ?(\d{1,3})")


def _detail(text: str) -> dict[str, Any]:
    for long_form, short_form in _SHORT_FORMS.items():
        text = re.sub(long_form, short_form, text)
    word = _SPELLINGS.get(text, text)
    if grip := names.lookup(word, {grip: grip for grip in get_args(Grip)}):
        return {"grip": grip}
    if word in get_args(WeaponKind):
        return {"kind": word}
    if word in get_args(Reach):
        return {"reach": word}
    if word in GEAR.metals:
        return {"metal": word, "metal_bonus": GEAR.metals[word]}
    if found := _WORN_DOWN.fullmatch(text):
        return {"ap": int(found[2]), "ap_left": int(found[1])}
    if (found := _NUMBERED.fullmatch(text)) and found[1] in _NUMBERS:
        field, most = _NUMBERS[found[1]]
        return {field: reading.whole_number(Item(found[1], found[2]), 0, most)}
    if found and found[1] in GEAR.metals:
        return {"metal": found[1], "metal_bonus": reading.whole_number(Item(found[1], found[2]), 0, 99)}
    if re.fullmatch(r"[-+\dd ]+", dice := text.removeprefix("damage ")):
        return {"damage": str(DamageDice.read(dice))}
    others = listing(["thrown", "missile", *get_args(Grip), *GEAR.metals, *TECHNIQUES], "or")
    raise Refusal(f"I do not know “{text}” in brackets. A weapon is written {code(EXAMPLE)}, and may add {others}.")


def _details(item: Item) -> dict[str, Any]:
    texts = [each.lower() for each in item.details]
    fields: dict[str, Any] = {}
    for text in (each for each in texts if each not in TECHNIQUES):
        for field, value in _detail(text).items():
            if fields.setdefault(field, value) != value:
                raise Refusal(f"{item.name} has “{text}” and another detail that says otherwise. Keep one.")
    if techniques := [each for each in TECHNIQUES if each in texts]:
        fields["techniques"] = techniques
    return fields


def _require_usable(name: str, fields: dict[str, Any]) -> None:
    require_possible_kind(name, fields.get("kind"))
    if "damage" in fields and not {"kind", "attack"} <= fields.keys():
        raise Refusal(f"{name} needs a skill and one of slash, crush or impale, as in {code(EXAMPLE)}.")
    if "damage" not in fields and ("attack" in fields or "parry" not in fields):
        shield = code("shield (parry 50%, ap 12)")
        raise Refusal(f"{name} needs its damage, as in {code(EXAMPLE)}, or only a parry, as in {shield}.")
    if "parry" in fields and not fields.get("ap"):
        raise Refusal(f"{name} needs armour points to parry with, as in {code('ap 10')}.")


def set_weapon(sheet: Sheet, item: Item) -> None:
    """An item with damage dice describes the whole weapon. One without changes only what it names."""
    name, fields, old = item.name, _details(item), sheet.weapons.get(item.name)
    if old and "damage" not in fields:
        kept = old.model_dump(exclude_none=True)
    else:
        kept = usual_details(name) | ({"attack": old.attack} if old and old.attack is not None else {})
    if item.value is not None:
        use, percent = "attack" if "damage" in kept | fields else "parry", reading.whole_number(item, 0, MAX_SKILL)
        if fields.setdefault(use, percent) != percent:
            raise Refusal(f"{name} has two {use} skills. Keep one, or give its damage, as in {code(EXAMPLE)}.")
    if "ap" in fields:
        if (lost := fields["ap"] - fields.pop("ap_left", fields["ap"])) < 0:
            raise Refusal(f"{name} cannot have more armour points left than it has in all.")
        sheet.ap_lost = {each: points for each, points in (sheet.ap_lost | {name: lost}).items() if points}
    _require_usable(name, kept | fields)
    sheet.weapons[name] = Weapon(**kept | fields)
    sheet.skills.pop(name, None)
    reading.within_limit(sheet.weapons, MAX_WEAPONS, "weapons and shields")


def weapon_text(sheet: Sheet, name: str, *, current: bool) -> str:
    """What follows the weapon's name."""
    weapon = sheet.weapons[name]
    left = f"{sheet.ap_of(name)}/" if current and name in sheet.ap_lost else ""
    usual_reach = usual_details(name).get("reach", "melee")
    details = [
        weapon.damage,
        weapon.damage and weapon.kind,
        weapon.reach if {weapon.reach, usual_reach} != {"melee"} else None,
        weapon.grip,
        f"parry {weapon.parry}%" if weapon.parry is not None else None,
        f"ap {left}{weapon.ap}" if weapon.ap else None,
        f"sr {weapon.rank}" if weapon.rank else None,
        f"{weapon.metal} +{weapon.metal_bonus}" if weapon.metal else None,
        *weapon.techniques,
    ]
    skill = f"{weapon.attack}% " if weapon.attack is not None else ""
    return f"{skill}({', '.join(filter(None, details))})"
