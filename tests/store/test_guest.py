"""A worker's writes, which are worked out with no lock held."""

import pytest

from tablehand.store.database import Database
from tablehand.store.guest import GuestDatabase
from tablehand.store.rows import StoreError


async def add_one(transaction):
    transaction.put("scope", "count", {"n": (await transaction.documents("scope")).get("count", {"n": 0})["n"] + 1})


@pytest.fixture
async def databases(tmp_path):
    both = await Database.open(tmp_path / "bot.db"), await GuestDatabase.open(tmp_path / "bot.db")
    yield both
    for database in both:
        await database.close()


def overtaken(bot, times):
    left = iter(range(times))

    async def work(transaction):
        await add_one(transaction)
        if next(left, None) is not None:
            await bot.write(add_one)

    return work


async def test_work_that_was_overtaken_runs_again_and_loses_no_change(databases):
    bot, guest = databases
    await guest.write(overtaken(bot, 2))
    await bot.write(add_one)
    assert await bot.reader.documents("scope") == {"count": {"n": 4}}


async def test_work_that_is_always_overtaken_writes_nothing(databases):
    bot, guest = databases
    with pytest.raises(StoreError):
        await guest.write(overtaken(bot, 3))
    assert await bot.reader.documents("scope") == {"count": {"n": 3}}


async def test_the_bot_sees_a_guests_write_after_a_write_that_read_nothing(databases):
    async def note_a_message(transaction):
        transaction.add_message("entry", "channel", "message")

    bot, guest = databases
    await bot.write(add_one)
    await guest.write(add_one)
    await bot.write(note_a_message)
    await bot.write(add_one)
    assert await bot.reader.documents("scope") == {"count": {"n": 3}}
