"""/rq fatigue: what tires and rests a character outside a fight."""

from typing import Annotated, Literal

from tablehand.engine.character_options import ActingTogether
from tablehand.engine.options import Choice, Whole
from tablehand.engine.reply import Line, Reply, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest.fatigue import FATIGUE
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.wounds import tire
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.card import fatigue_text
from tablehand_cogs.runequest.common import rq

Event = Literal["march", "ride", "hunger", "thirst", "sleep", "rest"]

_DOINGS = {"march": "marching", "ride": "riding", "hunger": "no food", "thirst": "no water", "sleep": "sleep"}


def _standing(sheet: Sheet, before: int) -> Line:
    change = "more tired" if sheet.fatigue > before else "fresher" if sheet.fatigue < before else "no change"
    was = f", was {before}" if sheet.fatigue != before else ""
    return veil(f"{sheet}: {change}", f"{sheet}: {fatigue_text(sheet)}{was}. Move {sheet.move} m.", sheet)


@rq.command("fatigue", hideable=True, example="event:march hours:6")
def change_fatigue(
    turn: Turn,
    event: Annotated[Event, Choice("What happened. A rest clears short-term fatigue")],
    hours: Annotated[int, Whole("For how long", 1, 999)] = 0,
    *,
    by: Annotated[list[Sheet], ActingTogether("Who, if not your character")],
) -> Reply:
    """Count hours of marching, riding, hunger, thirst or sleep, or take a short rest."""
    resting = event in ("rest", "sleep")
    if bool(hours) == (event == "rest"):
        raise Refusal(f"A rest takes no {code('hours:')}, and everything else needs them.")
    levels = hours // FATIGUE["hours"][event] if hours else 0
    lines, results = [], []
    for sheet in by:
        if resting and fighter_of(turn, sheet):
            raise Refusal(f"{sheet.name} is in a fight, where a round with no action gives back one level.")
        before = sheet.fatigue
        tire(sheet, long=-levels if resting else levels, short=-sheet.short_fatigue if resting else 0)
        lines.append(_standing(sheet, before))
        results.append((sheet, Reply(facts={"fatigue": sheet.fatigue})))
    if not hours:
        return say("A short rest", *lines) + per_target(results)
    working = f"{plural(levels, 'long-term level')}, at one for each full {FATIGUE['hours'][event]} hours."
    return say(f"{plural(hours, 'hour')} of {_DOINGS[event]}", *lines, working) + per_target(results)
