"""Spells that lie on one weapon, such as Bladesharp and Damage Boost."""

from tablehand.rules.runequest.grades import Modifier
from tablehand.rules.runequest.magic.spells import lore_of
from tablehand.rules.runequest.sheet import Sheet

ON_WEAPON = "weapon:"


def weapon_kind(weapon: str | None) -> str:
    """The kind of effect that lies on a weapon. None stands for any that the sheet does not list."""
    return ON_WEAPON + (weapon or "")


def weapons_for(sheet: Sheet, spell: str) -> list[str]:
    """Those that a spell can go on, in the order that an attack prefers them: melee first, then by skill."""
    weapons = sheet.weapons
    fitting = [name for name, weapon in weapons.items() if weapon.damage and weapon.kind in lore_of(spell).weapons]
    return sorted(fitting, key=lambda name: (weapons[name].reach != "melee", -(weapons[name].attack or 0)))


def weapon_boosts(sheet: Sheet, weapon: str | None, gift: str) -> list[Modifier]:
    """What each spell on a weapon adds to its "attack", "damage" or "damage dice". A secret one is not named."""
    return [
        ("other" if effect.secret else effect.name, lore_of(effect.name).gifts(effect.amount).get(gift, 0))
        for effect in sheet.effects_of(weapon_kind(weapon if weapon in sheet.weapons else None))
    ]
