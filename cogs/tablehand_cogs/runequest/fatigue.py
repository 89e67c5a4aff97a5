"""/rq fatigue: what tires and rests a character outside a fight."""

from typing import Annotated, Literal

from tablehand.engine.character_options import ActingTogether
from tablehand.engine.options import Choice, Whole
from tablehand.engine.reply import Line, Reply, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest.fatigue import fatigue_text
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import FATIGUE
from tablehand.rules.runequest.wounds import forget_hours, spend_hours
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.common import rq

Event = Literal["march", "ride", "hunger", "thirst", "sleep", "rest", "meal"]

_DOINGS = {"march": "marching", "ride": "riding", "hunger": "no food", "thirst": "no water", "sleep": "sleep"}


def _standing(sheet: Sheet, before: int, spare_hours: int) -> Line:
    change = "more tired" if sheet.fatigue > before else "fresher" if sheet.fatigue < before else "no change"
    was = f", was {before}" if sheet.fatigue != before else ""
    carried = f" {plural(spare_hours, 'hour')} carried over." if spare_hours else ""
    return veil(
        f"{sheet}: {change}", f"{sheet}: {fatigue_text(sheet.fatigue)}{was}. Move {sheet.move} m.{carried}", sheet
    )


def _undergo(turn: Turn, sheet: Sheet, event: Event, hours: int) -> int:
    """Returns the hours that are left over toward the next level."""
    if event in ("rest", "sleep"):
        if fighter_of(turn, sheet):
            raise Refusal(f"{sheet.name} is in a fight, where a round with no action gives back one level.")
        sheet.short_fatigue = 0
    if event == "meal":
        forget_hours(sheet, "hunger", "thirst")
    elif event != "rest":
        spend_hours(sheet, event, hours)
        return sheet.fatigue_hours.get(event, 0)
    return 0


@rq.command("fatigue", hideable=True, example="event:march hours:6")
def change_fatigue(
    turn: Turn,
    event: Annotated[Event, Choice("What happened. A rest clears short-term fatigue")],
    hours: Annotated[int, Whole("For how long", 1, 999)] = 0,
    *,
    by: Annotated[list[Sheet], ActingTogether("Who, if not your character")],
) -> Reply:
    """Count hours of marching, riding, hunger, thirst or sleep, or take a short rest or a meal.

    Hours short of a level are carried over. A meal starts hunger and thirst afresh.
    """
    if bool(hours) != (event in _DOINGS):
        raise Refusal(f"A rest or a meal takes no {code('hours:')}, and everything else needs them.")
    lines, results = [], []
    for sheet in by:
        before = sheet.fatigue
        spare_hours = _undergo(turn, sheet, event, hours)
        lines.append(_standing(sheet, before, spare_hours))
        results.append((sheet, Reply(facts={"fatigue": sheet.fatigue})))
    if event in ("rest", "meal"):
        return say("A short rest" if event == "rest" else "Food and water", *lines) + per_target(results)
    rate = f"One long-term level for each {FATIGUE.hours[event]} hours."
    return say(f"{plural(hours, 'hour')} of {_DOINGS[event]}", *lines, rate) + per_target(results)
