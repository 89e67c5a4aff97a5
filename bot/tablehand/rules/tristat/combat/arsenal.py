"""Which weapon an attack uses."""

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat.weapon import Style, Weapon, plain_weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code

UNARMED = "unarmed"


def openers(sheet: Sheet) -> list[str]:
    """The special attacks that can begin an action."""
    return [special.name for special in sheet.specials if not special.follows]


def choose_weapon(
    sheet: Sheet, settings: TriStatSettings, name: str | None, damage: int | None, style: Style | None, then: str | None
) -> Weapon:
    if damage is not None:
        return plain_weapon(name or "", damage, style or "ranged")
    if name and names.key(name) != UNARMED:
        raise Refusal(f"Give {code('damage:')} for {name}.")
    return plain_weapon("", 0 if name else sheet.damage, style or "melee")


def weapon_named(sheet: Sheet, settings: TriStatSettings, name: str) -> Weapon:
    return choose_weapon(sheet, settings, name, None, None, None)
