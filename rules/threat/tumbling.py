"""Tumble, as in 3.5: a check for each foe, to pass it unstruck or to cross its space."""

from collections.abc import Iterable

from rules.common.checks import Check, terms
from rules.deeds import FighterId, Gait
from rules.fighter import Fighter
from rules.threat.rule import bonus_of

TUMBLING = {"tumble": 0, "fast-tumble": -10}
"""The gaits, and what each does to the check."""


def tumble_check(
    mover: Fighter, gait: Gait, foe: Fighter, earlier: Iterable[FighterId], *, through: bool
) -> Check:
    others = len(set(earlier) - {foe.id})
    return Check(
        name=f"Tumble {'through' if through else 'past'} {foe.name}",
        bonus=bonus_of(mover, ("Tumble", mover.sheet.tumble), ("full speed", TUMBLING[gait.mode])),
        dc=terms(("base", 25 if through else 15), ("earlier foes", 2 * others)),
        failure="The move stops short." if through else f"{foe.name} may strike.",
    )
