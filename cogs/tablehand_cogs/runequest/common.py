"""Options and wording that RuneQuest commands share."""

from dataclasses import replace
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Acting, typed_actor
from tablehand.engine.command import Group
from tablehand.engine.context import Context
from tablehand.engine.options import Typing
from tablehand.engine.reply import Line, Reply, Tone, Veiled, joined, veil
from tablehand.rules.runequest.grades import Chance, Check, Grade
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import earn_check
from tablehand.rules.runequest.wounds import Harm, is_ruined
from tablehand.text import added, figure

rq = Group("rq", "RuneQuest skills, combat, wounds and fatigue")

Actor = Annotated[Sheet, Acting()]

TONES = dict.fromkeys(Grade, Tone.GREAT) | {Grade.FUMBLE: Tone.DIRE, Grade.FAILURE: Tone.BAD, Grade.SUCCESS: Tone.GOOD}
VERDICTS = {grade: f"gets a {grade}" for grade in Grade}
VERDICTS |= {Grade.FUMBLE: "fumbles", Grade.FAILURE: "fails", Grade.SUCCESS: "succeeds"}


def suggest_skill(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, actor.all_skills) if actor else []


def out_of(left: int, most: int) -> str:
    return f"{figure(left)}/{most}"


def chance_text(chance: Chance) -> str:
    """Such as "80% (90 − 10 fatigue)"."""
    modifiers = "".join(added(amount, reason) for reason, amount in chance.modifiers)
    return f"{chance.total}% ({chance.base}{modifiers})" if modifiers else f"{chance.total}%"


def working(check: Check) -> str:
    """Such as "78 + 2 fatigue = 80 against 80% (90 − 10 fatigue)"."""
    tired = f"{added(check.chance.added, 'fatigue')} = {check.roll}" if check.chance.added else ""
    return f"{check.face:02}{tired} against {chance_text(check.chance)}"


def check_line(label: str, check: Check, roller: Sheet | None, *modified_by: Sheet, graded: bool = True) -> Line:
    """A roll as the table may see it: of an NPC's only the grade, and no chance that has an NPC's number in it."""
    result = check.grade if graded else "success" if check.succeeded else "failure"
    full = f"{label} {working(check)}: {result}"
    if roller and roller.is_npc:
        return Veiled(f"{label}: {result}", full)
    return veil(f"{label} {check.face:02}: {result}", full, *modified_by)


def opposed_line(label: str, own: Check, hindered: Check, roller: Sheet, foe: Sheet) -> Line:
    """A roll after the foe's skill over 100 has come off it. Of an NPC's, the table sees only a changed grade."""
    if roller.is_npc or not foe.is_npc:
        return check_line(label, hindered, roller)
    lowered = f", but a {hindered.grade} against this foe" if hindered.grade is not own.grade else ""
    shown, full = f"{label} {working(own)}: {own.grade}{lowered}", f"{label} {working(hindered)}: {hindered.grade}"
    return joined(Veiled(shown, full))


def with_lines(reply: Reply, *lines: Line) -> Reply:
    """The reply with more lines at the start of its working."""
    first, *others = reply.parts
    return replace(reply, parts=(replace(first, lines=(*lines, *first.lines)), *others))


def experience_line(sheet: Sheet, skill: str, grade: Grade) -> Line:
    """Gives the check that a critical with a skill on the sheet earns, and says so."""
    earned = skill in sheet.all_skills and earn_check(sheet, skill, grade)
    return f"{sheet} earns an experience check in {skill}." if earned else None


def harm_lines(sheet: Sheet, harm: Harm, location: str | None = None) -> list[Line]:
    """Where a loss of hit points leaves someone. Of an NPC, the table learns only what anyone could see."""
    there = f"{location} {out_of(sheet.hp_in(location), sheet.max_hp_in(location))}, " if location else ""
    tired = f", fatigue {sheet.fatigue}" if harm.fatigue else ""
    lines = [veil("", f"{sheet}: {there}HP {out_of(sheet.hp, sheet.max_hp)}{tired}", sheet)]
    if harm.died:
        return [*lines, f"{sheet} is dead."]
    if location and (harm.disabled or harm.double_negative) and location not in sheet.maimed:
        lines.append(f"The {location} is {'ruined until a Heal 6' if is_ruined(sheet, location) else 'disabled'}.")
    return [*lines, f"{sheet} is down: each action now needs a CON × 1 roll." if harm.down else None]
