"""/help."""

import re
from collections.abc import Sequence
from typing import Annotated

from tablehand import names
from tablehand.engine.catalogue import catalogue_of
from tablehand.engine.command import Command, command
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import CALLER, Button, Reply, say
from tablehand.engine.system import system_of
from tablehand.text import bold, code, styled
from tablehand_cogs.shared.help.first_steps import next_step
from tablehand_cogs.shared.help.rule_search import search

_EVERYTHING = "all"
_MOST_FOUND = 8


def _topics(context: Context) -> list[str]:
    """The commands and groups that work here. With no table, that is those of every game."""
    own = (None, system_of(context).name) if context.has_table else (None, *catalogue_of(context).systems)
    usable = [name for name, each in catalogue_of(context).listed.items() if each.system in own]
    groups = {name.split()[0] for name in usable}
    return [_EVERYTHING, *sorted({*groups, *usable}, key=lambda name: (" " in name, name))]


def _suggest(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text.lstrip("/"), _topics(context))


def _top_level(view: View, system: str | None) -> list[str]:
    return sorted({name.split()[0] for name, each in catalogue_of(view).listed.items() if each.system == system})


def _described(view: View, name: str) -> str:
    about = catalogue_of(view).groups.get(name) or catalogue_of(view).commands[name]
    return f"{code(f'/{name}')} {about.description}"


def _overview(view: View) -> Reply:
    """Short enough for one screen of a phone: only the table's own game gets a line for each command."""
    own = _top_level(view, system_of(view).name) if view.has_table else []
    shared = " ".join(code(f"/{name}") for name in _top_level(view, None))
    return next_step(view) + say(
        "Commands",
        *(_described(view, name) for name in own),
        f"{'Also' if own else 'For any game'}: {shared}",
        f"{code('/help topic:char new')} explains one.",
        to=CALLER,
        buttons=[Button("All commands", "help", {"topic": _EVERYTHING}, CALLER)],
    )


def _everything(view: View) -> Reply:
    games = [system_of(view)] if view.has_table else catalogue_of(view).systems.values()
    sections = {game.title: _top_level(view, game.name) for game in games} | {"Any game": _top_level(view, None)}
    cards = (say(title, *(_described(view, name) for name in tops), to=CALLER) for title, tops in sections.items())
    return sum(cards, Reply())


def _about(each: Command) -> Reply:
    options = [
        f"• {code(name)}{' (required)' * option.required}: {option.kind.description}"
        for name, option in each.options.items()
    ]
    return say(
        f"/{each.name}",
        f"{each.description}.{' GMs only.' * (each.needs == 'gm')} {styled(each.details)}".strip(),
        *options,
        f"{bold('Example')} {code(f'/{each.name} {each.example}')}" if each.example else None,
        to=CALLER,
    )


def _several(view: View, title: str, members: list[str], buttons: Sequence[Button] = ()) -> Reply:
    more = f"{code(f'/help topic:{members[0]}')} explains one." if members else "That is a rule, not a command."
    return say(title, *(_described(view, each) for each in members), more, to=CALLER, buttons=buttons)


def _about_a_word(view: View, word: str) -> Reply:
    """For "attack" or "dice": the commands that speak of it, and the nearest rule."""
    usable, mentions = _topics(view), re.compile(rf"\b{re.escape(word.removesuffix('s'))}", re.IGNORECASE)
    commands = [name for name in usable if name in catalogue_of(view).listed]
    found = [name for name in commands if mentions.search(name)]
    found += [name for name in commands if name not in found and mentions.search(_described(view, name))]
    nearest = search(view, word)[:1]
    rules = [Button(f"Rule: {each.rule.title}", "rule", {"query": each.label}, CALLER) for each in nearest]
    if not found and (not rules or names.near_miss(word, usable)):
        raise names.not_found(word, usable, "command")
    return _several(view, f"Help with {word}", found[:_MOST_FOUND], rules)


@command("help", needs="nothing", example="topic:char new")
async def show_help(
    view: View, topic: Annotated[str | None, Text("A command, or a word such as attack", 60, suggest=_suggest)] = None
) -> Reply:
    """See what to do next, or how a command works."""
    if not (typed := (topic or "").lstrip("/")):
        return _overview(view)
    listed = catalogue_of(view).listed
    name = names.lookup(typed, {each: each for each in (_EVERYTHING, *catalogue_of(view).groups, *listed)})
    if name is None:
        return _about_a_word(view, typed)
    if name == _EVERYTHING:
        return _everything(view)
    if name in listed:
        return _about(listed[name])
    return _several(view, f"/{name}", [each for each in listed if each.startswith(f"{name} ")])
