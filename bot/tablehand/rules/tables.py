"""A game's figures, which are kept as TOML in `tablehand_data`."""

from typing import TypeVar

import tablehand_data
from tablehand.rules.document import Stored

T = TypeVar("T", bound=Stored)


def rule_table(shape: type[T], system: str, name: str) -> T:
    """One file of rule tables. A missing, misspelt or mistyped figure stops the bot as it starts."""
    return shape.model_validate(tablehand_data.table(system, name))
