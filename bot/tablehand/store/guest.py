"""The database as a worker's process uses it, beside the bot's own writer."""

from __future__ import annotations

import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tablehand.store import files
from tablehand.store.batch import Batch
from tablehand.store.database import AlreadyDone, Database
from tablehand.store.rows import StoreError
from tablehand.store.transaction import Transaction

T = TypeVar("T")

_TRIES = 3


class _Unlocked(Transaction):
    """It reads without the lock, and remembers what each query gave."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._seen: list[tuple[str, Sequence[object], list[Any]]] = []

    async def _fetch(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        rows = list(await self._connection.execute_fetchall(sql, parameters))
        self._seen.append((sql, parameters, rows))
        return rows

    async def is_current(self) -> bool:
        for sql, parameters, rows in self._seen:
            if await super()._fetch(sql, parameters) != rows:
                return False
        return True


class GuestDatabase(Database):
    """Work runs outside the lock, which is then taken just to check that what it read still holds, and to write."""

    has_deleted = False
    """The bot must then call its own database's `finish_deleting`."""

    @classmethod
    async def open(cls, path: Path, busy_seconds: float = files.BUSY_SECONDS) -> GuestDatabase:
        """The bot has checked and migrated the file."""
        writer = await files.connect_writer(path, busy_seconds)
        return cls(path, writer, await files.connect(path, "ro", busy_seconds))

    async def write(self, work: Callable[[Transaction], Awaitable[T]], interaction: str | None = None) -> T:
        for _ in range(_TRIES):
            batch = Batch(self._writer)
            transaction = _Unlocked(batch)
            try:
                result = await work(transaction)
                await batch.lock()
                if await batch.already_recorded([interaction] if interaction else []):
                    raise AlreadyDone
                if await transaction.is_current():
                    await transaction.keep()
                    await batch.commit()
                    self.has_deleted |= batch.deletes
                    return result
            except sqlite3.Error as error:
                raise StoreError(str(error)) from error
            finally:
                await self._writer.rollback()
        raise StoreError("the table kept changing")
