"""The log of a fight: for each change, who sent what, the dice, and what came of it."""

from collections.abc import Iterator
from datetime import datetime
from sqlite3 import Connection
from typing import Annotated

from pydantic import Field

from rules.commands import Command
from rules.dice import Roll
from rules.events import Event
from rules.model import Frozen


class Revision(Frozen):
    number: int
    at: datetime
    user: int | None = None
    """Who really sent it, whoever they acted for. None is the clock."""
    name: str | None = None
    commands: tuple[Command, ...] = ()
    rolls: tuple[Roll, ...] = ()
    events: tuple[Event, ...] = ()
    undoes: int | None = None
    undone: Annotated[bool, Field(exclude=True)] = False

    @property
    def command(self) -> Command | None:
        return self.commands[0] if self.commands else None


def append(db: Connection, fight: int, revision: Revision) -> None:
    db.execute(
        "INSERT INTO revisions (fight, number, user, revision) VALUES (?, ?, ?, ?)",
        (fight, revision.number, revision.user, revision.as_json()),
    )


def mark_undone(db: Connection, fight: int, number: int) -> None:
    db.execute("UPDATE revisions SET undone = 1 WHERE fight = ? AND number = ?", (fight, number))


def numbered(db: Connection, fight: int, number: int) -> Revision:
    (revision,) = _select(db, "fight = ? AND number = ?", fight, number)
    return revision


def of_fight(db: Connection, fight: int) -> list[Revision]:
    return list(_select(db, "fight = ? ORDER BY number", fight))


def standing(db: Connection, fight: int, after: int) -> Iterator[Revision]:
    """Those after a number that have not been undone, newest first."""
    where = "fight = ? AND number > ? AND NOT undone ORDER BY number DESC"
    return _select(db, where, fight, after)


def standing_between(db: Connection, fight: int, first: int, last: int) -> Iterator[Revision]:
    """Those of a run of numbers that have not been undone, oldest first."""
    where = "fight = ? AND number BETWEEN ? AND ? AND NOT undone ORDER BY number"
    return _select(db, where, fight, first, last)


def last_by(db: Connection, fight: int, user: int, after: int) -> Revision | None:
    where = "fight = ? AND number > ? AND user = ? ORDER BY number DESC LIMIT 1"
    return next(_select(db, where, fight, after, user), None)


def _select(db: Connection, where: str, *values: int) -> Iterator[Revision]:
    query = f"SELECT revision, undone FROM revisions WHERE {where}"
    for text, undone in db.execute(query, values).fetchall():
        yield Revision.from_json(text).but(undone=bool(undone))
