"""Infectious Personality: mind clones, their timers, and the chains that share a timer."""

from collections.abc import Iterable
from typing import Any

import tablehand_data
from tablehand.rules.supers.sheet import Infection, Sheet

POWERS = tablehand_data.table("supers", "powers")


def hours_of_control(will_dice: int) -> int:
    hours: int = POWERS["infection_hours"]
    return max(0, hours - will_dice)


class Clones:
    """Every mind clone at a table."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self._sheets = {sheet.id: sheet for sheet in sheets}

    def all(self) -> list[tuple[Sheet, Infection]]:
        return [(sheet, sheet.infection) for sheet in self._sheets.values() if sheet.infection]

    def infections(self) -> dict[str, Infection]:
        return {clone.id: infection for clone, infection in self.all()}

    def _chain(self, clone: Sheet) -> list[tuple[Sheet, Infection]]:
        """The clone, the one that infected it, and so on up to the one whose timer they all run on."""
        chain: dict[str, tuple[Sheet, Infection]] = {}
        link: Sheet | None = clone
        while link and link.infection and link.id not in chain:
            chain[link.id] = (link, link.infection)
            link = self._sheets.get(link.infection.via or "")
        return list(chain.values())

    def timer(self, clone: Sheet) -> tuple[Sheet, Infection]:
        return self._chain(clone)[-1]

    def free(self, clone: Sheet) -> list[Sheet]:
        """Let a clone go, with all who ran on its timer."""
        freed = [sheet for sheet, _ in self.all() if any(link is clone for link, _ in self._chain(sheet))]
        for sheet in freed:
            sheet.infection = None
        return freed

    def _change(self, clone: Sheet, infection: Infection, **changes: Any) -> list[Sheet]:
        """Each change returns those whom it frees. A timer that has run out frees nobody who is still in range."""
        clone.infection = changed = infection.model_copy(update=changes)
        return [] if changed.near or changed.hours_left else self.free(clone)

    def draw_on(self, clone: Sheet, reserve_dice: int) -> list[Sheet]:
        """Each reserve die used through a clone takes an hour off its timer."""
        keeper, timer = self.timer(clone)
        return self._change(keeper, timer, hours=max(0, timer.hours - reserve_dice))

    def move(self, clone: Sheet, infection: Infection, *, near: bool) -> list[Sheet]:
        """Coming into range resets the timer, and gives a clone of a clone one of its own."""
        if near:
            return self._change(clone, infection, near=True, hours_away=0, via=None)
        return self._change(clone, infection, near=False)

    def pass_time(self, hours: int) -> list[Sheet]:
        running = [(clone, timer) for clone, timer in self.all() if not (timer.near or timer.via)]
        return [
            freed
            for clone, timer in running
            for freed in self._change(clone, timer, hours_away=timer.hours_away + hours)
        ]
