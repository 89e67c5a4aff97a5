"""/history."""

from typing import Annotated

from tablehand.engine.character_options import Someone
from tablehand.engine.command import command
from tablehand.engine.context import View
from tablehand.engine.entry import Logged, name_tag, viewer_tags
from tablehand.engine.reply import CALLER, Reply, ref, say
from tablehand.rules.character import Character
from tablehand.text import bold, plain, shorten, strike
from tablehand_cogs.shared.common import Page, page_buttons

PAGE_SIZE = 10
_LONGEST_WORKING = 320


def _written(view: View, found: Logged) -> str:
    entry = found.entry
    is_gm = view.is_gm and bool(entry.scope)
    cards = entry.cards_for(view.caller.id, is_gm=is_gm)
    title = shorten(" · ".join(plain(card.title) for card in cards), _LONGEST_WORKING)
    label = entry.label(is_gm=is_gm) or "Private:"
    if not found.stands:
        return f"{label} {strike(title)} ({found.status})"
    working = "\n".join(card.text for card in cards if card.text)
    entered = " (dice entered)" * any(roll.entered and not roll.secret for roll in entry.rolls)
    if len(working) > _LONGEST_WORKING:
        working = shorten(plain(working), _LONGEST_WORKING)
    return f"{label} {bold(title)}{entered}\n{working}".strip()


@command("history", needs="nothing")
async def history(
    view: View,
    page: Page = 1,
    character: Annotated[Character | None, Someone("Only what involves them", "known")] = None,
) -> Reply:
    """Show what has happened in this channel, as far as you may see it."""
    tags = viewer_tags(view.caller.id, is_gm=view.is_gm)
    if character:
        tags = [name_tag(viewer, character.name) for viewer in tags]
    scope, skip = view.workspace.state.table_scope, (page - 1) * PAGE_SIZE
    rows = await view.reader.recent(view.place.channel, scope, tags, most=PAGE_SIZE + 1, skip=skip)
    entries = [Logged.of(row) for row in reversed(rows[:PAGE_SIZE])]
    return say(
        f"History{f' of {character}' if character else ''}{f', page {page}' * (page > 1)}",
        *(
            [_written(view, found) for found in entries]
            or ["Nothing here yet." if page == 1 else "Nothing that far back."]
        ),
        to=CALLER,
        facts={"entries": [found.entry.number for found in entries if found.entry.is_public]},
        buttons=page_buttons("history", page, more=len(rows) > PAGE_SIZE, character=character and ref(character)),
    )
