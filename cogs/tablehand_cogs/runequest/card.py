"""A sheet as /char show and the fight card give it."""

from typing import Any

from tablehand.rules.runequest.body_items import marks_on
from tablehand.rules.runequest.characteristics import CHARACTERISTICS, CORE
from tablehand.rules.runequest.fatigue import LEVELS
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.sheet_items import FLAGS
from tablehand.rules.runequest.weapon_items import weapon_text
from tablehand.text import bold, signed
from tablehand_cogs.runequest.common import out_of
from tablehand_cogs.runequest.magic.card import magic_lines, magic_values


def fatigue_text(sheet: Sheet) -> str:
    """Such as "Fatigue 5 (skills −10%, rolls +2)"."""
    level = LEVELS[sheet.fatigue]
    effects = [f"skills {signed(level.skills)}%"] * bool(level.skills) + [f"rolls +{level.rolls}"] * bool(level.rolls)
    return f"Fatigue {sheet.fatigue}" + f" ({', '.join(effects)})" * bool(effects)


def location_text(sheet: Sheet, location: str) -> str:
    return " ".join([location, out_of(sheet.hp_in(location), sheet.max_hp_in(location)), *marks_on(sheet, location)])


def _location_lines(sheet: Sheet) -> list[str]:
    """From the head down, with the wounded in bold."""
    armor = {location: sheet.armor_on(location) for location in reversed(sheet.locations)}
    uniform = len(set(armor.values())) == 1
    pieces = []
    for location, points in armor.items():
        text = location_text(sheet, location)
        pieces.append((bold(text) if location in sheet.wounds else text) + f" (AP {points})" * (not uniform))
    everywhere = max(armor.values()) if uniform else 0
    return [" · ".join(pieces), f"Armour {everywhere} all over" if everywhere else ""]


def _listed(title: str, things: list[str]) -> str:
    return f"{title}: {', '.join(things)}" if things else ""


def card(sheet: Sheet) -> list[str]:
    modifier = f"+{sheet.damage_modifier}".replace("+-", "−")
    state = " · dead" if sheet.is_dead else ""
    traits = [*sheet.techniques, *(name for name, field in FLAGS.items() if getattr(sheet, field))]
    return [
        " · ".join(f"{name.upper()} {bold(sheet.characteristic(name))}" for name in CHARACTERISTICS),
        f"HP {bold(out_of(sheet.hp, sheet.max_hp))} · MP {bold(out_of(sheet.mp, sheet.max_mp))}{state}",
        f"ENC {sheet.enc} · {fatigue_text(sheet)} · Move {sheet.move} m",
        f"Damage {modifier} · Strike rank {sheet.melee_rank} (DEX {sheet.dex_rank})",
        *_location_lines(sheet),
        *(f"• {name} {weapon_text(sheet, name, current=True)}" for name in sheet.weapons),
        _listed("Skills", [f"{name} {percent}%" for name, percent in sheet.skills.items()]),
        _listed("Also", traits),
        *magic_lines(sheet),
        _listed("Experience checks", sheet.checks),
    ]


def values(sheet: Sheet) -> dict[str, Any]:
    found = magic_values(sheet) | sheet.all_skills
    found |= {f"{name} ap": sheet.ap_of(name) for name in sheet.weapons}
    found |= {f"{category} modifier": sheet.category_modifier(category) for category in CORE["categories"]}
    found |= {name: sheet.characteristic(name) for name in CHARACTERISTICS}
    for location in sheet.locations:
        found |= {location: sheet.hp_in(location), f"{location} armor": sheet.armor_on(location)}
    fields = ("hp", "max_hp", "mp", "max_mp", "enc", "move", "fatigue", "long_fatigue", "short_fatigue", "checks")
    found |= {field: getattr(sheet, field) for field in (*fields, "dex_rank", "melee_rank", "maimed", "impaled")}
    found |= {"damage_modifier": str(sheet.damage_modifier), "dead": sheet.is_dead}
    return {name.replace(" ", "_"): value for name, value in found.items()}


def health_words(sheet: Sheet) -> str:
    """What anyone can see."""
    if sheet.hp <= 0:
        return "dead" if sheet.is_dead else "down"
    overall = "unhurt" if sheet.hp == sheet.max_hp else "hurt" if 2 * sheet.hp > sheet.max_hp else "badly hurt"
    disabled = [f"{each} {sheet.maimed.get(each, 'disabled')}" for each in sheet.wounds if sheet.hp_in(each) <= 0]
    return ", ".join([overall, *disabled, *["stunned"] * bool(sheet.effects_of("stunned"))])


def health_figures(sheet: Sheet) -> str:
    if sheet.is_dead:
        return "dead"
    wounds = [location_text(sheet, location) for location in sheet.wounds]
    tired = [f"fatigue {sheet.fatigue}"] * (sheet.fatigue > sheet.load_fatigue)
    return ", ".join([f"HP {out_of(sheet.hp, sheet.max_hp)}", *wounds, *tired])
