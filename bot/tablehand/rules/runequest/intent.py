"""A statement of intent: whether it can be made, and the strike rank that it comes to."""

from tablehand.refusal import Refusal
from tablehand.rules.runequest.arms import weapon_named
from tablehand.rules.runequest.contest import defence_chances
from tablehand.rules.runequest.magic import casting
from tablehand.rules.runequest.rounds import Intent, RoundState, planned_rank, usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code

ARMED_PLANS = ("attack", "all-out", "standoff")


def with_its_rank(sheet: Sheet, fighter: RoundState, stated: Intent, points: int, *, focus: bool, draw: bool) -> Intent:
    weapon = weapon_named(sheet, stated.weapon) if stated.weapon else usual_weapon(sheet, fighter)
    if stated.plan == "cast":
        rank = casting.strike_rank(sheet, points, focus=focus)
    else:
        rank = planned_rank(sheet, stated.plan, weapon, draw=draw)
    if stated.defence and stated.takes_both_actions:
        raise Refusal(f"That takes both actions, so there is none for a {code('defence:')}.")
    if stated.defence and stated.defence not in defence_chances(sheet, None):
        raise Refusal(f"{sheet.name}'s sheet has no {stated.defence}. Choose the other {code('defence:')}, or none.")
    return stated.model_copy(update={"rank": rank, "weapon": weapon if stated.plan in ARMED_PLANS else None})
