"""One connection that writes and one that reads, each on a thread where transactions run whole.

A transaction is a plain function, handed over in one piece. The writer's thread is thus the only
lock: nothing can interleave with a change or cancel half of it, and nothing in one can await
Discord. It also costs one hop between threads, where a hop for each statement costs more than
the commit itself. Reads have their own thread, since a form or a suggestion cannot be deferred
and so must not wait behind a queue of changes.
"""

import asyncio
import sqlite3
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from storage.schema import blaming, migrate, version_of

T = TypeVar("T")

BUSY_SECONDS = 1.0
"""How long to wait for another program's lock. Discord wants its answer within three."""

WAL_KEPT = 16_000_000
"""Bytes. The log grows while a backup reads, and would otherwise never shrink."""


class Worker(aiosqlite.Connection):
    @classmethod
    async def start(cls, db: sqlite3.Connection) -> Self:
        worker = cls(lambda: db, iter_chunk_size=64)
        await worker
        return worker

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def transact(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        def whole(db: sqlite3.Connection) -> T:
            db.execute(begin)
            try:
                with db:
                    return work(db)
            except Exception as error:
                _drop_cursors(error)
                raise

        return await self.run(whole)


@dataclass(frozen=True)
class Database:
    writer: Worker
    reader: Worker

    @classmethod
    async def open(cls, path: Path) -> Self:
        with blaming(path):
            writing = await asyncio.to_thread(connect, path)
            reading = _plain(path)
            reading.execute("PRAGMA query_only = ON")
        return cls(await Worker.start(writing), await Worker.start(reading))

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """It sees every `write` that has returned."""
        return await self.reader.transact("BEGIN", work)

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """All that `work` writes is on disk when this returns, and none of it if it raises."""
        return await self.writer.transact("BEGIN IMMEDIATE", work)

    async def caught_up(self) -> None:
        """Wait for the transactions that are already queued."""
        for worker in (self.reader, self.writer):
            await worker.run(lambda _: None)

    async def close(self) -> None:
        # The last to close folds the log into the file, which only the writer may do.
        await self.reader.close()
        await self.writer.close()


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = _plain(path)
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA journal_size_limit = {WAL_KEPT}")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        migrate(db, path, version)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def _drop_cursors(error: BaseException | None) -> None:
    """A half-read cursor in an error's frames would hold its connection at that moment."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def _plain(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
