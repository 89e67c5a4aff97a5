"""Rolls a parsed expression, keeping its working."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import Any

from tablehand.dice.pool import RolledPool, selected
from tablehand.dice.result import Dropped, RollResult, Side, Throw, Working
from tablehand.dice.source import RANDOM, Dice
from tablehand.names import lookup, not_found
from tablehand.refusal import Refusal
from tablehand.text import clean
from tablehand_grammar import roll_limits as limits
from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll import parse_roll
from tablehand_grammar.roll_modifiers import with_sides
from tablehand_grammar.roll_tree import (
    FUNCTIONS,
    Call,
    Chain,
    ComputedDice,
    Expression,
    Group,
    Line,
    Negative,
    Number,
    Pool,
    Stat,
    Tagged,
)

Exact = int | Fraction

_OPERATIONS: dict[str, Callable[[Any, Any], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}
_TOO_LARGE = 10**limits.MAX_DIGITS


def roll(expression: str, *, stats: Mapping[str, int] | None = None, dice: Dice = RANDOM) -> RollResult:
    """Roll an expression such as "2d6+1". `stats` gives the numbers for `@name`, and `dice` the faces.

    Raises Refusal, a ValueError, for notation that is wrong, ambiguous or past a limit.
    """
    try:
        return roll_lines(parse_roll(clean(expression)), dice, stats)
    except ReadError as error:
        raise Refusal(str(error)) from None


def roll_lines(lines: Sequence[Line], dice: Dice, stats: Mapping[str, int] | None = None) -> RollResult:
    return _Roller(dice, stats).result(lines)


def roll_each(
    rolls: Sequence[Sequence[Line]], new_dice: Callable[[], Dice], stats: Mapping[str, int] | None = None
) -> list[RollResult]:
    """Several rolls, each with dice of its own, within the limits of one command."""
    if sum(line.repeats for lines in rolls for line in lines) > limits.MAX_REPEATS:
        raise Refusal(limits.TOO_MANY_ROLLS)
    roller, results = _Roller(RANDOM, stats), []
    for lines in rolls:
        roller.dice = new_dice()
        results.append(roller.result(lines))
    return results


def operate(left: Exact, sign: str, right: Exact) -> Exact:
    """One exact step of arithmetic, within the limits."""
    try:
        value = _OPERATIONS[sign](left, right)
    except ZeroDivisionError:
        raise Refusal("That divides by zero. Change the divisor.") from None
    if not -_TOO_LARGE < value < _TOO_LARGE:
        raise Refusal(limits.TOO_MANY_DIGITS)
    return value


def stat_value(stat: Stat, stats: Mapping[str, int] | None) -> int:
    if stats is None:
        raise Refusal(f"{stat} reads a number from your character, and you have none here. Make one with /char new.")
    if (value := lookup(stat.name, stats)) is None:
        raise not_found(str(stat), (str(Stat(name)) for name in stats), "number on the sheet")
    return value


class _Roller:
    """Walks expressions left to right, within one budget of dice."""

    __slots__ = ("dice", "dice_left", "stats")

    def __init__(self, dice: Dice, stats: Mapping[str, int] | None) -> None:
        self.dice, self.stats, self.dice_left = dice, stats, limits.MAX_DICE

    def roll(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        self.dice_left -= count
        if self.dice_left < 0:
            raise Refusal(limits.TOO_MANY_DICE)
        return self.dice.roll(count, sides, lowest)

    def result(self, lines: Sequence[Line]) -> RollResult:
        throws = []
        for line in lines:
            for _ in range(line.repeats):
                throws.append(Throw(line, self._side(line.left), self._side(line.right) if line.right else None))
        return RollResult(throws)

    def _side(self, node: Expression) -> Side:
        working: Working = []
        return Side(floor(self._value(node, working)), working, type(node) is Stat)

    def _value(self, node: Expression, working: Working) -> Exact:
        if type(node) is Pool:
            return self._pool(node, working)
        if type(node) is Chain:
            value = self._value(node.first, working)
            for sign, operand in node.rest:
                if type(operand) is Number:
                    working.append(f" {sign} {operand.value}")
                    value = operate(value, sign, operand.value)
                else:
                    working.append(f" {sign} ")
                    value = operate(value, sign, self._value(operand, working))
            return value
        if type(node) is Group:
            return self._group(node, working)
        if type(node) is Tagged:
            value = self._value(node.operand, working)
            working.append(f" [{node.tag}]")
            return value
        if isinstance(node, Number):
            working.append(str(node.value))
            return node.value
        if isinstance(node, Stat):
            value = stat_value(node, self.stats)
            working.append(f"{node.name} {value}")
            return value
        if isinstance(node, Negative):
            working.append("-")
            return -self._value(node.operand, working)
        if isinstance(node, Call):
            return self._call(node, working)
        assert isinstance(node, ComputedDice)
        return self._computed_dice(node, working)

    def _pool(self, pool: Pool, working: Working) -> int:
        if isinstance(size := pool.size, int):
            working.append(f"{size}{pool.suffix}")
        else:
            size = self._size(size, working)
            working.append(pool.suffix)
        return self._total(pool, size, working)

    def _computed_dice(self, dice: ComputedDice, working: Working) -> int:
        if isinstance(size := dice.size, int):
            working.append(str(size))
        else:
            size = self._size(size, working)
        working.append("d")
        pool = with_sides(dice, floor(self._group(dice.sides, working)))
        working.append(pool.suffix.removeprefix(f"d{pool.sides}"))
        return self._total(pool, size, working)

    def _size(self, size: Group, working: Working) -> int:
        if (number := floor(self._group(size, working))) < 0:
            raise Refusal(f"{size} came to {number}, and a number of dice cannot be negative.")
        return number

    def _total(self, pool: Pool, size: int, working: Working) -> int:
        rolled = RolledPool(pool, size, self)
        working.append(rolled)
        if not -_TOO_LARGE < rolled.total < _TOO_LARGE:
            raise Refusal(limits.TOO_MANY_DIGITS)
        return rolled.total

    def _call(self, call: Call, working: Working) -> Exact:
        values = []
        for place, argument in enumerate(call.arguments):
            working.append(", " if place else f"{call.name}(")
            values.append(self._value(argument, working))
        working.append(")")
        return operate(0, "+", FUNCTIONS[call.name].apply(*values))

    def _group(self, group: Group, working: Working) -> Exact:
        if len(group.members) == 1:
            working.append("(")
            value = self._value(group.members[0], working)
            working.append(")")
            return value
        workings: list[Working] = [[] for _ in group.members]
        values: list[Any] = [self._value(*each) for each in zip(group.members, workings, strict=True)]
        kept: Sequence[int] = range(len(values))
        for selection in group.selections:
            kept = selected(kept, values, selection)
        for place, member in enumerate(workings):
            working.append(", " if place else "(")
            working += member if place in kept else [Dropped(member)]
        working.append(f"){''.join(map(str, group.selections))}")
        return operate(0, "+", sum(values[place] for place in kept))
