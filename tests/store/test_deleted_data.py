"""What is deleted leaves the disk while the bot still runs."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest

from tablehand.store import database, files
from tablehand.store import transaction as transactions

SECRET = "Xyzzyplugh"


def is_on_disk(table):
    return any(SECRET.encode() in file.read_bytes() for file in table.path.parent.glob(f"{table.path.name}*"))


def test_a_deleted_table_is_in_no_file(tristat):
    tristat(f'/char new name:{SECRET} stats:"body 5"')
    assert is_on_disk(tristat)
    tristat("/table delete confirm:true")
    assert not is_on_disk(tristat)


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_in_a_long_journal_its_entries_are_swept_up_afterwards(tristat, monkeypatch, is_cut_short):
    monkeypatch.setattr(transactions, "LONGEST_SEARCHED", 1)
    tristat(f'/char new name:{SECRET} stats:"body 5"')
    tristat("/roll d6", channel="elsewhere")
    with monkeypatch.context() as patch:
        if is_cut_short:
            patch.setattr(database.Database, "sweep_soon", lambda self: None)
        tristat("/table delete confirm:true")
    if is_cut_short:
        assert SECRET not in tristat("/history").seen_by("GM")
        tristat.restart()
    tristat.wait(asyncio.wait([tristat.engine.database._sweeping]))
    assert not is_on_disk(tristat)
    assert tristat.query("SELECT channel FROM entries") == [("elsewhere",)]
    assert not tristat.query("SELECT * FROM documents WHERE scope = 'dropped'")


def test_a_deleted_user_is_in_no_file(tristat):
    tristat("/roll 2d6", user=SECRET)
    tristat.wait(tristat.engine.database.write(forget_terminal_users))
    tristat.wait(tristat.engine.run(tristat._session.request, "privacy erase", {"user": SECRET}))
    assert not is_on_disk(tristat)


async def forget_terminal_users(transaction):
    transaction.drop_documents("terminal")


def test_a_reader_such_as_a_backup_only_delays_it(tristat, monkeypatch):
    monkeypatch.setattr(database, "_RETRY_SECONDS", 0)
    tristat(f'/char new name:{SECRET} stats:"body 5"')
    with closing(sqlite3.connect(tristat.path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM entries")
        tristat("/table delete confirm:true")
        assert is_on_disk(tristat)

    async def emptied():
        while is_on_disk(tristat):
            await asyncio.sleep(0.01)

    tristat.wait(asyncio.wait_for(emptied(), 60))


def test_a_migrations_backup_is_deleted_when_its_time_is_up(bot):
    ages = {"v1.bak": files.BACKUP_DAYS + 0.1, "v2.bak": files.BACKUP_DAYS - 0.1, "mine.bak": 999}
    for ending, days in ages.items():
        (backup := bot.path.with_name(f"{bot.path.name}.{ending}")).touch()
        os.utime(backup, (time.time() - days * 86_400,) * 2)
    bot.restart()
    assert {file.suffixes[-2] for file in bot.path.parent.glob("*.bak")} == {".v2", ".mine"}
