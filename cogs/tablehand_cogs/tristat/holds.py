"""/mind list and release."""

from typing import Annotated, NamedTuple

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


class Held(NamedTuple):
    controller: Sheet
    target: Sheet
    hold: Hold


def _holds(context: Context, controller_id: str = "") -> list[Held]:
    """Every hold, or one controller's. Only those are opened, so no other stands in the way of an undo."""
    roster, holds = context.roster(Sheet), []
    for key in context.workspace.peek(Hold):
        pair = key.partition("/")[2]
        if pair.startswith(controller_id):
            controller, target = map(roster.maybe, pair.split(":"))
            if controller and target and (hold := context.document(Hold, pair)).control:
                holds.append(Held(controller, target, hold))
    return sorted(holds, key=lambda held: (held.controller.name, held.target.name))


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
    holds = {held.target.id: held for held in _holds(turn, by.id)}
    for each in target or ():
        if each.id not in holds:
            raise Refusal(f"{by.name} does not hold {each.name}. See {code('/mind list')}.")
    if not holds:
        raise Refusal(f"{by.name} holds nobody.")
    reply = Reply(facts={"outcome": "released"})
    for held in [holds[each.id] for each in target] if target else holds.values():
        reply += say(f"{by} releases {held.target}", to=TABLE if held.hold.known_control else CALLER | GMS)
        reply += end_hold(turn, by, held.target)
    return reply
