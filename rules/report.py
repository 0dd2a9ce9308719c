"""The whole truth about a fight, in the form that `riposte play --json` prints."""

from collections.abc import Iterable

from rules.deeds import FighterId
from rules.fight import Fight


def summary(fight: Fight) -> dict[str, object]:
    def names(fighters: Iterable[FighterId]) -> list[str]:
        return [fight.fighters[each].name for each in fighters]

    turns = fight.turns if fight.phase in ("running", "paused") else []
    return {
        "phase": fight.phase,
        "round": fight.round,
        "order": names(fight.order),
        "up": names(turn.fighter for turn in turns),
        "asked": names(fight.question.waiting if fight.question else []),
        "fighters": {
            each.name: {
                "at": str(each.at) if each.at else None,
                "hp": each.hp,
                "statuses": list(each.effects),
            }
            for each in fight.fighters.values()
        },
    }
