"""The conditions that RuneQuest's rules impose, and what they leave a character open to."""

from tablehand.rules import conditions
from tablehand.rules.character import DEAD, Effect, Stops
from tablehand.rules.runequest.sheet import MAIMED, STUNNED, Sheet
from tablehand.rules.runequest.tables import COMBAT


def is_helpless(sheet: Sheet) -> bool:
    return conditions.has(sheet, MAIMED, *COMBAT.helpless)


def is_senseless(sheet: Sheet) -> bool:
    return conditions.stopped(sheet, Stops.DEFENCE) is not None


def is_down(sheet: Sheet) -> bool:
    return sheet.hp <= 0 or is_senseless(sheet)


def kill(sheet: Sheet) -> None:
    conditions.inflict(sheet, Effect(name=DEAD))


def stun(sheet: Sheet, rounds: int) -> None:
    """A longer stun replaces a shorter. The length of an NPC's is secret, since it would give away their hit points."""
    longest = max([rounds, *(effect.rounds or 0 for effect in conditions.lift(sheet, STUNNED))])
    conditions.add(sheet, Effect(name="Stunned", kind=STUNNED, rounds=longest, secret=sheet.is_npc))


def fall(sheet: Sheet) -> None:
    if not conditions.has(sheet, "prone"):
        conditions.add(sheet, Effect(name="prone"))


def entangle(sheet: Sheet, limb: str, strength: int, by: Sheet) -> None:
    hold = Effect(name=f"{limb} entangled", kind="entangled", amount=strength, source=by.id)
    conditions.add(sheet, hold, replacing=lambda effect: effect.name == hold.name)


def is_entangled(sheet: Sheet, limb: str) -> bool:
    return any(effect.name == f"{limb} entangled" for effect in sheet.effects_of("entangled"))


def end_befuddle(victim: Sheet) -> bool:
    """An attack of any kind ends it. Returns whether there was one that the table knew of."""
    return any(not effect.secret for effect in conditions.lift(victim, "befuddled"))
