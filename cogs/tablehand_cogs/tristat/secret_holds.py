"""What the player of a secretly held character is told."""

from tablehand.engine.reply import Reply, player_of, say
from tablehand.engine.turn import Turn
from tablehand.rules.tristat.mind_control import Hold
from tablehand.rules.tristat.sheet import Sheet


def secret_order(turn: Turn, hold: Hold, target: Sheet, task: str | None) -> Reply:
    """The table sees nothing of a hidden order, so the player who must act on it is told, without who gave it."""
    if not (turn.hidden and task) or target.is_npc:
        return Reply()
    hold.compelled = True
    return say(
        f"{target} is compelled", f"“{task}”", "Play it out. The others have not been told.", to=player_of(target)
    )


def end_hold(turn: Turn, controller: Sheet, target: Sheet) -> Reply:
    """A player who has been following secret orders must hear that they can stop."""
    hold = turn.document(Hold, Hold.id_for(controller, target))
    unseen = hold.compelled and (turn.hidden or not hold.known_control)
    turn.discard(Hold, Hold.id_for(controller, target))
    return say(f"{target} is no longer compelled", to=player_of(target)) if unseen and not target.is_npc else Reply()
