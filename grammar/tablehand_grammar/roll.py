"""Parses roll notation into a syntax tree."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from tablehand_grammar import roll_limits as limits
from tablehand_grammar.reading import ReadError, fold, parser
from tablehand_grammar.roll_mistakes import EXAMPLES, check_bare_comment, syntax_error
from tablehand_grammar.roll_modifiers import MODIFIER, comparison, read_modifiers, read_selections
from tablehand_grammar.roll_tree import (
    Chain,
    Expression,
    Group,
    Line,
    Negative,
    Number,
    Pool,
    Select,
    Stat,
    Tagged,
    pools,
)

_PLAIN_D20 = Pool(1, 20)


@lru_cache(maxsize=1024)
def parse_roll(typed: str) -> tuple[Line, ...]:
    """The rolls in a text, or a ReadError that says how to put it right."""
    if len(typed) > limits.MAX_LENGTH:
        raise ReadError(f"A roll can be at most {limits.MAX_LENGTH:,} characters long. Split it into several.")
    typed = typed.strip()
    if not (text := fold(typed)):
        raise ReadError(f"There is nothing to roll. {EXAMPLES}")
    _check_depth(text)
    try:
        parsed: Any = _parser().parse(text)
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise syntax_error(text, len(text) if at_end else error.pos_in_stream or 0) from None
    lines = tuple(_with_comment(line, comment, text, typed) for line, comment in parsed)
    _check_size(lines)
    return lines


def _with_comment(line: Line, comment: Token | None, text: str, typed: str) -> Line:
    if comment is None:
        return line
    start = comment.start_pos or 0
    end = start + len(comment)
    if comment.type == "WORDS":
        check_bare_comment(text, start, end)
    return replace(line, comment=" ".join(typed[start + (comment.type == "COMMENT") : end].split()))


def _check_depth(text: str) -> None:
    if len(text) > limits.MAX_DEPTH:
        depths = accumulate(1 if bracket in "({" else -1 for bracket in re.findall(r"[(){}]", text))
        if max(depths, default=0) > limits.MAX_DEPTH:
            raise ReadError(f"Brackets can nest at most {limits.MAX_DEPTH} deep. Flatten the roll.")


def _check_size(lines: tuple[Line, ...]) -> None:
    if sum(line.repeats for line in lines) > limits.MAX_REPEATS:
        raise ReadError(f"One command can make at most {limits.MAX_REPEATS} rolls. Use fewer repeats.")
    dice = sum(
        line.repeats * pool.size
        for line in lines
        for side in (line.left, line.right)
        if side
        for pool in pools(side)
        if isinstance(pool.size, int)
    )
    if dice > limits.MAX_DICE:
        raise ReadError(limits.TOO_MANY_DICE)


def _pool(size: int | Group, typed_sides: str, runs: tuple[str, ...]) -> Pool:
    sides, lowest = (3, -1) if typed_sides == "f" else (100 if typed_sides == "%" else limits.whole(typed_sides), 1)
    if not 1 <= sides <= limits.MAX_SIDES:
        raise ReadError(f"A die has from 1 to {limits.MAX_SIDES:,} sides, not {sides:,}.")
    if not runs:
        return Pool(size, sides, lowest)
    return Pool(size, sides, lowest, *read_modifiers(list(runs), lowest, lowest + sides - 1))


def _swap_d20(node: Expression, pair: Pool) -> Expression:
    if isinstance(node, Chain):
        return Chain(_swap_d20(node.first, pair), tuple((sign, _swap_d20(each, pair)) for sign, each in node.rest))
    if isinstance(node, Group):
        return replace(node, members=tuple(_swap_d20(member, pair) for member in node.members))
    if isinstance(node, Negative | Tagged):
        return replace(node, operand=_swap_d20(node.operand, pair))
    return pair if node == _PLAIN_D20 else node


def _chain(left: Expression, sign: str, right: Expression) -> Chain:
    if isinstance(left, Chain) and (left.rest[0][0] in "+-") == (sign in "+-"):
        return Chain(left.first, (*left.rest, (sign, right)))
    return Chain(left, ((sign, right),))


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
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
        several_dice = isinstance(left, Pool) and left.size not in (0, 1) and not (left.modifiers or left.count)
        if several_dice and relation in (">", ">=", "=") and not typed.lower().startswith("v"):
            raise ReadError(
                f"{left}{relation}{right} has two readings. Use {left}t{relation}{right} to count dice, "
                f"or ({left}){relation}{right} to test the total. {left} vs {right} also tests for at least {right}."
            )
        return Line(left, relation, right)

    def contest(self, left: Expression, right: Expression) -> Line:
        return Line(left, "against", right)

    def add(self, left: Expression, sign: Token, right: Expression) -> Chain:
        last = left.rest[-1][1] if isinstance(left, Chain) else left
        if sign == "-" and isinstance(right, Negative) and isinstance(last, Pool):
            amount = right.operand
            raise ReadError(
                f"{last}--{amount} has two readings. Use {last}+{amount} to add, "
                f"or {last}-{last.size}*{amount} to take {amount} off each die."
            )
        return _chain(left, str(sign), right)

    def multiply(self, left: Expression, sign: Token, right: Expression) -> Chain:
        return _chain(left, "×" if sign == "*" else str(sign), right)

    def advantage(self, roll: Expression, word: Token) -> Expression:
        if [pool for pool in pools(roll) if pool.sides == 20] != [_PLAIN_D20]:
            raise ReadError(f"{word} needs one plain d20 before it, as in 1d20+5 {word} vs 15. Or keep one: 2d10kh1.")
        return _swap_d20(roll, Pool(2, 20, modifiers=(Select("kh" if word[0] in "aA" else "kl", 1),)))

    def sign(self, sign: Token, operand: Expression) -> Expression:
        if sign == "+":
            return operand
        return operand.operand if isinstance(operand, Negative) else Negative(operand)

    def tag(self, operand: Expression, tag: Token) -> Tagged:
        return Tagged(operand, " ".join(tag[1:-1].split()))

    def number(self, digits: Token) -> Number:
        return Number(limits.whole(digits))

    def stat(self, name: Token) -> Stat:
        return Stat(" ".join(name.strip('@"').replace("_", " ").lower().split()))

    def pool(self, dice: Token, *runs: Token) -> Pool:
        size, sides = dice.lower().split("d")
        return _pool(limits.whole(size or "1"), sides, runs)

    def counted_pool(self, members: tuple[Expression, ...], sides: Token, *runs: Token) -> Pool:
        if len(members) > 1:
            raise ReadError(
                f"{sides} after a group has two readings. Use dl to drop members, or + {sides} to add a die."
            )
        return _pool(Group(members), sides[1:].lower(), runs)

    def group(self, members: tuple[Expression, ...], *runs: Token) -> Group:
        if runs and len(members) == 1:
            raise ReadError(f"Put {runs[0]} straight after its dice, as in 4d6kh3, or list several: (d12, d10)kh1.")
        return Group(members, read_selections(list(runs)))

    def members(self, *members: Expression) -> tuple[Expression, ...]:
        return members


@cache
def _parser() -> Lark:
    return parser("roll.lark", _Builder(), MODIFIER=MODIFIER)
