"""Random tables: which row a roll picks, and what is left of a deck."""

import re
from hashlib import blake2s
from typing import ClassVar, NamedTuple

from pydantic import Field

from tablehand.dice.source import Dice
from tablehand.refusal import Refusal
from tablehand.rulebook.format import MAX_ROWS, Table
from tablehand.rules.document import Document
from tablehand_grammar.reading import fold

ENDLESS = 10**16
SPAN = re.compile(
    r"(?i)(<=?|≤)? ?(-?[0-9]{1,9})(?: ?(?:-|to|\.\.) ?(-?[0-9]{1,9})| ?(\+|or more)| ?(or less|-(?! ?[0-9])(?<! -)))?"
)


class Span(NamedTuple):
    low: int
    high: int


class Deck(Document):
    """Its id is the table's name."""

    kind: ClassVar[str] = "deck"

    cards: str = ""
    """Marks the rows that `drawn` counts, so that a changed deck starts whole."""
    drawn: list[int] = Field([], max_length=MAX_ROWS)


def span_of(row: str) -> Span:
    if not (found := SPAN.fullmatch(" ".join(fold(row).split()))):
        raise Refusal('A row is named by its numbers: "4", "1-3", "7+" or "2 or less".')
    # Percentile tables write 100 as 00.
    first, last = (100 if digits == "00" else int(digits) for digits in (found[2], found[3] or found[2]))
    if found[1] or found[5]:
        return Span(-ENDLESS, last - (found[1] == "<"))
    if first > last:
        raise Refusal(f"Write the lower number first: {last}-{first}.")
    return Span(first, ENDLESS if found[4] else last)


def is_d66(table: Table) -> bool:
    return table.roll.strip().lower() in ("d66", "1d66")


def roll_of(table: Table) -> str:
    if is_d66(table):
        return "1d6 * 10 + 1d6"
    return table.roll or f"1d{max(span_of(row).high % ENDLESS or span_of(row).low for row in table.rows)}"


def row_for(table: Table, total: int) -> str:
    """A total beyond the table takes the row at that end."""
    spans = sorted((span_of(row), text) for row, text in table.rows.items())
    return next((text for span, text in spans if total <= span.high), spans[-1][1])


def deal(table: Table, deck: Deck, dice: Dice) -> tuple[str, bool]:
    """A card, and whether the deck had run out and was shuffled first."""
    cards = list(table.rows.values())
    if deck.cards != (mark := blake2s(repr(cards).encode(), digest_size=4).hexdigest()):
        deck.cards, deck.drawn = mark, []
    if ran_out := not (left := sorted(set(range(len(cards))) - set(deck.drawn))):
        deck.drawn, left = [], list(range(len(cards)))
    deck.drawn.append(left[dice.roll(1, len(left))[0] - 1])
    return cards[deck.drawn[-1]], ran_out
