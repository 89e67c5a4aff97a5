"""Checking that what a caster declares can be cast."""

from tablehand import names
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import MAX_EFFECTS
from tablehand.rules.runequest.magic import effects, limits
from tablehand.rules.runequest.magic.caster import Casting, Weaving
from tablehand.rules.runequest.magic.casting import require_fuel, stored_for
from tablehand.rules.runequest.magic.effects import TO_MEND_A_LIMB
from tablehand.rules.runequest.magic.spells import lore_of, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.wounds import can_heal_self
from tablehand.text import code, plural
from tablehand_cogs.runequest.magic.common import may_read


def require_healable(turn: Turn, patient: Sheet, location: str | None, points: int) -> None:
    if patient.is_dead:
        raise Refusal(f"{patient.name} is dead, and past healing.")
    wounds = [each for each in patient.wounds if location in (None, each)]
    if not may_read(turn, patient) or any(each in effects.healable(patient, points) for each in wounds):
        return
    if wounds:
        raise Refusal(f"{patient.name}'s {wounds[0]} is ruined, and only {TO_MEND_A_LIMB} points at once mend it.")
    lost = " Lost total HP come back only with time or Heal Body." * bool(patient.general_damage)
    raise Refusal(f"{patient.name} has no wound{f' in the {location}' * bool(location)} to heal.{lost}")


def _require_use(turn: Turn, caster: Sheet, target: Sheet, casting: Casting, weaving: Weaving) -> None:
    """Spare the caster a spell that can do nothing, unless that would tell of an NPC's sheet."""
    lore = lore_of(weaving.spell)
    if lore.does == "heal body" and target.is_dead:
        raise Refusal(f"{target.name} is dead, and past healing.")
    if lore.does in ("heal", "heal body") and target is caster and not can_heal_self(caster):
        raise Refusal(f"With a head, chest or abdomen below zero, {caster.name} needs someone else to heal them.")
    if lore.does in ("control", "tap") and target is caster:
        raise Refusal(f"{title(weaving.spell)} needs a target other than its caster.")
    if lore.does == "heal":
        require_healable(turn, target, casting.location, weaving.points)
    if not may_read(turn, target):
        return
    if lore.does == "heal body" and target.hp == target.max_hp:
        raise Refusal(f"{target.name} is unhurt.")
    if lore.does == "repair":
        item = casting.item and names.spelling(casting.item, target.weapons, f"weapon or shield of {target.name}'s")
        if not any(item in (None, each) for each in effects.repairable(target)):
            raise Refusal("Repair mends a weapon or shield that is damaged and still has AP, and there is none such.")
    if len(target.effects) >= MAX_EFFECTS:
        raise Refusal(f"{target.name} has {MAX_EFFECTS} conditions and spells already. End some first.")


def _require_known(caster: Sheet, casting: Casting, weaving: Weaving) -> None:
    name = title(weaving.spell)
    if (spell := caster.spells.get(weaving.spell)) is None or spell.shelved:
        raise Refusal(f"{caster.name} does not hold {name} in mind.")
    if spell.is_skill:
        return
    if len(casting.spells) > 1 or casting.maintained:
        raise Refusal(
            f"Only sorcery and Lunar spells can be {'maintained' if casting.maintained else 'cast together'}."
        )
    if weaving.duration or weaving.range or weaving.enchanted or casting.extra_int:
        raise Refusal(f"{name} is {spell.tradition} magic. Duration, range and Free INT are for sorcery.")
    if weaving.points > (left := caster.points_left(weaving.spell)):
        regain = f" See {code('/rule regaining divine magic')}." * (weaving.spell in caster.divine_used)
        raise Refusal(f"{caster.name} has {plural(left, 'point')} of {name}, not {weaving.points}.{regain}")


def _require_room_to_maintain(caster: Sheet, weaving: Weaving) -> None:
    others = [each for each in caster.maintained if not each.is_renewed_by(weaving)]
    total = limits.maintenance_used(others) + weaving.points
    if total > (limit := limits.maintenance_limit(caster)):
        advice = f"Drop a spell with {code('/magic end')}, or spend a Vis with {code('exempt:true')}."
        raise Refusal(f"{caster.name} can maintain {limit} intensity, and that would make {total}. {advice}")


def require_castable(turn: Turn, caster: Sheet, casting: Casting) -> None:
    for weaving in casting.spells:
        _require_known(caster, casting, weaving)
        if weaving.target:
            _require_use(turn, caster, turn.roster(Sheet).get(weaving.target), casting, weaving)
    if caster.spells[casting.spells[0].spell].is_skill:
        limits.require_within_limits(caster, casting)
    if casting.maintained and not casting.exempt:
        _require_room_to_maintain(caster, casting.spells[0])
    require_fuel(caster, casting)


def refuse_idle_options(turn: Turn, caster: Sheet, casting: Casting) -> None:
    lores = [lore_of(each.spell) for each in casting.spells]
    for option, given, does in (("location", casting.location, "heal"), ("acid", casting.acid, "heal body")):
        if given and not any(lore.does == does for lore in lores):
            raise Refusal(f"{code(f'{option}:')} is only for {title(does)}. Leave it out.")
    if casting.item and not any(lore.does == "repair" or lore.weapons for lore in lores):
        raise Refusal(f"{code('item:')} is only for Repair, and for spells that go on a weapon. Leave it out.")
    if all(lore.automatic for lore in lores) and any(amount for _, amount in casting.modifiers):
        raise Refusal("Heal needs no roll, so a bonus or penalty would do nothing.")
    if casting.fuel == "matrix" and not stored_for(caster, casting):
        raise Refusal(f"{caster.name} has no MP stored in a matrix that serves for this. See {code('/magic store')}.")
    for weaving, lore in zip(casting.spells, lores, strict=True):
        if (weaving.duration or casting.maintained) and lore.does not in (None, "shapechange"):
            raise Refusal(f"{title(weaving.spell)} does its work at once, so it cannot be made to last.")
    if casting.willing:
        _refuse_idle_willing(turn, caster, casting)


def _refuse_idle_willing(turn: Turn, caster: Sheet, casting: Casting) -> None:
    roster, would_resist = turn.roster(Sheet), False
    for weaving in casting.spells:
        lore, target = lore_of(weaving.spell), roster.maybe(weaving.target)
        if target and target is not caster and lore.hostile and target.is_npc and not turn.is_gm:
            raise Refusal(f"Only a GM can say that an NPC does not resist {title(weaving.spell)}.")
        would_resist |= target not in (None, caster) and lore.may_be_resisted
    if not would_resist:
        raise Refusal(f"Nobody would resist that, so leave out {code('willing:')}.")
