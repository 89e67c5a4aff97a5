"""The one thing to do next, from an empty channel to a first contest."""

from tablehand.engine.catalogue import catalogue_of
from tablehand.engine.context import RECOVERY, Context
from tablehand.engine.reply import CALLER, Button, Reply, say
from tablehand.engine.system import example_block, system_of
from tablehand.rules.character import Character
from tablehand.text import code
from tablehand_cogs.shared.characters.sample_party import TRY_IT, first_contest, has_party, party_of, take_buttons
from tablehand_cogs.shared.rulebook.game import CUSTOM, needs_a_rulebook


def next_step(context: Context) -> Reply:
    if not context.has_table:
        return _choose_a_game(context)
    if context.game.name == CUSTOM and not context.edition:
        return needs_a_rulebook(CALLER)
    roster = context.roster(Character)
    if not roster.names(played=True):
        return _cast_the_game(context) if context.is_gm else _get_a_character(context)
    party = [roster.named(member.name) for member in party_of(context).character] if has_party(context) else [None]
    if (first := party[0]) and roster.plays(first) and all(each and roster.knows(each) for each in party):
        line = first_contest(context)
        return say("Step 3 of 3: a first contest", code(line), *_in_play(context), to=CALLER, buttons=[TRY_IT])
    return say(f"This table plays {system_of(context).title}", *_in_play(context), to=CALLER)


def _choose_a_game(context: Context) -> Reply:
    games = catalogue_of(context).systems.values()
    return say(
        "Step 1 of 3: choose a game",
        f"Press one to start a table here with you as its GM, or use {code('/table setup')}.",
        f"Only here for dice? {code('/roll 2d6+1')} works anywhere.",
        RECOVERY if context.server_has_tables else None,
        to=CALLER,
        buttons=[Button(game.title, "table setup", {"system": game.name}, CALLER) for game in games],
    )


def _new_character(context: Context) -> str:
    return code(f"/char new name:Alex stats:{example_block(context)}")


def _cast_the_game(context: Context) -> Reply:
    if not has_party(context):
        return say("Step 2 of 3: add characters", _new_character(context), "A GM's are hidden NPCs.", to=CALLER)
    return say(
        "Step 2 of 3: add characters",
        f"The quickest way is the sample party ({code('/table sample')}), which comes with a contest to try.",
        f"Or make your own: {_new_character(context)}",
        "A GM's characters are hidden NPCs. Players make theirs the same way.",
        to=CALLER,
        buttons=[Button("Sample party", "table sample", audience=CALLER, primary=True)],
    )


def _get_a_character(context: Context) -> Reply:
    free = take_buttons(context)
    return say(
        f"This table plays {system_of(context).title}",
        "Take a ready-made character below." if free else None,
        f"{'Or make' if free else 'Make'} your own: {_new_character(context)}",
        f"{code('/char import')} reads one from a file or a paste.",
        to=CALLER,
        buttons=free,
    )


def _in_play(context: Context) -> list[str]:
    if context.is_gm:
        return [
            f"{code('by:')} acts as any character, and {code('/fight start')} keeps the turn order.",
            f"{code('/undo')} mends a slip, and {code('/rule')} explains any rule.",
        ]
    return [f"{code('/char show')} is your sheet, {code('/dr')} re-rolls, and {code('/rule')} explains any rule."]
