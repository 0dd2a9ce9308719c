"""Fights to look at. Each begins with ana up."""

VESNA = "body d8; speed d8; melee d8 d6; dodge d6; armor d6; weapon rapier; weapon dagger"
BANDIT = "melee d6; dodge d6; armor d6; weapon mace"
KESTREL = "hp 30; ac 15; speed 30; dex +2; tumble +4; weapon sword +5 1d8+3"
GUARD = "hp 12; ac 12; weapon spear +2 1d6"

AMBUSH = f"""
gm: /fight new system:ironclaw name:"Ambush at the ford"
ana: /character set name:Vesna sheet:"{VESNA}"
ana: /join
odo: /character set name:Odo sheet:"speed d8; {BANDIT}"
odo: /join
gm: /npc add name:Bandit count:2 sheet:"{BANDIT}"
dice Vesna order 90
dice "Bandit 1" order 70
dice "Bandit 2" order 60
dice Odo order 10
dice Vesna initiative 5 2
dice Odo initiative 5 4
gm: /fight start readied:true
"""
"""Ironclaw with no map. Odo holds Focus."""

GATE = f"""
gm: /fight new system:d20 name:"The gate"
gm: /fight map size:10x8
ana: /character set name:Kestrel sheet:"{KESTREL}"
ana: /join at:B3
gm: /npc add name:Guard at:D2 sheet:"{GUARD}"
gm: /npc add name:Sergeant at:H6 sheet:"{GUARD}"
dice Guard order 20
dice Sergeant order 19
dice Kestrel order 5
gm: /fight start
gm: /done
gm: /done
"""
"""d20 on a map, with nobody flat-footed but Kestrel until now."""


def crowd(count, name="Sworn sword of the Margravine of the Upper and Lower Marches"):
    """Kestrel, and enough copies of one long name to make so many fighters."""
    return f"""
    gm: /fight new system:d20
    ana: /character set name:Kestrel sheet:"{KESTREL}; init +50"
    ana: /join
    gm: /npc add name:"{name}" count:{count - 1} sheet:"{GUARD}"
    gm: /fight start
    """


def panel(step):
    """The private message that a step drew."""
    return [message for message in step.messages if message.to != "channel"][-1]


def public(step):
    return [m for m in step.messages if m.to == "channel" and not m.edited and not m.pinned]
