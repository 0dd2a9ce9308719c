"""Setting up a d20 fight at the table, in few words."""

HERO = "hp 30; ac 15; dex +2; tumble +4; weapon sword +5 1d8+2 19-20/x2"
GUARD = "hp 20; ac 12; weapon sword +2 1d6"
PIKEMAN = "hp 20; ac 12; weapon longspear +2 1d8 reach"


async def skirmish(table, *fighters, rules="", layout=None, ready=True):
    """Each fighter is a name, a square and a sheet, in turn order. Kestrel is ana's, and is up.

    With `ready`, a round has been played, so nobody is flat-footed. With no squares, no map.
    """
    lines = ["gm: /fight new system:d20"]
    settings = (setting.split("=") for setting in rules.split())
    lines += [f"gm: /rules set rule:{rule} value:{value}" for rule, value in settings]
    if fighters[0][1]:
        lines.append(f'gm: /fight map layout:"{layout}"' if layout else "gm: /fight map size:10x8")
    for place, (name, square, sheet, *side) in enumerate(fighters):
        at = f" at:{square}" if square else ""
        if name == "Kestrel":
            lines += [f'ana: /character set name:Kestrel sheet:"{sheet}"', f"ana: /join{at}"]
        else:
            lines.append(f'gm: /npc add name:{name} sheet:"{sheet}"{at} side:{(*side, "foes")[0]}')
        lines.append(f"dice {name} order {20 - place}")
    await table.play(*lines, "gm: /fight start")
    if ready:
        await table.play(*["gm: /gm skip"] * len(fighters))


async def duel(table, hero=HERO, foe=GUARD, at="C2", **setting):
    """Kestrel at B2, against one Guard."""
    await skirmish(table, ("Kestrel", at and "B2", hero), ("Guard", at, foe), **setting)


async def state(table, name="Kestrel"):
    return (await table.summary())["fighters"][name]


async def hp(table, name="Kestrel"):
    return (await state(table, name))["hp"]


async def where(table, name="Kestrel"):
    return (await state(table, name))["at"]


def rolled(step):
    return [f"{roll.by} {roll.purpose}" for roll in step.rolls]


def misses(name, times=1):
    return "\n".join([f"dice {name} attack 1"] * times)
