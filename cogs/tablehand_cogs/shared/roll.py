"""/roll."""

from collections.abc import Sequence
from typing import Annotated, Any

from tablehand.dice.result import RollResult, Throw
from tablehand.dice.rolling import roll_lines
from tablehand.engine.command import command
from tablehand.engine.context import Context
from tablehand.engine.reply import GMS, TABLE, Button, Reply, Tone, Veiled, say
from tablehand.engine.sheets import sheet_values
from tablehand.engine.turn import Turn
from tablehand.rules.character import Character
from tablehand.text import shorten
from tablehand_cogs.shared.common import good_if
from tablehand_cogs.shared.saved_rolls import RollText
from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_tree import Line, Stat

_TOTALS_IN_TITLE = 80


def roller_and_numbers(context: Context, lines: Sequence[Line]) -> tuple[Character | None, dict[str, int] | None]:
    """Whose roll it is, and the numbers that `@name` reads if the roll has any."""
    if not context.has_table:
        return None, None
    roster = context.roster(Character)
    if not any(isinstance(node, Stat) for line in lines for node in line.nodes):
        roller = roster.active_identity()
        # A GM's plain roll is their own, whichever NPC they happen to be playing.
        return roller if roller and not roller.is_npc else None, None
    if not (character := roster.active()):
        return None, None
    values = sheet_values(context, character)
    return character, {name.replace("_", " "): value for name, value in values.items() if type(value) is int}


@command("roll", needs="nothing", hideable=True, example="4d6kh3")
def roll(turn: Turn, expression: Annotated[str, RollText()]) -> Reply:
    """Roll dice.

    `visibility:` hides the roll: `me` shows only you, `gm` you and the GMs, and `blind` only the GMs.
    """
    lines = parse_roll(expression)
    owner, stats = roller_and_numbers(turn, lines)
    result = roll_lines(lines, turn.dice("roll", owner), stats)
    again = {"expression": expression, "visibility": turn.visibility.value}
    is_secret = owner is not None and owner.is_npc
    return say(
        f"{owner or turn.caller.name} rolls {_outcomes(result) if is_secret else _headline(result)}",
        Veiled("", result.text) if is_secret else result.text,
        tone=Tone.NEUTRAL if result.success is None else good_if(result.success),
        facts=_facts(result),
        # Whoever presses it reads the expression.
        buttons=[Button("Roll again", "roll", again, GMS if is_secret else TABLE)],
    )


def _headline(result: RollResult) -> str:
    first = result.throws[0]
    if len(result.throws) > 1:
        return shorten(", ".join(map(str, result.totals)), _TOTALS_IN_TITLE)
    against = f" against {first.right.total}" if first.right and first.is_contest else ""
    return f"{first.left.total}{against}{f': {first.verdict}' if first.verdict else ''}"


def _outcome(throw: Throw) -> str:
    if throw.is_contest:
        return {1: "a win", 2: "a loss", None: "a tie"}[throw.winner]
    return f"a {throw.verdict}" if throw.right else str(throw.left.total)


def _outcomes(result: RollResult) -> str:
    """For an NPC. A test's total beside its verdict would narrow down the number that it was made against."""
    return shorten(", ".join(map(_outcome, result.throws)), _TOTALS_IN_TITLE)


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
