"""The commands: their options and their wording. Each system has a package, and `shared` serves every table."""

import importlib
import pkgutil
from functools import cache

from tablehand.engine.catalogue import Catalogue
from tablehand.engine.game_check import FaultyGame, check_games
from tablehand_cogs.shared.rulebook.game import rulebook_games
from tablehand_cogs.shared.waiting.answers import add_defence_options

SYSTEMS = ("tristat", "supers", "runequest")
"""The games that are written in Python. Those that are rulebooks are found by themselves."""


@cache
def catalogue() -> Catalogue:
    coded = [importlib.import_module(f"{__name__}.{name}.system").SYSTEM for name in SYSTEMS]
    known = Catalogue([*coded, *rulebook_games()])
    packages = {found.name for found in pkgutil.iter_modules(__path__) if found.ispkg} - {"shared"}
    if odd := (packages ^ set(SYSTEMS)) | ({each.name for each in coded} ^ set(SYSTEMS)):
        raise FaultyGame(
            f"{min(odd)}: a game needs a package with an __init__.py, and one name there, in its System and in SYSTEMS"
        )
    known.collect(f"{__name__}.shared")
    for name in SYSTEMS:
        known.collect(f"{__name__}.{name}", name)
    check_games(known)
    add_defence_options(known)
    return known
