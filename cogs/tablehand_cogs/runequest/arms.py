"""The options that say what an attack is made with, and the weapon that they come to."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.refusal import Refusal
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.rounds import in_hand, usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.weapon_items import EXAMPLE
from tablehand.rules.runequest.weapons import Reach, Weapon, WeaponKind
from tablehand.text import code
from tablehand_cogs.runequest.actions import fighter_of


def suggest_weapon(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, actor.weapons) if actor else []


AllOut = Literal["damage", "skill"]

WeaponName = Annotated[str | None, Text("Which weapon, if not your best", 40, suggest=suggest_weapon)]
Value = Annotated[int | None, Whole("A skill to use in place of the sheet's", 0, 9_999)]
AllOutOption = Annotated[AllOut | None, Choice("Both actions, for more damage or more skill")]
Helpless = Annotated[bool, Flag("The target is unaware, unconscious or surrendering")]


def weapon_named(sheet: Sheet, typed: str) -> str:
    return names.spelling(typed, sheet.weapons, f"weapon of {sheet.name}'s")


def weapon_in_hand(context: Context, sheet: Sheet, typed: str | None, *, missile: bool = False) -> str | None:
    """The weapon named, which must be fit to attack with, or else their usual one."""
    fighter = fighter_of(context, sheet)
    if typed is None:
        return usual_weapon(sheet, fighter, missile=missile)
    name = weapon_named(sheet, typed)
    if not sheet.weapons[name].damage:
        raise Refusal(f"The {name} only parries. To attack with it, give it a skill and damage on the sheet.")
    if sheet.is_broken(name):
        raise Refusal(f"{sheet.name}'s {name} is broken. Choose another {code('weapon:')}.")
    if name not in in_hand(sheet, fighter):
        raise Refusal(f"{sheet.name}'s {name} is out of hand. Get it back with {code('/rq act action:ready')}.")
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

    @property
    def need_no_weapon(self) -> bool:
        return self.weapon is None and self.value is not None and self.damage is not None

    def lack(self, context: Context, sheet: Sheet) -> str | None:
        """Why one of a group must sit this attack out: what they would use is broken, dropped or stuck."""
        armed = [name for name, weapon in sheet.weapons.items() if weapon.damage]
        wanted = [weapon_named(sheet, self.weapon)] if self.weapon else armed
        held = in_hand(sheet, fighter_of(context, sheet))
        return "has no weapon in hand" if wanted and not self.need_no_weapon and set(wanted).isdisjoint(held) else None

    def of(self, context: Context, sheet: Sheet) -> tuple[str | None, Weapon]:
        if self.need_no_weapon:
            name = None
        elif (name := weapon_in_hand(context, sheet, self.weapon, missile=self.missile or self.thrown)) is None:
            ways = f"Give {code('value:')}, {code('damage:')} and {code('kind:')}"
            if any(weapon.damage for weapon in sheet.weapons.values()):
                raise Refusal(f"{sheet.name} has no weapon in hand. {ways}, or use {code('/rq act action:ready')}.")
            raise Refusal(f"{sheet.name} has no weapon. {ways}, or add one to the sheet as {code(EXAMPLE)}.")
        weapon = sheet.weapons[name] if name else Weapon(kind="impale" if self.missile else "crush")
        reach: Reach = weapon.reach
        if self.thrown or (self.missile and reach == "melee"):
            reach = "thrown" if name or self.thrown else "missile"
        typed: dict[str, Any] = {"attack": self.value, "kind": self.kind, "reach": reach}
        typed["damage"] = self.damage and str(DamageDice.read(self.damage))
        return name, weapon.model_copy(update={field: each for field, each in typed.items() if each is not None})
