"""A server's data is deleted some time after the bot is removed from it.

Only a server that the bot has joined can be left. One where the app is merely installed on a user's account is never
listed here, so its data stays.
"""

import time
from collections.abc import Iterable
from functools import partial

from tablehand.engine.request import Place
from tablehand.engine.table import Link
from tablehand.store.database import Database
from tablehand.store.rows import Body
from tablehand.store.transaction import Transaction

KEPT_DAYS = 30

_SERVERS = "servers"
"""The scope that lists servers by id. Each is either present or has the time when the bot left it."""
_PRESENT = {"present": True}
_SECONDS_A_DAY = 86_400


async def server_joined(database: Database, server: str) -> None:
    """Coming back in time keeps everything."""

    async def work(transaction: Transaction) -> None:
        transaction.put(_SERVERS, server, _PRESENT)

    await database.write(work)


async def server_left(database: Database, server: str) -> None:
    async def work(transaction: Transaction) -> None:
        if (await transaction.documents(_SERVERS)).get(server, _PRESENT) == _PRESENT:
            transaction.put(_SERVERS, server, {"left": int(time.time())})

    await database.write(work)


async def reconcile(database: Database, present_servers: Iterable[str]) -> None:
    """Catch up with what happened while the bot was off. Give every server it is in, unavailable ones included."""
    present = set(present_servers)

    async def work(transaction: Transaction) -> None:
        listed = {server for server, body in (await transaction.documents(_SERVERS)).items() if body == _PRESENT}
        for server in present - listed:
            transaction.put(_SERVERS, server, _PRESENT)
        for server in listed - present:
            transaction.put(_SERVERS, server, {"left": int(time.time())})

    await database.write(work)


async def purge_departed(database: Database, now: float) -> list[str]:
    """Delete the data of servers whose time is up, and return their ids. `now` is as `time.time()` gives it."""
    servers = await database.reader.documents(_SERVERS)
    due = [server for server, body in servers.items() if _is_due(body, now)]
    return [server for server in due if await _purge(database, server, now)]


def _is_due(server: Body, now: float) -> bool:
    return "left" in server and now >= server["left"] + KEPT_DAYS * _SECONDS_A_DAY


async def _purge(database: Database, server: str, now: float) -> bool:
    """The server stays listed until the last step, so a purge that is cut short is finished by the next."""
    scope = Place("", server).scope

    async def is_still_due(transaction: Transaction) -> bool:
        return _is_due((await transaction.documents(_SERVERS)).get(server, {}), now)

    async def delete_entries(entries: list[str], transaction: Transaction) -> None:
        if await is_still_due(transaction):
            transaction.delete_entries(entries)

    async def delete_the_rest(transaction: Transaction) -> bool:
        if not await is_still_due(transaction):
            return False
        documents = await transaction.documents(scope)
        for table in {link["table"] for key, link in documents.items() if key.startswith(f"{Link.kind}/")}:
            transaction.drop_documents(table)
        transaction.drop_documents(scope)
        transaction.put(_SERVERS, server, {})
        return True

    async for entries in database.sweeper.entries_of(scope):
        await database.write(partial(delete_entries, entries))
    return await database.write(delete_the_rest)
