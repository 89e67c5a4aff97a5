"""The lines and values that magic and downtime add to /char show."""

from typing import Any

from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.sheet_items import enchantment_text
from tablehand.rules.runequest.magic.spells import TRADITIONS, title
from tablehand.rules.runequest.magic.weapon_spells import weapon_kind
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import plural


def _spell_text(sheet: Sheet, name: str) -> str:
    spell = sheet.spells[name]
    if spell.is_skill:
        return f"{title(name)} {spell.level}%" + " (shelved)" * spell.shelved
    left = f"{sheet.points_left(name)}/" * (name in sheet.divine_used)
    return f"{title(name)} {left}{spell.level}" + " (one-use)" * spell.one_use


def _weapon_spells(sheet: Sheet) -> list[str]:
    return [
        f"{effect.name} {effect.amount} ({weapon})"
        for weapon in sheet.weapons
        for effect in sheet.effects_of(weapon_kind(weapon))
        if not effect.secret
    ]


def magic_lines(sheet: Sheet) -> list[str]:
    standing = [role.capitalize() for role in sheet.roles]
    standing += [f"Free INT {limits.free_int(sheet)}"] * bool(sheet.spells) + [f"Vis {sheet.vis}"] * bool(sheet.vis)
    if sheet.maintained:
        standing.append(f"Maintaining {limits.maintenance_used(sheet.maintained)}/{limits.maintenance_limit(sheet)}")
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
        "To pick": [plural(sheet.allotted_checks, "experience check")] * bool(sheet.allotted_checks),
    }
    return [" · ".join(standing), *(f"{label}: {', '.join(things)}" for label, things in lists.items() if things)]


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
