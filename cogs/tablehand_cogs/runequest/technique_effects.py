"""What Break, Disarm and Entangle do once their hit is secured."""

from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.runequest.body import LOCATION_DIE, nearest_limb
from tablehand.rules.runequest.limbs import entangled_name
from tablehand.rules.runequest.rounds import usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import resistance_chance
from tablehand.rules.runequest.tables import Technique
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.common import check_line


def _in_vain(title: str, lines: list[Line]) -> Reply:
    return say(title, *lines, tone=Tone.BAD, facts={"outcome": "resisted"})


def _entangle(turn: Turn, attacker: Sheet, target: Sheet, weapon: str, lines: list[Line]) -> Reply:
    [face] = turn.dice("location", attacker).roll(1, LOCATION_DIE)
    if (limb := nearest_limb(target.locations, face)) is None:
        return _in_vain(f"{attacker} finds no limb to entangle", lines)
    strength = attacker.ap_of(weapon) if weapon in attacker.weapons else 0
    hold = Effect(name=entangled_name(limb), kind="entangled", amount=strength, source=attacker.id)
    target.effects = [*(effect for effect in target.effects if effect.name != hold.name), hold]
    return say(
        f"{attacker} entangles {target}'s {limb}",
        *lines,
        f"It is useless until {target} escapes, with STR against the {weapon}'s AP.",
        tone=Tone.GOOD,
        facts={"outcome": "entangled", "location": limb},
    )


def apply_technique(
    turn: Turn, attacker: Sheet, target: Sheet, technique: Technique, weapon: str, lines: list[Line]
) -> Reply:
    """Break is STR against the weapon's AP, and Disarm is STR against STR."""
    if technique == "entangle":
        return _entangle(turn, attacker, target, weapon, lines)
    fighter = fighter_of(turn, target)
    held = usual_weapon(target, fighter)
    if held is None or (technique == "break" and not target.ap_of(held)):
        return _in_vain(f"{attacker} finds no weapon to {technique}", lines)
    passive, against = (target.ap_of(held), "AP") if technique == "break" else (target.characteristic("str"), "STR")
    rolled = resistance_chance(attacker, attacker.characteristic("str"), passive).roll(turn.dice("resist", attacker))
    lines = [*lines, check_line(f"STR against {against}", rolled, attacker, target, graded=False)]
    if not rolled.succeeded:
        return _in_vain(f"{target}'s {held} holds" if technique == "break" else f"{target} keeps the {held}", lines)
    if technique == "break":
        target.ap_lost[held] = target.weapons[held].ap
        return say(f"{attacker} breaks {target}'s {held}", *lines, tone=Tone.GOOD, facts={"outcome": "broken"})
    if fighter:
        fighter.dropped.append(held)
    dropped = f"The {held} falls. Readying it again takes an action."
    return say(f"{attacker} disarms {target}", *lines, dropped, tone=Tone.GOOD, facts={"outcome": "disarmed"})
