"""Which message shows each panel. That is no part of the game, so it is outside the journal and the exports."""

from typing import NamedTuple

from tablehand.engine.documents.state import key_of
from tablehand.engine.table import Table
from tablehand.store.database import Database
from tablehand.store.transaction import Transaction


class PanelKey(NamedTuple):
    table: str
    kind: str
    channel: str

    @property
    def document(self) -> str:
        return f"panel/{self.kind}:{self.channel}"


async def find(database: Database, key: PanelKey) -> int | None:
    message = (await database.reader.document(key.table, key.document)).get("message")
    return int(message) if message else None


async def remember(database: Database, key: PanelKey, message: int | None) -> None:
    async def work(transaction: Transaction) -> None:
        if await transaction.document(key.table, key_of(Table)):
            transaction.put(key.table, key.document, {"message": str(message)} if message else {})

    await database.write(work)
