"""/char export and /char import."""

import asyncio
from pathlib import PurePath
from typing import Annotated, Literal

from tablehand.engine.context import Context, View
from tablehand.engine.delivery.outcome import Outcome
from tablehand.engine.desk import Desk
from tablehand.engine.errand import Errand
from tablehand.engine.fairness.meter import long_work
from tablehand.engine.options import Attachment, Choice, Flag, Text, User
from tablehand.engine.reply import CALLER, Button, File, Form, FormField, Reply, say
from tablehand.engine.request import Upload
from tablehand.engine.sheets import apply_items, stat_block
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.text import code
from tablehand_cogs.shared.attachments import file_name, json_file, text_of
from tablehand_cogs.shared.characters import Own, Stats, admit, char, introduce, sheet_facts, sheet_lines
from tablehand_cogs.shared.stat_blocks import edits
from tablehand_cogs.shared.transfer.character_file import Imported, character_data, character_text, read_json, read_text

LARGEST_SHEET_FILE = 256 * 1024
_LARGEST_QUICK_FILE = 8 * 1024

NewName = Annotated[str | None, Text("The name, if not the one in the file", 100)]
Player = Annotated[str | None, User("GMs: whose character it is")]
Replace = Annotated[bool, Flag("Overwrite the sheet of the character with that name")]


@char.command("export", example="name:Mesmer format:json")
async def export_character(
    view: View, name: Own, format: Annotated[Literal["text", "json"], Choice("A stat block, or JSON")] = "text"
) -> Reply:
    """Save a sheet as a file, which only you see."""
    if format == "json":
        file = json_file(name.name, character_data(view, name))
    else:
        file = File(file_name(name.name, "txt"), character_text(view, name).encode())
    advice = f"{code('/char import')} brings it to any {system_of(view).title} table."
    return say(f"{name}'s sheet", advice, to=CALLER, files=[file])


@char.command("import", example="file:Mesmer.txt")
async def import_character(
    errand: Errand,
    file: Annotated[Upload | None, Attachment("A stat block or JSON. Leave out to paste", LARGEST_SHEET_FILE)] = None,
    name: NewName = None,
    player: Player = None,
    replace: Replace = False,
) -> Outcome:
    """Bring in a character from a file, or paste one from a document or a spreadsheet."""
    if file and len(file.content) > _LARGEST_QUICK_FILE:
        long_work()
    imported = await asyncio.to_thread(_read, errand, file, name) if file else None

    async def record(desk: Desk) -> None:
        turn = desk.turn()
        if imported is None:
            await desk.record(turn, _offer_form(name, player, replace=replace), "listing")
        else:
            await desk.record(turn, _bring_in(turn, imported, name, player, replace=replace), "command")

    return await errand.at_desk(record)


def _read(context: Context, file: Upload, name: str | None) -> Imported:
    """A sheet that does not give its name takes the file's."""
    text = text_of(file.content)
    is_json = file.name.lower().endswith(".json") or text.lstrip().startswith("{")
    imported = read_json(context, text) if is_json else read_text(context, text, name)
    return Imported(imported.name or PurePath(file.name).stem.replace("_", " "), imported.sheet, imported.remarks)


def _offer_form(name: str | None, player: str | None, *, replace: bool) -> Reply:
    fields = [
        FormField(option="name", label="Name", value=name or ""),
        FormField(option="stats", label="Stat block", long=True),
    ]
    form = Form(title="Paste a character", fields=fields)
    paste = Button("Paste", "char paste", {"player": player, "replace": replace}, CALLER, primary=True, form=form)
    advice = f"Paste a stat block from a document or a spreadsheet, or attach one with {code('file:')}."
    return say("Import a character", advice, to=CALLER, buttons=[paste])


@char.command("paste", listed=False)
def paste_character(
    turn: Turn, stats: Stats, name: NewName = None, player: Player = None, replace: Replace = False
) -> Reply:
    return _bring_in(turn, read_text(turn, stats, name), name, player, replace=replace)


def _bring_in(turn: Turn, imported: Imported, given: str | None, player: str | None, *, replace: bool) -> Reply:
    roster, name = turn.roster(Character), given or imported.name or ""
    if not replace:
        if (namesake := roster.named(name)) and roster.plays(namesake):
            advice = f"Give another {code('name:')}, or overwrite that sheet with {code('replace:true')}."
            raise Refusal(f"{namesake.name} is at this table already. {advice}")
        character = admit(turn, name, player)
        _copy_sheet(turn, imported.sheet, character)
        return introduce(turn, character, imported.remarks)
    if player:
        raise Refusal(f"A replaced sheet keeps its player. Leave out {code('player:')}.")
    character = roster.require_played(roster.known(name))
    _copy_sheet(turn, imported.sheet, character)
    character.masked = {}
    lines = [*sheet_lines(turn, character), *imported.remarks]
    return say(
        f"{character}'s sheet is replaced", *lines, to=sheet_audience(character), facts=sheet_facts(turn, character)
    )


def _copy_sheet(turn: Turn, source: Character, character: Character) -> None:
    """It goes by way of an edit, so that the system lets go of whatever hung on an item that is gone."""
    was, wanted = stat_block(turn, character, current=False), stat_block(turn, source, current=True)
    apply_items(turn, character, edits("\n".join(was), "\n".join(wanted)), restoring=True)
