"""/char: who is at the table, and who plays whom."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.options import Flag, Text, User, Whole
from tablehand.engine.reply import CALLER, GMS, TABLE, Line, Reply, say
from tablehand.engine.roster import MAX_COPIES
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.character import MAX_FORMER_NAMES, Character
from tablehand.text import code, listing, mention
from tablehand_cogs.shared.characters.options import Own, Played, char
from tablehand_cogs.shared.characters.rolled import roll_numbers


def _require_owner(turn: Turn, character: Character, to: str) -> None:
    if not turn.is_gm and character.player != turn.caller.id:
        raise Refusal(f"You have only borrowed {character.name}, so you cannot {to} them.")


def _are(characters: list[Character]) -> str:
    return "is" if len(characters) == 1 else "are"


@char.command("use", undoable=False, example="name:Mesmer")
def use(turn: Turn, name: Played) -> Reply:
    """Choose the character that your commands act as."""
    if not name.is_npc and turn.caller.id not in name.players:
        raise Refusal(
            f"{name.name} is a player's. Act for them with {code('by:')}, or borrow them with {code('/char lend')}."
        )
    turn.roster(Character).make_active(name, turn.caller.id)
    return say(f"You now act as {name}", to=CALLER)


@char.command("copy", example="name:Guard count:4")
def copy(
    turn: Turn,
    name: Played,
    as_: Annotated[str | None, Text("The copy's name", 100)] = None,
    count: Annotated[int | None, Whole("How many numbered copies", 1, MAX_COPIES)] = None,
) -> Reply:
    """Copy a sheet, unhurt. Numbered copies can be named together, as in "all Guard"."""
    roster, player = turn.roster(Character), None if turn.is_gm else turn.caller.id
    if as_ and not count:
        copies = [roster.add(as_, player, name)]
    else:
        copies = roster.add_numbered(as_ or name.group or name.name, count or 1, player, name)
    for each in copies:
        roll_numbers(turn, each)
    return say(
        f"{name} is copied",
        listing(copies),
        to=sheet_audience(copies[0]),
        facts={"names": [each.name for each in copies]},
    )


@char.command("rename", example="name:Guard to:Captain")
def rename(turn: Turn, name: Played, to: Annotated[str, Text("The new name", 100)]) -> Reply:
    """Give a character a new name."""
    _require_owner(turn, name, "rename")
    if to == name.name:
        raise Refusal(f"{name.name} has that name already.")
    old, name.name = name.name, turn.roster(Character).new_name(to, name)
    name.former_names = [*name.former_names, old][-MAX_FORMER_NAMES:]
    return say(f"{old} is now {name}", to=sheet_audience(name))


def _hand_over(turn: Turn, character: Character, player: str | None, lent_to: str | None) -> Line:
    """Followers go too, unless they have been put in other hands. The line names those who went."""
    roster = turn.roster(Character)
    followers = [each for each in system_of(turn).followers(turn, character) if each.players == character.players]
    newcomer = lent_to or player
    if followers and newcomer and not (roster.where("player", newcomer) or roster.where("lent_to", newcomer)):
        # With one character they would not have had to choose.
        roster.make_active(character, newcomer)
    for each in (character, *followers):
        if each.is_npc or player is None:
            each.masked = {}
        each.player, each.lent_to, each.revealed = player, lent_to, each.revealed or player != each.player
    return f"With them: {listing(followers)}." if followers else None


@char.command("lend", example="name:Mesmer to:@Sam")
def lend(
    turn: Turn, name: Own, to: Annotated[str | None, User("Who plays them for now. Leave out to take them back")] = None
) -> Reply:
    """Let someone else play a character while its player is away."""
    if name.is_npc:
        raise Refusal(f"Lending an NPC would show its sheet. To hand it over, use {code('/char give')}.")
    if to in (None, name.player):
        if not name.lent_to:
            raise Refusal(f"{name.name} is not lent. Say who is to play them with {code('to:')}.")
        followers = _hand_over(turn, name, name.player, None)
        return say(f"{name} is back with their player", mention(name.player or ""), followers)
    _require_owner(turn, name, "lend")
    if to == name.lent_to:
        raise Refusal(f"{name.name} is lent to {mention(to or '')} already.")
    advice = f"{mention(to or '')} can play them with {code('by:')} or {code('/char use')}."
    return say(f"{name} is lent", advice, _hand_over(turn, name, name.player, to))


@char.command("give", needs="gm", example="name:Guard player:@Sam")
def give(
    turn: Turn, name: Played, player: Annotated[str | None, User("The new player. Leave out to make an NPC")] = None
) -> Reply:
    """Hand a character to another player for good, or make it an NPC."""
    if player == name.player:
        raise Refusal(f"That would change nothing. Name the new player with {code('player:')}.")
    followers = _hand_over(turn, name, player, None)
    return say(f"{name} changes hands", f"Now played by {mention(player) if player else 'the GMs'}.", followers)


@char.command("reveal", needs="gm", example="name:Guard")
def reveal(
    turn: Turn,
    name: Annotated[list[Character], Several("Which NPCs")],
    hide: Annotated[bool, Flag("Take them off the players' lists again")] = False,
) -> Reply:
    """Put NPCs on the players' lists. Their sheets stay secret."""
    for character in name:
        if not character.is_npc:
            raise Refusal(f"{character.name} is a player's character, and so never hidden.")
    if not (changing := [character for character in name if character.revealed == hide]):
        state = "hidden" if hide else "on the players' lists"
        raise Refusal(f"That would change nothing: {listing(each.name for each in name)} {_are(name)} {state} already.")
    for character in changing:
        character.revealed = not hide
    # The names stay out of the title, which an undo would repeat to the table and so reveal them again.
    return say("Hidden again" if hide else "New on the scene", listing(changing), to=GMS if hide else TABLE)


@char.command("delete", example="name:Guard")
def delete(turn: Turn, name: Annotated[list[Character], Several("Which characters", "played")]) -> Reply:
    """Remove characters from the table. A GM can undo it."""
    for character in name:
        _require_owner(turn, character, "delete")
        system_of(turn).before_deleting(turn, character)
        turn.roster(Character).delete(character)
    npcs, played = [each for each in name if each.is_npc], [each for each in name if not each.is_npc]
    told = (say(f"{listing(gone)} {_are(gone)} deleted", to=sheet_audience(gone[0])) for gone in (played, npcs) if gone)
    return sum(told, Reply())
