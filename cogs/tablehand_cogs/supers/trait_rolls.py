"""The traits that have a roll or a state of their own: Madness, Bloodlust, Blood Debt, fame, and Blessed."""

from typing import Annotated, Literal

from tablehand.engine.character_options import Someone
from tablehand.engine.options import Choice, Flag
from tablehand.engine.reply import Reply, Tone, Veiled, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if, sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.supers.abilities import ROLL
from tablehand.rules.supers.roller import NOTICING, STEADYING, Effort
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.traits import TRAITS, highest_skill, renown
from tablehand.text import code, signed
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import Checked, make_check
from tablehand_cogs.supers.efforts import Asked, effort_for, require_able, roller_for
from tablehand_cogs.supers.traits import trait_commands


def _require(sheet: Sheet, trait: str) -> None:
    if not sheet.has(trait):
        raise Refusal(f"{sheet.name} does not have {trait.title()}. Add it with {code('/trait gain')}.")


def _roll(turn: Turn, sheet: Sheet, asked: Asked, usual: Effort, tn: int) -> Checked:
    require_able(sheet)
    roller = roller_for(turn, sheet)
    return make_check(turn, "check", roller, effort_for(roller, asked, usual), tn)


@trait_commands.command("madness", hideable=True, example="reserve:1 pool:will")
def madness(
    turn: Turn,
    over: Annotated[bool, Flag("No roll: the exposure has ended")] = False,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: opt.Actor,
) -> Reply:
    """Roll against Madness when the disorder comes up, or end the exposure."""
    _require(by, "madness")
    asked, cost = Asked(None, None, reserve, pool, traits, 0, bonus, penalty), signed(-TRAITS["madness_penalty"])
    if over:
        if asked != Asked():
            raise Refusal(f"There is no roll with {code('over:true')}. Leave out the other options.")
        if by.unhinged or not by.shaken:
            raise Refusal("Only a rest ends a failed Madness roll." if by.unhinged else f"{by.name} is not shaken.")
        by.shaken = False
        return say(f"{by} is steady again", to=sheet_audience(by), facts={"shaken": False})
    checked = _roll(turn, by, asked, STEADYING, TRAITS["madness_tn"])
    by.shaken, by.unhinged = checked.success, not checked.success
    shaken = f"Shaken: Stability {cost} until a rest, or {code('/trait madness over:true')}."
    unhinged = f"Unhinged until a rest: Stability is a -, and every other ability is at {cost}."
    return say(
        f"{by} {'holds together' if checked.success else 'gives way to madness'}",
        *checked.lines,
        veil("", shaken if checked.success else unhinged, by),
        tone=Tone.GOOD if checked.success else Tone.DIRE,
        facts=checked.facts,
    )


@trait_commands.command("bloodlust", hideable=True, example="by:Ballast")
def bloodlust(
    turn: Turn,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: opt.Actor,
) -> Reply:
    """Roll to stop fighting before the opposition is beaten."""
    _require(by, "bloodlust")
    asked = Asked(None, None, reserve, pool, traits, 0, bonus, penalty)
    checked = _roll(turn, by, asked, STEADYING, TRAITS["bloodlust_tn"])
    if checked.success:
        by.fighting = None
    title = f"{by} {'stops fighting' if checked.success else 'cannot stop fighting'}"
    return say(title, *checked.lines, tone=good_if(checked.success), facts=checked.facts)


@trait_commands.command("debt", example="is:broken")
def debt(
    turn: Turn,
    is_: Annotated[Literal["fulfilled", "broken", "defeated"], Choice("Fulfilled, broken, or the entity defeated")],
    *,
    by: opt.Actor,
) -> Reply:
    """Settle a Blood Debt, or break it."""
    if "blood debt" not in by.traits:
        raise Refusal(f"{by.name} does not have Blood Debt. Add it with {code('/trait gain')}.")
    if by.debt_broken and is_ != "defeated":
        raise Refusal(f"That debt is broken, and only the entity's defeat lifts it: {code('/trait debt is:defeated')}.")
    if is_ != "broken":
        by.lose("blood debt")
        return say(
            f"{by} is free of the Blood Debt", tone=Tone.GOOD, to=sheet_audience(by), facts={"debt_broken": False}
        )
    by.debt_broken, skill = True, highest_skill(by)
    return say(
        f"{by} breaks the Blood Debt",
        f"The highest skill{f', now {skill},' if skill else ''} is at {signed(-TRAITS['debt_penalty'])} "
        "until the entity is defeated.",
        tone=Tone.DIRE,
        to=sheet_audience(by),
        facts={"debt_broken": True},
    )


@trait_commands.command("recognise", hideable=True, acts=True, example="target:Wrecker as:police")
def recognise(
    turn: Turn,
    target: Annotated[Sheet, Someone("Who may be known")],
    as_: Annotated[
        Literal["criminal", "police"] | None, Choice("The side that the roller is on, for Notorious")
    ] = None,
    tn: opt.Tn = ROLL["usual_tn"],
    ability: opt.Ability = None,
    skill: opt.Skill = None,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: opt.Actor,
) -> Reply:
    """Roll to know who someone is, with what Famous and Notorious add."""
    fame = renown(roller_for(turn, target).traits, in_the_know=as_ is not None)
    asked = Asked(ability, skill, reserve, pool, None, 0, bonus, penalty)
    checked = _roll(turn, by, asked, Effort("intelligence", traits=fame), tn)
    # The dice would tell a player of an NPC's traits.
    lines = [Veiled("", line) if target.is_npc and isinstance(line, str) else line for line in checked.lines]
    feeling = f"{by} {'trusts' if as_ == 'criminal' else 'distrusts'} {target}."
    return say(
        f"{by} {'knows' if checked.success else 'does not know'} who {target} is",
        *lines,
        feeling if checked.success and "notorious" in fame else None,
        tone=good_if(checked.success),
        facts=checked.facts,
    )


@trait_commands.command("notice", needs="gm", hideable=True, acts=True, example="target:Lantern by:Wrecker")
def notice(
    turn: Turn,
    target: Annotated[Sheet, Someone("Who is Blessed")],
    tn: opt.Tn = ROLL["usual_tn"],
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: opt.Actor,
) -> Reply:
    """Roll for a demon to notice someone Blessed who has left it alone."""
    _require(target, "blessed")
    checked = _roll(turn, by, Asked(None, None, reserve, pool, traits, 0, bonus, penalty), NOTICING, tn)
    title = f"{by} {'notices' if checked.success else 'overlooks'} {target}"
    return say(title, *checked.lines, tone=good_if(checked.success), facts=checked.facts)
