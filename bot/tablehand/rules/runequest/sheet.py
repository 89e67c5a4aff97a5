"""A RuneQuest character."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import NonNegativeInt, PositiveInt

from tablehand.rules.character import DEAD, Character
from tablehand.rules.runequest import characteristics as derived
from tablehand.rules.runequest import fatigue
from tablehand.rules.runequest.body import BODIES, WHOLE_BODY, Location
from tablehand.rules.runequest.characteristics import CORE, Characteristic
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.downtime.student import Student
from tablehand.rules.runequest.fatigue import Stint
from tablehand.rules.runequest.magic.caster import Caster
from tablehand.rules.runequest.weapons import GEAR, Customizing, Technique, Weapon

Maiming = Literal["severed", "crushed"]


class Sheet(Caster, Student):
    """Armour, padding and customizing are kept by location, with `WHOLE_BODY` for the rest."""

    not_copied: ClassVar[frozenset[str]] = Character.not_copied | {
        *Caster.not_copied,
        *Student.not_copied,
        "wounds",
        "general_damage",
        "maimed",
        "impaled",
        "mp_spent",
        "ap_lost",
        "long_fatigue",
        "short_fatigue",
        "fatigue_hours",
        "switched_hands",
        "checks",
    }

    characteristics: dict[Characteristic, int] = {}
    set_max_hp: int | None = None
    set_max_mp: int | None = None
    enc: int = 0
    base_move: int = CORE["move"]

    body: Literal["humanoid", "four-legged"] = "humanoid"
    own_locations: dict[str, Location] = {}
    armor: dict[str, int] = {}
    padding: list[str] = []
    customizing: dict[str, Customizing] = {}
    skin: int = 0
    critical_resistant: bool = False
    vulnerable_to_iron: bool = False

    skills: dict[str, int] = {}
    categories: dict[str, str] = {}
    """The category of each skill whose name does not tell it."""
    weapons: dict[str, Weapon] = {}
    left_handed: bool = False
    techniques: list[Technique] = []
    checks: list[str] = []
    """The skills, by their names in `all_skills`, that are due an experience roll."""

    wounds: dict[str, PositiveInt] = {}
    general_damage: NonNegativeInt = 0
    """Damage with no location: poison, bleeding, hit points spent on a spell."""
    maimed: dict[str, Maiming] = {}
    impaled: list[str] = []
    mp_spent: NonNegativeInt = 0
    ap_lost: dict[str, NonNegativeInt] = {}
    long_fatigue: NonNegativeInt = 0
    short_fatigue: NonNegativeInt = 0
    fatigue_hours: dict[Stint, NonNegativeInt] = {}
    """Hours that have not yet come to a long-term level."""
    switched_hands: bool = False

    def implied(self) -> Sequence[str]:
        return [DEAD] * self.is_dead

    def boost(self, kind: str) -> int:
        """What timed effects of one kind add, such as "str" or "armor"."""
        return sum(effect.amount for effect in self.effects_of(kind))

    def natural(self, name: Characteristic) -> int:
        """A characteristic with no magic on it, less any points that are lost and yet to be recovered."""
        return max(0, int(self.characteristics.get(name, CORE["average"])) - self.lost.get(name, 0))

    def characteristic(self, name: Characteristic) -> int:
        return max(0, self.natural(name) + self.boost(name))

    def category_modifier(self, category: str) -> int:
        return derived.category_modifier(category, self.characteristic)

    @property
    def damage_modifier(self) -> DamageDice:
        return derived.damage_modifier(self.characteristic("str") + self.characteristic("siz"))

    @property
    def dex_rank(self) -> int:
        return derived.strike_rank("dex", self.characteristic("dex"))

    @property
    def melee_rank(self) -> int:
        return self.dex_rank + derived.strike_rank("siz", self.characteristic("siz"))

    @property
    def max_hp(self) -> int:
        return self.set_max_hp or max(1, derived.divide_up(self.characteristic("con") + self.characteristic("siz"), 2))

    @property
    def hp(self) -> int:
        return self.max_hp - self.general_damage - sum(self.wounds.values())

    @property
    def is_dead(self) -> bool:
        """Death comes at double negative total hit points."""
        return self.hp <= -self.max_hp

    @property
    def max_mp(self) -> int:
        return self.characteristic("pow") if self.set_max_mp is None else self.set_max_mp

    @property
    def mp(self) -> int:
        return max(0, self.max_mp - self.mp_spent)

    @property
    def locations(self) -> dict[str, Location]:
        return self.own_locations or BODIES[self.body]

    def max_hp_in(self, location: str) -> int:
        return self.locations[location].points(self.max_hp)

    def hp_in(self, location: str) -> int:
        return self.max_hp_in(location) - self.wounds.get(location, 0)

    def worn_armor(self, location: str) -> int:
        """The armour on a location with its customizing, but not the padding under it."""
        points = self.armor.get(location, self.armor.get(WHOLE_BODY, 0))
        customized = self.customizing.get(location, self.customizing.get(WHOLE_BODY))
        return points + (GEAR["customizing"][customized]["ap"] if customized and points else 0)

    def padding_on(self, location: str) -> int:
        return int(GEAR["padding"]) if location in self.padding or WHOLE_BODY in self.padding else 0

    def armor_on(self, location: str) -> int:
        """Everything that comes off a blow there."""
        return self.worn_armor(location) + self.padding_on(location) + self.skin + self.boost("armor")

    def ap_of(self, weapon: str) -> int:
        return max(0, self.weapons[weapon].ap - self.ap_lost.get(weapon, 0))

    def is_broken(self, weapon: str) -> bool:
        return bool(self.weapons[weapon].ap) and not self.ap_of(weapon)

    @property
    def load_fatigue(self) -> int:
        """The level that rest never goes below."""
        return fatigue.level_from_load(self.enc, self.characteristic("str") + self.characteristic("con"))

    @property
    def fatigue(self) -> int:
        return min(fatigue.WORST, self.load_fatigue + self.long_fatigue + self.short_fatigue)

    @property
    def move(self) -> int:
        return fatigue.slowed(self.base_move + self.boost("move"), self.fatigue)

    @property
    def all_skills(self) -> dict[str, int]:
        """Every percentage by name. A weapon gives two: "broadsword" and "broadsword parry"."""
        attacks = {name: weapon.attack for name, weapon in self.weapons.items() if weapon.attack is not None}
        parries = {f"{name} parry": weapon.parry for name, weapon in self.weapons.items() if weapon.parry is not None}
        return self.spell_skills | self.skills | attacks | parries

    def set_skill(self, name: str, percent: int) -> None:
        """Set anything in `all_skills`, or add a skill."""
        weapon, use = (name, "attack") if name in self.weapons else (name.removesuffix(" parry"), "parry")
        if name in self.spell_skills:
            self.spells[name] = self.spells[name].model_copy(update={"level": percent})
        elif weapon in self.weapons:
            self.weapons[weapon] = self.weapons[weapon].model_copy(update={use: percent})
        else:
            self.skills[name] = percent
