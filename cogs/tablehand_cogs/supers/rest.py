"""/supers rest: a night's healing, with its recovery and Nightmares rolls."""

from typing import Annotated

from tablehand.engine.character_options import Several, Someone, default_actor
from tablehand.engine.options import Flag
from tablehand.engine.reply import Line, Reply, Tone, per_target, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.supers import health
from tablehand.rules.supers.roller import STEADYING, Effort, Roller
from tablehand.rules.supers.sheet import HEALTH, Sheet
from tablehand.rules.supers.traits import TRAITS, nightmares_tn
from tablehand.text import code, plural, signed
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import Checked, make_check
from tablehand_cogs.supers.efforts import NOTHING_ASKED, Asked, effort_for, require_able, roller_for
from tablehand_cogs.supers.track import health_facts, track


def _recovery(turn: Turn, patient: Roller, carer: Sheet | None, asked: Asked) -> Checked:
    tn = HEALTH["recovery_tn"]
    if carer is None:
        return make_check(turn, "recovery", patient, Effort(), tn, "Recovery:", health.recovery_pool(patient))
    nurse = roller_for(turn, carer)
    return make_check(turn, "recovery", nurse, effort_for(nurse, asked, health.CARING), tn, f"{carer}'s care:")


def _nightmares(turn: Turn, sleeper: Roller) -> list[Line]:
    sheet = sleeper.body
    checked = make_check(turn, "nightmares", sleeper, STEADYING, nightmares_tn(sheet), "Nightmares:")
    sheet.sleepless, sheet.quiet_nights = not checked.success, sheet.quiet_nights + 1 if checked.success else 0
    tired = f"A bad night: {signed(-TRAITS['sleepless_penalty'])} to every ability until the next rest."
    return [*checked.lines, f"{'A quiet night.' if checked.success else tired} The next TN is {nightmares_tn(sheet)}."]


def _rest(turn: Turn, sheet: Sheet, carer: Sheet | None, asked: Asked) -> Reply:
    if sheet.dead:
        return say(f"{sheet} is dead, and past healing", to=sheet_audience(sheet), facts=health_facts(sheet))
    roller, was_out = roller_for(turn, sheet), sheet.out
    lines: list[Line] = ["The day's penalties are slept off." if health.sleep_off(sheet) else None]
    if sheet.has("nightmares") and not was_out:
        lines += _nightmares(turn, roller)
    recovery = _recovery(turn, roller, carer, asked) if was_out else None
    healed = health.nightly_healing(roller) if recovery is None or recovery.success else 0
    sheet.boxes -= healed
    lines += [*(recovery.lines if recovery else ()), track(sheet) if healed or sheet.boxes else None]
    if roller.settings.reserves_refill == "rest" and sheet.pools_spent:
        sheet.pools_spent = {}
        lines.append("Reserves are full again.")
    if healed:
        waking = " and comes round" if was_out and not sheet.out else ""
        title, tone = f"{sheet} heals {plural(healed, 'box', 'boxes')}{waking}", Tone.GOOD
    elif sheet.boxes:
        title, tone = f"{sheet} is no better", Tone.BAD
    else:
        title, tone = f"{sheet} rests", Tone.NEUTRAL
    return say(title, *lines, tone=tone, to=sheet_audience(sheet), facts={"healed": healed, **health_facts(sheet)})


def _sleepers(turn: Turn, named: list[Sheet] | None, *, everyone: bool) -> list[Sheet]:
    if not named and not everyone and isinstance(actor := default_actor(turn), Sheet):
        return [actor]
    if everyone or (turn.is_gm and not named):
        turn.require_gm("rest the whole party")
        party = turn.roster(Sheet).where("player")
        named = [*party, *(each for each in named or () if each.is_npc)]
    if not named:
        raise Refusal(f"Say who rests with {code('by:')}. A GM rests the whole party with {code('everyone:true')}.")
    return named


@opt.supers.command("rest", example="everyone:true")
def rest(
    turn: Turn,
    by: Annotated[list[Sheet] | None, Several("Who rests, if not your character", "played")] = None,
    everyone: Annotated[bool, Flag("GMs: every player's character rests")] = False,
    carer: Annotated[Sheet | None, Someone("Who rolls Medicine for a patient who is Out", "known")] = None,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
) -> Reply:
    """Rest for a night: heal, refill reserves and sleep off the day's penalties.

    Someone who is Out heals only on a recovery roll. Reserves and traits are the carer's.
    """
    sleepers, asked = _sleepers(turn, by, everyone=everyone), Asked(reserve=reserve, pool=pool, traits=traits)
    if asked != NOTHING_ASKED:
        if carer is None:
            raise Refusal(f"Reserves and traits are for a carer's roll. Name the {code('carer:')}, or leave them out.")
        turn.roster(Sheet).require_played(carer)
    if carer:
        require_able(carer)
        if not any(each.out and not each.dead for each in sleepers):
            raise Refusal(f"A carer rolls only for someone who is Out. Leave out {code('carer:')}.")
    # A carer watches through the day, before their own night refills their reserves.
    patients_first = sorted(sleepers, key=lambda each: not (carer and each.out))
    return per_target([(each, _rest(turn, each, carer, asked)) for each in patients_first])
