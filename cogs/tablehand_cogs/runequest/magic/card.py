"""The lines and values that magic and downtime add to /char show."""

from typing import Any

from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.sheet_items import enchantment_text
from tablehand.rules.runequest.magic.spells import TRADITIONS, title
from tablehand.rules.runequest.magic.weapon_spells import weapon_kind
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import plural
from tablehand_cogs.runequest.common import out_of


def _spell_text(sheet: Sheet, name: str) -> str:
    spell = sheet.spells[name]
    if spell.is_skill:
        level = f"{spell.level}%"
    else:
        level = out_of(sheet.points_left(name), spell.level) if name in sheet.divine_used else str(spell.level)
    remark = " (shelved)" if spell.shelved else " (one-use)" if spell.one_use else ""
    return f"{title(name)} {level}{remark}"


def _weapon_spells(sheet: Sheet) -> list[str]:
    return [
        f"{effect.name} {effect.amount} ({weapon})"
        for weapon in sheet.weapons
        for effect in sheet.effects_of(weapon_kind(weapon))
        if not effect.secret
    ]


def _standing(sheet: Sheet) -> str:
    parts = [role.capitalize() for role in sheet.roles]
    if sheet.spells:
        parts.append(f"Free INT {limits.free_int(sheet)}")
    if sheet.vis:
        parts.append(f"Vis {sheet.vis}")
    if sheet.maintained:
        parts.append(f"Maintaining {limits.maintenance_used(sheet.maintained)}/{limits.maintenance_limit(sheet)}")
    return " · ".join(parts)


def magic_lines(sheet: Sheet) -> list[str]:
    lists = {
        tradition.capitalize(): [
            _spell_text(sheet, name) for name, spell in sheet.spells.items() if spell.tradition == tradition
        ]
        for tradition in TRADITIONS
    }
    lists |= {
        "On weapons": _weapon_spells(sheet),
        "Raised by Vis this year": sheet.raised_by_vis,
        "Enchantments": [enchantment_text(sheet, name, current=True) for name in sheet.enchantments],
        "Carrying": [f"{each.count} × {each.name} (POT {each.potency})" for each in sheet.products],
        "Lost": [f"{points} {name.upper()}" for name, points in sheet.lost.items()],
        "To pick": [plural(sheet.allotted_checks, "experience check")] if sheet.allotted_checks else [],
    }
    return [_standing(sheet), *(f"{label}: {', '.join(things)}" for label, things in lists.items() if things)]


def magic_values(sheet: Sheet) -> dict[str, Any]:
    found: dict[str, Any] = {
        name: sheet.points_left(name) for name, spell in sheet.spells.items() if not spell.is_skill
    }
    found |= {field: getattr(sheet, field) for field in ("vis", "allotted_checks", "pow_misses", "lost")}
    return found | {
        "free_int": limits.free_int(sheet),
        "maintained": limits.maintenance_used(sheet.maintained),
        "stored_mp": sum(sheet.stored_mp.values()),
        "products": [each.model_dump() for each in sheet.products],
    }
