"""Parses roll notation into a syntax tree."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from tablehand_grammar import roll_limits as limits
from tablehand_grammar.modifier_tree import Select
from tablehand_grammar.reading import ReadError, fold, parser
from tablehand_grammar.roll_builder import Builder
from tablehand_grammar.roll_mistakes import EXAMPLES, check_bare_comment, syntax_error
from tablehand_grammar.roll_modifiers import MODIFIER, read_pool
from tablehand_grammar.roll_tree import Advantage, Chain, Expression, Line, Macro, Number, Pool, pools, rewritten

_LONGEST_CACHED = 80
_PLAIN_D20 = Pool(1, 20)
_PLAIN_SIGN = re.compile(r" ?([-+]) ?")
_PLAIN_TERM = re.compile(rf"([0-9]*)d([0-9]+)({MODIFIER})?|[0-9]+")


class Reading(NamedTuple):
    lines: tuple[Line, ...]
    macro: str | None = None
    """A macro that the lines use. They cannot be rolled until it is written out."""


def parse_roll(typed: str) -> tuple[Line, ...]:
    """The rolls in a text that uses no macro, or a ReadError that says how to put it right."""
    lines, macro = read_roll(typed)
    if macro:
        raise ReadError(f"I cannot read {macro} as dice or a number. {EXAMPLES}")
    return lines


def read_roll(typed: str) -> Reading:
    return _read_cached(typed) if len(typed) <= _LONGEST_CACHED else _read(typed)


def _read(typed: str) -> Reading:
    if len(typed) > limits.MAX_LENGTH:
        raise ReadError(f"A roll can be at most {limits.MAX_LENGTH:,} characters long. Split it into several.")
    return Reading((line,)) if (line := plain_sum(typed)) else read_with_grammar(typed.strip())


_read_cached = lru_cache(maxsize=1024)(_read)


def plain_sum(text: str) -> Line | None:
    """A short cut for the commonest rolls, such as 2d20kh1+5. It gives just what the grammar would, or nothing."""
    pieces = _PLAIN_SIGN.split(text)
    found = [term for piece in pieces[::2] if (term := _PLAIN_TERM.fullmatch(piece))]
    if 2 * len(found) < len(pieces):
        return None
    terms: list[Expression] = []
    dice = 0
    for term in found:
        size, sides, modifier = term.groups()
        if sides:
            dice += (count := limits.whole(size or "1"))
            terms.append(read_pool(count, sides, (modifier,) if modifier else ()))
        else:
            terms.append(Number(limits.whole(term[0])))
    if dice > limits.MAX_DICE:
        return None
    return Line(Chain(terms[0], tuple(zip(pieces[1::2], terms[1:], strict=True))) if terms[1:] else terms[0])


def read_with_grammar(typed: str) -> Reading:
    if not (text := fold(typed)):
        raise ReadError(f"There is nothing to roll. {EXAMPLES}")
    if len(text) > limits.MAX_DEPTH and bracket_depth(text) > limits.MAX_DEPTH:
        raise ReadError(limits.TOO_DEEP)
    try:
        parsed: Any = _parser().parse(text)
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise syntax_error(text, len(text) if at_end else error.pos_in_stream or 0) from None
    lines = [_with_comment(line, comment, text, typed) if comment else line for line, comment in parsed]
    if sum(line.repeats for line in lines) > limits.MAX_REPEATS:
        raise ReadError(f"One command can make at most {limits.MAX_REPEATS} rolls. Use fewer repeats.")
    dice = 0
    for place, line in enumerate(lines):
        nodes = line.nodes
        if macro := next((node for node in nodes if isinstance(node, Macro)), None):
            return Reading(tuple(lines), macro.name)
        if Advantage in map(type, nodes):
            lines[place] = _with_advantage(line)
            nodes = lines[place].nodes
        dice += line.repeats * sum(node.size for node in nodes if isinstance(node, Pool) and isinstance(node.size, int))
    if dice > limits.MAX_DICE:
        raise ReadError(limits.TOO_MANY_DICE)
    return Reading(tuple(lines))


def _with_comment(line: Line, comment: Token, text: str, typed: str) -> Line:
    start, bare = comment.start_pos or 0, comment.type == "WORDS"
    end = start + len(comment)
    if bare:
        check_bare_comment(text, start, end)
    return replace(line, comment=" ".join(typed[start + (not bare) : end].split()), bare_comment=bare)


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


@cache
def _parser() -> Lark:
    return parser("roll.lark", Builder(), MODIFIER=MODIFIER)
