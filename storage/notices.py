"""What a campaign's GM has to be told, such as a missing permission. Each is told once."""

from sqlite3 import Connection

from storage.outbox import Address


def add(db: Connection, about: Address, text: str, *, told: bool = False) -> bool:
    """False if it is not news."""
    query = "INSERT OR IGNORE INTO notices VALUES (?, ?, ?, ?)"
    return bool(db.execute(query, (about.campaign, text, about.guild, told)).rowcount)


def guilds(db: Connection) -> set[int]:
    """Those with something yet to be told."""
    return {guild for (guild,) in db.execute("SELECT guild FROM notices WHERE NOT told")}


def take(db: Connection, campaign: int) -> list[str]:
    query = "UPDATE notices SET told = 1 WHERE campaign = ? AND NOT told RETURNING text"
    return [text for (text,) in db.execute(query, (campaign,))]
