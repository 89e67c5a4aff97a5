"""Lists of features and situations, in which people write an amount in many ways."""

import re

from tablehand_grammar.stat_block import Item, parse_items, refuse_too_long

_PLAIN_FORMS = {
    r"(?<=\s)(?:level|lvl|lv|x|×)\.? ?(?=\d)": "",  # Accurate level 2, Accurate x2
    r"(?<=\d) ?½|(?<=\d) 1/2(?!\d)": ".5",  # Penetrating (Armor) 1½
    r"(?<=[\s(])(?:½|1/2|\.5)(?!\d)": "0.5",
    r"(?<=[^\W\d]|\)) ?\((?:level )?(\+?\d+(?:\.5)?)\)": r" \1",  # called shot (4)
    r"(?<=[\d),]) and (?![^()]*\))": ", ",  # Accurate 2 and Stun
}


def read_list(typed: str) -> list[Item]:
    refuse_too_long(typed)
    for pattern, plain in _PLAIN_FORMS.items():
        typed = re.sub(pattern, plain, typed, flags=re.IGNORECASE)
    return parse_items(typed)
