"""What combat does as a fight moves on."""

from tablehand.engine.reply import Line, Reply, joined
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.tristat.combat import wounds
from tablehand.rules.tristat.combat.conditions import BURNING, ROOTED, SHIELDS_DOWN, STUNNED, lift
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs.tristat.combat.clock import round_now
from tablehand_cogs.tristat.combat.exchange import roll
from tablehand_cogs.tristat.combat.wording import change_line


def start_turn(turn: Turn, sheet: Sheet) -> Reply:
    lift(sheet, lambda effect: effect.kind in (ROOTED, SHIELDS_DOWN))
    return land_flights(turn, sheet)


def land_flights(turn: Turn, sheet: Sheet) -> Reply:
    """Attacks whose time in the air is up are rolled, even if their attacker has fallen since."""
    now, reply = round_now(turn), Reply()
    for flight in [each for each in sheet.in_flight if now and (now.since(each.launched) or 0) >= each.rounds]:
        sheet.in_flight.remove(flight)
        if targets := [target for id in flight.targets if (target := turn.roster(Sheet).maybe(id))]:
            reply += roll(turn, sheet, flight.swing, targets)
    return reply


def leave_fight(sheet: Sheet) -> None:
    lift(sheet, lambda effect: effect.kind in (ROOTED, SHIELDS_DOWN, STUNNED))
    sheet.in_flight = []


def tick(sheet: Sheet, effect: Effect) -> Line:
    if effect.kind != BURNING:
        return None
    return joined("Burning", change_line(sheet, "hp", -wounds.lose(sheet, "hp", effect.amount)), between=": ")
