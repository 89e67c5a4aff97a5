"""Forms as modals. A modal's id holds that of its button, so one that is open across a restart still works."""

import re
import secrets
from collections.abc import Mapping
from typing import Any

import discord

from tablehand.engine.reply import Form
from tablehand.refusal import Refusal
from tablehand.text import plain, shorten

MAX_HEADING, MAX_HINT, MAX_VALUE, MAX_ID = 45, 100, 4_000, 100


def _fresh_id(key: str) -> str:
    """A phone fills a modal with whatever was last typed under its id, so no id is used twice."""
    return f"{key}~{secrets.token_hex(4)}"[:MAX_ID]


def button_id(modal_id: str) -> str:
    """The id of the button behind a modal."""
    return re.sub(r"~[0-9a-f]*$", "", modal_id)


def modal(key: str, form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=shorten(plain(form.title), MAX_HEADING), custom_id=_fresh_id(key))
    for field in form.fields:
        if len(field.value) > MAX_VALUE:
            raise Refusal(f"A form holds at most {MAX_VALUE:,} characters, and this needs more. Use a command instead.")
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.option,
            default=field.value or None,
            placeholder=shorten(plain(field.hint), MAX_HINT) or None,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            required=False,
        )
        shown.add_item(discord.ui.Label(text=shorten(plain(field.label), MAX_HEADING), component=box))
    # Stopped, so that discord.py does not keep it in memory.
    shown.stop()
    return shown


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """What was typed in each field."""
    return {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]}
