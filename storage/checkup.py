"""What is wrong in a database, a sentence for each thing."""

from collections.abc import Iterator
from sqlite3 import Connection, Cursor, DatabaseError

from storage import campaigns, characters, fights, revisions
from storage.fights import UnreadableFight


def damage(db: Connection) -> list[str]:
    """To the file itself."""
    try:
        found = [line for (line,) in db.execute("PRAGMA integrity_check(5)") if line != "ok"]
        orphans = db.execute('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check')
        found += [f"rows of {table} refer to {parent} that are gone" for table, parent in orphans]
    except (DatabaseError, UnicodeError) as error:
        found = [str(error)]
    return [" ".join(line.split()) for line in found]


def unreadable(db: Connection, only: int | None = None) -> Iterator[str]:
    """What this version would fail to load, of one server's or of everybody's."""

    def select(query: str) -> Cursor:
        return db.execute(f"SELECT {query} WHERE ?1 IS NULL OR guild = ?1", (only,))

    for fight, guild, channel in select("id, guild, channel FROM fights"):
        if part := _unreadable_part(db, fight):
            yield f"Fight {fight} (server {guild}, channel {channel}): its {part} cannot be read."
    for guild, *row in select(f"guild, {characters.COLUMNS} FROM characters"):
        try:
            characters.from_row(tuple(row))
        except ValueError:
            yield f"Character {row[0]} (server {guild}, user {row[1]}) cannot be read."
    for campaign, guild in select("id, guild FROM campaigns"):
        try:
            campaigns.of_channel(db, guild, campaign, {})
        except (ValueError, TypeError, KeyError, AttributeError):
            yield f"Campaign {campaign} (server {guild}): its settings cannot be read."


def undelivered(db: Connection) -> Iterator[str]:
    query = """SELECT guild, channel, parked IS NOT NULL, count(*), datetime(min(at), 'unixepoch')
    FROM outbox GROUP BY 1, 2, 3"""
    for guild, channel, parked, count, since in db.execute(query):
        fate = "that Discord rejected" if parked else "waiting"
        yield f"Channel {channel} (server {guild}): posts {fate} since {since} UTC: {count}."


def _unreadable_part(db: Connection, fight: int) -> str | None:
    try:
        if record := fights.by_id(db, fight):
            _ = record.fight, record.clocks
        revisions.of_fight(db, fight)
    except UnreadableFight:
        return "state"
    except ValueError:
        return "log"
    return None
