"""/mind list and release."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.context import Context, View
from tablehand.engine.reply import CALLER, GMS, TABLE, Reply, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.mind_control import Hold
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.tristat.common import Actor
from tablehand_cogs.tristat.mind_control import mind
from tablehand_cogs.tristat.secret_holds import end_hold


def _holds(context: Context, controller: str = "") -> list[tuple[Sheet, Sheet, Hold]]:
    roster = context.roster(Sheet)
    pairs = [key.partition("/")[2] for key in context.workspace.peek(Hold)]
    found = [
        (*map(roster.maybe, pair.split(":")), context.document(Hold, pair))
        for pair in pairs
        if pair.startswith(controller)
    ]
    holds = [
        (by, held, hold)
        for by, held, hold in found
        if isinstance(by, Sheet) and isinstance(held, Sheet) and isinstance(hold, Hold)
    ]
    return sorted((each for each in holds if each[2].control), key=lambda each: (each[0].name, each[1].name))


@mind.command("list")
async def list_holds(view: View) -> Reply:
    """List who holds whom. A secret hold shows only to its controller and the GMs."""
    lines, facts = [], []
    for controller, target, hold in _holds(view):
        if control := hold.control if view.roster(Sheet).plays(controller) else hold.known_control:
            lines.append(f"• {controller} holds {target} at Control {control}{' (secret)' * (not hold.known_control)}")
            facts.append({"controller": controller.name, "target": target.name, "control": control})
    return say(
        "Minds held" if lines else "No minds are held that you know of", *lines, to=CALLER, facts={"holds": facts}
    )


@mind.command("release", example="target:Guard")
def release(
    turn: Turn, target: Annotated[list[Sheet] | None, Several("Whom to let go. Leave out for all")] = None, *, by: Actor
) -> Reply:
    """Let go of a mind."""
    held = {each.id: (each, hold) for _, each, hold in _holds(turn, by.id)}
    for each in target or ():
        if each.id not in held:
            raise Refusal(f"{by.name} does not hold {each.name}. See {code('/mind list')}.")
    if not held:
        raise Refusal(f"{by.name} holds nobody.")
    reply = Reply(facts={"outcome": "released"})
    for each, hold in [held[each.id] for each in target] if target else held.values():
        reply += say(f"{by} releases {each}", to=TABLE if hold.known_control else CALLER | GMS)
        reply += end_hold(turn, by, each)
    return reply
