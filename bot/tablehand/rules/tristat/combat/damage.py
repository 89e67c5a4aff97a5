"""How much a hit carries, and how much of that gets past the force field and the armour."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple, get_args

from tablehand import names
from tablehand.rules.conditions import strength
from tablehand.rules.tristat.combat.conditions import SHIELDS_DOWN
from tablehand.rules.tristat.combat.strike import Strike
from tablehand.rules.tristat.combat.weapon import CostTrait, ModeTrait, RollTrait, SequenceTrait, Weapon
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.tables import COMBAT

CRITICAL_PERCENT: int = 100 * COMBAT.critical_times
_FACETS = (
    *("burn", "tangle", "drain", "energy_drain", "enveloping", "vampiric"),
    *("break_armor", "break_field", "break_either"),
)
_AGAINST_THE_DEFENCE = {"defence_penalty", "defence_stat", "undetectable"}
_BEFORE_THE_ROLL = {
    "max_hits",
    *(name for kind in (RollTrait, ModeTrait, SequenceTrait, CostTrait) for name in get_args(kind)),
} - _AGAINST_THE_DEFENCE


def percentage(die: int, total: int) -> int:
    percent: int = COMBAT.percentages[bisect_left(COMBAT.percentage_bands[die], total)]
    return percent


def is_tagged(classes: list[str], tags: list[str]) -> bool:
    """Singular and plural are one tag."""
    singular = {names.key(tag).removesuffix("s") for tag in tags}
    return any(names.key(name).removesuffix("s") in singular for name in classes)


def is_among(classes: list[str], target: Sheet, attacker: Sheet) -> bool:
    """A class is a tag, or a side: players' characters are on one and NPCs on the other."""
    side = ["allies", "ally", "allied"] if target.is_npc == attacker.is_npc else ["enemies", "enemy"]
    return is_tagged(classes, [*side, *target.tags])


def _is_prey(weapon: Weapon, target: Sheet, attacker: Sheet) -> bool:
    return is_among(weapon.beside(weapon.each("targeted")[0]).words("class"), target, attacker)


def aimed(weapon: Weapon, target: Sheet, attacker: Sheet) -> Weapon:
    """One roll serves all targets, so what Targeted bought for that roll depends on the first of them."""
    traits = weapon.traits
    if weapon.each("targeted") and not _is_prey(weapon, target, attacker):
        traits = [trait for trait in traits if not (trait.targeted and trait.name in _BEFORE_THE_ROLL)]
    followers = [aimed(each, target, attacker) for each in weapon.followers]
    return weapon.model_copy(update={"traits": traits, "followers": followers})


def against(weapon: Weapon, target: Sheet, attacker: Sheet) -> Weapon:
    """The weapon as one target feels it: Targeted acts on its prey alone."""
    if not weapon.each("targeted"):
        return weapon
    is_prey, traits = _is_prey(weapon, target, attacker), []
    for trait in weapon.traits:
        is_facet = weapon["targeted_facets"] and trait.name in _FACETS
        if is_prey or not (is_facet or trait.targeted or trait.name == "targeted"):
            traits.append(trait.model_copy(update={"amount": 2 * trait.amount}) if is_facet else trait)
    return weapon.model_copy(update={"traits": traits})


def spared(weapon: Weapon, target: Sheet, attacker: Sheet) -> int:
    """The damage that Does not harm takes off each hit."""
    classes = [(trait, weapon.beside(trait).words("class")) for trait in weapon.each("spares")]
    return sum(trait.amount for trait, named in classes if is_among(named, target, attacker))


def is_immune(weapon: Weapon, target: Sheet) -> bool:
    return target.insubstantial > weapon["touches"] or is_tagged(weapon.words("stopped_by"), target.tags)


class Blow(NamedTuple):
    """One hit before it meets any barrier. `maximum`, `percent` and `acv` are its working."""

    maximum: int
    percent: int
    acv: int
    targeted: int
    vampiric: int
    enveloping: int
    energy: int
    tangle: int

    @property
    def basic(self) -> int:
        return self.maximum * self.percent // 100 + self.acv

    @property
    def direct(self) -> int:
        return max(0, self.basic + self.targeted + self.vampiric)


def blow(weapon: Weapon, attacker: Sheet, percent: int, *, bonuses: bool) -> Blow:
    """Every kind of damage takes the percentage. `bonuses` are ACV, Massive Damage and Superstrength."""
    levels = attacker.massive_damage + min(attacker.superstrength, weapon["muscle"]) if bonuses else 0
    maximum = weapon.damage + COMBAT.damage_per_level * levels
    acv = {weapon.word("acv_to") or "damage": attacker.acv if bonuses else 0}

    def share(amount: int) -> int:
        return amount * percent // 100

    return Blow(
        maximum=maximum,
        percent=percent,
        acv=acv.get("damage", 0),
        targeted=share(maximum + weapon["targeted"]) - share(maximum),
        vampiric=share(weapon["vampiric"]) if weapon.word("feeds_on") == "hp" else 0,
        enveloping=share(weapon["enveloping"]),
        energy=max(0, share(weapon["energy_drain"]) + acv.get("energy", 0)),
        tangle=max(0, share(weapon["tangle"]) + acv.get("tangle", 0)) if weapon["tangle"] else 0,
    )


def hits_with_bonuses(strike: Strike) -> int:
    weapon = strike.swing.weapon
    return min(strike.hits, weapon["bonus_hits"]) if weapon["max_hits"] else 1


def needs_percentage(strike: Strike) -> bool:
    return not strike.critical or hits_with_bonuses(strike) < strike.hits


def blows(strike: Strike, weapon: Weapon, attacker: Sheet, percent: int) -> list[Blow]:
    """One percentage serves every hit of a burst."""
    boosted = hits_with_bonuses(strike)
    first = blow(weapon, attacker, CRITICAL_PERCENT if strike.critical else percent, bonuses=True)
    return [first] * boosted + [blow(weapon, attacker, percent, bonuses=False)] * (strike.hits - boosted)


def standing_field(sheet: Sheet) -> int:
    return max(0, sheet.force_field - sheet.force_field_lost - strength(sheet, SHIELDS_DOWN))


def standing_armor(sheet: Sheet) -> int:
    return max(0, sheet.armor - sheet.armor_lost)


def barriers(weapon: Weapon, target: Sheet) -> tuple[int, int]:
    """The force field and the armour as they count against a weapon."""
    if weapon["mental"]:
        return 0, 0
    passes = weapon.words("passes") if weapon["incorporeal"] > target.blocks_incorporeal else []
    material = next((word for word in target.armor_type if word in COMBAT.materials), COMBAT.usual_armor)
    field = 0 if COMBAT.usual_field in passes else max(0, standing_field(target) - weapon["pierce_field"])
    armor = 0 if material in passes else max(0, standing_armor(target) - weapon["pierce_armor"])
    either, times = weapon["pierce_either"], weapon["low_penetration"] or 1
    return times * max(0, field - either), times * max(0, armor - max(0, either - field))


class Impact(NamedTuple):
    """What became of one hit's damage."""

    spared: int
    field: int
    armor: int
    through: int
    tangle: int
    energy: int

    @property
    def was_stopped(self) -> bool:
        return bool(self.field or self.armor) and not self.through


def impact(hit: Blow, weapon: Weapon, target: Sheet, negated: int) -> Impact:
    """The field comes off first, then the armour. What direct damage leaves of each counts more against Enveloping."""
    field, armor = barriers(weapon, target)
    times = COMBAT.enveloping_times
    armor_times = min(times.get(word, times["whole"]) for word in ("whole", *target.armor_type))
    direct, enveloping, stopped = hit.direct, hit.enveloping, []
    for points, worth in ((negated, 1), (field, times["whole"]), (armor, armor_times)):
        off_direct = min(direct, points)
        off_enveloping = min(enveloping, (points - off_direct) * worth)
        direct, enveloping = direct - off_direct, enveloping - off_enveloping
        stopped.append(off_direct + off_enveloping)
    off_tangle = min(hit.tangle, negated - stopped[0])
    off_energy = min(hit.energy, negated - stopped[0] - off_tangle)
    return Impact(
        spared=stopped[0] + off_tangle + off_energy,
        field=stopped[1],
        armor=stopped[2],
        through=direct + enveloping,
        tangle=hit.tangle - off_tangle,
        energy=hit.energy - off_energy,
    )


def breakage(weapon: Weapon, target: Sheet, times: int = 1, *, past_field: bool) -> tuple[int, int]:
    """The points of force field and of armour that Break destroys. Armour breaks only if the attack reached it."""
    field, per_level = standing_field(target), COMBAT.field_per_level
    field_broken = min(field, per_level * times * (weapon["break_field"] + weapon["break_either"]))
    levels_spent = max(0, -(-field_broken // per_level) - times * weapon["break_field"])
    armor_levels = times * (weapon["break_armor"] + weapon["break_either"]) - levels_spent if past_field else 0
    return field_broken, min(standing_armor(target), COMBAT.armor_per_level * armor_levels)


def wear(impacts: Sequence[Impact], target: Sheet) -> tuple[int, int]:
    """What `barrier_wear` takes off the field and the armour: some for each hit that brought half a barrier's value."""
    field, armor = standing_field(target), standing_armor(target)
    on_field = sum(bool(hit.field) and 2 * (hit.field + hit.armor + hit.through) >= field for hit in impacts)
    on_armor = sum(bool(hit.armor) and 2 * (hit.armor + hit.through) >= armor for hit in impacts)
    return on_field * COMBAT.wear["force_field"], on_armor * COMBAT.wear["armor"]
