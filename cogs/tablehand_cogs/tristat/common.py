"""Options and wording that Tri-Stat commands share."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Acting, typed_actor
from tablehand.engine.command import Group
from tablehand.engine.context import Context
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import Line, Tone, Veiled
from tablehand.rules.tristat.checks import Check
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import added, figure

tristat = Group("tristat", "Tri-Stat dX checks and attacks")

DEFENCES = ("Defend", "Take it")
TONES = {"critical": Tone.GREAT, "success": Tone.GOOD, "failure": Tone.BAD, "botch": Tone.DIRE}


def _suggest_skill(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, actor.skill_levels) if actor else []


Actor = Annotated[Sheet, Acting()]
Skill = Annotated[str | None, Text("A skill on the sheet that helps", 40, suggest=_suggest_skill)]


def dice_text(check: Check) -> str:
    return f"2d{check.die} ({', '.join(map(str, check.faces))})"


def working(check: Check, *, total: bool = True) -> str:
    """Such as "2d10 (4, 4) + 2 unused levels = 10 against Soul 9"."""
    modifiers = "".join(added(amount, reason) for reason, amount in check.modifiers)
    summed = f" = {figure(check.total)}" if total else ""
    return f"{dice_text(check)}{modifiers}{summed} against {f'{check.against} {check.value}'.strip()}"


def check_line(label: str, check: Check, roller: Sheet | None, *modified_by: Sheet) -> Line:
    """A check as the table may see it: of an NPC's only the outcome, and no totals where an NPC's number is in them."""
    full = f"{label} {working(check)}: {check.outcome}"
    if roller and roller.has_secrets:
        return Veiled(f"{label}: {check.outcome}", full)
    if any(sheet.has_secrets for sheet in modified_by):
        return Veiled(f"{label} {dice_text(check)}: {check.outcome}", full)
    return full
