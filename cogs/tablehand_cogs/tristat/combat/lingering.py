"""Attacks that outlast their action: those in the air, and areas that endure."""

from collections.abc import Sequence

from tablehand.engine.reply import Line, Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.wording import slot_name
from tablehand.rules.items import within_limit
from tablehand.rules.tristat.combat.fighter import Area, Flight, Round, Swing
from tablehand.rules.tristat.combat.weapon import TraitName, Weapon
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code, listing
from tablehand_cogs.tristat.combat.clock import round_for

MAX_LINGERING = 30
_LINGERING: tuple[TraitName, ...] = ("delay", "endures")
_TIMED: tuple[TraitName, ...] = (*_LINGERING, "slow", "cool_down", "drops_shields", "rooted")


def _round_to_linger(turn: Turn, sheet: Sheet) -> Round | None:
    """The round, if an attack can carry over into later turns. Those are public, so a hidden attack cannot."""
    return None if turn.hidden else round_for(turn, sheet)


def untimed_note(turn: Turn, attacker: Sheet, weapon: Weapon) -> str | None:
    """Names the features that count rounds, when they have none to count."""
    if _round_to_linger(turn, attacker):
        return None
    untimed = _LINGERING if round_for(turn, attacker) else _TIMED
    features = [trait.source for trait in weapon.traits if trait.name in untimed]
    return f"No rounds are counted for this attack, so the GM times {listing(features)}." if features else None


def launch(turn: Turn, attacker: Sheet, swing: Swing, targets: Sequence[Sheet], rounds: int) -> Reply | None:
    """Put an attack in the air, unless it has no rounds to wait."""
    if not rounds or (now := _round_to_linger(turn, attacker)) is None:
        return None
    attacker.in_flight.append(Flight(swing=swing, targets=[each.id for each in targets], launched=now, rounds=rounds))
    within_limit(attacker.in_flight, MAX_LINGERING, "attacks in the air")
    course = "comes back for" if swing.returned else "is on its way to"
    landing = veil("", f"It lands on {attacker}'s turn in round {now.number + rounds}.", attacker)
    return say(f"{attacker}'s {swing.weapon.name} {course} {slot_name([*targets])}", landing, tone=Tone.WAITING)


def leave_area(turn: Turn, attacker: Sheet, swing: Swing, targets: Sequence[Sheet]) -> Line:
    """An Enduring area stays, hit or miss. What it does later sets off nothing more."""
    if not swing.weapon["endures"] or swing.returned or (now := _round_to_linger(turn, attacker)) is None:
        return None
    lingering = swing.weapon.without("endures", "returns").model_copy(update={"followers": []})
    area = Area(
        swing=swing.model_copy(update={"weapon": lingering, "imposed": [], "earlier_links": 0}),
        inside=[each.id for each in targets],
        struck=now,
        last_round=now.number + swing.weapon["endures"],
    )
    attacker.areas.append(area)
    within_limit(attacker.areas, MAX_LINGERING, "areas that endure")
    told = f"The area lasts through round {area.last_round}: {code('/special area')} tells it who enters or leaves."
    return veil("", told, attacker)
