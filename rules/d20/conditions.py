"""The conditions of 3.5 as a table, and the feats that the bot enforces."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.d20.sheet import D20Sheet
from rules.fighter import Fighter
from rules.names import fold


@dataclass(frozen=True)
class Condition:
    summary: str
    attack: int = 0
    damage: int = 0
    ac: int = 0
    dodge: int = 0
    saves: int = 0
    checks: int = 0
    strength: int = 0
    dex: int = 0
    """What it does to those two modifiers."""
    worse_than: tuple[str, ...] = ()
    """Milder conditions of its kind, whose penalties it replaces."""
    no_dex: bool = False
    acts: Literal["none", "move", "one"] | None = None
    no_attacks: bool = False
    half_speed: bool = False
    no_running: bool = False
    rooted: bool = False
    drops: bool = False


_HELPLESS = Condition("Helpless: Dex counts as 0, and melee attackers gain 4 more.", acts="none")
CONDITIONS = {
    "flat-footed": Condition("No Dex to AC, and no attacks of opportunity.", no_dex=True),
    "defending": Condition("Total defence: +4 AC, and no attacks of opportunity.", dodge=4),
    "fighting defensively": Condition("-4 on attacks and +2 AC.", attack=-4, dodge=2),
    "charging": Condition("-2 AC until the next turn.", ac=-2),
    "running": Condition("No Dex to AC until the next turn.", no_dex=True),
    "readied": Condition("Holds an action for a trigger, until the next turn."),
    "delaying": Condition("Has put off a turn, and may Resume after anyone else's."),
    "disabled": Condition(
        "At 0 hit points: one action a turn at half speed, and a standard action costs 1 more.",
        acts="one",
        half_speed=True,
    ),
    "dying": Condition(
        "At -1 to -9: each turn, 10% to become stable, or else lose 1.", acts="none"
    ),
    "stable": Condition("Unconscious below 0 hit points, but no longer losing any.", acts="none"),
    "dead": Condition("At -10 hit points or fewer.", acts="none"),
    "unconscious": _HELPLESS,
    "asleep": _HELPLESS,
    "paralysed": _HELPLESS,
    "helpless": _HELPLESS,
    "prone": Condition(
        "-4 on melee attacks; AC -4 against melee and +4 against shots. Can only crawl."
    ),
    "kneeling": Condition("AC -2 against melee and +2 against shots."),
    "blinded": Condition(
        "-2 AC, no Dex, half speed, and a 50% miss chance.", ac=-2, no_dex=True, half_speed=True
    ),
    "cowering": Condition("No actions, -2 AC, no Dex.", ac=-2, no_dex=True, acts="none"),
    "dazed": Condition("No actions.", acts="none"),
    "dazzled": Condition("-1 on attacks.", attack=-1),
    "deafened": Condition("-4 on initiative. Spell failure is left to the GM."),
    "entangled": Condition(
        "Half speed, no running or charging, -2 on attacks and -4 Dex.",
        attack=-2,
        dex=-2,
        half_speed=True,
        no_running=True,
    ),
    "fatigued": Condition(
        "-2 Str and Dex; no running or charging.", strength=-1, dex=-1, no_running=True
    ),
    "exhausted": Condition(
        "-6 Str and Dex; half speed.",
        strength=-3,
        dex=-3,
        half_speed=True,
        no_running=True,
        worse_than=("fatigued",),
    ),
    "shaken": Condition("-2 on attacks, saves and checks.", attack=-2, saves=-2, checks=-2),
    "frightened": Condition(
        "As shaken, and should flee.", attack=-2, saves=-2, checks=-2, worse_than=("shaken",)
    ),
    "panicked": Condition(
        "Drops what is held, cannot attack, -2 on saves and checks.",
        saves=-2,
        checks=-2,
        no_attacks=True,
        drops=True,
        worse_than=("shaken", "frightened"),
    ),
    "grappling": Condition("No threat, no movement, no Dex.", no_dex=True, rooted=True),
    "pinned": Condition(
        "Cannot move or attack; -4 AC, no Dex.", ac=-4, no_dex=True, no_attacks=True, rooted=True
    ),
    "invisible": Condition(
        "+2 on attacks, which deny Dex; attackers miss half the time.", attack=2
    ),
    "concealed": Condition("Attackers miss one time in five."),
    "nauseated": Condition("One move action a turn, and no attacks.", acts="move", no_attacks=True),
    "sickened": Condition(
        "-2 on attacks, damage, saves and checks.", attack=-2, damage=-2, saves=-2, checks=-2
    ),
    "staggered": Condition("One action a turn.", acts="one"),
    "stunned": Condition(
        "Drops what is held; no actions, -2 AC, no Dex.",
        ac=-2,
        no_dex=True,
        acts="none",
        drops=True,
    ),
    "fled": Condition("Has left the fight.", acts="none"),
    "surrendered": Condition("Has given up, and takes no turns.", acts="none"),
}
FOR_A_ROUND = ("defending", "fighting defensively", "charging", "running", "flat-footed")
FLEETING = frozenset({*FOR_A_ROUND, "readied", "delaying"})
ALIASES = {
    "paralyzed": "paralysed",
    "grappled": "grappling",
    "sitting": "kneeling",
    "blind": "blinded",
}

Feat = Literal[
    "Combat Reflexes",
    "Combat Casting",
    "Mobility",
    "Precise Shot",
    "Improved Unarmed Strike",
    "Rapid Reload",
    "Run",
    "Uncanny Dodge",
]
FEATS: dict[str, str] = {
    "Combat Reflexes": "1 + Dex attacks of opportunity a round, even while flat-footed.",
    "Combat Casting": "+4 on Concentration to cast defensively.",
    "Mobility": "+4 AC against attacks of opportunity drawn by moving.",
    "Precise Shot": "No -4 for shooting into a melee.",
    "Improved Unarmed Strike": "Counts as armed with bare hands.",
    "Rapid Reload": "Loading takes one step less: a move action, or free.",
    "Run": "Runs at five times speed, and keeps Dex to AC.",
    "Uncanny Dodge": "Keeps Dex to AC while flat-footed.",
}


def sheet_of(fighter: Fighter) -> D20Sheet:
    if not isinstance(fighter.sheet, D20Sheet):
        raise TypeError(f"fighter {fighter.id} has no d20 sheet")
    return fighter.sheet


def has_feat(fighter: Fighter, feat: Feat) -> bool:
    return any(fold(each) == fold(feat) for each in sheet_of(fighter).feats)


def conditions(fighter: Fighter) -> tuple[tuple[str, Condition], ...]:
    return _in_force(*fighter.effects)


@lru_cache(maxsize=256)
def _in_force(*effects: str) -> tuple[tuple[str, Condition], ...]:
    held = [(name, CONDITIONS[name]) for name in effects if name in CONDITIONS]
    replaced = {milder for _, condition in held for milder in condition.worse_than}
    return tuple((name, condition) for name, condition in held if name not in replaced)


def check_penalties(fighter: Fighter) -> list[tuple[str, int]]:
    return [(name, condition.checks) for name, condition in conditions(fighter)]


def first(
    fighter: Fighter, flag: Literal["no_dex", "no_attacks", "half_speed", "no_running", "rooted"]
) -> str | None:
    """The first of a fighter's conditions that has this effect."""
    return next((name for name, condition in conditions(fighter) if getattr(condition, flag)), None)


def limited_to(fighter: Fighter, acts: Literal["none", "move", "one"]) -> str | None:
    return next((name for name, condition in conditions(fighter) if condition.acts == acts), None)
