"""/help."""

from typing import Annotated

from tablehand import names
from tablehand.engine.command import Command, command
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import CALLER, Button, Reply, say
from tablehand.text import bold, code, styled
from tablehand_cogs.shared.first_steps import next_step

_EVERYTHING = "all"


def _topics(context: Context) -> list[str]:
    listed = context.catalogue.listed
    return [_EVERYTHING, *sorted({*context.catalogue.groups, *listed}, key=lambda name: (" " in name, name))]


def _suggest(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text.lstrip("/"), _topics(context))


def _top_level(view: View, system: str | None) -> list[str]:
    return sorted({name.split()[0] for name, each in view.catalogue.listed.items() if each.system == system})


def _described(view: View, name: str) -> str:
    about = view.catalogue.groups.get(name) or view.catalogue.commands[name]
    return f"{code(f'/{name}')} {about.description}"


def _overview(view: View) -> Reply:
    """Short enough for one screen of a phone: only the table's own game gets a line for each command."""
    own = _top_level(view, view.system.name) if view.has_table else []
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
    games = [view.system] if view.has_table else view.catalogue.systems.values()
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


@command("help", needs="nothing", example="topic:char new")
async def show_help(view: View, topic: Annotated[str | None, Text("A command", 60, suggest=_suggest)] = None) -> Reply:
    """See what to do next, or how a command works."""
    if topic is None:
        return _overview(view)
    name, listed = names.spelling(topic.lstrip("/"), _topics(view), "command"), view.catalogue.listed
    if name == _EVERYTHING:
        return _everything(view)
    if name in listed:
        return _about(listed[name])
    members = [each for each in listed if each.startswith(f"{name} ")]
    more = f"{code(f'/help topic:{members[0]}')} explains one."
    return say(f"/{name}", *(_described(view, each) for each in members), more, to=CALLER)
