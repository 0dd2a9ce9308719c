"""Fights to begin a test from."""

SHEET = 'sheet:"speed d8; melee d6; dodge d6; armor d6; weapon mace"'


def ironclaw(*order, focus=()):
    """Vesna is ana's, Odo is odo's, Brann is bo's, and anyone else is an NPC."""
    players = {"Vesna": "ana", "Odo": "odo", "Brann": "bo"}
    lines = ["gm: /fight new system:ironclaw"]
    for place, name in enumerate(order):
        lines.append(f"dice {name} order {90 - place}")
        if player := players.get(name):
            lines.append(f"dice {name} initiative 5 {4 if name in focus else 2}")
            lines += [f"{player}: /character set name:{name} {SHEET}", f"{player}: /join"]
        else:
            lines.append(f"gm: /npc add name:{name} {SHEET}")
    return "\n".join([*lines, "gm: /fight start readied:true"])


ON_A_MAP = """
gm: /fight new system:d20
gm: /fight map size:10x8
ana: /character set name:Kestrel sheet:"hp 30; ac 15; weapon sword +5 1d8"
ana: /join at:B3
gm: /npc add name:Guard at:H3 sheet:"hp 20; ac 12; weapon sword +2 1d6"
dice Kestrel order 20
dice Guard order 1
gm: /fight start
"""


def pinged(step):
    return [user for message in step.messages for user in message.pings]


def in_public(step):
    return [message for message in step.messages if message.to == "channel"]


async def up(table):
    return (await table.summary())["up"]


async def sql(table, query, *values):
    database = table.bot.service.core.database
    with table.discord.env.time_context():
        return await database.write(lambda db: db.execute(query, values).fetchall())
