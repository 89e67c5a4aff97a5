"""/char show and list."""

from typing import Annotated, Any

from tablehand.engine.character_options import Acting
from tablehand.engine.context import Context, View
from tablehand.engine.options import Flag
from tablehand.engine.reply import CALLER, TABLE, Reply, say
from tablehand.engine.sheets import sheet_card, sheet_values
from tablehand.engine.table import GmNotes
from tablehand.refusal import Refusal
from tablehand.rules import conditions
from tablehand.rules.character import DEAD, Character
from tablehand.text import code, listing, mention
from tablehand_cogs.shared.characters.options import char
from tablehand_cogs.shared.taps.sheet import sheet_buttons


def players_of(character: Character) -> str:
    """Such as "Ana, lent to Ben"."""
    return ", lent to ".join(map(mention, character.players))


def sheet_lines(context: Context, character: Character, *, secrets: bool = False) -> list[str]:
    effects = [str(effect) for effect in character.effects if secrets or not effect.secret]
    npc = "NPC" if character.revealed else "NPC, hidden"
    standing = (
        f"DR {character.dr_left}/{character.dr}" if character.dr else "",
        "auto defend" if character.auto_defend else "",
        "changed in secret" if secrets and character.masked else "",
        npc if character.is_npc else f"Played by {players_of(character)}",
    )
    held = f"Conditions: {listing(effects)}" if effects else ""
    return [*sheet_card(context, character), held, " · ".join(filter(None, standing))]


def sheet_facts(context: Context, character: Character) -> dict[str, Any]:
    with context.workspace.untracked_reads():
        return sheet_values(context, character) | {"name": character.name, DEAD: conditions.has(character, DEAD)}


@char.command("show", example="name:Mesmer")
async def show(
    view: View,
    name: Annotated[Character, Acting("Which character, if not yours", "known")],
    share: Annotated[bool, Flag("Post it in the channel")] = False,
) -> Reply:
    """Show a sheet as it stands. Tap a stat or a skill to roll it, or a counter to change it."""
    if name.is_npc and not view.is_gm:
        raise Refusal("An NPC's sheet is for the GMs alone.")
    if name.is_npc and share:
        raise Refusal(f"An NPC's sheet stays with the GMs. Leave out {code('share:')}.")
    shown = name if view.roster(Character).plays(name) and not share else name.as_others_see()
    lines = sheet_lines(view, shown, secrets=view.is_gm and not share)
    if view.is_gm and not share:
        lines += [f"GM's note: {text}" for text in view.document(GmNotes, name.id).notes]
    audience = TABLE if share else CALLER
    buttons = () if share else sheet_buttons(view, name, audience)
    return say(
        str(name), *lines, to=audience, facts=sheet_facts(view, name), picture=shown.portrait or "", buttons=buttons
    )


@char.command("list")
async def list_characters(view: View) -> Reply:
    """List the table's characters."""
    roster = view.roster(Character)
    active = roster.active()
    players = [
        f"• {each} ({players_of(each)}){' ← active' if each is active else ''}" for each in roster.where("player")
    ]
    npcs = [each for each in roster.all() if each.is_npc and roster.knows(each)]
    seen = ", ".join(str(each) for each in npcs if each.revealed)
    hidden = ", ".join(str(each) for each in npcs if not each.revealed)
    return say(
        "Characters",
        *(players or [f"No players' characters yet. Each player gets one from {code('/play')}."]),
        f"NPCs: {seen}" if seen else None,
        f"Hidden NPCs: {hidden}" if hidden else None,
        f"You act as {active}." if active and active.is_npc else None,
        to=CALLER,
        facts={"names": roster.names()},
    )
