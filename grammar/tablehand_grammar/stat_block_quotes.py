"""The quoted text of a note or a portrait, which must reach the sheet exactly as it was typed.

While a stat block's layout is taken off, such text is carried as private-use characters, which no pattern matches.
"""

import re

_START, _FIRST_BYTE = "\ue000", 0xE100
_SHIELDED = re.compile("\ue000([\ue100-\ue1ff]*)")
_QUOTED = re.compile(
    r"""(?<![^\W_])(notes?|portrait)\**[^\S\n\r]*[:=,;]?\**[^\S\n\r]*(?:
        "(?P<straight>(?:""|(?<=\s)"\w[^"\n\r]*"|[^"\n\r])*+)"
        |[“„](?P<curly>(?:“[^“”\n\r]*”|[^“”"\n\r])*)[”“"]
        |<?(?P<link>https?://[^\s<>]*[^\s<>,;])>?
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def quoted(text: str) -> str:
    """A quotation mark inside the text is doubled, as a spreadsheet does it."""
    return '"' + text.replace('"', '""') + '"'


def shielded(text: str) -> str:
    def shield(found: re.Match[str]) -> str:
        inside = found["curly"] or found["link"] or (found["straight"] or "").replace('""', '"')
        return f"{found[1]} {_START}" + "".join(chr(_FIRST_BYTE + byte) for byte in inside.encode(errors="replace"))

    return _QUOTED.sub(shield, text)


def shielded_text(token: str) -> str:
    return bytes(ord(each) - _FIRST_BYTE for each in token[1:]).decode(errors="replace")


def unshielded(text: str) -> str:
    return _SHIELDED.sub(lambda found: quoted(shielded_text(found[0])), text)
