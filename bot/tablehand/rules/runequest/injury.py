"""What one blow does besides its damage: stunning, maiming, a weapon left in the wound. And First Aid."""

from dataclasses import dataclass

from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.grades import Grade
from tablehand.rules.runequest.sheet import Maiming, Sheet
from tablehand.rules.runequest.tables import COMBAT, WeaponKind
from tablehand.rules.runequest.wounds import Harm, hurt

_MAIMING: dict[WeaponKind | None, Maiming] = {"slash": "severed", "crush": "crushed"}


@dataclass(frozen=True)
class Injury:
    location: str
    damage: int
    harm: Harm
    stunned: int
    maimed: Maiming | None
    stuck: bool


def stun_rounds(damage: int, max_hp: int) -> int:
    """A round for each point over half of total hit points."""
    return max(0, damage - max_hp // 2)


def maiming(sheet: Sheet, location: str, damage: int, kind: WeaponKind | None) -> Maiming | None:
    needed = COMBAT.maiming[sheet.locations[location].part] * sheet.max_hp_in(location)
    return _MAIMING.get(kind) if damage >= needed else None


def is_stuck(sheet: Sheet, location: str, damage: int, kind: WeaponKind | None, grade: Grade) -> bool:
    return kind == "impale" and grade.at_least(Grade.SPECIAL) and damage > sheet.max_hp_in(location)


def injure(sheet: Sheet, location: str, damage: int, kind: WeaponKind | None, grade: Grade = Grade.SUCCESS) -> Injury:
    """Deal one blow's damage after armour."""
    maimed, stuck = maiming(sheet, location, damage, kind), is_stuck(sheet, location, damage, kind, grade)
    if maimed and sheet.maimed.get(location) != "severed":
        sheet.maimed[location] = maimed
    if stuck and location not in sheet.impaled:
        sheet.impaled.append(location)
    return Injury(location, damage, hurt(sheet, damage, location), stun_rounds(damage, sheet.max_hp), maimed, stuck)


def first_aid_dice(grade: Grade) -> DamageDice:
    reached = (each for each in (Grade.CRITICAL, Grade.SPECIAL, Grade.SUCCESS) if grade.at_least(each))
    return next((DamageDice.read(COMBAT.first_aid[each]) for each in reached), DamageDice())
