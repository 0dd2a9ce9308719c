"""One connection on one thread, where each transaction runs whole.

A transaction is a plain function, handed over in one piece. The thread is thus the only lock:
nothing can interleave with a transaction or cancel half of it, and nothing in one can await
Discord. It also costs one hop between threads, where a hop for each statement costs more than
the commit itself.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from storage.schema import blaming, migrate, version_of

T = TypeVar("T")

BUSY_SECONDS = 1.0
"""How long to wait for another program's lock. Discord wants its answer within three."""


class Database(aiosqlite.Connection):
    @classmethod
    async def open(cls, path: Path) -> Self:
        with blaming(path):
            db = await asyncio.to_thread(connect, path)
        database = cls(lambda: db, iter_chunk_size=64)
        await database
        return database

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await self._transact("BEGIN", work)

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """All that `work` writes is on disk when this returns, and none of it if it raises."""
        return await self._transact("BEGIN IMMEDIATE", work)

    async def caught_up(self) -> None:
        """Wait for the transactions that are already queued."""
        await self._execute(lambda: None)  # type: ignore[no-untyped-call]

    async def _transact(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        def whole(db: sqlite3.Connection) -> T:
            db.execute(begin)
            with db:
                return work(db)

        result: T = await self._execute(whole, self._conn)  # type: ignore[no-untyped-call]
        return result


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        migrate(db, path, version)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db
