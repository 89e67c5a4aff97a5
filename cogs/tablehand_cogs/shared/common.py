"""Options and wording that commands of every system share."""

from collections.abc import Sequence
from typing import Annotated

from tablehand.engine.options import Whole
from tablehand.engine.reply import CALLER, GMS, TABLE, Audience, Button, Tone, ref
from tablehand.engine.turn import Turn
from tablehand.rules.character import Character

Bonus = Annotated[int, Whole("Helps the roll", 0, 999)]
Penalty = Annotated[int, Whole("Hinders the roll", 0, 999)]
Page = Annotated[int, Whole("Which page, newest first", 1, 10_000)]


def good_if(success: bool) -> Tone:
    return Tone.GOOD if success else Tone.BAD


def sheet_audience(character: Character) -> Audience:
    """Who hears of a change to a sheet: the table for a player's, and only the GMs for an NPC's."""
    return GMS if character.is_npc else TABLE


def again_button(
    turn: Turn, command: str, by: Character | Sequence[Character], target: Sequence[Character] = (), **options: object
) -> Button:
    """Repeats an action, hidden if it was. Players are not offered a GM's repeat of an NPC's."""
    actors = [by] if isinstance(by, Character) else by
    given = {name: value for name, value in options.items() if value is not None}
    given |= {"by": ref(by) if isinstance(by, Character) else list(map(ref, by)), "visibility": turn.visibility.value}
    if target:
        given["target"] = list(map(ref, target))
    return Button("Again", command, given, GMS if turn.is_gm and any(each.is_npc for each in actors) else TABLE)


def page_buttons(command: str, page: int, *, more: bool, **options: object) -> list[Button]:
    turns = [("Newer", page - 1)] * (page > 1) + [("Older", page + 1)] * more
    given = {name: value for name, value in options.items() if value is not None}
    return [Button(label, command, {"page": number, **given}, CALLER) for label, number in turns]
