"""What every grammar shares: its parser, its error, and the folding of look-alike characters."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

from lark import Lark, Transformer

# One character for one, so that positions in the folded text hold in the original. NFKC would turn 2d6² into 2d62.
_LOOK_ALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–—‐‑×÷“”„‘’\u00a0\u2009\u202f\u3000", '-----*/"""\'\'    '
)
_cache_folder: Path | None = None


class ReadError(ValueError):
    """Text that cannot be read. The message is for the person who typed it."""


def fold(text: str) -> str:
    """Replace full-width and typographic characters with the ones on a keyboard."""
    return text if text.isascii() else text.translate(_LOOK_ALIKES)


class Inline(Transformer[Any, Any]):
    """Gives a builder's methods each rule's parts as arguments, as lark's `v_args` does in three times the calls."""

    def __init__(self, builder: object) -> None:
        super().__init__()
        self._builder = builder

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Any]:
        build = getattr(self._builder, rule)
        return lambda parts: build(*parts)


def keep_parsers_in(folder: Path) -> None:
    """Save each parser's tables between runs. They are pickles, so nobody else may be able to write in the folder."""
    global _cache_folder
    _cache_folder = folder


def parser(grammar: str, builder: Transformer[Any, Any], **fragments: str) -> Lark:
    """An LALR parser for a grammar file, whose $NAME placeholders are regular expressions shared with Python."""
    source = files(__package__).joinpath(grammar).read_text("utf-8")
    for name, pattern in fragments.items():
        source = source.replace(f"${name}", pattern)
    cache = _cache_folder is not None and str(_cache_folder / f"{grammar}.cache")
    return Lark(source, parser="lalr", transformer=builder, cache=cache)


def point_at(text: str, position: int, reach: int = 24) -> str:
    """The text around a position, with a pointer in it."""
    start, end = max(0, position - reach), position + reach
    return f"{'…' * (start > 0)}{text[start:position]}▶{text[position:end]}{'…' * (end < len(text))}"
