"""Reads a run of modifiers such as `ro1kh3`, refusing those that other bots read in different ways."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, cast

from tablehand_grammar.reading import ReadError
from tablehand_grammar.roll_limits import MAX_SIDES, whole
from tablehand_grammar.roll_tree import (
    Clamp,
    ComputedDice,
    Condition,
    Count,
    Explode,
    Group,
    Modifier,
    Pool,
    Reroll,
    Select,
)

_COMPARISON = r"(?:<=|>=|[<>=≤≥])\s*-?"
RESERVED_MODIFIER = rf"(?:k[hlm]?|[dp][hl])[0-9]*|d[0-9]+|m[ia][0-9]+|(?:r[or]?|[etf])(?:{_COMPARISON})?[0-9]+"
"""No macro can have such a name. The list never grows, because tables have saved macros under all other names."""
MODIFIER = (
    rf"{RESERVED_MODIFIER}|(?:!(?:!|p(?![hl])|o)?|[ex]o)(?:(?:{_COMPARISON})?[0-9]+)?(?![<>=≤≥])"
    # Words that follow may show that "ie" or "sort" begins a comment.
    r"|(?:tl|i[er])[0-9]+|ie(?![.,]|\s+[^\W0-9]+\b)|sort(?:ed)?(?!\s+(?:of|out|the|through)\b)"
    r"|(?<!\s)s(?:a|d(?![hl0-9]))?"
)
_EACH = re.compile(MODIFIER)
_PARTS = re.compile(r"([a-z!]+)([<>=≤≥]*)\s*(-?[0-9]*)")
_SELECTIONS: dict[str, Literal["kh", "kl", "km", "dh", "dl"]] = {
    "k": "kh", "kh": "kh", "kl": "kl", "km": "km", "d": "dl", "dl": "dl", "pl": "dl", "dh": "dh", "ph": "dh",
}  # fmt: skip
# Other bots' names, each with ours and the comparison that it implies.
_SYNONYMS = {"tl": ("t", "<="), "ie": ("!", ">="), "ir": ("rr", "<="), "eo": ("!o", ""), "xo": ("!o", "")}
_ORDERS: dict[str, Literal["rising", "falling"]] = {
    "sort": "rising", "sorted": "rising", "s": "rising", "sa": "rising", "sd": "falling",
}  # fmt: skip


def comparison(typed: str) -> str:
    return ">=" if typed.startswith(("v", "V")) else {"≤": "<=", "≥": ">=", "==": "="}.get(typed, typed)


def _split(runs: Sequence[str]) -> list[tuple[str, str, str]]:
    """The name, comparison and number of each modifier."""
    pieces = []
    for run in map(str.lower, runs):
        if left_over := _EACH.sub("", run).strip():
            raise ReadError(f"I cannot read the {left_over} in {run}. Try that modifier last.")
        for typed in _EACH.findall(run):
            name, compared, digits = _PARTS.findall(typed)[0]
            name, implied = _SYNONYMS.get(name, (name, ""))
            pieces.append((name, compared or (implied if digits else ""), digits))
    return pieces


def read_selections(runs: Sequence[str]) -> tuple[Select, ...]:
    """The modifiers of a group, which can only keep or drop its members."""
    modifiers = _split(runs)
    if any(name not in _SELECTIONS for name, _, _ in modifiers):
        raise ReadError("A group can only keep or drop, as in (d12, d10)kh1. Put other modifiers on the dice inside.")
    return tuple(Select(_SELECTIONS[name], whole(digits or "1")) for name, _, digits in modifiers)


def read_pool(size: int | Group, typed_sides: str, runs: Sequence[str]) -> Pool:
    sides, lowest = (3, -1) if typed_sides == "f" else (100 if typed_sides == "%" else whole(typed_sides), 1)
    if not 1 <= sides <= MAX_SIDES:
        raise ReadError(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if not runs:
        return Pool(size, sides, lowest)
    modifiers = _split(runs)
    for name, _, digits in modifiers:
        if name == "d" and isinstance(size, int) and 0 < size <= whole(digits):
            raise ReadError(f"d{digits} there has two readings. Use +d{digits} to add a die, or dl{digits} to drop.")
    order = next((_ORDERS[name] for name, _, _ in modifiers if name in _ORDERS), None)
    acting = [each for each in modifiers if each[0] not in _ORDERS]
    return Pool(size, sides, lowest, *_read_modifiers(acting, lowest, lowest + sides - 1), order or "")


def read_computed_dice(size: int | Group, sides: Group, runs: Sequence[str]) -> ComputedDice:
    dice = ComputedDice(size, sides, " ".join(runs).lower())
    # Modifiers that would be wrong on any die are refused before anything is rolled.
    with_sides(dice, MAX_SIDES)
    return dice


def with_sides(dice: ComputedDice, sides: int) -> Pool:
    if not 1 <= sides <= MAX_SIDES:
        raise ReadError(f"{dice.sides} can come to {sides:,}, and a die has from 1 to {MAX_SIDES:,} sides.")
    return read_pool(dice.size, str(sides), [dice.modifiers])


def _read_modifiers(
    pieces: list[tuple[str, str, str]], lowest: int, highest: int
) -> tuple[tuple[Modifier, ...], Count | None]:
    """The modifiers of a pool in order, and how it is counted if it is not summed."""
    modifiers: list[Modifier] = []
    counted: dict[str, Condition] = {}
    for name, typed, digits in pieces:
        if name in ("t", "f"):
            if name in counted:
                raise ReadError(f"A pool takes one {name}. Count a range with a comparison, as in 6d10t>=7.")
            counted[name] = Condition(comparison(typed) or (">=" if name == "t" else "<="), whole(digits))
            continue
        modifier = _modifier(name, comparison(typed), digits, highest)
        previous = modifiers[-1] if modifiers else None
        # Taken one after the other, rr1rr2 could end on a 1.
        if isinstance(modifier, Reroll) and isinstance(previous, Reroll) and not (modifier.once or previous.once):
            modifiers[-1] = Reroll(previous.conditions + modifier.conditions, once=False)
        elif isinstance(modifier, Explode) and isinstance(previous, Explode):
            if modifier.condition == previous.condition:
                raise ReadError("That explodes twice on the same faces. Use one of !, !!, !p and !o.")
            # Written in full, because ! and then !=5 would read back as !!=5.
            modifiers[-1:] = replace(previous, on_top_face=False), modifier
        else:
            modifiers.append(modifier)
    if "f" in counted and "t" not in counted:
        raise ReadError("f takes failures off a count of successes, so it needs a t, as in 6d10t7f1.")
    _refuse_endless(modifiers, lowest, highest)
    return tuple(modifiers), Count(counted["t"], counted.get("f")) if counted else None


def _modifier(name: str, compared: str, digits: str, highest: int) -> Modifier:
    if name in _SELECTIONS:
        return Select(_SELECTIONS[name], whole(digits or "1"))
    if name in ("mi", "ma"):
        return Clamp("mi" if name == "mi" else "ma", whole(digits))
    if name == "r":
        which = compared + digits
        raise ReadError(
            f"r{which} has two readings. Use ro{which} to re-roll once, or rr{which} to re-roll until clear."
        )
    if name in ("ro", "rr"):
        return Reroll((Condition(compared or "=", whole(digits)),), once=name == "ro")
    how = cast('Literal["!", "!!", "!p", "!o"]', "!" if name == "e" else name)
    if compared:
        return Explode(how, Condition(compared, whole(digits)), on_top_face=False)
    if digits and whole(digits) != highest:
        raise ReadError(
            f"{name}{digits} has two readings. Use {how}={digits} to explode on {digits} alone, "
            f"or {how}>={digits} for {digits} and up."
        )
    return Explode(how, Condition("=", highest), on_top_face=True)


def _refuse_endless(modifiers: list[Modifier], lowest: int, highest: int) -> None:
    conditions = [each.condition for each in modifiers if isinstance(each, Explode) and each.how != "!o"]
    conditions += [one for each in modifiers if isinstance(each, Reroll) and not each.once for one in each.conditions]
    if not conditions:
        return
    first_clear = lowest
    for span in sorted((condition.span(lowest, highest) for condition in conditions), key=lambda span: span.start):
        if span and span.start <= first_clear:
            first_clear = max(first_clear, span.stop)
    if first_clear > highest:
        raise ReadError("Every face of that die re-rolls or explodes, so it would never end. Leave one face clear.")
