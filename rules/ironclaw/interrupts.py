"""What lets an Ironclaw fighter interrupt: Focus, or a Gift whose trigger has been declared."""

from collections.abc import Callable, Iterator

from rules.common.actions import stowed
from rules.common.play import Play
from rules.common.system import Ground
from rules.deeds import Deed, Plan
from rules.fight import Fight
from rules.fighter import Fighter
from rules.ironclaw import arms, gifts, health
from rules.ironclaw.economy import FOCUS, can_use_focus
from rules.ironclaw.statuses import UNSOUND


def grounds(fight: Fight, holder: Fighter, against: Plan | None, under_way: bool) -> list[Ground]:
    if under_way or not fight.rules.interrupts or holder.out or holder.helpless:
        return []
    found = list(_from_gifts(fight, holder, against.deed)) if against else []
    return [*found, Ground(FOCUS)] if can_use_focus(holder) else found


def why_not(fight: Fight, holder: Fighter) -> str:
    if not fight.rules.interrupts:
        return "Interrupts are turned off at this table."
    if holder.out or holder.helpless:
        return f"{holder.name} is {health.word(holder).title()}, and cannot interrupt."
    if holder.has("focus") and (status := next(filter(holder.has, UNSOUND), None)):
        return f"{holder.name} is {status.title()}, and cannot use Focus."
    if gift := next((each for each in gifts.usable(holder) if each.interrupt), None):
        return f"{holder.name} holds no Focus, and {gift.name} does not apply now. {gift.summary}"
    return f"{holder.name} holds no Focus. A Focus turn gains it."


def began(play: Play, holder: Fighter, against: Plan | None) -> None:
    """An interrupt moves neither the turn nor any duration."""


def _from_gifts(fight: Fight, holder: Fighter, declared: Deed) -> Iterator[Ground]:
    """Every trigger is a foe's attack."""
    foe = fight.fighters.get(declared.by)
    if not foe or foe.side == holder.side or declared.action != "attack" or holder.has("reeling"):
        return
    for gift in gifts.usable(holder):
        if not gift.interrupt:
            continue
        trigger, only = gift.interrupt
        if _TRIGGERS[trigger](fight, holder, declared):
            yield Ground(gift.name, only, foe.id if only == "attack" else None, triggered=True)


def _attacks_another(fight: Fight, holder: Fighter, attack: Deed) -> bool:
    return attack.target != holder.id and arms.threatens(fight, holder, fight.fighter(attack.by))


def _attacked_unarmed(fight: Fight, holder: Fighter, attack: Deed) -> bool:
    can_draw = any(name not in holder.dropped for name in stowed(holder))
    return attack.target == holder.id and can_draw and not holder.held


_TRIGGERS: dict[gifts.Trigger, Callable[[Fight, Fighter, Deed], bool]] = {
    "threatened foe attacks another": _attacks_another,
    "attacked unarmed": _attacked_unarmed,
}
