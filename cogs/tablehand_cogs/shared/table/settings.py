"""A table's settings: listing them and changing one."""

import re
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from tablehand import names
from tablehand.engine.context import Context, View
from tablehand.engine.options import Suggestion, Text, Typing
from tablehand.engine.reply import CALLER, Reply, say
from tablehand.engine.system import system_of
from tablehand.engine.table import SharedSettings
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.document import Settings
from tablehand.text import bold, channel_link, code, listing, mention
from tablehand_cogs.shared.table.channels import channels_of_table
from tablehand_cogs.shared.table.setup import table


def written(value: Any) -> str:
    """A setting's or a rule table's value, as a person would write it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(map(written, value)) if isinstance(value, list | tuple) else str(value)


def homes(*kinds: type[Settings]) -> dict[str, type[Settings]]:
    """The document that holds each setting."""
    every: list[type[Settings]] = [*kinds, SharedSettings]
    return {name: kind for kind in every for name in kind.model_fields}


def _choices(kind: type[Settings], name: str) -> dict[str, Any]:
    annotation = kind.model_fields[name].annotation
    values = get_args(annotation) if get_origin(annotation) is Literal else (True, False) if annotation is bool else ()
    return {written(value): value for value in values}


def describe(context: Context, kind: type[Settings], name: str) -> str:
    field, value = kind.model_fields[name], getattr(context.document(kind), name)
    usual = field.get_default(call_default_factory=True)
    default = "the default" if value == usual else f"default {written(usual)}"
    return f"{code(name)}: {bold(written(value))} ({default}). {field.description}."


def _read(kind: type[Settings], name: str, typed: str) -> Any:
    field, choices = kind.model_fields[name], _choices(kind, name)
    if typed.lower() == "default":
        return field.get_default(call_default_factory=True)
    value: Any = re.sub(r"(?i)^d(?=\d+$)", "", typed)
    if choices and field.annotation is not bool:
        value = names.lookup(value, choices)
    elif get_origin(field.annotation) is list:
        value = re.findall(r"[^\s,;]+", value)
    try:
        return getattr(kind.model_validate({name: value}), name)
    except ValidationError as error:
        why = f"It takes {listing(choices, 'or')}" if choices else error.errors()[0]["msg"].replace("Input", "It")
        raise Refusal(f"{code(name)} cannot be {typed}. {why.removeprefix('Value error, ')}.") from None


def _suggest_setting(context: Context, typing: Typing) -> list[Suggestion]:
    known = homes(system_of(context).settings)
    found = names.suggestions(typing.text, known)
    return [Suggestion(f"{name}: {known[name].model_fields[name].description}", name) for name in found]


def _suggest_value(context: Context, typing: Typing) -> list[str]:
    known = homes(system_of(context).settings)
    name = names.spelling(str(typing.options.get("setting", "")), known, "setting")
    return names.suggestions(typing.text, [*_choices(known[name], name), "default"])


@table.command("set", needs="gm", example="setting:dr_for_others value:gm")
def set_setting(
    turn: Turn,
    setting: Annotated[str, Text("Which setting", 60, suggest=_suggest_setting)],
    value: Annotated[str, Text("Its new value, or default", suggest=_suggest_value)],
) -> Reply:
    """Change one of this table's settings."""
    known = homes(system_of(turn).settings)
    name = names.spelling(setting, known, "setting")
    chosen = _read(known[name], name, value)
    setattr(turn.document(known[name]), name, chosen)
    return say("Setting changed", describe(turn, known[name], name), facts={name: chosen})


@table.command("settings")
async def settings(view: View) -> Reply:
    """Show this table's GMs, channels and settings."""
    known = homes(system_of(view).settings)
    notes = view.is_gm and view.notes_channel
    return say(
        f"{system_of(view).title}, session {view.session}",
        f"GMs: {listing(map(mention, view.gms))}",
        f"Channels: {listing(map(channel_link, channels_of_table(view)))}",
        f"GM notes: {channel_link(notes)}" if notes else None,
        *(f"• {describe(view, kind, name)}" for name, kind in known.items()),
        f"A GM changes one with {code('/table set')}.",
        to=CALLER,
        facts={name: getattr(view.document(kind), name) for name, kind in known.items()},
    )
