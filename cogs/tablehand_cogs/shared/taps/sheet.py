"""A sheet's buttons: a tap on a stat or a skill rolls it."""

from dataclasses import replace
from functools import partial

from tablehand.engine.action import Action
from tablehand.engine.context import Context
from tablehand.engine.reply import Audience, Button
from tablehand.engine.system import system_of
from tablehand.rules.character import Character
from tablehand_cogs.shared.taps.actions import Doing
from tablehand_cogs.shared.taps.screens import TAP, Run, Screen, Tap, Then

_IN_A_ROW, _IN_A_MENU, _ROWS = 5, 25, 5


def _roll(context: Context, character: Character, check: Action) -> Screen | Run:
    step = Doing(context, [character], check).begin()
    return replace(step, then=Then.KEEP) if isinstance(step, Run) else step


def sheet_screen(context: Context, character: Character) -> Screen:
    context.roster(Character).require_played(character)
    checks = system_of(context).checks(context, character)
    taps = [Tap(each.label, partial(_roll, context, character, each), f"{each.folder} {each.label}") for each in checks]
    return Screen(str(character), ["Tap one to roll it."], taps)


def sheet_buttons(context: Context, character: Character, audience: Audience) -> list[Button]:
    """What fits under a sheet: stats as buttons, a menu for each folder, and More for any others."""
    if not context.roster(Character).plays(character):
        return []
    screen, at = sheet_screen(context, character), f"sheet:{character.id}"
    folders: dict[str, list[Tap]] = {"": []}
    for check, tap in zip(system_of(context).checks(context, character), screen.taps, strict=True):
        folders.setdefault(check.folder, []).append(tap)
    shown = folders.pop("")[: 2 * _IN_A_ROW - 1]
    menus = [menu for name, taps in folders.items() for menu in _menus(name, taps)]
    shown += [tap for menu in menus[: _ROWS - 2] for tap in menu]
    more = [Button("More", TAP, {"at": at})] * (len(shown) < len(screen.taps))
    return [replace(button, audience=audience) for button in (*screen.buttons(at, shown), *more)]


def _menus(heading: str, taps: list[Tap]) -> list[list[Tap]]:
    parts = [taps[start : start + _IN_A_MENU] for start in range(0, len(taps), _IN_A_MENU)]
    headings = [f"{heading}: {part[0].label} to {part[-1].label}" if parts[1:] else heading for part in parts]
    return [[replace(tap, menu=its) for tap in part] for its, part in zip(headings, parts, strict=True)]
