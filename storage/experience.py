"""The XP ledger."""

from sqlite3 import Connection


def totals(db: Connection, campaign: int) -> dict[str, int]:
    """The unspent XP of each character in the party or the ledger, by name."""
    rows = db.execute(
        """SELECT name, sum(amount) FROM (
            SELECT character, amount FROM ledger WHERE campaign = ?1
            UNION ALL SELECT character, 0 FROM party WHERE campaign = ?1
        ) JOIN characters ON characters.id = character GROUP BY character ORDER BY key""",
        (campaign,),
    )
    return dict(rows)
