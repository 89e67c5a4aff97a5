"""/help."""

from itertools import groupby
from typing import Annotated

from tablehand import names
from tablehand.engine.command import Command, command
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import CALLER, Reply, say
from tablehand.rules.character import Character
from tablehand.text import bold, code, listing, styled


def _topics(context: Context) -> list[str]:
    listed = context.catalogue.listed
    return sorted({*context.catalogue.groups, *listed}, key=lambda name: (" " in name, name))


def _suggest(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text.lstrip("/"), _topics(context))


def _next_step(view: View) -> str:
    if not view.has_table:
        games = listing(map(code, view.catalogue.systems), "or")
        return f"{code('/roll 2d6+1')} works anywhere. To run a game here, use {code('/table setup')} with {games}."
    if not view.roster(Character).names(played=True):
        return f"Make a character: {code(f'/char new name:Alex stats:{view.system.example}')}"
    return f"This table plays {view.system.title}. {code('/rule')} explains any rule."


def _overview(view: View) -> Reply:
    usable = sorted(
        name for name, each in view.catalogue.listed.items() if each.system is None or each.fits_table(view)
    )
    lines = []
    for top, members in groupby(usable, key=lambda name: name.split()[0]):
        about = view.catalogue.groups.get(top) or view.catalogue.commands[top]
        subcommands = ", ".join(name.partition(" ")[2] for name in members)
        lines.append(f"{code(f'/{top}')} {about.description}{f': {subcommands}' if subcommands else ''}")
    more = f"{code('/help topic:char new')} explains one command."
    return say("Tablehand", _next_step(view), to=CALLER) + say("Commands", *lines, more, to=CALLER)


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


@command("help", needs="nothing", example="topic:char new")
async def show_help(view: View, topic: Annotated[str | None, Text("A command", 60, suggest=_suggest)] = None) -> Reply:
    """See what to do next, or how a command works."""
    if topic is None:
        return _overview(view)
    name, listed = names.spelling(topic.lstrip("/"), _topics(view), "command"), view.catalogue.listed
    if name in listed:
        return _about(listed[name])
    members = [
        f"{code(f'/{each.name}')} {each.description}" for each in listed.values() if each.name.startswith(f"{name} ")
    ]
    return say(f"/{name}", *members, to=CALLER)
