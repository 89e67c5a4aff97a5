"""Takes an action back."""

from collections.abc import Iterable

from tablehand.engine.desk import Desk, Extras
from tablehand.engine.entry import Entry, Logged, standing_stages
from tablehand.engine.obstacles import changed, obstacle
from tablehand.engine.outcome import Amendment
from tablehand.engine.prompt import ANSWER
from tablehand.engine.reply import CALLER, GMS, TABLE, Audience, say
from tablehand.engine.state import Changes, difference
from tablehand.engine.table import Question
from tablehand.refusal import Refusal
from tablehand.store.rows import Status
from tablehand.text import code


def withdraw(desk: Desk, entries: Iterable[Entry], status: Status, notice: str) -> None:
    """Mark entries as no longer standing, which kills their buttons."""
    for entry in entries:
        desk.transaction.set_status([entry.id], status)
        desk.outcome.amendments.append(Amendment(entry.id, [], notice))


def drop_requests(desk: Desk, action: str) -> None:
    """Requests to spend DR on an action lapse when its rolls do."""
    for key, question in desk.state.bodies(Question.kind).items():
        if question["context"].get("rerolls") == action:
            desk.state.written[key] = {}
            desk.outcome.amendments.append(Amendment(question["entry"], []))


async def _target(desk: Desk, number: str | None) -> Logged:
    if number is None:
        if row := await desk.transaction.newest_change(desk.state.table_scope, desk.place.channel):
            return Logged.of(row)
        raise Refusal("Nothing in this channel is left to undo.")
    found = await desk.find(number)
    if not found.stands:
        raise Refusal(f"That entry is {found.status} already. {code('/history')} shows what stands.")
    if found.entry.kind in ("undo", "record", "listing") or not found.entry.scope:
        raise Refusal("That entry cannot be undone. Give the opposite command instead.")
    return found


async def undo(desk: Desk, number: str | None) -> None:
    action = (await _target(desk, number)).entry.action
    stages = await standing_stages(desk.transaction, action)
    first, entries = stages[0].entry, [stage.entry for stage in stages]
    returning = [Logged.of(row).entry for row in await desk.transaction.action(action)]
    returning = [entry for entry in returning if entry.id in first.replaces]

    writes = [
        (stage.position, changed(stage.entry.changes, stage.entry.spent), set[tuple[str, str]]()) for stage in stages
    ]
    writes[0][1].update(changed(*(entry.changes for entry in returning)))
    if blocked := await obstacle(desk, writes, action):
        raise Refusal(f"{first.describe(desk.caller.id, is_gm=True)} cannot be undone: {blocked}. Undo that first.")

    keys = {key for entry in (*entries, *returning) for key in (*entry.changes, *entry.spent)}
    before = {key: desk.state.body(key) for key in keys}
    for entry in reversed(entries):
        desk.state.restore(entry.spent)
        desk.state.restore(entry.changes)
    for entry in returning:
        desk.state.reapply(entry.changes)
    restored: Changes = {key: difference(body, desk.state.body(key)) for key, body in sorted(before.items())}
    drop_requests(desk, action)
    withdraw(desk, entries, Status.UNDONE, "Undone by a GM")
    desk.transaction.set_status((entry.id for entry in returning), Status.STANDING)
    waiting = {question.entry for question in desk.context().questions()}
    for entry in returning:
        live = (each for each in entry.buttons if each.table and (each.command != ANSWER or entry.id in waiting))
        desk.outcome.amendments.append(Amendment(entry.id, entry.keys(live)))
    await _announce(desk, entries, returning, restored)


async def _announce(desk: Desk, undone: list[Entry], returning: list[Entry], restored: Changes) -> None:
    public = [entry for entry in undone if entry.is_public]

    def told(entry: Entry) -> str:
        return entry.describe("" if public else desk.caller.id, is_gm=not public)

    standing = [entry for entry in returning if entry.is_public or not public]
    reply = say(
        "Undone",
        *(f"Taken back: {told(entry)}" for entry in public or undone),
        "The DR is refunded." if undone[0].spent else None,
        f"Standing again: {told(standing[-1])}" if standing else None,
        to=TABLE if public else CALLER | GMS,
        facts={"undone": undone[0].label(is_gm=True)},
    )
    # Those who were told to disregard a note get it again.
    for entry in returning:
        for user, cards in entry.users.items():
            for card in cards:
                reply += say(card.title, card.text, tone=card.tone, to=Audience(users=(user,)))
    await desk.record(desk.turn(), reply, "undo", extras=Extras(kept=restored, replaces=undone))
