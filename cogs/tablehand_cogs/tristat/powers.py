"""What lasting powers do as characters act, take turns and leave: the rite, summoned creatures and exorcised ones."""

from collections.abc import Sequence

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, Reply
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.document import Document
from tablehand.rules.tristat.combat.conditions import helpless
from tablehand.rules.tristat.exorcism import Rite
from tablehand.rules.tristat.mind_control import Hold
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import Bestiary, Summons
from tablehand.rules.tristat.telepathy import Probed
from tablehand_cogs.tristat import creatures, shelter

DOCUMENTS: tuple[type[Document], ...] = (Hold, Probed, Rite, Bestiary, Summons)
"""Each one's id is a character's, or two with a colon between."""

# A GM may ask anyone for a check, and an attack passes over the helpless in a group by itself.
_OPEN_TO_THE_HELPLESS = ("tristat check", "tristat attack")


def before_acting(turn: Turn, sheet: Sheet, command: str) -> Reply:
    with turn.workspace.untracked_reads():
        state = None if command in _OPEN_TO_THE_HELPLESS else helpless(sheet)
    if state:
        raise Refusal(f"{sheet.name} is {state}, and cannot do that.")
    creatures.require_attention(turn, sheet, command)
    return shelter.before_acting(turn, sheet, command)


def start_turn(turn: Turn, sheet: Sheet) -> Reply:
    return shelter.start_turn(turn, sheet) + creatures.bring_the_rest(turn, sheet)


def end_turn(turn: Turn, sheet: Sheet) -> Reply:
    shelter.settle_turn(turn, sheet)
    dropped = turn.document(Rite, sheet.id).repelled and system_of(turn).is_out(turn, sheet)
    return (shelter.end_rite(turn, sheet) if dropped else Reply()) + creatures.lose_if_down(turn, sheet)


def leave_fight(turn: Turn, sheet: Sheet) -> Reply:
    shelter.settle_turn(turn, sheet)
    return creatures.lose_if_down(turn, sheet) + creatures.bring_the_rest(turn, sheet, at_once=True)


def after_action(turn: Turn, command: str, reply: Reply) -> Reply:
    return Reply()


def card(context: Context, sheet: Sheet) -> list[str]:
    return []


def fight_lines(context: Context, fighters: Sequence[Sheet]) -> list[Line]:
    return shelter.fight_lines(context)


def followers(context: Context, sheet: Sheet) -> Sequence[Sheet]:
    return creatures.creatures_of(context, sheet)


def before_deleting(turn: Turn, sheet: Sheet) -> None:
    creatures.send_all_away(turn, sheet)
    for kind in DOCUMENTS:
        for key in turn.workspace.peek(kind):
            if sheet.id in key.partition("/")[2].split(":"):
                turn.workspace.delete(key)
