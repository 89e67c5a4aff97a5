"""/tristat rest: what time mends, and what it lets burn."""

from functools import partial
from typing import Annotated

from tablehand.engine.options import Whole
from tablehand.engine.reply import Line, Reply, Tone, joined, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat import burning, wounds
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import bold, code, listing, plural
from tablehand_cogs.tristat.combat.clock import round_for
from tablehand_cogs.tristat.combat.health import Targets, one_card
from tablehand_cogs.tristat.combat.wording import change_line
from tablehand_cogs.tristat.common import dice_text, tristat


def _mend_health(turn: Turn, sheet: Sheet, minutes: int) -> tuple[int, list[burning.Dose]]:
    """Health comes back between the doses of a slow burn."""
    dice, die = partial(turn.dice, "save", sheet), turn.document(TriStatSettings).die
    mended, doses = 0, []
    while minutes and (due_in := burning.minutes_to_next_dose(sheet)) is not None:
        span = min(minutes, due_in)
        mended += wounds.rest(sheet, "hp", span)
        doses += burning.smoulder(dice, die, sheet, span)
        minutes -= span
    return mended + wounds.rest(sheet, "hp", minutes), doses


def _doses_line(sheet: Sheet, doses: list[burning.Dose]) -> Line:
    """The checks' modifiers are left out, since they may be an NPC's."""
    if not doses:
        return None
    checks = ", ".join(f"{dice_text(dose.check)} {'ends it' if dose.check.succeeded else 'fails'}" for dose in doses)
    return veil("", f"{sheet} loses {bold(sum(dose.lost for dose in doses))} to a slow burn (Body: {checks})", sheet)


def _rest(turn: Turn, sheet: Sheet, minutes: int) -> Line:
    burnt = burning.burn_out(sheet)
    fire = joined("Burning", change_line(sheet, "hp", -burnt), between=": ") if burnt else None
    health, doses = _mend_health(turn, sheet, minutes)
    others = {pool: wounds.rest(sheet, pool, minutes) for pool in wounds.POOLS if pool != "hp"}
    return joined(
        fire,
        _doses_line(sheet, doses),
        change_line(sheet, "hp", health, gaining=not health),
        *(change_line(sheet, pool, change) for pool, change in others.items() if change),
        between=" · ",
    )


@tristat.command("rest", needs="gm", hideable=True, example="target:Guard hours:8")
def rest(
    turn: Turn,
    target: Targets,
    hours: Annotated[int, Whole("Hours that pass", 0, 10_000)] = 0,
    minutes: Annotated[int, Whole("Minutes that pass", 0, 10_000)] = 0,
) -> Reply:
    """Let time pass: wounds and drains mend, Stun wears off and fires burn out."""
    if not hours and not minutes:
        raise Refusal(f"Say how long with {code('hours:')} or {code('minutes:')}.")
    for sheet in target:
        if round_for(turn, sheet):
            raise Refusal(f"{sheet.name} is in the fight, and cannot rest. Use {code('/tristat heal')}, or end it.")
    results = [
        (sheet, _rest(turn, sheet, 60 * hours + minutes), {"hp": sheet.hp, "energy": sheet.energy}) for sheet in target
    ]
    spans = [plural(count, unit) for unit, count in (("hour", hours), ("minute", minutes)) if count]
    return one_card(turn, f"A rest of {listing(spans)}", results, Tone.GOOD)
