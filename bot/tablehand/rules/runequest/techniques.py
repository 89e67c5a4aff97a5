"""Break, Disarm, Entangle and Standoff."""

from typing import NamedTuple

from tablehand.refusal import Refusal
from tablehand.rules.runequest.actions import Effort, take_action
from tablehand.rules.runequest.arms import weapon_in_hand
from tablehand.rules.runequest.body import LOCATION_DIE, nearest_limb
from tablehand.rules.runequest.checks import SkillRoll, resistance_chance, roll_skill
from tablehand.rules.runequest.conditions import entangle
from tablehand.rules.runequest.grades import Chance, Check
from tablehand.rules.runequest.rounds import ACTIONS, RoundState, Scene, in_hand, usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.strike import Blow
from tablehand.rules.runequest.tables import GEAR, Technique
from tablehand.rules.runequest.weapons import suits
from tablehand.text import code, listing


def suited_weapon(sheet: Sheet, fighter: RoundState | None, technique: Technique, typed: str | None) -> str:
    if technique not in sheet.techniques:
        raise Refusal(f"{sheet.name} does not know {technique.capitalize()}. A sheet gains it as {code(technique)}.")
    named = weapon_in_hand(sheet, fighter, typed) if typed else None
    for name in [named] if named else in_hand(sheet, fighter):
        if sheet.weapons[name].damage and suits(name, sheet.weapons[name], technique):
            if technique == "entangle" and not sheet.weapons[name].ap:
                raise Refusal(f"The {name} needs armour points to hold a limb: write {code(f'{name} (ap 6)')}.")
            return name
    suited = listing([*GEAR.techniques[technique], f"any weapon with {code(technique)} in its brackets"], "or")
    raise Refusal(f"{technique.capitalize()} needs the right weapon in hand: {suited}.")


def stand_off(scene: Scene, sheet: Sheet, chance: Chance) -> tuple[Effort, SkillRoll | None]:
    fighter = scene.fighter(sheet)
    if fighter and fighter.stood_off:
        raise Refusal(f"{sheet.name} used Standoff last round, and must wait a round to use it again.")
    if not (effort := take_action(scene, sheet, "stand off", ACTIONS)).made:
        return effort, None
    roll = roll_skill(scene, sheet, chance)
    if fighter:
        fighter.note(standoff=chance.base if roll.check.succeeded else 0)
    return effort, roll


def is_held_off(by: RoundState | None, chance: Chance, blow: Blow) -> bool:
    return by is not None and not blow.missile and chance.base < (by.tally.standoff or 0)


class Grapple(NamedTuple):
    """What a technique did once its hit was secured."""

    technique: Technique
    caught: str | None
    """The limb or weapon that it went for, if the target has one."""
    check: Check | None = None


def apply_technique(scene: Scene, attacker: Sheet, target: Sheet, technique: Technique, weapon: str) -> Grapple:
    """Break is STR against the weapon's AP, and Disarm is STR against STR."""
    if technique == "entangle":
        [face] = scene.dice("location", attacker).roll(1, LOCATION_DIE)
        if limb := nearest_limb(target.locations, face):
            entangle(target, limb, attacker.ap_of(weapon) if weapon in attacker.weapons else 0, attacker)
        return Grapple(technique, limb)
    fighter = scene.fighter(target)
    held = usual_weapon(target, fighter)
    if held is None or (technique == "break" and not target.ap_of(held)):
        return Grapple(technique, None)
    passive = target.ap_of(held) if technique == "break" else target.characteristic("str")
    check = resistance_chance(attacker, attacker.characteristic("str"), passive).roll(scene.dice("resist", attacker))
    if check.succeeded and technique == "break":
        target.ap_lost[held] = target.weapons[held].ap
    elif check.succeeded and fighter:
        fighter.dropped.append(held)
    return Grapple(technique, held, check)
