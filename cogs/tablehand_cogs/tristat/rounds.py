"""What combat does as a fight moves on."""

from tablehand.engine.reply import Line, Reply, joined, say
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.tristat.combat import lingering
from tablehand.rules.tristat.combat.burning import burn
from tablehand.rules.tristat.combat.conditions import BURNING
from tablehand.rules.tristat.combat.fighter import Swing
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs.tristat.clock import FightClock
from tablehand_cogs.tristat.defence import roll
from tablehand_cogs.tristat.wording import change_line


def _strike_at(turn: Turn, attacker: Sheet, swing: Swing, ids: list[str]) -> Reply:
    targets = [target for id in ids if (target := turn.roster(Sheet).maybe(id)) and not target.absence]
    return roll(turn, attacker, swing, targets) if targets else Reply()


def land_flights(turn: Turn, sheet: Sheet) -> Reply:
    """Attacks from earlier rounds run their course, even if their attacker has fallen since."""
    if (now := FightClock(turn).now()) is None:
        return Reply()
    faded, striking = lingering.endure(sheet, now)
    replies = [say(f"The area of {sheet}'s {area.swing.weapon.name} fades") for area in faded]
    replies += [_strike_at(turn, sheet, area.swing, area.inside) for area in striking]
    replies += [_strike_at(turn, sheet, each.swing, each.targets) for each in lingering.take_landing(sheet, now)]
    return sum(replies, Reply())


def tick(sheet: Sheet, effect: Effect) -> Line:
    if effect.kind != BURNING:
        return None
    return joined("Burning", change_line(sheet, "hp", -burn(sheet, effect)), between=": ")
