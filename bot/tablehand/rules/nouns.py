"""Matching tags, gear and kinds of creature, which people write in the singular or the plural."""

import re
from collections.abc import Iterable

from tablehand.names import key

_IRREGULAR = {"mice": "mouse", "geese": "goose", "oxen": "ox", "men": "man", "women": "woman", "knives": "knife"}
_ENDS_IN_IE = ("zombie", "pixie", "genie", "brownie", "magpie", "kelpie", "selkie", "faerie", "collie", "nixie")


def singular(name: str) -> str:
    start, space, noun = name.rpartition(" ")
    if noun in _IRREGULAR:
        return start + space + _IRREGULAR[noun]
    if noun.removesuffix("s") not in _ENDS_IN_IE:
        name = re.sub(r"ies$", "y", name)
    name = re.sub(r"lves$", "lf", name)
    return re.sub(r"(?<=x)es$|(?<=ch|sh|ss)es$|(?<![su])s$", "", name) or name


def stem(name: str) -> str:
    return re.sub(r"ie$", "y", key(singular(name.lower())))


def known_as(name: str, known: Iterable[str]) -> str | None:
    """The known word that a name means: "Americans" is "american", and "extra-planar" is "extraplanar"."""
    return next((word for word in known if stem(word) == stem(name)), None)
