"""Tables laid for the tests of sessions."""

from tests.bot.cogs.tables import BANDIT

PARTY = "\n".join(
    f'{player}: /character set name:{name} system:ironclaw sheet:"{BANDIT}"'
    for player, name in (("ana", "Vesna"), ("odo", "Odo"), ("bo", "Brann"))
)

# Vesna is up, then Odo, then the Guard.
SKIRMISH = """
gm: /fight new system:d20 name:"The toll bridge"
ana: /character set name:Vesna sheet:"hp 30; ac 15; weapon sword +5 1d8"
ana: /join
odo: /character set name:Odo sheet:"hp 30; ac 15; weapon sword +5 1d8"
odo: /join
gm: /npc add name:Guard sheet:"hp 5; ac 12; weapon sword +2 1d6"
dice Vesna order 20
dice Odo order 15
dice Guard order 10
gm: /fight start
"""
FELL_THE_GUARD = "dice Vesna attack 15\ndice Vesna damage 8\nana: /attack target:Guard"

TOOK_PART, RECAP, ON_TIME, EXTRA = (
    f'in:"{prompt}"'
    for prompt in (
        "✅ Who took part",
        "📜 Who gave the recap",
        "⏰ Who was on time",
        "⭐ Extra award",
    )
)


def public(step):
    return "\n".join(message.text for message in step.messages if message.to == "channel")
