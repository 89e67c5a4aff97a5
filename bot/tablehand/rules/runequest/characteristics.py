"""The seven characteristics, and the figures that come from them alone."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Literal

from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.tables import CHARACTERISTICS, CORE, Characteristic

_SPELT_OUT = ("strength", "constitution", "size", "intelligence", "power", "dexterity", "appearance")
LONG_NAMES = dict(zip(_SPELT_OUT, CHARACTERISTICS, strict=True))

_MOST_FROM_SECONDARY = 10


def divide_up(number: int, by: int) -> int:
    return -(-number // by)


def damage_modifier(strength_and_size: int) -> DamageDice:
    bands, step = CORE.modifier_bands, CORE.modifier_step
    for highest, dice in bands:
        if strength_and_size <= highest:
            return DamageDice.read(dice)
    return DamageDice(((1 + divide_up(strength_and_size - bands[-1][0], step), 6),))


def strike_rank(name: Literal["dex", "siz"], value: int) -> int:
    return (CORE.dex_ranks if name == "dex" else CORE.siz_ranks)[bisect_right(CORE.rank_breaks, value)]


def category_modifier(category: str, value_of: Callable[[Characteristic], int]) -> int:
    """A primary adds what it is over 10, a secondary half of that, and a negative takes it away."""
    over = {role: [value_of(name) - 10 for name in names] for role, names in CORE.categories[category].items()}
    secondary = sum(min(_MOST_FROM_SECONDARY, divide_up(amount, 2)) for amount in over["secondary"])
    return sum(over["primary"]) + secondary - sum(over["negative"])
