"""/char: making sheets, changing them and reading them."""

from collections.abc import Sequence
from typing import Annotated, Any

from tablehand.engine.character_options import Acting, Someone
from tablehand.engine.command import Group
from tablehand.engine.context import Context, View
from tablehand.engine.options import Flag, Text, User
from tablehand.engine.reply import CALLER, GMS, TABLE, Button, Form, FormField, Reply, Tone, ref, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.text import code, listing, mention, named, shorten
from tablehand_cogs.shared.common import sheet_audience
from tablehand_cogs.shared.stat_blocks import apply_items, edits, stat_block
from tablehand_grammar.stat_block import Item, parse_items

char = Group("char", "Characters and their sheets")

LONGEST_BLOCK = 6_000
_LONGEST_FORM_VALUE = 4_000
_LONGEST_ECHO = 1_000

Played = Annotated[Character, Someone("Which character", "played")]
Own = Annotated[Character, Acting("Which character, if not yours")]
Name = Annotated[str, Text("The character's name", 100)]
Stats = Annotated[str, Text("A stat block, such as body 6, mind 8, dr 1", LONGEST_BLOCK, lines=True)]


def sheet_lines(context: Context, character: Character, *, secrets: bool = False) -> list[str]:
    effects = [str(effect) for effect in character.effects if secrets or not effect.secret]
    extras = [f"DR {character.dr_left}/{character.dr}"] * bool(character.dr) + ["auto defend"] * character.auto_defend
    played = (
        f"Played by {mention(character.player)}" if character.player else "NPC" + ", hidden" * (not character.revealed)
    )
    lent = f", lent to {mention(character.lent_to)}" if character.lent_to else ""
    conditions = f"Conditions: {listing(effects)}" if effects else ""
    return [*context.system.card(context, character), conditions, " · ".join([*extras, played + lent])]


def sheet_facts(context: Context, character: Character) -> dict[str, Any]:
    shared = {
        "name": character.name,
        "dr": character.dr,
        "dr_left": character.dr_left,
        "auto_defend": character.auto_defend,
    }
    return context.system.values(context, character) | shared


def create(turn: Turn, name: str, items: Sequence[Item], player: str | None) -> Reply:
    if player not in (None, turn.caller.id):
        turn.require_gm("make a character for someone else")
    roster = turn.roster(Character)
    character = roster.add(name, player or (None if turn.is_gm else turn.caller.id))
    remarks = apply_items(turn, character, items)
    if character.player:
        roster.make_active(character, character.player)
    title = f"{character} joins the table" if character.player else f"{character} is ready, hidden from the players"
    lines = sheet_lines(turn, character)
    return say(
        title, *lines, *remarks, tone=Tone.GOOD, to=sheet_audience(character), facts=sheet_facts(turn, character)
    )


@char.command("new", example="name:Mesmer stats:body 4, mind 10, soul 6, mind control 5, dr 2")
def new(
    turn: Turn, name: Name, stats: Stats = "", player: Annotated[str | None, User("GMs: whose character it is")] = None
) -> Reply:
    """Make a character. A GM's is a hidden NPC unless it has a player."""
    return create(turn, name, parse_items(stats), player)


def change(turn: Turn, character: Character, items: Sequence[Item]) -> Reply:
    if turn.hidden:
        turn.require_gm("change a sheet in secret")
    if not items:
        raise Refusal(f"That changes nothing. Give items such as {code(turn.system.example)}.")
    before = character.model_dump(mode="json")
    remarks = apply_items(turn, character, items)
    changed = {
        field: before[field] for field, value in character.model_dump(mode="json").items() if value != before[field]
    }
    if turn.hidden and not character.is_npc:
        character.masked = changed | character.masked
    elif character.masked:
        character.masked = {field: value for field, value in character.masked.items() if field not in changed}
    echo = shorten(", ".join(map(str, items)), _LONGEST_ECHO)
    return say(
        f"{character}'s sheet is changed",
        echo,
        *remarks,
        to=sheet_audience(character),
        facts=sheet_facts(turn, character),
    )


@char.command("set", hideable=True, example="name:Mesmer stats:mind 11, hp 30, no auto defend")
def set_stats(turn: Turn, *, name: Own, stats: Stats) -> Reply:
    """Change some items of a sheet, and leave the rest."""
    return change(turn, name, parse_items(stats))


@char.command("edit")
async def edit(view: View, name: Own) -> Reply:
    """Edit a whole sheet in a form."""
    if len(block := "\n".join(stat_block(view, name, current=False))) > _LONGEST_FORM_VALUE:
        raise Refusal(f"That sheet is too long for a form. Change its items with {code('/char set')}.")
    field = FormField(option="stats", label="One item a line", value=block, long=True)
    form = Form(title=shorten(f"Edit {name.name}", 45), fields=[field])
    return Reply(opens=Button("Save", "char save", {"name": ref(name)}, form=form))


@char.command("save", listed=False)
def save(turn: Turn, name: Played, stats: Stats) -> Reply:
    return change(turn, name, edits(turn, name, stats))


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
    shown = name
    if name.masked and (share or not view.roster(Character).plays(name)):
        shown = name.model_validate(name.model_dump() | name.masked)
    lines = sheet_lines(view, shown, secrets=view.is_gm and not share)
    return say(str(name), *lines, to=TABLE if share else CALLER, facts=sheet_facts(view, name))


@char.command("list")
async def list_characters(view: View) -> Reply:
    """List the table's characters."""
    roster = view.roster(Character)
    active = roster.active()
    players = [
        f"• {each} ({mention(each.player or '')}{f', lent to {mention(each.lent_to)}' if each.lent_to else ''})"
        + " ← active" * (each is active)
        for each in roster.where("player")
    ]
    npcs = [each for each in roster.all() if each.is_npc]
    seen, hidden = ([named(each.name) for each in npcs if each.revealed is revealed] for revealed in (True, False))
    reply = say(
        "Characters",
        *players,
        f"NPCs: {', '.join(seen)}" if seen else None,
        None if players or seen else f"No players' characters yet. Make one with {code('/char new')}.",
        to=CALLER,
        facts={"names": roster.names()},
    )
    return reply + say("Hidden NPCs", ", ".join(hidden), to=GMS) if hidden else reply
