"""The rite that keeps a vulnerable creature off an exorcist, and off those who shelter behind them."""

from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

from tablehand.refusal import Refusal
from tablehand.rules.document import Document
from tablehand.rules.play import Documents, Play
from tablehand.rules.tristat import possession
from tablehand.rules.tristat.charts import on_chart
from tablehand.rules.tristat.combat.conditions import is_down
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet


class Rite(Document):
    """An exorcist holding vulnerable creatures at bay. Its id is the exorcist's."""

    kind: ClassVar[str] = "tristat.rite"
    characters_in_id: ClassVar[int] = 1

    repelled: list[str] = []
    room: int = 0
    sheltered: list[str] = []
    owing: list[str] = []
    """Those sheltered in a fight who have yet to give up a turn for it."""
    secret: bool = False


class Kept(NamedTuple):
    """A rite, with the exorcist who keeps it up."""

    exorcist: Sheet
    rite: Rite


def room_to_shelter(settings: TriStatSettings, level: int) -> int:
    """How many can stand behind the exorcist, who is not counted."""
    return on_chart(settings.slow_chart, level)


def rites(table: Documents) -> list[Kept]:
    """Those that are being kept up. An exorcist who is down protects nobody."""
    found = [(table.roster(Sheet).maybe(id), rite) for id, rite in table.documents(Rite).items()]
    return [Kept(exorcist, rite) for exorcist, rite in found if exorcist and rite.repelled and not is_down(exorcist)]


def sheltered_by(table: Documents, rite: Rite) -> list[Sheet]:
    return [sheet for id in rite.sheltered if (sheet := table.roster(Sheet).maybe(id))]


def sheltering(table: Documents, sheet: Sheet) -> list[Kept]:
    return [kept for kept in rites(table) if sheet.id in kept.rite.sheltered]


def _repels(table: Documents, rite: Rite, creature: Sheet) -> bool:
    """A spirit that is held at bay cannot send its host instead."""
    inside = possession.within(table, creature)
    return creature.id in rite.repelled or bool(inside and inside.spirit.id in rite.repelled)


def protects(table: Documents, target: Sheet, *, against: Sheet) -> bool:
    return any(
        target.id in (exorcist.id, *rite.sheltered) and _repels(table, rite, against) for exorcist, rite in rites(table)
    )


def repel(play: Play, exorcist: Sheet, creature: Sheet, room: int) -> None:
    rite = play.document(Rite, exorcist.id)
    rite.secret = play.hidden and (rite.secret or not rite.repelled)
    rite.room = room
    if creature.id not in rite.repelled:
        rite.repelled.append(creature.id)


def stop_repelling(play: Play, creature: Sheet) -> list[Kept]:
    """Returns the rites that this completes. The table's rite goes on if they did not see the creature go."""
    complete = []
    for kept in rites(play):
        if creature.id not in kept.rite.repelled or (play.hidden and not kept.rite.secret):
            continue
        if len(kept.rite.repelled) > 1:
            kept.rite.repelled.remove(creature.id)
        else:
            play.discard(Rite, kept.exorcist.id)
            complete.append(kept)
    return complete


def end(table: Documents, exorcist: Sheet) -> Kept | None:
    """The rite that ends, if there was one."""
    if not (rite := table.document(Rite, exorcist.id)).repelled:
        return None
    table.discard(Rite, exorcist.id)
    return Kept(exorcist, rite)


def take_shelter(table: Documents, kept: Kept, people: Sequence[Sheet], fighters: Collection[str]) -> int:
    """Those in a fight will owe their next turn. Returns the room that is left."""
    exorcist, rite = kept
    for sheet in people:
        if sheet.id in (exorcist.id, *rite.sheltered):
            raise Refusal(f"{sheet.name} is covered by the rite already.")
        if _repels(table, rite, sheet):
            raise Refusal(f"The rite is what holds {sheet.name} at bay, so it gives them no shelter.")
    if (free := max(0, rite.room - len(sheltered_by(table, rite)))) < len(people):
        raise Refusal(f"{exorcist.name}'s rite shelters {rite.room}, and has room for {free or 'no'} more.")
    rite.sheltered += [each.id for each in people]
    rite.owing += [each.id for each in people if each.id in fighters]
    return free - len(people)


def step_out(table: Documents, sheet: Sheet) -> list[Kept]:
    """Any action takes a person out of shelter, once they have given up a turn for it."""
    left = sheltering(table, sheet)
    for exorcist, rite in left:
        if sheet.id in rite.owing:
            raise Refusal(f"{sheet.name} gave up this turn to shelter behind {exorcist.name}, and can only defend.")
        rite.sheltered.remove(sheet.id)
    return left


def pay_turn(table: Documents, sheet: Sheet) -> None:
    """The turn that was given up for shelter has passed, or the fight is over."""
    for rite in table.documents(Rite).values():
        if sheet.id in rite.owing:
            rite.owing.remove(sheet.id)
