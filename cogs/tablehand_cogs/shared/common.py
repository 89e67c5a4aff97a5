"""Paging, and the kit's names as games written for release 1.0.0 import them."""

from typing import Annotated

from tablehand.engine.options import Whole
from tablehand.engine.reply import CALLER, Button
from tablehand.kit.options import Bonus, Penalty, again_button
from tablehand.kit.wording import good_if, sheet_audience

__all__ = ["Bonus", "Page", "Penalty", "again_button", "good_if", "page_buttons", "sheet_audience"]

Page = Annotated[int, Whole("Which page, newest first", 1, 10_000)]


def page_buttons(command: str, page: int, *, more: bool, **options: object) -> list[Button]:
    turns = [("Newer", page - 1)] * (page > 1) + [("Older", page + 1)] * more
    given = {name: value for name, value in options.items() if value is not None}
    return [Button(label, command, {"page": number, **given}, CALLER) for label, number in turns]
