"""The book's and the house rules' own ways of writing a sheet, turned into the bot's."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tablehand.names import key
from tablehand_grammar.stat_block import Item

ALIASES = {
    "armour": "armor",
    "health": "hp",
    "health points": "hp",
    "max health": "max hp",
    "ep": "energy",
    "energy points": "energy",
    "shock value": "shock",
    "attack combat value": "acv",
    "defense combat value": "dcv",
    "defence combat value": "dcv",
    "tag": "tags",
    "exorcizable": "exorcisable",
    "vulnerability to exorcism": "vulnerable to exorcism",
    "animal summoning": "summoning",
    "demon summoning": "summoning",
    "gadget": "gadgets",
}


def _respelt(item: Item, known: Collection[str]) -> Iterator[Item]:
    bare = re.sub(r" (level|lvl|lv)$", "", item.name)
    name, details = bare if bare in known else item.name, [key(each) for each in item.details]
    if name == "vulnerability" and details == ["exorcism"]:
        yield replace(item, name="vulnerable to exorcism", details=())
    elif name == "telepathy" and details:
        yield replace(item, name=name, details=())
        yield replace(item, name="telepathy scope", value=None)
    elif name == "exorcisable" and item.value is None and (points := re.fullmatch(r"(\d)(bp)?", ",".join(details))):
        yield replace(item, value=points[1], details=())
    else:
        yield replace(item, name=name)


def respell(items: Sequence[Item], known: Collection[str]) -> list[Item]:
    """Reads `Vulnerability (Exorcism)`, `Exorcisable 4 BP`, `Mind Control level 3` and `Telepathy 3 (Americans)`."""
    respelt: list[Item] = []
    for item in items:
        is_unit = str(item) == "bp" and respelt and respelt[-1].value
        if not is_unit:
            respelt += _respelt(item, known)
    return respelt
