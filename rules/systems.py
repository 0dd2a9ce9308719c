"""The game systems."""

from rules.common.system import System
from rules.d20.system import D20
from rules.fight import Fight
from rules.ironclaw.system import IRONCLAW

SYSTEMS: dict[str, System] = {"ironclaw": IRONCLAW, "d20": D20}


def system_of(fight: Fight) -> System:
    return SYSTEMS[fight.system]
