"""Values that several tables store in the same way."""

from datetime import UTC, datetime
from math import ceil
from sqlite3 import Connection
from typing import Literal

Numbered = Literal["fights", "characters", "earners", "sessions"]


def seconds(moment: datetime) -> int:
    return ceil(moment.timestamp())


def moment(unix: int) -> datetime:
    return datetime.fromtimestamp(unix, UTC)


def next_id(db: Connection, table: Numbered, interaction: int | None) -> int:
    """Rising, and taken from Discord's id for the interaction, which no other database has."""
    (last,) = db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
    return max(int(last) + 1, interaction or 0)
