"""Charging a Slow or Chargeable weapon, and telling how ready a weapon is."""

from collections.abc import Sequence

from tablehand.engine.context import Context
from tablehand.engine.reply import Reply, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat import readiness
from tablehand.rules.tristat.combat.arsenal import weapon_named
from tablehand.rules.tristat.combat.fighter import Readiness
from tablehand.rules.tristat.combat.weapon import Weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import Summons
from tablehand.text import plural
from tablehand_cogs.tristat.combat.clock import round_for
from tablehand_cogs.tristat.combat.wording import cost_line


def charge_words(weapon: Weapon, actions: int) -> str:
    if actions < weapon["slow"]:
        return f"{plural(weapon['slow'] - actions, 'more action')} before it can fire"
    extra = readiness.charged_damage(weapon, actions)
    full = ", fully charged" if weapon["charge"] and actions >= readiness.full_charge(weapon) else ""
    return f"Ready to fire{f' with {extra} more damage' * bool(extra)}{full}"


def readiness_words(context: Context, sheet: Sheet, weapon: Weapon) -> str:
    held = readiness.charge_held(sheet, weapon, round_for(context, sheet))
    shots = f"{readiness.shots_left(sheet, weapon)}/{weapon['shots']} shots" if weapon["shots"] else ""
    return " · ".join(filter(None, (shots, charge_words(weapon, held) if held else "")))


def require_unsummoned(turn: Turn, sheet: Sheet, weapon: Weapon) -> None:
    if weapon["self_destruct"] and any(sheet.id in each.present for each in turn.documents(Summons).values()):
        raise Refusal(f"{sheet.name} is a summoned creature, and so cannot have Self-Destruct.")


def charge_up(turn: Turn, sheet: Sheet, weapon: Weapon) -> Reply:
    now = round_for(turn, sheet)
    dropped = drop_other_charges(turn, sheet, [weapon])
    paid = readiness.charge(turn.document(TriStatSettings), sheet, weapon, now)
    held = readiness.charge_held(sheet, weapon, now)
    lines = veil("", f"{charge_words(weapon, held)}.", sheet), cost_line(sheet, weapon, paid)
    return say(f"{sheet} charges {weapon.name}", *lines, facts={"outcome": "charging", "charge": held}) + dropped


def drop_other_charges(turn: Turn, sheet: Sheet, using: Sequence[Weapon]) -> Reply:
    """Turning to another weapon loses a charge that cannot be held, or that had to be the next attack."""
    reply, settings = Reply(), turn.document(TriStatSettings)
    for name in [each.name for each in sheet.specials if sheet.readiness.get(each.name, Readiness()).charge]:
        weapon = weapon_named(sheet, settings, name)
        if all(name not in each.sequence for each in using) and (weapon["must_be_next"] or not weapon["holds"]):
            readiness.set_state(sheet, weapon, charge=0, charged=None)
            reply += say(f"{sheet}'s {name} loses its charge", to=sheet_audience(sheet))
    return reply
