"""The round under way, as the rules of combat count it."""

from tablehand.engine.context import Context
from tablehand.engine.fight import current_fight
from tablehand.rules.tristat.combat.fighter import Round
from tablehand.rules.tristat.sheet import Sheet


def round_now(context: Context) -> Round | None:
    fight = current_fight(context)
    return Round(fight=fight.started or "", number=max(1, fight.round)) if fight else None


def round_for(context: Context, sheet: Sheet) -> Round | None:
    """The round, if the character is in the order and so has turns to wait for."""
    fight = current_fight(context)
    return round_now(context) if fight and sheet.id in fight.fighters else None
