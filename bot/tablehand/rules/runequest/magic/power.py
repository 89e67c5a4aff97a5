"""Spending POW, and the year's Vis."""

from tablehand.refusal import Refusal
from tablehand.rules.runequest.sheet import Sheet

SPIRIT_PLANE = "Vis on the spirit plane"


def require_pow(sheet: Sheet, cost: int) -> None:
    if sheet.natural("pow") - cost < 1:
        raise Refusal(f"That costs {cost} POW, and {sheet.name} must keep 1 of their {sheet.natural('pow')}.")


def change_pow(sheet: Sheet, amount: int) -> None:
    """Gain POW, or with a negative amount sacrifice it. A sacrifice takes only those MP that no longer fit."""
    if amount < 0:
        require_pow(sheet, -amount)
    most_mp = sheet.max_mp
    sheet.characteristics["pow"] = sheet.natural("pow") + sheet.lost.get("pow", 0) + amount
    sheet.mp_spent = max(0, sheet.mp_spent - max(0, most_mp - sheet.max_mp))


def gathers_vis(sheet: Sheet) -> bool:
    return "shaman" in sheet.roles or any(spell.tradition == "sorcery" for spell in sheet.spells.values())


def renew_vis(sheet: Sheet) -> None:
    """Last year's is lost just before Sacred Time brings the new."""
    sheet.vis = sheet.natural("pow") if gathers_vis(sheet) else 0
    sheet.raised_by_vis = []
