"""/rq technique: Break, Disarm, Entangle and Standoff."""

from typing import Annotated

from tablehand.engine.character_options import Someone
from tablehand.engine.options import Choice
from tablehand.engine.reply import Reply, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.runequest.contest import attack_chance
from tablehand.rules.runequest.damage import blow_of
from tablehand.rules.runequest.grades import Chance, given
from tablehand.rules.runequest.rounds import ACTIONS, in_hand
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import GEAR, Technique
from tablehand.rules.runequest.weapons import suits
from tablehand.text import code, listing
from tablehand_cogs.runequest.actions import fighter_of, take_action
from tablehand_cogs.runequest.arms import WeaponName, weapon_in_hand
from tablehand_cogs.runequest.assault import Assault, carry_out
from tablehand_cogs.runequest.common import TONES, Actor, check_line, experience_line, rq


def _suited_weapon(turn: Turn, sheet: Sheet, technique: Technique, typed: str | None) -> str:
    if technique not in sheet.techniques:
        raise Refusal(f"{sheet.name} does not know {technique.capitalize()}. A sheet gains it as {code(technique)}.")
    named = weapon_in_hand(turn, sheet, typed) if typed else None
    for name in [named] if named else in_hand(sheet, fighter_of(turn, sheet)):
        if sheet.weapons[name].damage and suits(name, sheet.weapons[name], technique):
            if technique == "entangle" and not sheet.weapons[name].ap:
                raise Refusal(f"The {name} needs armour points to hold a limb: write {code(f'{name} (ap 6)')}.")
            return name
    suited = listing([*GEAR.techniques[technique], f"any weapon with {code(technique)} in its brackets"], "or")
    raise Refusal(f"{technique.capitalize()} needs the right weapon in hand: {suited}.")


def _stand_off(turn: Turn, sheet: Sheet, chance: Chance) -> Reply:
    fighter = fighter_of(turn, sheet)
    if fighter and fighter.stood_off:
        raise Refusal(f"{sheet.name} used Standoff last round, and must wait a round to use it again.")
    effort = take_action(turn, sheet, "stand off", ACTIONS)
    if not effort.made:
        return effort.failure
    rolled = chance.roll(turn.dice("check", sheet))
    if fighter:
        fighter.note(standoff=chance.base if rolled.succeeded else 0)
    barred = "This round, nobody with less {} can attack them in melee."
    return say(
        f"{sheet} keeps all comers at bay" if rolled.succeeded else f"{sheet} fails to keep anyone at bay",
        effort.line,
        check_line(chance.name.capitalize(), rolled, sheet),
        experience_line(sheet, chance.name, rolled.grade),
        veil(barred.format("skill"), barred.format(f"than {chance.base}%"), sheet) if rolled.succeeded else None,
        tone=TONES[rolled.grade],
        facts={"grade": rolled.grade, "outcome": "standing_off" if rolled.succeeded else "missed"},
    )


@rq.command("technique", hideable=True, acts=True, example="technique:disarm target:Broo")
def use_technique(
    turn: Turn,
    technique: Annotated[Technique, Choice("Which technique")],
    target: Annotated[Sheet | None, Someone("Against whom. Standoff has no target")] = None,
    weapon: WeaponName = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Break, Disarm, Entangle or Standoff, with a weapon that suits it."""
    name = _suited_weapon(turn, by, technique, weapon)
    chance = attack_chance(by, name, by.weapons[name].attack or 0).plus(*given(bonus, penalty))
    if technique == "standoff":
        if target:
            raise Refusal(f"Standoff works against everyone, so leave out {code('target:')}.")
        return _stand_off(turn, by, chance)
    if target is None:
        raise Refusal(f"{technique.capitalize()} needs a {code('target:')}.")
    assault = Assault(by, name, [chance], blow_of(by, name, by.weapons[name]), technique=technique)
    return carry_out(turn, assault, [target])[0]
