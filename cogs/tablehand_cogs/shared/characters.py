"""/char: making sheets, changing them and reading them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from tablehand.engine.character_options import Acting, Someone
from tablehand.engine.command import Group
from tablehand.engine.context import Context, View
from tablehand.engine.desk import Desk
from tablehand.engine.documents import masks
from tablehand.engine.options import Flag, Text, User
from tablehand.engine.reply import CALLER, TABLE, Button, Form, FormField, Reply, Tone, ref, say
from tablehand.engine.sheets import apply_items, sheet_card, sheet_values, stat_block
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules import conditions
from tablehand.rules.character import DEAD, Character
from tablehand.rules.items import refuse_repeats
from tablehand.text import code, listing, mention, shorten
from tablehand_cogs.shared.forms import open_form
from tablehand_cogs.shared.stat_blocks import edits, read_block
from tablehand_grammar.stat_block import Item, parse_items

char = Group("char", "Characters and their sheets")

LONGEST_BLOCK = 6_000
_LONGEST_FORM_VALUE = 4_000
_LONGEST_ECHO = 1_000

Played = Annotated[Character, Someone("Which character", "played")]
Own = Annotated[Character, Acting("Which character, if not yours")]
Name = Annotated[str, Text("The character's name", 100)]
Stats = Annotated[str, Text("A stat block, such as body 6, mind 8, dr 1", LONGEST_BLOCK, lines=True)]


def _players(character: Character) -> str:
    """Such as "Ana, lent to Ben"."""
    return ", lent to ".join(map(mention, character.players))


def sheet_lines(context: Context, character: Character, *, secrets: bool = False) -> list[str]:
    effects = [str(effect) for effect in character.effects if secrets or not effect.secret]
    npc = "NPC" if character.revealed else "NPC, hidden"
    standing = (
        f"DR {character.dr_left}/{character.dr}" if character.dr else "",
        "auto defend" if character.auto_defend else "",
        "changed in secret" if secrets and character.masked else "",
        npc if character.is_npc else f"Played by {_players(character)}",
    )
    held = f"Conditions: {listing(effects)}" if effects else ""
    return [*sheet_card(context, character), held, " · ".join(filter(None, standing))]


def sheet_facts(context: Context, character: Character) -> dict[str, Any]:
    with context.workspace.untracked_reads():
        return sheet_values(context, character) | {"name": character.name, DEAD: conditions.has(character, DEAD)}


def admit(turn: Turn, name: str, player: str | None) -> Character:
    """A blank sheet at the table, which becomes its player's active one."""
    if player not in (None, turn.caller.id):
        turn.require_gm("make a character for someone else")
    roster = turn.roster(Character)
    character = roster.add(name, player or (None if turn.is_gm else turn.caller.id))
    if character.player:
        roster.make_active(character, character.player)
    return character


def introduce(turn: Turn, character: Character, remarks: Sequence[str]) -> Reply:
    title = f"{character} joins the table" if character.player else f"{character} is ready, hidden from the players"
    lines = [*sheet_lines(turn, character), *system_of(turn).remarks_on_new(turn, character)]
    return say(
        title, *lines, *remarks, tone=Tone.GOOD, to=sheet_audience(character), facts=sheet_facts(turn, character)
    )


@char.command("new", example="name:Mesmer stats:body 4, mind 10, soul 6, mind control 5, dr 2")
def new(
    turn: Turn, name: Name, stats: Stats = "", player: Annotated[str | None, User("GMs: whose character it is")] = None
) -> Reply:
    """Make a character. A GM's is a hidden NPC unless it has a player."""
    character, block = admit(turn, name, player), read_block(turn, stats, name)
    return introduce(turn, character, [*apply_items(turn, character, block.items), *block.remarks])


def change(turn: Turn, character: Character, items: Sequence[Item]) -> Reply:
    if turn.hidden:
        turn.require_gm("change a sheet in secret")
    if not items:
        raise Refusal(f"That changes nothing. Give items such as {code(system_of(turn).example)}.")
    is_secret = turn.hidden and not character.is_npc
    shown = character.as_others_see() if character.masked and not turn.hidden else None
    remarks = apply_items(turn, character, items)
    if shown:
        masks.show_as(character, _changed_in_public(turn, shown, items))
    return say(
        f"{character}'s sheet is changed",
        shorten(", ".join(map(str, items)), _LONGEST_ECHO),
        *remarks,
        "Its player can see this on the sheet. Other players still see the old values." if is_secret else None,
        to=sheet_audience(character),
        facts=sheet_facts(turn, character),
    )


def _changed_in_public(turn: Turn, shown: Character, items: Sequence[Item]) -> Character:
    """The sheet that other players see takes the same change, so that a new skill does not expose a secret one."""
    for item in items:
        # An item may make sense only beside the secret, as when it takes a secret skill away.
        with suppress(Refusal):
            apply_items(turn, shown, [item])
    return shown


@char.command("set", hideable=True, example="name:Mesmer stats:mind 11, hp 30, no auto defend")
def set_stats(turn: Turn, *, name: Own, stats: Stats) -> Reply:
    """Change some items of a sheet, and leave the rest."""
    return change(turn, name, parse_items(stats, changes=True))


@char.command("edit", example="name:Mesmer")
async def edit(desk: Desk, name: Own) -> None:
    """Edit a whole sheet in a form."""
    turn = desk.turn()
    if len(block := "\n".join(stat_block(turn, name, current=False))) > _LONGEST_FORM_VALUE:
        raise Refusal(f"That sheet is too long for a form. Change its items with {code('/char set')}.")
    field = FormField(option="stats", label="One item a line", value=block, long=True)
    form = Form(title=shorten(f"Edit {name.name}", 45), fields=[field])
    await open_form(desk, Button("Save", "char save edit", {"name": ref(name), "was": block}, form=form))


@char.command("save edit", listed=False)
def save_edit(turn: Turn, name: Played, stats: Stats, was: Stats = "") -> Reply:
    """Only what was changed in the form is applied, so whatever has happened to the sheet since it opened stays."""
    refuse_repeats(parse_items(stats))
    if not (edited := edits(was, stats)):
        raise Refusal("Nothing in the form was changed, so the sheet stays as it was.")
    return change(turn, name, edited)


@char.command("save", listed=False)
def save(turn: Turn, name: Played, stats: Stats) -> Reply:
    reply: Reply = save_edit.function(turn, name, stats, "\n".join(stat_block(turn, name, current=False)))
    return reply


@char.command("show", example="name:Mesmer")
async def show(
    view: View,
    name: Annotated[Character, Acting("Which character, if not yours", "known")],
    share: Annotated[bool, Flag("Post it in the channel")] = False,
) -> Reply:
    """Show a sheet as it stands."""
    if name.is_npc and not view.is_gm:
        raise Refusal("An NPC's sheet is for the GMs alone.")
    if name.is_npc and share:
        raise Refusal(f"An NPC's sheet stays with the GMs. Leave out {code('share:')}.")
    shown = name if view.roster(Character).plays(name) and not share else name.as_others_see()
    lines = sheet_lines(view, shown, secrets=view.is_gm and not share)
    return say(str(name), *lines, to=TABLE if share else CALLER, facts=sheet_facts(view, name))


@char.command("list")
async def list_characters(view: View) -> Reply:
    """List the table's characters."""
    roster = view.roster(Character)
    active = roster.active()
    players = [f"• {each} ({_players(each)}){' ← active' if each is active else ''}" for each in roster.where("player")]
    npcs = [each for each in roster.all() if each.is_npc and roster.knows(each)]
    seen = ", ".join(str(each) for each in npcs if each.revealed)
    hidden = ", ".join(str(each) for each in npcs if not each.revealed)
    return say(
        "Characters",
        *(players or [f"No players' characters yet. Make one with {code('/char new')}."]),
        f"NPCs: {seen}" if seen else None,
        f"Hidden NPCs: {hidden}" if hidden else None,
        f"You act as {active}." if active and active.is_npc else None,
        to=CALLER,
        facts={"names": roster.names()},
    )
