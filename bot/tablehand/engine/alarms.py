"""Rings the timers that have fallen due. A front end calls this as its clock moves."""

import logging
from collections.abc import AsyncIterator
from functools import partial

from tablehand.engine.delivery.outcome import Outcome
from tablehand.engine.dispatch import Engine
from tablehand.engine.request import Caller, Place, Request
from tablehand.engine.timers import ALARMS
from tablehand.refusal import Refusal
from tablehand.store.database import Database
from tablehand.store.rows import Body, StoreError
from tablehand.store.transaction import Transaction

TIMEKEEPER = Caller("(deadline)", "The deadline")
DEADLINE = "deadline"
"""The unlisted command that deals with a table's soonest timer."""
_log = logging.getLogger(__name__)


async def next_alarm(database: Database) -> int | None:
    return min((alarm["due"] for alarm in (await database.reader.documents(ALARMS)).values()), default=None)


async def ring(engine: Engine, now: int) -> AsyncIterator[Outcome]:
    """One timer of each table that has one due. Each rings in a transaction that also spends it, so only once."""
    for table, alarm in list((await engine.database.reader.documents(ALARMS)).items()):
        if alarm["due"] <= now and (outcome := await _ring_at(engine, table, alarm, now)):
            yield outcome


async def _ring_at(engine: Engine, table: str, alarm: Body, now: int) -> Outcome | None:
    request = Request(TIMEKEEPER, Place(alarm["channel"], alarm["server"], alarm["parent"]), time=now)
    for give_up in (False, True):
        try:
            return await engine.run(request, DEADLINE, {"table": table, "give_up": give_up})
        except StoreError:
            raise
        except Refusal:
            continue
        except Exception:
            _log.exception("A deadline could not be carried out")
    await engine.database.write(partial(_silence, table))
    return None


async def _silence(table: str, transaction: Transaction) -> None:
    """The table has been deleted or has moved. If it is played again, its next command sets the alarm."""
    transaction.put(ALARMS, table, {})
