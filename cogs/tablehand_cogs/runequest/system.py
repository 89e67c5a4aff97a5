"""RuneQuest as the shared commands see it."""

from collections.abc import Sequence
from typing import Any

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, veil
from tablehand.engine.system import Initiative, System
from tablehand.engine.turn import Turn
from tablehand.rules.runequest import sheet_items
from tablehand.rules.runequest.downtime.calendar import Calendar
from tablehand.rules.runequest.downtime.study import Library
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand_cogs.runequest import card
from tablehand_grammar.stat_block import Item


class RuneQuest(System[Sheet]):
    name = "runequest"
    title = "RuneQuest 3"
    sheet = Sheet
    settings = RuneQuestSettings
    documents = (Calendar, Library)
    example = "str 14, con 12, siz 13, dex 16, enc 8, armor 4, dodge 40%, sword 65% (1d8+1, slash, parry 50%, ap 10)"

    def apply(self, context: Context, sheet: Sheet, items: Sequence[Item]) -> list[str]:
        return sheet_items.apply_items(sheet, items)

    def stat_block(self, context: Context, sheet: Sheet, *, current: bool) -> list[str]:
        return sheet_items.stat_block(sheet, current=current)

    def card(self, context: Context, sheet: Sheet) -> list[str]:
        return card.card(sheet)

    def values(self, context: Context, sheet: Sheet) -> dict[str, Any]:
        return card.values(sheet)

    def health(self, context: Context, sheet: Sheet) -> Line:
        return veil(card.health_words(sheet), card.health_figures(sheet), sheet)

    def initiative(self, turn: Turn, sheet: Sheet) -> Initiative:
        return Initiative(-sheet.melee_rank, f"strike rank {sheet.melee_rank}")


SYSTEM = RuneQuest()
