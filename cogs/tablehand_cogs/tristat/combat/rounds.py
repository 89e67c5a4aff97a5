"""What combat does as a fight moves on."""

from tablehand.engine.reply import Line, Reply, joined, say
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.conditions import lift
from tablehand.rules.tristat.combat.burning import burn
from tablehand.rules.tristat.combat.conditions import BURNING, ROOTED, SHIELDS_DOWN, STUNNED
from tablehand.rules.tristat.combat.fighter import Round, Swing
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs.tristat.combat.clock import round_now
from tablehand_cogs.tristat.combat.exchange import roll
from tablehand_cogs.tristat.combat.wording import change_line


def start_turn(turn: Turn, sheet: Sheet) -> Reply:
    lift(sheet, lambda effect: effect.kind in (ROOTED, SHIELDS_DOWN))
    return land_flights(turn, sheet)


def _strike_at(turn: Turn, attacker: Sheet, swing: Swing, ids: list[str]) -> Reply:
    targets = [target for id in ids if (target := turn.roster(Sheet).maybe(id))]
    return roll(turn, attacker, swing, targets) if targets else Reply()


def _endure(turn: Turn, sheet: Sheet, now: Round) -> Reply:
    """Areas whose time is up fade, and a persistent one strikes those inside once a round."""
    reply, areas = Reply(), []
    for area in sheet.areas:
        if now.number > area.last_round:
            reply += say(f"The area of {sheet}'s {area.swing.weapon.name} fades")
        elif area.swing.weapon["persists"] and now.since(area.struck):
            areas.append(area.model_copy(update={"struck": now}))
            reply += _strike_at(turn, sheet, area.swing, area.inside)
        else:
            areas.append(area)
    sheet.areas = areas
    return reply


def land_flights(turn: Turn, sheet: Sheet) -> Reply:
    """Attacks from earlier rounds run their course, even if their attacker has fallen since."""
    if (now := round_now(turn)) is None:
        return Reply()
    reply = _endure(turn, sheet, now)
    for flight in [each for each in sheet.in_flight if (now.since(each.launched) or 0) >= each.rounds]:
        sheet.in_flight.remove(flight)
        reply += _strike_at(turn, sheet, flight.swing, flight.targets)
    return reply


def leave_fight(sheet: Sheet) -> None:
    lift(sheet, lambda effect: effect.kind in (ROOTED, SHIELDS_DOWN, STUNNED))
    sheet.in_flight, sheet.areas = [], []


def tick(sheet: Sheet, effect: Effect) -> Line:
    if effect.kind != BURNING:
        return None
    return joined("Burning", change_line(sheet, "hp", -burn(sheet, effect)), between=": ")
