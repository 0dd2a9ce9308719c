"""Tables laid for the tests of the commands."""

VESNA = "body d8; speed d8; melee d8 d6; ranged d8; dodge d6; armor d6; weapon mace"
BANDIT = "melee d6; dodge d6; armor d6; weapon mace"

IRONCLAW_SETUP = f"""
gm: /fight new system:ironclaw name:"The toll bridge"
ana: /character set name:Vesna sheet:"{VESNA}"
ana: /join
odo: /character set name:Odo sheet:"speed d8; {BANDIT}"
odo: /join
gm: /npc add name:Bandit sheet:"{BANDIT}"
"""

# Vesna is up, then the Bandit, then Odo, who holds Focus.
IRONCLAW = f"""{IRONCLAW_SETUP}
dice Vesna order 90
dice Bandit order 80
dice Odo order 70
dice Vesna initiative 5 2
dice Odo initiative 5 4
gm: /fight start readied:true
"""

D20_SETUP = """
gm: /fight new system:d20
gm: /fight map size:10x8
ana: /character set name:Kestrel sheet:"hp 30; ac 15; dex +2; weapon sword +5 1d8"
ana: /join at:A2
gm: /npc add name:Guard at:C3 sheet:"hp 20; ac 12; weapon sword +2 1d6"
"""

# Kestrel is up, and the Guard is no longer flat-footed.
D20 = f"""{D20_SETUP}
dice Guard order 20
dice Kestrel order 18
gm: /fight start
gm: /done
"""


async def fighter(table, name):
    return next(each for each in (await table.fight()).fighters.values() if each.name == name)


async def names(table):
    return sorted((await table.summary())["fighters"])


def is_private(step):
    """The tracker is redrawn by an edit, which does not count."""
    new = [message for message in step.messages if not message.edited and not message.pinned]
    return all(message.to != "channel" for message in new)


def buttons(step):
    return [label for message in step.messages for label in message.buttons]
