"""An answer can join the message that asked for it, so that an action takes one message and not several."""

from tablehand.engine.delivery.outcome import Amendment, Card, Message
from tablehand.engine.journal.entry import Entry, Logged
from tablehand.store.reader import Reader
from tablehand.store.rows import Status

# Discord allows ten embeds and 6,000 characters, and escaping lengthens a text.
_MOST_CARDS, _MOST_TEXT = 10, 4_000


def fits(cards: list[Card]) -> bool:
    return len(cards) <= _MOST_CARDS and sum(len(str(card)) for card in cards) <= _MOST_TEXT


def shown_cards(entry: Entry) -> list[Card]:
    """Those on the entry's own message. A panel has a message to itself."""
    return [card for card in entry.public if not card.panel]


async def amended(reader: Reader, amendment: Amendment) -> Message | None:
    """How an entry's message should look now, with the answers that have joined it."""
    if (row := await reader.entry(amendment.entry)) is None:
        return None
    host = Logged.of(row).entry
    stages = map(Logged.of, await reader.action(host.action))
    joined = [each.entry for each in stages if each.entry.joins == host.id and each.status == row.status]
    later = joined if row.status == Status.STANDING else []
    keys = {key.label: key for key in amendment.keys}
    # An answer's own DR button finds the answer's roll, and failing that the rest of the action's.
    keys |= {key.label: key for entry in later for key in entry.keys(each for each in entry.buttons if each.table)}
    if not (cards := [card for entry in (host, *joined) for card in shown_cards(entry)]):
        return None
    return Message(
        cards=cards,
        keys=list(keys.values()),
        footer=", ".join(entry.footer(is_gm=False) for entry in (host, *joined)),
    )
