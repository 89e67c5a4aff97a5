"""Turns what the grammar matches into a syntax tree, refusing what has two readings."""

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from tablehand_grammar import roll_limits as limits
from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll_modifiers import comparison, read_pool, read_selections
from tablehand_grammar.roll_tree import (
    Advantage,
    Chain,
    Expression,
    Group,
    Line,
    Macro,
    Negative,
    Number,
    Pool,
    Stat,
    Tagged,
)


def _chain(left: Expression, sign: str, right: Expression) -> Chain:
    if isinstance(left, Chain) and (left.rest[0][0] in "+-") == (sign in "+-"):
        return Chain(left.first, (*left.rest, (sign, right)))
    return Chain(left, ((sign, right),))


def _untagged(node: Expression) -> Expression:
    return _untagged(node.operand) if isinstance(node, Tagged) else node


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    def start(self, *lines: tuple[Line, Token | None]) -> tuple[tuple[Line, Token | None], ...]:
        return lines

    def line(self, repeat: Token | None, body: Line | Expression, comment: Token | None) -> tuple[Line, Token | None]:
        line = body if isinstance(body, Line) else Line(body)
        if repeat:
            line = replace(line, repeats=limits.whole(repeat.lower().replace("x", "#").split("#")[0].strip()))
            if not line.repeats:
                raise ReadError(f"Repeat a roll from 1 to {limits.MAX_REPEATS} times, as in 6# 4d6kh3.")
        return line, comment

    def test(self, left: Expression, typed: Token, right: Expression) -> Line:
        relation = comparison(str(typed))
        pool = _untagged(left)
        several_dice = isinstance(pool, Pool) and pool.size not in (0, 1) and not (pool.modifiers or pool.count)
        if several_dice and relation in (">", ">=") and typed[0] not in "vV":
            raise ReadError(
                f"{pool}{relation}{right} has two readings. Use {pool}t{relation}{right} to count dice, "
                f"or ({pool}){relation}{right} to test the total. {pool} vs {right} also tests for at least {right}."
            )
        return Line(left, relation, right)

    def contest(self, left: Expression, right: Expression) -> Line:
        return Line(left, "against", right)

    def add(self, left: Expression, sign: Token, right: Expression) -> Chain:
        last = _untagged(left.rest[-1][1] if isinstance(left, Chain) else left)
        if sign == "-" and isinstance(right, Negative) and isinstance(last, Pool):
            amount = right.operand
            raise ReadError(
                f"{last}--{amount} has two readings. Use {last}+{amount} to add, "
                f"or {last}-{last.size}*{amount} to take {amount} off each die."
            )
        return _chain(left, str(sign), right)

    def multiply(self, left: Expression, sign: Token, right: Expression) -> Chain:
        return _chain(left, "×" if sign == "*" else str(sign), right)

    def advantage(self, roll: Expression, word: Token) -> Advantage:
        if isinstance(roll, Advantage) or (isinstance(roll, Chain) and isinstance(roll.first, Advantage)):
            raise ReadError("A roll takes one adv or dis. To keep the best of three, use 3d20kh1.")
        return Advantage(roll, word.lower())

    def sign(self, sign: Token, operand: Expression) -> Expression:
        if sign == "+":
            return operand
        return operand.operand if isinstance(operand, Negative) else Negative(operand)

    def tag(self, operand: Expression, tag: Token) -> Tagged:
        if isinstance(operand, Tagged) and isinstance(operand.operand, Tagged):
            raise ReadError("That has too many tags. Put the words in one, as in 2d6[fire, magic].")
        return Tagged(operand, " ".join(tag[1:-1].split()))

    def number(self, digits: Token) -> Number:
        return Number(limits.whole(digits))

    def stat(self, name: Token) -> Stat:
        return Stat(" ".join(name.strip('@"').replace("_", " ").lower().split()))

    def macro(self, name: Token) -> Macro:
        return Macro(str(name))

    def pool(self, dice: Token, *runs: Token) -> Pool:
        size, sides = dice.lower().split("d")
        return read_pool(limits.whole(size or "1"), sides, runs)

    def counted_pool(self, members: tuple[Expression, ...], sides: Token, *runs: Token) -> Pool:
        if len(members) > 1:
            raise ReadError(
                f"{sides} after a group has two readings. Use dl to drop members, or + {sides} to add a die."
            )
        return read_pool(Group(members), sides[1:].lower(), runs)

    def group(self, members: tuple[Expression, ...], *runs: Token) -> Group:
        if runs and len(members) == 1:
            raise ReadError(f"Put {runs[0]} straight after its dice, as in 4d6kh3, or list several: (d12, d10)kh1.")
        return Group(members, read_selections(runs))

    def members(self, *members: Expression) -> tuple[Expression, ...]:
        return members
