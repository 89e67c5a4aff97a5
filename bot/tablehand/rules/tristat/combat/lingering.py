"""Attacks that outlast their action: those in the air, and areas that endure."""

from collections.abc import Sequence
from typing import NamedTuple

from tablehand.refusal import Refusal
from tablehand.rules.conditions import lift
from tablehand.rules.items import within_limit
from tablehand.rules.play import Play
from tablehand.rules.tristat.combat.conditions import ROOTED, SHIELDS_DOWN, STUNNED
from tablehand.rules.tristat.combat.fighter import Area, Clock, Flight, Round, Swing
from tablehand.rules.tristat.combat.weapon import UNLIMITED, TraitName, Weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet

MAX_LINGERING = 30
_LINGERING: tuple[TraitName, ...] = ("delay", "endures")
_TIMED: tuple[TraitName, ...] = (*_LINGERING, "slow", "cool_down", "drops_shields", "rooted")


def _round_to_linger(play: Play, clock: Clock, sheet: Sheet) -> Round | None:
    """The round, if an attack can carry over into later turns. Those are public, so a hidden attack cannot."""
    return None if play.hidden else clock.round_for(sheet)


def untimed_features(play: Play, clock: Clock, attacker: Sheet, weapon: Weapon) -> list[str]:
    """Those that count rounds, when they have none to count."""
    if _round_to_linger(play, clock, attacker):
        return []
    untimed = _LINGERING if clock.round_for(attacker) else _TIMED
    return [trait.source for trait in weapon.traits if trait.name in untimed]


def launch(
    play: Play, clock: Clock, attacker: Sheet, swing: Swing, targets: Sequence[Sheet], rounds: int
) -> Flight | None:
    """Put an attack in the air, unless it has no rounds to wait."""
    if not rounds or (now := _round_to_linger(play, clock, attacker)) is None:
        return None
    attacker.in_flight.append(Flight(swing=swing, targets=[each.id for each in targets], launched=now, rounds=rounds))
    within_limit(attacker.in_flight, MAX_LINGERING, "attacks in the air")
    return attacker.in_flight[-1]


def take_landing(sheet: Sheet, now: Round) -> list[Flight]:
    """Take those whose time has come out of the air."""
    due = [each for each in sheet.in_flight if (now.since(each.launched) or 0) >= each.rounds]
    for flight in due:
        sheet.in_flight.remove(flight)
    return due


class ShotAt(NamedTuple):
    """`face` is the roll for whether an area went off where it was hit."""

    stopped: bool
    face: int | None = None

    @property
    def exploded(self) -> bool:
        return self.face == 1


def shoot_down(play: Play, attacker: Sheet, flight: Flight, damage: int | None) -> ShotAt:
    """With no damage given, the table has judged that it is stopped."""
    weapon = flight.swing.weapon
    if damage is not None and (weapon["unstoppable"] or damage < weapon["toughness"]):
        return ShotAt(stopped=False)
    attacker.in_flight.remove(flight)
    if weapon["extra_targets"] < UNLIMITED or weapon["unstoppable"] or flight.swing.returned:
        return ShotAt(stopped=True)
    return ShotAt(True, play.dice("check", attacker).roll(1, play.document(TriStatSettings).die)[0])


def leave_area(play: Play, clock: Clock, attacker: Sheet, swing: Swing, targets: Sequence[Sheet]) -> Area | None:
    """An Enduring area stays, hit or miss. What it does later sets off nothing more."""
    if not swing.weapon["endures"] or swing.returned or (now := _round_to_linger(play, clock, attacker)) is None:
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
    return area


def endure(sheet: Sheet, now: Round) -> tuple[list[Area], list[Area]]:
    """The areas that fade, and the persistent ones that strike again in this round."""
    faded = [area for area in sheet.areas if now.number > area.last_round]
    standing = [area for area in sheet.areas if area not in faded]
    striking = [area for area in standing if area.swing.weapon["persists"] and now.since(area.struck)]
    sheet.areas = [area.model_copy(update={"struck": now}) if area in striking else area for area in standing]
    return faded, striking


def move_through(
    sheet: Sheet, name: str, now: Round | None, entering: Sequence[Sheet], leaving: Sequence[Sheet]
) -> Area:
    """Change who is inside the newest area that a weapon has left."""
    standing = (
        area
        for area in reversed(sheet.areas)
        if area.swing.weapon.name == name and now and now.fight == area.struck.fight and now.number <= area.last_round
    )
    if (area := next(standing, None)) is None:
        raise Refusal(f"{name} has no area standing here. An Enduring attack leaves one when it is used in a fight.")
    inside = list(area.inside)
    for each in leaving:
        if each.id not in inside:
            raise Refusal(f"{each.name} is not in the area of {name}.")
        inside.remove(each.id)
    for each in entering:
        if each.id in inside:
            raise Refusal(f"{each.name} is already in the area of {name}, which has had its attack on them.")
        inside.append(each.id)
    sheet.areas[sheet.areas.index(area)] = area.model_copy(update={"inside": inside})
    return area


def leave_fight(sheet: Sheet) -> None:
    lift(sheet, lambda effect: effect.kind in (ROOTED, SHIELDS_DOWN, STUNNED))
    sheet.in_flight, sheet.areas = [], []
