"""What an attack is made with: a weapon in hand, or figures that were typed."""

from dataclasses import dataclass
from typing import Any

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.runequest import limbs
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.rounds import RoundState, in_hand, usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import WeaponKind
from tablehand.rules.runequest.weapon_fields import EXAMPLE
from tablehand.rules.runequest.weapons import Weapon, require_possible_kind, usual_details
from tablehand.text import code

_IMPROVISE = f"{code('value:')}, {code('damage:')} and {code('kind:')}"


def weapon_named(sheet: Sheet, typed: str) -> str:
    return names.spelling(typed, sheet.weapons, f"weapon of {sheet.name}'s")


def out_of_use(sheet: Sheet, weapon: str, instead: str) -> Refusal:
    """Why a weapon or shield is not in hand. `instead` is the advice if it cannot be got back."""
    if sheet.is_broken(weapon):
        return Refusal(f"{sheet.name}'s {weapon} is broken. {instead}")
    if arm := limbs.useless_arm(sheet, weapon):
        switch = f"Change hands with {code('/rq act action:switch')}, which is a minor action."
        advice = switch if limbs.switching_frees(sheet, weapon) else instead
        return Refusal(f"{sheet.name}'s {arm} is {limbs.impairment(sheet, arm)}, and cannot use the {weapon}. {advice}")
    return Refusal(f"{sheet.name}'s {weapon} is out of hand. Get it back with {code('/rq act action:ready')}.")


def _attacking_weapons(sheet: Sheet) -> list[str]:
    """Best first."""
    armed = [name for name, weapon in sheet.weapons.items() if weapon.damage]
    return sorted(armed, key=lambda name: -(sheet.weapons[name].attack or 0))


def weapon_in_hand(sheet: Sheet, fighter: RoundState | None, typed: str | None, *, missile: bool = False) -> str:
    """The weapon named, which must be fit to attack with, or else their usual one."""
    if typed is None:
        if usual := usual_weapon(sheet, fighter, missile=missile):
            return usual
        if armed := _attacking_weapons(sheet):
            raise out_of_use(sheet, armed[0], f"With no weapon in hand, give {_IMPROVISE}.")
        raise Refusal(f"{sheet.name} has no weapon. Give {_IMPROVISE}, or add one to the sheet as {code(EXAMPLE)}.")
    name = weapon_named(sheet, typed)
    if not sheet.weapons[name].damage:
        raise Refusal(f"The {name} only parries. To attack with it, give it a skill and damage on the sheet.")
    if name not in in_hand(sheet, fighter):
        raise out_of_use(sheet, name, f"Choose another {code('weapon:')}.")
    return name


@dataclass(frozen=True)
class Arms:
    """What was typed. A skill and damage together need no weapon, and either alone changes the sheet's."""

    weapon: str | None = None
    value: int | None = None
    damage: str | None = None
    kind: WeaponKind | None = None
    missile: bool = False
    thrown: bool = False

    def _improvised(self, sheet: Sheet) -> bool:
        """They say all that is needed, and name nothing on the sheet. A name may still bring a rule, as a rapier's."""
        if self.value is None or self.damage is None:
            return False
        return self.weapon is None or not names.near_miss(self.weapon, sheet.weapons)

    def are_out_of_hand(self, sheet: Sheet, fighter: RoundState | None) -> bool:
        if self._improvised(sheet):
            return False
        wanted = [weapon_named(sheet, self.weapon)] if self.weapon else _attacking_weapons(sheet)
        return bool(wanted) and set(wanted).isdisjoint(in_hand(sheet, fighter))

    def of(self, sheet: Sheet, fighter: RoundState | None) -> tuple[str | None, Weapon]:
        if self._improvised(sheet):
            name = self.weapon and self.weapon.lower()
            weapon = Weapon(kind="impale", reach="missile") if self.missile else Weapon()
            weapon = weapon.model_copy(update=usual_details(name or ""))
        else:
            name = weapon_in_hand(sheet, fighter, self.weapon, missile=self.missile or self.thrown)
            weapon = sheet.weapons[name]
        require_possible_kind(name or "", self.kind)
        is_thrown = self.thrown or (self.missile and weapon.reach == "melee")
        typed: dict[str, Any] = {"attack": self.value, "kind": self.kind, "reach": "thrown" if is_thrown else None}
        typed["damage"] = self.damage and str(DamageDice.read(self.damage))
        return name, weapon.model_copy(update={field: each for field, each in typed.items() if each is not None})
