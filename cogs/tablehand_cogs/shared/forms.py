"""Opens a form at once, with options that are too long for a button's id."""

from dataclasses import replace

from tablehand.engine.desk import Desk
from tablehand.engine.reply import CALLER, Button, say


async def open_form(desk: Desk, button: Button) -> None:
    """The button is stored in an entry that nobody is shown, and submitting the form presses it."""
    assert button.form
    entry = await desk.record(
        desk.turn(), say(button.label, to=CALLER, buttons=[replace(button, audience=CALLER)]), "listing"
    )
    desk.outcome.private.clear()
    desk.outcome.form = entry.keys(entry.buttons)[0].id, button.form
