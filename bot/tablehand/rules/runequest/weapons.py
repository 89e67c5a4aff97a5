"""Weapons and shields."""

import re
from typing import Literal, get_args

import tablehand_data
from tablehand.rules.document import Stored
from tablehand.rules.runequest.damage_dice import DamageDice

GEAR = tablehand_data.table("runequest", "gear")

WeaponKind = Literal["slash", "crush", "impale"]
Reach = Literal["melee", "thrown", "missile"]
Grip = Literal["one-handed", "off-hand", "two-handed", "natural"]
Metal = Literal["iron", "steel", "truestone"]
Customizing = Literal["normal", "iron", "steel"]
Technique = Literal["break", "disarm", "entangle", "standoff"]
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)


class Weapon(Stored):
    """A weapon has `damage`; a shield may only parry. `attack` and `parry` are skills."""

    attack: int | None = None
    parry: int | None = None
    damage: str | None = None
    kind: WeaponKind = "crush"
    reach: Reach = "melee"
    grip: Grip | None = None
    """How it is held, where its name does not tell."""
    ap: int = 0
    rank: int = 0
    metal: Metal | None = None
    metal_bonus: int = 0
    techniques: list[Technique] = []

    @property
    def dice(self) -> DamageDice:
        return DamageDice.read(self.damage or "0")


def is_a(name: str, *sorts: str) -> bool:
    """Whether a name holds one of these words or phrases: "fine rapier" is a rapier."""
    words = " ".join(re.findall(r"[^\W_]+", name.lower()))
    return any(f" {sort} " in f" {words} " for sort in sorts)


def grip_of(name: str, weapon: Weapon) -> Grip:
    """As the sheet says, or else by its name. Whatever only parries is a shield, on the off arm."""
    by_name = (grip for grip, sorts in GEAR["grips"].items() if is_a(name, *sorts))
    return weapon.grip or next(by_name, "one-handed" if weapon.damage else "off-hand")


def sounds_like_gear(name: str) -> bool:
    """Whether a skill's name ends like a weapon's or a shield's, as "broadsword" does."""
    return name.endswith(tuple(GEAR["common_arms"]))


def suits(name: str, weapon: Weapon, technique: Technique) -> bool:
    return technique in weapon.techniques or is_a(name, *GEAR["techniques"][technique])
