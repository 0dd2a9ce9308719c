"""Database files as the command line handles them, beside a bot that may be running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection

from storage import tables
from storage.database import connect
from storage.lock import sole_use
from storage.schema import (
    UnusableDatabase,
    blaming,
    is_outdated,
    upgrade,
    version_of,
    written_whole,
)

PATIENCE_MS = 30_000


@contextmanager
def as_it_is(path: Path) -> Iterator[Connection]:
    """The file at one moment, whatever the bot writes meanwhile. It is never changed or made."""
    if not path.is_file():
        raise UnusableDatabase(
            f"{path} is a folder." if path.is_dir() else f"There is no file {path}."
        )
    with blaming(path):
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
    with closing(db):
        with blaming(path):
            db.executescript("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; BEGIN;")
            if version_of(db, path) < 1:
                raise UnusableDatabase(f"{path} is empty.")
        yield db


@contextmanager
def up_to_date(path: Path) -> Iterator[Connection]:
    """Likewise, but an older version's file is seen through an upgraded temporary copy."""
    with as_it_is(path) as db, closing(sqlite3.connect("", isolation_level=None)) as copy:
        current = db
        with blaming(path):
            if is_outdated(version := version_of(db, path)):
                db.backup(copy)
                upgrade(current := copy, version)
            _require_our_tables(current, path)
        yield current


@contextmanager
def changing(path: Path, *, alone: bool = False) -> Iterator[Connection]:
    """One transaction on the bot's database. With `alone`, or a migration due, no bot may run."""
    guard = sole_use(path) if alone or _is_outdated(path) else nullcontext()
    with guard, closing(connect(path)) as db:
        db.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        db.execute("BEGIN IMMEDIATE")
        with db:
            yield db
        # Or what was deleted would linger in the write-ahead log.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def new(path: Path) -> Iterator[Connection]:
    """An empty database to fill, in one transaction."""
    with written_whole(path) as db:
        upgrade(db, 0)
        db.execute("BEGIN")
        with db:
            yield db


def _is_outdated(path: Path) -> bool:
    with as_it_is(path) as db:
        return is_outdated(version_of(db, path))


def _require_our_tables(db: Connection, path: Path) -> None:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        upgrade(model, 0)
        found = tables.names_in(db)
        for name in tables.names_in(model):
            if name not in found or tables.shape_of(db, name) != tables.shape_of(model, name):
                raise UnusableDatabase(f"{path} has been altered: its table {name} is not as made.")
        if strange := set(found) - set(tables.names_in(model)):
            raise UnusableDatabase(f"{path} has been altered: it has a table {min(strange)!r}.")
