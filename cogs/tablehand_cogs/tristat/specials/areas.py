"""/special area: who enters and leaves what an Enduring attack left behind."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat.fighter import Area
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials.bill import find
from tablehand.text import code, listing
from tablehand_cogs.tristat.combat.clock import round_now
from tablehand_cogs.tristat.combat.exchange import roll
from tablehand_cogs.tristat.common import Actor
from tablehand_cogs.tristat.specials.options import Saved, special


def _newest_area(turn: Turn, sheet: Sheet, name: str) -> Area:
    now = round_now(turn)
    for area in reversed(sheet.areas):
        if area.swing.weapon.name == name and now and now.fight == area.struck.fight and now.number <= area.last_round:
            return area
    raise Refusal(f"{name} has no area standing here. An Enduring attack leaves one when it is used in a fight.")


@special.command("area", example="name:Gas enters:Guard")
def area(
    turn: Turn,
    name: Saved,
    enters: Annotated[list[Sheet] | None, Several("Who comes in, and is attacked")] = None,
    leaves: Annotated[list[Sheet] | None, Several("Who gets out")] = None,
    *,
    by: Actor,
) -> Reply:
    """Say who enters or leaves the area of an Enduring attack. It costs the attacker nothing."""
    if not (enters or leaves):
        raise Refusal(f"Say who {code('enters:')} or {code('leaves:')}.")
    name, entering, leaving = find(name, by.specials).name, enters or [], leaves or []
    standing = _newest_area(turn, by, name)
    inside = list(standing.inside)
    for sheet in leaving:
        if sheet.id not in inside:
            raise Refusal(f"{sheet.name} is not in the area of {name}.")
        inside.remove(sheet.id)
    for sheet in entering:
        if sheet.id in inside:
            raise Refusal(f"{sheet.name} is already in the area of {name}, which has had its attack on them.")
        inside.append(sheet.id)
    by.areas[by.areas.index(standing)] = standing.model_copy(update={"inside": inside})
    moves = [f"{label}: {listing(who)}" for label, who in (("Out", leaving), ("In", entering)) if who]
    told = say(f"The area of {by}'s {name}", " · ".join(moves))
    return told + roll(turn, by, standing.swing, entering) if entering else told
