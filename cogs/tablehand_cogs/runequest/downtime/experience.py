"""/downtime grant, experience and pow-gain."""

import re
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Several, typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Flag, Text, Typing, Whole, suggest_in_list
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import good_if, sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.runequest.downtime import experience as rules
from tablehand.rules.runequest.downtime.experience import Experience, PowGain
from tablehand.rules.runequest.downtime.student import MAX_COUNT
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import POW
from tablehand.rules.runequest.tables import DOWNTIME
from tablehand.text import added, code, listing, plural
from tablehand_cogs.runequest.common import Actor
from tablehand_cogs.runequest.downtime.common import downtime, pow_gain_text


def _suggest_picks(context: Context, typing: Typing) -> list[str]:
    sheet = typed_actor(context, typing, Sheet)
    known = [POW, *filter(rules.takes_allotted_check, sheet.all_skills)] if sheet else []
    return suggest_in_list(typing.text, (each for each in known if sheet and each not in sheet.checks))


def _suggest_reward(context: Context, typing: Typing) -> list[str]:
    skills = (skill for sheet in context.roster(Sheet).where("player") for skill in sheet.all_skills)
    return names.suggestions(typing.text, [POW, *skills])


def _checkable(sheet: Sheet, typed: str) -> str:
    return names.spelling(typed, [POW, *sheet.all_skills], f"skill of {sheet.name}'s")


@downtime.command("grant", needs="gm", example="checks:3")
def grant(
    turn: Turn,
    checks: Annotated[int | None, Whole("How many checks each may pick", 1, 50)] = None,
    skill: Annotated[str | None, Text("Or one extra check, in this skill or POW", 60, suggest=_suggest_reward)] = None,
    target: Annotated[list[Sheet] | None, Several("Who, if not every player's character")] = None,
) -> Reply:
    """Give experience checks: a number to pick, or one in a skill that was used well."""
    if (checks is None) == (skill is None):
        raise Refusal(f"Give either a number of {code('checks:')} or one {code('skill:')}.")
    if not (sheets := target or [each for each in turn.roster(Sheet).where("player") if not each.is_dead]):
        raise Refusal(f"No player has a character yet. Name one with {code('target:')}.")
    for sheet in sheets:
        if skill is None:
            sheet.allotted_checks = min(MAX_COUNT, sheet.allotted_checks + (checks or 0))
        elif (skill := _checkable(sheet, skill)) in sheet.checks:
            raise Refusal(f"{sheet.name} has a check in {skill} already, and a skill takes only one.")
        else:
            sheet.checks.append(skill)
    if any(sheet.is_npc for sheet in sheets):
        turn.hide()
    prize = f"a check in {skill}" if skill else f"{plural(checks or 0, 'experience check')} to pick"
    return say(
        f"{listing(sheets)} {'gets' if len(sheets) == 1 else 'each get'} {prize}",
        f"{'Roll it' if skill else 'Pick and roll'} with {code('/downtime experience')}.",
    )


def _pick(turn: Turn, sheet: Sheet, typed: str) -> None:
    """Spend allotted checks on skills. A GM's own call can go beyond them."""
    picks = [_checkable(sheet, each.strip()) for each in re.split("[,;]", typed) if each.strip()]
    if len(picks) > sheet.allotted_checks and not turn.is_gm:
        has = f"only {plural(sheet.allotted_checks, 'check')}" if sheet.allotted_checks else "no checks"
        raise Refusal(f"{sheet.name} has {has} to pick. A GM gives them with {code('/downtime grant')}.")
    for skill in picks:
        if skill in sheet.checks:
            raise Refusal(f"A skill takes only one check, and {skill} has one. Pick another.")
        if not (rules.takes_allotted_check(skill) or turn.is_gm):
            raise Refusal(f"{skill} is checked only by a critical or a GM's reward. Pick another, or train it.")
        sheet.checks.append(skill)
    sheet.allotted_checks = max(0, sheet.allotted_checks - len(picks))


def _roll_pow(turn: Turn, sheet: Sheet, label: str) -> PowGain:
    gain_from = turn.document(RuneQuestSettings).pow_gain_from
    return rules.roll_pow_gain(turn.dice(label, sheet), turn.dice("gain", sheet), sheet, gain_from)


def _experience_text(rolled: Experience) -> str:
    roll = f"{rolled.face:02}{added(rolled.modifier, 'modifier') if rolled.modifier else ''}"
    if rolled.gained:
        return f"• {rolled.skill} {rolled.before}% → {rolled.before + rolled.gained}% (rolled {roll})"
    return f"• {rolled.skill} stays at {rolled.before}% (rolled {roll})"


@downtime.command("experience", example="skills:dodge, pow")
def roll_checks(
    turn: Turn,
    skills: Annotated[str | None, Text("Your picks, with commas between", 1_000, suggest=_suggest_picks)] = None,
    flat: Annotated[bool, Flag(f"Take a flat {DOWNTIME.flat_gain}% for each gain, not the die")] = False,
    *,
    by: Actor,
) -> Reply:
    """Roll all of a character's experience checks: those earned, and those you pick.

    A GM can pick any skills, with no checks granted.
    """
    _pick(turn, by, skills or "")
    if not by.checks:
        advice = (
            f"Pick up to {by.allotted_checks} with {code('skills:')}." if by.allotted_checks else "A GM grants them."
        )
        raise Refusal(f"{by.name} has no checks to roll. {advice}")
    rolls = [
        rules.roll_experience(turn.dice("check", by), turn.dice("increase", by), by, skill, flat=flat)
        for skill in by.checks
        if skill in by.all_skills
    ]
    lines, gains = [_experience_text(rolled) for rolled in rolls], {rolled.skill: rolled.gained for rolled in rolls}
    if POW in by.checks:
        power = _roll_pow(turn, by, POW)
        lines.append(f"• POW gain, {pow_gain_text(power)}")
        gains[POW] = power.gained
    by.checks = []
    improved = sum(map(bool, gains.values()))
    return say(
        f"{by} gains from {improved} of {plural(len(gains), 'check')}",
        *lines,
        f"{plural(by.allotted_checks, 'check')} left to pick." if by.allotted_checks else None,
        tone=good_if(bool(improved)),
        to=sheet_audience(by),
        facts={"gains": gains},
    )


@downtime.command("pow-gain", example="by:Berra")
def pow_gain(turn: Turn, *, by: Actor) -> Reply:
    """Roll for POW gain. It uses a check, unless a GM calls for it and there is none in POW."""
    if POW not in by.checks and not turn.is_gm:
        _pick(turn, by, POW)
    by.checks = [each for each in by.checks if each != POW]
    rolled = _roll_pow(turn, by, "check")
    return say(
        f"{by} gains {rolled.gained or 'no'} POW",
        f"Rolled {pow_gain_text(rolled)}",
        tone=good_if(bool(rolled.gained)),
        to=sheet_audience(by),
        facts={"chance": rolled.chance, "gained": rolled.gained},
    )
