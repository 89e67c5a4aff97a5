"""The seven characteristics, and the figures that come from them alone."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Literal, get_args

import tablehand_data
from tablehand.rules.runequest.damage_dice import DamageDice

CORE = tablehand_data.table("runequest", "core")

Characteristic = Literal["str", "con", "siz", "int", "pow", "dex", "app"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
_SPELT_OUT = ("strength", "constitution", "size", "intelligence", "power", "dexterity", "appearance")
LONG_NAMES = dict(zip(_SPELT_OUT, CHARACTERISTICS, strict=True))

_MOST_FROM_SECONDARY = 10


def divide_up(number: int, by: int) -> int:
    return -(-number // by)


def damage_modifier(strength_and_size: int) -> DamageDice:
    bands, step = CORE["damage_modifier"]["bands"], CORE["damage_modifier"]["step"]
    for highest, dice in bands:
        if strength_and_size <= highest:
            return DamageDice.read(dice)
    return DamageDice(((1 + divide_up(strength_and_size - bands[-1][0], step), 6),))


def strike_rank(name: Literal["dex", "siz"], value: int) -> int:
    rank: int = CORE["strike_rank"][name][bisect_right(CORE["strike_rank"]["breaks"], value)]
    return rank


def category_modifier(category: str, value_of: Callable[[Characteristic], int]) -> int:
    """A primary adds what it is over 10, a secondary half of that, and a negative takes it away."""
    over = {role: [value_of(name) - 10 for name in names] for role, names in CORE["categories"][category].items()}
    secondary = sum(min(_MOST_FROM_SECONDARY, divide_up(amount, 2)) for amount in over["secondary"])
    return sum(over["primary"]) + secondary - sum(over["negative"])
