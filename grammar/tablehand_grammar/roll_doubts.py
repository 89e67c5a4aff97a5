"""Rolls that parse, but that mean something else on other bots.

Where nobody could have meant our reading, the roll is refused with the others. Where somebody could, it is rolled, with
a remark that says how it was read and offers the other reading.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablehand_grammar.reading import fold
from tablehand_grammar.roll_modifiers import MODIFIER
from tablehand_grammar.roll_tree import (
    COMPARISONS,
    Chain,
    Clamp,
    Condition,
    Count,
    Explode,
    Expression,
    Group,
    Line,
    Negative,
    Number,
    Pool,
    Select,
    Stat,
    untagged,
)

_MOST_DICE_LISTED = 12
_LEADING_SIGN = re.compile(r"(?:^|;)\s*(?:[0-9]+\s*[#x]\s*)?(([-+])\s*(d20|d%))(?![\w!])", re.IGNORECASE)
# Percentile advantage takes the lower of two tens dice.
_SIGNED_DICE = {
    "+d20": "2d20kh1",
    "-d20": "2d20kl1",
    "+d%": "(2d10kl1*10+1d10-10)",
    "-d%": "(2d10kh1*10+1d10-10)",
}
_LOOSE_MODIFIER = re.compile(rf"d[0-9]+\s+(?!!)(?:{MODIFIER})+(?!\w)", re.IGNORECASE)


class Remark(NamedTuple):
    """How a roll was read, and the other reading: a few words for a button, and its notation."""

    text: str
    label: str
    notation: str


def misreading(line: Line, nodes: Sequence[Expression], text: str) -> str | None:
    """Why a line cannot be what was meant, with what to write instead. `nodes` are the line's."""
    if line.bare_comment and not line.right and _is_number(line.left):
        return (
            f"{line.left} and a word roll no dice. Name the dice, as in {line.left}d6, "
            "or put # before the word if it is a comment."
        )
    if line.right and (pool := _tested_pool(line)) and _is_foregone(line, pool) and line.relation[0] != ">":
        test = f"{line.relation}{line.right}"
        return f"{pool}{test} can never pass. Use {pool}t{test} to count dice, or ({pool}){test} to test the total."
    for node in nodes:
        if type(node) is Pool and type(node.size) is Group and (doubt := _drop_or_die(node, node.size, text)):
            return doubt
        if type(node) is Chain and (doubt := _idle_keep(node)):
            return doubt
    return None


def remarks(typed: str, lines: Sequence[Line]) -> list[Remark]:
    """What to say beside the result of `typed`, which was parsed as `lines`."""
    text = fold(typed)
    found = []
    if signed := _LEADING_SIGN.search(text):
        sign, die = signed[2], signed[3].lower()
        meaning, word = ("a plain roll", "advantage") if sign == "+" else ("a negative roll", "disadvantage")
        other = typed[: signed.start(1)] + _SIGNED_DICE[sign + die] + typed[signed.end(1) :]
        if not re.search(r"\b(adv|dis)(adv|antage)*\b", text.partition("#")[0], re.IGNORECASE):
            found.append(Remark(f"{sign}{die} is {meaning} here, not {word}.", f"Roll with {word}", other))
    for line in lines:
        for remark, label, other_line in _other_readings(line, text):
            written = (other_line if each is line else each for each in lines)
            notation = "; ".join(f"{each} # {each.comment}" if each.comment else str(each) for each in written)
            found.append(Remark(remark, label, notation))
    return found


def _other_readings(line: Line, text: str) -> Iterator[tuple[str, str, Line]]:
    # Two dice against a small number are an ordinary check in many games.
    if (
        (pool := _tested_pool(line))
        and _fewest_kept(pool) > 2
        and (line.relation[0] != ">" or _is_foregone(line, pool))
    ):
        assert isinstance(line.right, Number)
        counted = replace(pool, count=Count(Condition(line.relation, line.right.value)))
        other = replace(line, left=counted, relation="", right=None)
        yield f"That tests the total. {counted} would count the dice.", "Count the dice", other
    if isinstance(line.left, Chain) and _LOOSE_MODIFIER.search(text):
        every = _pools_before_modifier(line.left)
        if every and (shared := _shared(line.left, every)):
            last = every[-1]
            remark = f"{last.suffix.removeprefix(f'd{last.sides}')} acts on the {last.size}d{last.sides} alone."
            yield remark, "Apply to all the dice", replace(line, left=shared)


def _is_number(node: Expression) -> bool:
    return isinstance(node.operand if isinstance(node, Negative) else node, Number)


def _tested_pool(line: Line) -> Pool | None:
    """The pool whose total is tested against a number that one of its dice could show."""
    pool = untagged(line.left)
    if not isinstance(pool, Pool) or not isinstance(line.right, Number) or line.relation not in COMPARISONS:
        return None
    return pool if 1 == pool.lowest <= line.right.value <= pool.sides and not pool.count else None


def _fewest_kept(pool: Pool) -> int:
    """The fewest dice that can be left in play, each worth at least 1. It is 0 where that cannot be told."""
    kept = pool.size if isinstance(pool.size, int) else 0
    for modifier in pool.modifiers:
        if isinstance(modifier, Select):
            kept = len(modifier.kept(kept))
        elif isinstance(modifier, Clamp | Explode) and modifier.how in ("ma", "!p"):
            return 0
    return kept


def _is_foregone(line: Line, pool: Pool) -> bool:
    """Whether even the lowest total of several dice is too high for the dice to matter."""
    assert isinstance(line.right, Number)
    least = _fewest_kept(pool)
    return least > 1 and least >= line.right.value + (line.relation not in ("<", ">="))


def _drop_or_die(pool: Pool, size: Group, text: str) -> str | None:
    """{4d6}d1 drops a die on Roll20, and here would roll 4d6 one-sided dice."""
    inside = size.members[0]
    terms = [inside.first, *(term for _, term in inside.rest)] if isinstance(inside, Chain) else [inside]
    sizes = [term.size for term in terms if isinstance(term, Pool) and isinstance(term.size, int)]
    in_braces = f"}}d{pool.sides}" in text.lower()
    if pool.sides >= sum(sizes) or not (in_braces or (pool.sides == 1 and len(sizes) == len(terms))):
        return None
    dropping = f"{inside}dl{pool.sides}" if len(terms) == 1 else f"dl{pool.sides} on a list such as (d6, d6, d8)"
    rolling = f"({inside})d{pool.sides} to roll that many dice" if pool.sides > 1 else f"{inside} for the total"
    return f"d{pool.sides} after those brackets has two readings. Use {dropping} to drop, or {rolling}."


def _pools_before_modifier(chain: Chain) -> list[Pool]:
    """The plain pools that a sum starts with, and then the first pool with modifiers. Empty unless there are both."""
    every: list[Pool] = []
    for sign, term in (("+", chain.first), *chain.rest):
        if every and isinstance(term, Number | Stat) and sign in "+-":
            continue
        if sign != "+" or not isinstance(term, Pool):
            break
        every.append(term)
        if term.modifiers or term.count:
            return every if len(every) > 1 else []
    return []


def _shared(chain: Chain, every: Sequence[Pool]) -> Expression | None:
    """The sum with the last pool's modifiers on the dice of `every` pool, where that can be written."""
    last = every[-1]
    selections = tuple(each for each in last.modifiers if isinstance(each, Select))
    sizes = [pool.size if isinstance(pool.size, int) else _MOST_DICE_LISTED for pool in every]
    if not selections and not any(isinstance(each, Explode) for each in last.modifiers):
        first, *others = (replace(pool, modifiers=last.modifiers, count=last.count) for pool in every)
        together = Group((Chain(first, tuple(("+", each) for each in others)),))
    elif selections == last.modifiers and not last.count and 1 < sum(sizes) <= _MOST_DICE_LISTED:
        dice = (Pool(1, pool.sides, pool.lowest) for pool, size in zip(every, sizes, strict=True) for _ in range(size))
        together = Group(tuple(dice), selections)
    else:
        return None
    used = [place for place, (_, term) in enumerate(chain.rest) if isinstance(term, Pool)][: len(every) - 1]
    rest = tuple(term for place, term in enumerate(chain.rest) if place not in used)
    return Chain(together, rest) if rest else together


def _idle_keep(chain: Chain) -> str | None:
    """A keep or drop at the end of a sum that would keep all of its own pool, or none, was meant for the whole sum."""
    if (len(chain.rest) == 1 and type(chain.rest[0][1]) is Number) or not (every := _pools_before_modifier(chain)):
        return None
    last = every[-1]
    select = last.modifiers[0] if last.modifiers else None
    if not (isinstance(select, Select) and isinstance(last.size, int) and 0 < last.size <= select.count):
        return None
    listed = _shared(chain, every) or f"a list such as (d6, d8, d12){select}"
    return (
        f"{select} would act on the {last.size}d{last.sides} alone. "
        f"Use {listed} to choose among all the dice, or leave it off to add them."
    )
