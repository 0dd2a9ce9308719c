"""What lets an Ironclaw fighter interrupt: Focus, or a Gift whose trigger has been declared."""

from rules.common_actions import stowed
from rules.deeds import Plan
from rules.fight import Fight
from rules.fighter import Fighter
from rules.ironclaw import arms, gifts
from rules.ironclaw.economy import FOCUS, can_use_focus
from rules.ironclaw.statuses import FEARFUL, UNSOUND
from rules.play import Play
from rules.system import Ground


def grounds(fight: Fight, holder: Fighter, against: Plan | None, under_way: bool) -> list[Ground]:
    if under_way or not fight.rules.interrupts or holder.out or holder.helpless:
        return []
    found = [
        ground
        for gift in (gifts.usable(holder) if gifts.sheet_of(holder).gifts else [])
        if gift.interrupt
        and (ground := _triggered(fight, holder, against, gift.name, *gift.interrupt))
    ]
    return [*found, Ground(FOCUS)] if can_use_focus(holder) else found


def why_not(fight: Fight, holder: Fighter) -> str:
    if not fight.rules.interrupts:
        return "Interrupts are turned off at this table."
    if holder.has("focus") and (status := next(filter(holder.has, UNSOUND), None)):
        return f"{holder.name} is {status.title()}, and cannot use Focus."
    return f"{holder.name} holds no Focus. A Focus turn gains it."


def began(play: Play, holder: Fighter, against: Plan | None) -> None:
    """An interrupt moves neither the turn nor any duration."""


def _triggered(
    fight: Fight,
    holder: Fighter,
    against: Plan | None,
    gift: str,
    trigger: gifts.Trigger,
    only: str,
) -> Ground | None:
    if holder.has("reeling"):
        return None
    actor = fight.fighters.get(against.deed.by) if against else None
    attacks = against and actor and against.deed.action == "attack" and actor.side != holder.side
    target = against.deed.target if against else None
    if trigger == "attacked unarmed":
        sheathed = set(stowed(holder)) - set(holder.dropped)
        met = attacks and target == holder.id and sheathed and not holder.held
        return Ground(gift, only, triggered=True) if met else None
    if not (actor and attacks) or target == holder.id or holder.has(*FEARFUL):
        return None
    return (
        Ground(gift, only, actor.id, triggered=True)
        if arms.threatening(fight, holder, actor)
        else None
    )
