"""The commands: their options and their wording. Each system has a package, and `shared` serves every table."""

import importlib
from functools import cache

from tablehand.engine.catalogue import Catalogue
from tablehand_cogs.shared.answers import add_defence_options

SYSTEMS = ("tristat", "supers", "runequest")


@cache
def catalogue() -> Catalogue:
    known = Catalogue(importlib.import_module(f"{__name__}.{name}.system").SYSTEM for name in SYSTEMS)
    known.collect(f"{__name__}.shared")
    for name in SYSTEMS:
        known.collect(f"{__name__}.{name}", name)
    add_defence_options(known)
    return known
