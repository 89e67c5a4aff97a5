"""Spending a character's two actions, for every command that is one."""

from dataclasses import dataclass

from tablehand.engine.context import Context
from tablehand.engine.fight import current_fight
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest.rounds import ACTIONS, Fighter, has_condition
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import characteristic_chance
from tablehand.text import code
from tablehand_cogs.runequest.common import check_line


def fighter_of(context: Context, sheet: Sheet) -> Fighter | None:
    """Their place in this channel's fight, once its first round has begun. Outside one, nothing is counted."""
    fight = current_fight(context)
    if fight is None or not fight.round:
        return None
    # A latecomer or a new statement of intent changes the order, and should not block DR on what came before.
    with context.workspace.untracked_reads():
        is_in_it = sheet.id in fight.fighters
    return context.document(Fighter, sheet.id) if is_in_it else None


def actions_left(context: Context, sheet: Sheet) -> int:
    fighter = fighter_of(context, sheet)
    return max(0, ACTIONS - fighter.tally.actions) if fighter else ACTIONS


def hindrance(context: Context, sheet: Sheet, cost: int = 1, *, defending: bool = False) -> str | None:
    """What stops them, in words that follow their name. The stunned may still defend."""
    if sheet.is_dead or has_condition(sheet, "dead"):
        return "is dead"
    if has_condition(sheet, "unconscious"):
        return "is unconscious"
    if not defending and has_condition(sheet, "stunned"):
        return "is stunned"
    if (left := actions_left(context, sheet)) < cost:
        return "has only one action left this round" if left else "has no action left this round"
    return None


@dataclass(frozen=True)
class Effort:
    """Whether an action goes ahead. `line` is the CON roll of someone who is down."""

    sheet: Sheet
    made: bool = True
    line: Line = None

    @property
    def failure(self) -> Reply:
        return say(f"{self.sheet} is too badly hurt to act", self.line, tone=Tone.BAD, facts={"outcome": "helpless"})


def take_action(turn: Turn, sheet: Sheet, action: str, cost: int = 1, *, defending: bool = False) -> Effort:
    """Count an action, or refuse it. At zero hit points or less it needs a roll of CON × 1, and is spent either way."""
    if reason := hindrance(turn, sheet, cost, defending=defending):
        way_out = {"is dead": "/undo", "is unconscious": "/fight clear", "is stunned": "/fight clear"}
        advice = (
            f"A GM can change that with {code(way_out[reason])}." if reason in way_out else "Wait for the next round."
        )
        raise Refusal(f"{sheet.name} {reason}, and cannot {action}. {advice}")
    if fighter := fighter_of(turn, sheet):
        fighter.note(actions=fighter.tally.actions + cost, acted=fighter.tally.acted or (cost > 0 and not defending))
    if sheet.hp > 0:
        return Effort(sheet)
    rolled = characteristic_chance(sheet, "con", 1).roll(turn.dice("effort", sheet))
    return Effort(sheet, rolled.succeeded, check_line(f"CON × 1 to {action}", rolled, sheet, graded=False))
