"""Spending POW, enchanting, and the year's Vis."""

from typing import Literal

from tablehand.dice.source import Dice
from tablehand.refusal import Refusal
from tablehand.rules.runequest.magic.caster import EnchantmentKind
from tablehand.rules.runequest.magic.spells import MAGIC
from tablehand.rules.runequest.sheet import Sheet

ENCHANTING, VIS = MAGIC["enchanting"], MAGIC["vis"]
SPIRIT_PLANE = "Vis on the spirit plane"

MatrixSpell = Literal["spirit", "sorcery", "divine", "enikal"]


def change_pow(sheet: Sheet, amount: int) -> None:
    """Gain POW, or with a negative amount sacrifice it."""
    if sheet.natural("pow") + amount < 1:
        raise Refusal(f"That costs {-amount} POW, and {sheet.name} must keep 1 of their {sheet.natural('pow')}.")
    sheet.characteristics["pow"] = sheet.natural("pow") + sheet.lost.get("pow", 0) + amount


def enchantment_cost(kind: EnchantmentKind, power: int, *, shared: bool) -> int:
    """Conditions laid at the making are free, and anyone can use a matrix."""
    return int(power + ENCHANTING["sharing_pow"] * (shared and kind != "matrix"))


def roll_matrix(dice: Dice, spell: MatrixSpell, power: int) -> list[int]:
    """The faces, whose sum is the MP that it holds."""
    return dice.roll(ENCHANTING["matrix_dice"] * power, ENCHANTING["matrix_die"][spell])


def gathers_vis(sheet: Sheet) -> bool:
    return "shaman" in sheet.roles or any(spell.tradition == "sorcery" for spell in sheet.spells.values())


def renew_vis(sheet: Sheet) -> None:
    """Last year's is lost just before Sacred Time brings the new."""
    sheet.vis, sheet.raised_by_vis = sheet.natural("pow") * gathers_vis(sheet), []
