"""What follows from a step of a command, within the same action."""

from tablehand.engine.reply import Reply
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn


def follow_up(turn: Turn, command: str, reply: Reply) -> Reply:
    """The reply with whatever the game adds to it. Where both state a fact, the command's stands."""
    if not turn.has_table:
        return reply
    more = system_of(turn).after_action(turn, command, reply)
    return (reply + more).with_facts(**reply.facts) if more != Reply() else reply
