"""Finds the later action, if any, that stands in the way of a re-roll or an undo."""

from collections.abc import Iterable, Sequence

from tablehand.engine.desk import Desk
from tablehand.engine.entry import Entry, Logged
from tablehand.engine.state import Changes

MAX_LOOK_BACK = 2_000

Field = tuple[str, str]


def changed(*changes: Changes) -> set[Field]:
    return {(key, name) for each in changes for key, change in each.items() for name in change.fields}


def read(entry: Entry) -> set[Field]:
    return {(key, name) for key, fields in entry.reads.items() for name in fields}


def clashes(later: Entry, written: set[Field], relied_on: Iterable[Field] = ()) -> bool:
    """A later entry is in the way if it used or changed what was written, or changed what was relied on."""
    later_changed = changed(later.changes)
    return not (
        written.isdisjoint(later_changed | read(later) | changed(later.spent)) and later_changed.isdisjoint(relied_on)
    )


async def obstacle(desk: Desk, stages: Sequence[tuple[int, set[Field], set[Field]]], action: str) -> str | None:
    """What is in the way, in words that the caller may hear. Each stage is its position, its writes and its reads."""
    if not any(written or relied_on for _, written, relied_on in stages):
        return None
    rows = await desk.transaction.touching_since(desk.state.table_scope, stages[0][0], MAX_LOOK_BACK)
    if len(rows) == MAX_LOOK_BACK:
        return f"more than {MAX_LOOK_BACK:,} actions have followed it"
    for later in map(Logged.of, rows):
        earlier = (stage for stage in stages if stage[0] < later.position)
        if later.entry.action != action and any(clashes(later.entry, *stage[1:]) for stage in earlier):
            return _name(desk, later.entry)
    return None


def _name(desk: Desk, entry: Entry) -> str:
    user, is_gm = desk.caller.id, desk.context().is_gm
    if not entry.is_open_to(user, is_gm=is_gm):
        return "the table has moved on since"
    elsewhere = " in another channel" * (entry.channel != desk.place.channel)
    return f"{entry.describe(user, is_gm=is_gm)}{elsewhere} came later and depends on the same things"
