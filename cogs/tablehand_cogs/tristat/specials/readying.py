"""/special charge, reload and abort."""

from tablehand.engine.reply import Reply, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import again_button
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat import readiness
from tablehand.rules.tristat.combat.arsenal import weapon_named
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import plural
from tablehand_cogs.tristat.combat.charging import charge_up
from tablehand_cogs.tristat.combat.clock import round_for, round_now
from tablehand_cogs.tristat.common import Actor
from tablehand_cogs.tristat.specials.options import Saved, special

_SLOW_RELOADS = {"minutes": "takes minutes", "rest": "takes a long rest"}


def spend_action(turn: Turn, sheet: Sheet) -> None:
    if bar := readiness.bar_to_acting(sheet, round_now(turn)):
        raise Refusal(bar)
    sheet.attacks_made = sheet.attacks_made.raised(round_now(turn))


@special.command("charge", hideable=True, acts=True, example="name:Cannon")
def charge(turn: Turn, name: Saved, *, by: Actor) -> Reply:
    """Spend an attack action charging a Slow or Chargeable attack."""
    settings, now = turn.document(TriStatSettings), round_for(turn, by)
    weapon = weapon_named(by, settings, name)
    if not readiness.full_charge(weapon):
        raise Refusal(f"{weapon.name} is neither Slow nor Chargeable, so it needs no charging.")
    if readiness.charge_held(by, weapon, now) >= readiness.full_charge(weapon):
        raise Refusal(f"{weapon.name} is fully charged. Attack with it.")
    if bar := readiness.bar_to_firing(settings, by, weapon, now):
        raise Refusal(bar)
    spend_action(turn, by)
    reply = charge_up(turn, by, weapon)
    if reply.facts["charge"] >= readiness.full_charge(weapon):
        return reply
    return reply + Reply(buttons=(again_button(turn, "special charge", by, name=weapon.name),))


@special.command("reload", hideable=True, acts=True, example="name:Rifle")
def reload(turn: Turn, name: Saved, *, by: Actor) -> Reply:
    """Reload an attack with Limited Shots. In a fight it takes an attack action."""
    weapon = weapon_named(by, turn.document(TriStatSettings), name)
    if readiness.shots_left(by, weapon) == weapon["shots"]:
        raise Refusal(f"{weapon.name} {'is fully loaded' if weapon['shots'] else 'has no limit on its shots'}.")
    if weapon.word("reload") == "never":
        raise Refusal(f"{weapon.name} can never be reloaded.")
    if (slow := _SLOW_RELOADS.get(weapon.word("reload"))) and round_for(turn, by):
        raise Refusal(f"Reloading {weapon.name} {slow}, so it must wait until the fight is over.")
    if not slow:
        spend_action(turn, by)
    readiness.set_state(by, weapon, shots_fired=0)
    loaded = f"{plural(weapon['shots'], 'shot')} ready.{f' That {slow}.' if slow else ''}"
    return say(f"{by} reloads {weapon.name}", veil("", loaded, by), facts={"shots": weapon["shots"]})


@special.command("abort", hideable=True, example="name:Missile")
def abort(turn: Turn, name: Saved, *, by: Actor) -> Reply:
    """End an attack that is in the air, as when it is shot down, or let a charge go."""
    weapon = weapon_named(by, turn.document(TriStatSettings), name)
    if flight := next((each for each in by.in_flight if each.swing.weapon.name == weapon.name), None):
        by.in_flight.remove(flight)
        return say(f"{by}'s {weapon.name} is stopped in the air", facts={"outcome": "stopped"})
    if not readiness.state_of(by, weapon).charge:
        raise Refusal(f"{weapon.name} is neither in the air nor charged.")
    readiness.set_state(by, weapon, charge=0, charged=None)
    return say(f"{by} lets the charge of {weapon.name} go", facts={"outcome": "discharged"})
