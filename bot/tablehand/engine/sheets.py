"""A sheet at a table: its game's fields and the table's own, as stat blocks, values and a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from tablehand.engine.context import Context
from tablehand.engine.system import System, system_of
from tablehand.rules.character import Character
from tablehand.rules.fields import STATS, Block, SheetField
from tablehand.rules.layout import Layout
from tablehand_grammar.stat_block import Item, parse_items


@dataclass(frozen=True, eq=False)
class _ReadByTheSystem(SheetField[Any]):
    """All of a sheet that declares no fields."""

    context: Context

    takes_the_rest: ClassVar[bool] = True

    def read_all(self, block: Block[Any], items: Sequence[tuple[str, Item]]) -> None:
        block.remarks += system_of(self.context).apply(self.context, block.sheet, [item for _, item in items])

    def write(self, block: Block[Any]) -> list[str]:
        return system_of(self.context).stat_block(self.context, block.sheet, current=block.current)


def reads_its_own_sheets(system: System[Any]) -> bool:
    return type(system).apply is not System.apply


def layout_at(context: Context) -> Layout[Any]:
    system = system_of(context)
    own = [_ReadByTheSystem(context, row=STATS)] if reads_its_own_sheets(system) else []
    return system.layout.plus([*system.table_fields(context), *own])


def apply_items(context: Context, sheet: Character, items: Sequence[Item], *, restoring: bool = False) -> list[str]:
    """Merge items into a sheet and return remarks, or refuse with every fault."""
    return layout_at(context).apply(context, sheet, items, restoring=restoring)


def stat_block(context: Context, sheet: Character, *, current: bool) -> list[str]:
    """The items that would rebuild a sheet. Values that change in play come only with `current`."""
    return layout_at(context).stat_block(context, sheet, current=current)


def sheet_values(context: Context, sheet: Character) -> dict[str, Any]:
    """Each current value by its name in snake_case: the facts of /char show, and the numbers for `@name`."""
    return layout_at(context).values(sheet) | system_of(context).values(context, sheet)


def sheet_card(context: Context, sheet: Character) -> list[str]:
    return [*system_of(context).card(context, sheet), *layout_at(context).card(sheet)]


def blank_sheet(context: Context) -> Character:
    """A sheet that is not at the table."""
    sheet: Character = system_of(context).sheet(id="", name="The character")
    return sheet


def built_from(context: Context, items: Sequence[str]) -> Character:
    sheet = blank_sheet(context)
    apply_items(context, sheet, parse_items(", ".join(items)), restoring=True)
    return sheet
