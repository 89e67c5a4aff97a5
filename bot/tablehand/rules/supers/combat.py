"""Attacks: the TN to reach, what a defence takes off, and the tier that lands."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from tablehand.rules.document import Stored
from tablehand.rules.supers.pool import Modifier, Pool, foregone
from tablehand.rules.supers.roller import Effort, Roller
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.weapons import COMBAT, DAMAGE, EXAMPLES, TOP_TIER, Weapon

Aim = Literal["body", "weak", "tiny"]
AIMS: dict[str, Aim] = {aim: aim for aim in get_args(Aim)} | COMBAT["spots"]

DODGE, COUNTER, STAY, BLOCK, TAKE_IT = "Dodge", "Counter", "Stay in cover", "Block", "Take it"
DODGING = Effort("dexterity", "athletics")


class Blow(Stored):
    """An attack, apart from its roll."""

    name: str = ""
    weapon: Weapon
    strong: bool = False
    """Strength+ is behind it."""
    aim: Aim = "body"
    touch: bool = False
    effect: str = ""
    unaware: bool = False
    cover: bool | None = None
    armor: bool | None = None
    """These two overrule the target's sheet."""

    @property
    def does_damage(self) -> bool:
        return not (self.touch or self.effect)

    @property
    def tn(self) -> int:
        """A smaller spot is harder to hit, and a touch is easier."""
        tn: int = COMBAT["tn"][self.aim] - COMBAT["touch_eases"] * self.touch
        return tn

    @property
    def raises(self) -> list[Modifier]:
        weak_spot = COMBAT["weak_spot_tiers"] * (self.aim != "body")
        return [("Strength+", COMBAT["strength_tiers"] * self.strong), ("weak spot", weak_spot)]

    @property
    def force(self) -> int:
        """Its tier before the target has any say."""
        return self.weapon.tier + sum(amount for _, amount in self.raises)


@dataclass(frozen=True)
class Landing:
    """How a blow ended. Only a `hit` has a tier, which is 0 if it does no damage."""

    how: Literal["wide", "covered", "avoided", "through", "hit"]
    tn: int
    tier: int = 0
    reductions: list[Modifier] = field(default_factory=list)

    @property
    def hit(self) -> bool:
        return self.how == "hit"

    @property
    def damage(self) -> int:
        return DAMAGE[self.tier - 1] if self.tier else 0


def is_strong(attacker: Roller, weapon: Weapon, effort: Effort) -> bool:
    """Strength+ raises what muscle drives. An object held by telekinesis always has it."""
    return effort.telekinetic or (weapon.is_muscle_powered and attacker.has_plus("strength"))


def counter_weapon(sheet: Sheet) -> tuple[str, Weapon]:
    """The heaviest melee weapon on a sheet, or else a fist."""
    melee = [(name, weapon) for name, weapon in sheet.weapons.items() if not weapon.ranged]
    return max(melee, key=lambda each: each[1].tier, default=("punch", EXAMPLES["punch"]))


def passes_through(weapon: Weapon, sheet: Sheet) -> bool:
    """Nothing but energy touches someone massless, or is touched by them."""
    return sheet.phase == "massless" and weapon.kind != "energy"


def has_cover(blow: Blow, target: Sheet) -> bool:
    return blow.weapon.ranged and (target.in_cover if blow.cover is None else blow.cover)


def defences(blow: Blow, target: Sheet) -> list[str]:
    """What the target may do. The first is what an NPC does."""
    passive = STAY if has_cover(blow, target) else TAKE_IT
    if blow.unaware or target.out or target.phase == "dense" or passes_through(blow.weapon, target):
        return [passive]
    active = [DODGE]
    if not blow.weapon.ranged and target.phase == "normal":
        active = [COUNTER, DODGE] if target.prefers_counter else [DODGE, COUNTER]
    if target.holding and not blow.weapon.area:
        active.append(BLOCK)
    return [STAY, *active] if passive == STAY else [*active, TAKE_IT]


def dodges_outright(blow: Blow, choice: str, defence: Pool) -> bool:
    """Dexterity+ needs no roll, unless the attack covers an area."""
    return choice != COUNTER and foregone(defence) is True and not blow.weapon.area


def tiers_removed(margin: int) -> int:
    """One for matching the attack, and more for beating it well."""
    per_tier: int = COMBAT["margin_per_tier"]
    return 1 + margin // per_tier if margin >= 0 else 0


def counter_lands(attack: int, counter: int) -> bool:
    return counter > attack and counter >= COMBAT["tn"]["body"]


def armor_counts(blow: Blow, target: Sheet) -> bool:
    """Armour counts unless the attack is known not to be what it is for."""
    if blow.armor is not None:
        return blow.armor
    return not (target.armor_for and blow.weapon.kind) or blow.weapon.kind in target.armor_for


def land(blow: Blow, target: Roller, removed: int = 0) -> Landing:
    """A blow that has connected. Every shift is added up before the tier is held between none and the top."""
    if passes_through(blow.weapon, target.body):
        return Landing("through", blow.tn)
    if not blow.does_damage:
        return Landing("hit", blow.tn)
    reductions = [
        ("defence", -removed),
        ("Stamina+", -COMBAT["stamina_tiers"] * target.has_plus("stamina")),
        ("armour", -target.body.armor * armor_counts(blow, target.body)),
        ("superdense", -blow.force * (target.body.phase == "dense")),
    ]
    tier = blow.force + sum(amount for _, amount in reductions)
    return Landing("hit", blow.tn, max(0, min(tier, TOP_TIER)), reductions)


def resolve(
    blow: Blow, target: Roller, attack: int, choice: str, defence: int | None = None, *, outright: bool = False
) -> Landing:
    """An attack's total against the target's choice, with their own total if they rolled."""
    if attack < blow.tn:
        return Landing("wide", blow.tn)
    tn = blow.tn + target.settings.cover * (choice == STAY)
    if attack < tn:
        return Landing("covered", tn)
    removed = 0 if defence is None else tiers_removed(defence - attack)
    all_or_nothing = target.settings.defence_removes == "all" or not blow.does_damage
    if outright or removed >= blow.force or (removed and all_or_nothing):
        return Landing("avoided", tn)
    return replace(land(blow, target, removed), tn=tn)
