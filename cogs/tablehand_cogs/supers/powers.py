"""/power lift and phase: telekinesis and density."""

from typing import Annotated

from tablehand.engine.command import Group
from tablehand.engine.options import Choice, Text, Whole
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.supers.clones import POWERS
from tablehand.rules.supers.current_items import MAX_PHRASE, one_name
from tablehand.rules.supers.sheet import DENSITY, TELEKINESIS, Phase, Sheet
from tablehand.text import code, plural
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.efforts import require_able

power = Group("power", "The supers game's powers")

_OUNCES_IN_A_POUND = 16
_PHASES = {
    "normal": ("is back to normal density", None),
    "dense": ("turns superdense", "Takes no damage, weighs tons, and can neither move nor breathe."),
    "massless": ("turns massless", "Only energy can touch them. Very fast over any surface, but cannot breathe."),
}


def require_power(sheet: Sheet, name: str) -> None:
    if name not in sheet.powers:
        raise Refusal(f"{sheet.name} does not have that power. A sheet gains it as {code(name)}.")


@power.command("lift", hideable=True, acts=True, example="object:a steel ball bearing")
def lift(
    turn: Turn,
    object_: Annotated[str | None, Text("A loose object in sight. Leave out to let go", MAX_PHRASE)] = None,
    ounces: Annotated[int | None, Whole("Its weight, if that is in doubt", 0, 999_999)] = None,
    *,
    by: opt.Actor,
) -> Reply:
    """Take hold of one small object by telekinesis, or let it go.

    Then `traits:telekinesis` makes a roll through the object, and it can Block attacks.
    """
    require_power(by, TELEKINESIS)
    require_able(by)
    if object_ is None:
        if ounces is not None or not by.holding:
            raise Refusal(f"Name an {code('object:')} for {by.name} to lift.")
        dropped, by.holding = by.holding, ""
        return say(f"{by} lets go of {dropped}", facts={"holding": None})
    if by.has("blind"):
        raise Refusal(f"{by.name} is blind, and this power needs sight of the object.")
    if (ounces or 0) >= POWERS["telekinesis_pounds"] * _OUNCES_IN_A_POUND:
        raise Refusal(
            f"That is too heavy: the object must weigh under {plural(POWERS['telekinesis_pounds'], 'pound')}."
        )
    earlier, by.holding = by.holding, one_name(object_)
    return say(
        f"{by} lifts {object_}",
        f"Switching from {earlier} takes an action." if earlier and earlier != object_ else None,
        f"With {code('traits:telekinesis')} it has Strength+, and Perception stands in for Dexterity.",
        facts={"holding": object_},
    )


@power.command("phase", hideable=True, acts=True, example="to:dense by:Ballast")
def change_phase(turn: Turn, to: Annotated[Phase, Choice("The density to take")], *, by: opt.Actor) -> Reply:
    """Turn superdense or massless, or go back to normal."""
    require_power(by, DENSITY)
    if to != "normal":
        require_able(by)
    if by.phase == to:
        raise Refusal(f"{by.name} is {to} already.")
    by.phase, (change, meaning) = to, _PHASES[to]
    return say(f"{by} {change}", meaning, facts={"phase": to})
