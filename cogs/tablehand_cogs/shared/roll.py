"""/roll."""

from collections.abc import Sequence
from typing import Annotated, Any

from tablehand.dice.result import RollResult
from tablehand.dice.rolling import roll_lines
from tablehand.engine.command import command
from tablehand.engine.context import Context
from tablehand.engine.options import Text
from tablehand.engine.reply import Button, Reply, Tone, Veiled, say
from tablehand.engine.turn import Turn
from tablehand.rules.character import Character
from tablehand.text import shorten
from tablehand_cogs.shared.common import good_if
from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_limits import MAX_LENGTH
from tablehand_grammar.roll_tree import Line

_TOTALS_IN_TITLE = 80


def sheet_numbers(context: Context, character: Character) -> dict[str, int]:
    """What `@name` can read."""
    values = context.system.values(context, character)
    return {name.replace("_", " "): value for name, value in values.items() if type(value) is int}


def _reads_sheet(lines: Sequence[Line], expression: str) -> bool:
    return ("@" in expression or "＠" in expression) and any("@" in str(line) for line in lines)


@command("roll", needs="nothing", hideable=True, example="4d6kh3")
def roll(turn: Turn, expression: Annotated[str, Text("Such as 2d6+1, 4d6kh3 or 1d20+5 vs 15", MAX_LENGTH)]) -> Reply:
    """Roll dice.

    `visibility:` hides the roll: `me` shows only you, `gm` you and the GMs, and `blind` only the GMs.
    """
    lines = parse_roll(expression)
    owner = turn.roster(Character).active() if turn.has_table else None
    stats = sheet_numbers(turn, owner) if owner and _reads_sheet(lines, expression) else None
    # A GM's plain roll is their own, whichever NPC they happen to be playing.
    owner = owner if owner and (stats or not owner.is_npc) else None
    result = roll_lines(lines, turn.dice("roll", owner), stats)
    again = {"expression": expression, "visibility": turn.visibility.value}
    return say(
        f"{owner or turn.caller.name} rolls {_headline(result)}",
        Veiled("", result.text) if owner and owner.is_npc else result.text,
        tone=Tone.NEUTRAL if result.success is None else good_if(result.success),
        facts=_facts(result),
        buttons=[Button("Roll again", "roll", again)],
    )


def _headline(result: RollResult) -> str:
    first = result.throws[0]
    if len(result.throws) > 1:
        return shorten(", ".join(map(str, result.totals)), _TOTALS_IN_TITLE)
    against = f" against {first.right.total}" if first.right and first.is_contest else ""
    return f"{first.left.total}{against}{f': {first.verdict}' if first.verdict else ''}"


def _facts(result: RollResult) -> dict[str, Any]:
    facts: dict[str, Any] = {"total": result.total} if len(result.throws) == 1 else {"totals": result.totals}
    if result.success is not None:
        facts["success"] = result.success
    if len(result.throws) == 1 and result.throws[0].is_contest:
        facts["winner"] = result.winner
    elif len(result.throws) > 1 and any(throw.right for throw in result.throws):
        facts |= {
            "successes": [each.success for each in result.throws],
            "winners": [each.winner for each in result.throws],
        }
    return facts
