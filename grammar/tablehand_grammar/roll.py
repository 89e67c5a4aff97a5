"""Parses roll notation into a syntax tree."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from tablehand_grammar import roll_limits as limits
from tablehand_grammar.reading import Inline, ReadError, fold, parser
from tablehand_grammar.roll_doubts import misreading
from tablehand_grammar.roll_mistakes import EXAMPLES, notation_in_comment, refuse_if_private, syntax_error
from tablehand_grammar.roll_modifiers import MODIFIER, comparison, read_computed_dice, read_pool, read_selections
from tablehand_grammar.roll_tree import (
    FUNCTIONS,
    Advantage,
    Call,
    Chain,
    ComputedDice,
    Expression,
    Group,
    Line,
    Macro,
    Negative,
    Number,
    Pool,
    Select,
    Stat,
    Tagged,
    pools,
    rewritten,
    untagged,
)

_LONGEST_CACHED = 80
_PLAIN_D20 = Pool(1, 20)

_Matched = tuple[Line, Token | None, Token | None]
"""A line, the label before it and the comment after it."""


class Reading(NamedTuple):
    lines: tuple[Line, ...]
    macro: str | None = None
    """A macro that the lines use. They cannot be rolled until it is written out."""
    doubt: str | None = None
    """Why the lines cannot be what was meant. Such a roll is refused, though a saved macro may still hold one."""


def parse_roll(typed: str) -> tuple[Line, ...]:
    """The rolls in a text that uses no macro, or a ReadError that says how to put it right."""
    lines, macro, doubt = read_roll(typed)
    if doubt or macro:
        refuse_if_private(typed)
        raise ReadError(doubt or f"I cannot read {macro} as dice or a number. {EXAMPLES}")
    return lines


def read_roll(typed: str) -> Reading:
    return _read_cached(typed) if len(typed) <= _LONGEST_CACHED else _read(typed)


def _read(typed: str) -> Reading:
    if len(typed) > limits.MAX_LENGTH:
        raise ReadError(f"A roll can be at most {limits.MAX_LENGTH:,} characters long. Split it into several.")
    typed = typed.strip()
    text = fold(typed)
    lines, macro, doubt, repeats, dice = [], None, None, 0, 0
    for line, label, words in _parse(text):
        if label or words:
            line, in_comment = _with_comment(line, label, words, text, typed)
            doubt = doubt or in_comment
        nodes = line.nodes
        kinds = set(map(type, nodes))
        if Macro in kinds:
            macro = macro or next(node.name for node in nodes if isinstance(node, Macro))
        elif Advantage in kinds:
            line = _with_advantage(line)
            nodes = line.nodes
        for node in nodes:
            if type(node) is Pool and type(node.size) is int:
                dice += line.repeats * node.size
        doubt = doubt or misreading(line, nodes, text)
        repeats += line.repeats
        lines.append(line)
    if repeats > limits.MAX_REPEATS:
        raise ReadError(limits.TOO_MANY_ROLLS)
    if dice > limits.MAX_DICE:
        raise ReadError(limits.TOO_MANY_DICE)
    return Reading(tuple(lines), macro, doubt)


_read_cached = lru_cache(maxsize=1024)(_read)


def _parse(text: str) -> Any:
    if not text:
        raise ReadError(f"There is nothing to roll. {EXAMPLES}")
    if len(text) > limits.MAX_DEPTH and bracket_depth(text) > limits.MAX_DEPTH:
        raise ReadError(limits.TOO_DEEP)
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        refuse_if_private(text)
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise syntax_error(text, len(text) if at_end else error.pos_in_stream or 0) from None


def _with_comment(
    line: Line, label: Token | None, words: Token | None, text: str, typed: str
) -> tuple[Line, str | None]:
    """The line with its comment as it was typed, and what in that comment may have been meant as notation."""
    comments, doubt = [], None
    for token in filter(None, (label, words)):
        start = (token.start_pos or 0) + (token.type != "WORDS")
        end = (token.end_pos or 0) - (token.type == "LABEL")
        comments.append(" ".join(typed[start:end].split()))
        if token.type != "COMMENT":
            doubt = doubt or notation_in_comment(text, start, end)
    bare = words is not None and words.type == "WORDS"
    return replace(line, comment=": ".join(filter(None, comments)), bare_comment=bare), doubt


def bracket_depth(text: str) -> int:
    return max(accumulate(1 if bracket in "({" else -1 for bracket in re.findall(r"[(){}]", text)), default=0)


def _with_advantage(line: Line) -> Line:
    if isinstance(line.right, Advantage) and not pools(line.right):
        # In "1d20+5 vs 15 adv" the word can only mean the d20.
        line = replace(line, left=Advantage(line.left, line.right.word), right=line.right.operand)
    return line.rewritten(_double_d20)


def _double_d20(node: Expression) -> Expression:
    if not isinstance(node, Advantage):
        return node
    if [pool for pool in pools(node) if pool.sides == 20] != [_PLAIN_D20]:
        raise ReadError(f"{node.word} needs one plain d20, as in 1d20+5 {node.word} vs 15. Or keep one: 2d10kh1.")
    pair = Pool(2, 20, modifiers=(Select("kh" if node.word.startswith("a") else "kl", 1),))
    return rewritten(node.operand, lambda each: pair if each == _PLAIN_D20 else each)


def _chain(left: Expression, sign: str, right: Expression) -> Chain:
    if isinstance(left, Chain) and (left.rest[0][0] in "+-") == (sign in "+-"):
        return Chain(left.first, (*left.rest, (sign, right)))
    return Chain(left, ((sign, right),))


@lru_cache(maxsize=1024)
def _pool(dice: str, *runs: str) -> Pool:
    """Most new rolls are familiar dice with another bonus, so each kind is read once."""
    size, sides = dice.lower().split("d")
    return read_pool(limits.whole(size or "1"), sides, runs)


def _size(members: tuple[Expression, ...], sides: str) -> Group:
    if len(members) > 1:
        raise ReadError(f"{sides} after a group has two readings. Use dl to drop members, or + {sides} to add a die.")
    return Group(members)


class Builder:
    """Makes a node of each rule of roll.lark as it is matched. A method gets the rule's parts as its arguments."""

    def start(self, *lines: _Matched) -> tuple[_Matched, ...]:
        return lines

    def line(self, label: Token | None, repeat: Token | None, body: Line | Expression, words: Token | None) -> _Matched:
        line = body if isinstance(body, Line) else Line(body)
        if repeat:
            line = replace(line, repeats=limits.whole(repeat.lower().replace("x", "#").split("#")[0].strip()))
            if not line.repeats:
                raise ReadError(f"Repeat a roll from 1 to {limits.MAX_REPEATS} times, as in 6# 4d6kh3.")
        return line, label, words

    def test(self, left: Expression, typed: Token, right: Expression) -> Line:
        relation = comparison(str(typed))
        pool = untagged(left)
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
        if isinstance(right, Negative) and sign == "-":
            last, amount = untagged(left.rest[-1][1] if isinstance(left, Chain) else left), right.operand
            if isinstance(last, Pool):
                raise ReadError(
                    f"{last}--{amount} has two readings. Use {last}+{amount} to add, "
                    f"or {last}-{last.size}*{amount} to take {amount} off each die."
                )
        return _chain(left, sign.value, right)

    def multiply(self, left: Expression, sign: Token, right: Expression) -> Chain:
        return _chain(left, "×" if sign == "*" else sign.value, right)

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
        return Number(limits.whole(digits.value))

    def stat(self, name: Token) -> Stat:
        return Stat(" ".join(name.strip('@"').replace("_", " ").lower().split()))

    def macro(self, name: Token) -> Macro:
        return Macro(str(name))

    def pool(self, dice: Token, *runs: Token) -> Pool:
        return _pool(dice.value, *map(str, runs))

    def counted_pool(self, members: tuple[Expression, ...], sides: Token, *runs: Token) -> Pool:
        return read_pool(_size(members, sides), sides[1:].lower(), runs)

    def computed_dice(self, dice: Token, sides: Group, *runs: Token) -> ComputedDice:
        return read_computed_dice(limits.whole(dice[:-1] or "1"), sides, runs)

    def counted_computed_dice(self, members: tuple[Expression, ...], sides: Group, *runs: Token) -> ComputedDice:
        return read_computed_dice(_size(members, f"d{sides}"), sides, runs)

    def sides(self, sides: Expression) -> Group:
        return Group((sides,))

    def call(self, opening: Token, *arguments: Expression) -> Call:
        name = opening[:-1].strip().lower()
        if FUNCTIONS[name].takes_several and len(arguments) == 1:
            raise ReadError(
                f"{name} chooses among two or more values, as in {name}(1d6, 1d8). "
                f"To choose one die of a pool, use 4d6{'kl' if name == 'min' else 'kh'}1."
            )
        if not FUNCTIONS[name].takes_several and len(arguments) > 1:
            raise ReadError(f"{name} takes one value, as in {name}(1d6/2).")
        return Call(name, arguments)

    def group(self, members: tuple[Expression, ...], *runs: Token) -> Group:
        if runs and len(members) == 1:
            raise ReadError(f"Put {runs[0]} straight after its dice, as in 4d6kh3, or list several: (d12, d10)kh1.")
        return Group(members, read_selections(runs) if runs else ())

    def members(self, *members: Expression) -> tuple[Expression, ...]:
        return members

    def size(self, size: tuple[Expression, ...] | Call) -> tuple[Expression, ...]:
        return (size,) if isinstance(size, Call) else size


@cache
def _parser() -> Lark:
    function = rf"({'|'.join(FUNCTIONS)})\s*\("
    return parser("roll.lark", Inline(Builder()), MODIFIER=MODIFIER, FUNCTION=function)
