"""One serving process to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.schema import UnusableDatabase


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """SQLite's own lock, on a file alongside: it ends with the process, on any system."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{target}.lock", timeout=0, isolation_level=None)
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"Cannot open {path}: {error}.") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise UnusableDatabase(f"Cannot lock {path}: {error}.") from error
            raise UnusableDatabase(
                f"Another Riposte is already serving from {path}. Stop it first."
            ) from error
        yield
