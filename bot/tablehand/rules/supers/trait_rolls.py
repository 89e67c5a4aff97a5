"""The traits that have a roll or a state of their own: Madness, Bloodlust, Blood Debt, fame, and Blessed."""

from typing import Literal

from tablehand.refusal import Refusal
from tablehand.rules import conditions
from tablehand.rules.play import Play
from tablehand.rules.supers.checks import Check, make_check
from tablehand.rules.supers.roll_options import RollOptions, approach_for
from tablehand.rules.supers.roller import NOTICING, STEADYING, Approach, roller_for
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.tables import TRAITS
from tablehand.rules.supers.traits import renown
from tablehand.text import code


def _require(sheet: Sheet, trait: str) -> None:
    if not sheet.has(trait):
        raise Refusal(f"{sheet.name} does not have {trait.title()}. Add it with {code('/trait gain')}.")


def _roll(play: Play, sheet: Sheet, asked: RollOptions, usual: Approach, tn: int) -> Check:
    conditions.require_able(sheet)
    roller = roller_for(play, sheet)
    return make_check(play, "check", roller, approach_for(roller, asked, usual), tn)


def face_madness(play: Play, sheet: Sheet, asked: RollOptions) -> Check:
    _require(sheet, "madness")
    check = _roll(play, sheet, asked, STEADYING, TRAITS.madness_tn)
    sheet.shaken, sheet.unhinged = check.success, not check.success
    return check


def end_exposure(sheet: Sheet) -> None:
    _require(sheet, "madness")
    if sheet.unhinged or not sheet.shaken:
        raise Refusal("Only a rest ends a failed Madness roll." if sheet.unhinged else f"{sheet.name} is not shaken.")
    sheet.shaken = False


def curb_bloodlust(play: Play, sheet: Sheet, asked: RollOptions) -> Check:
    _require(sheet, "bloodlust")
    if (check := _roll(play, sheet, asked, STEADYING, TRAITS.bloodlust_tn)).success:
        sheet.fighting = None
    return check


def settle_debt(sheet: Sheet, how: Literal["fulfilled", "broken", "defeated"]) -> None:
    if "blood debt" not in sheet.traits:
        raise Refusal(f"{sheet.name} does not have Blood Debt. Add it with {code('/trait gain')}.")
    if sheet.debt_broken and how != "defeated":
        raise Refusal(f"That debt is broken, and only the entity's defeat lifts it: {code('/trait debt is:defeated')}.")
    if how == "broken":
        sheet.debt_broken = True
    else:
        sheet.lose("blood debt")


def roll_to_recognise(
    play: Play, sheet: Sheet, target: Sheet, asked: RollOptions, tn: int, *, in_the_know: bool
) -> Check:
    fame = renown(roller_for(play, target).traits, in_the_know=in_the_know)
    return _roll(play, sheet, asked, Approach("intelligence", traits=fame), tn)


def roll_to_notice(play: Play, demon: Sheet, target: Sheet, asked: RollOptions, tn: int) -> Check:
    _require(target, "blessed")
    return _roll(play, demon, asked, NOTICING, tn)
