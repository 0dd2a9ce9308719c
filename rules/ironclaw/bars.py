"""What a fighter's statuses forbid."""

from rules.deeds import Deed
from rules.errors import Illegal
from rules.fighter import Fighter
from rules.ironclaw.statuses import FEARFUL, UNSOUND

_WHILE_REELING = ("recover", "drop", "talk", "look", "surrender", "cower")
_BARS = {
    "attack": (FEARFUL, "Attack"),
    "rally": ((*FEARFUL, "silenced"), "Rally"),
    "focus": (UNSOUND, "take a Focus turn"),
}


def bar(fighter: Fighter, deed: Deed) -> None:
    if fighter.has("reeling") and deed.action not in _WHILE_REELING:
        raise Illegal(f"{fighter.name} is Reeling, and must Recover first.")
    statuses, barred = _BARS.get(deed.action, ((), ""))
    if status := next(filter(fighter.has, statuses), None):
        raise Illegal(f"{fighter.name} is {status.title()}, and cannot {barred}.")
