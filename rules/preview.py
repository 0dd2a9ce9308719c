"""What a declaration would provoke, why, and the better ways to the same end."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules import legal
from rules.battlefield import known_to
from rules.checks import Check
from rules.deeds import Deed, FighterId, Plan
from rules.errors import Refusal
from rules.fight import Fight
from rules.fighter import Fighter
from rules.forecast import Forecast, forecast
from rules.grid.squares import DIRECTIONS, Square
from rules.moments import Mode, prospect
from rules.systems import system_of
from rules.threat.rules import OFF, threat_rule
from rules.threat.threats import Threats

_MOST_BETTER = 3
_OTHER_WAYS = {
    "step": "Step instead",
    None: "Safer path",
    "double": "Use both actions",
    "withdraw": "Withdraw",
    "tumble": "Tumble",
}


class Drawn(NamedTuple):
    """Attacks of opportunity from one foe."""

    foe: str
    at: Square | None
    left: int
    chance: float | None
    attacks: int = 1


class Better(NamedTuple):
    label: str
    deed: Deed
    note: str


@dataclass(frozen=True)
class Preview:
    phrase: str
    risky: bool
    origin: Square | None
    path: tuple[Square, ...]
    length: int
    limit: int
    both_actions: bool
    threatened: tuple[Square, ...]
    zone: tuple[Square, ...]
    provoking: tuple[Square, ...]
    count: str | None
    attacks: tuple[Drawn, ...]
    checks: tuple[Check, ...]
    better: tuple[Better, ...]


def preview(fight: Fight, deed: Deed, mode: Mode = "turn") -> Preview:
    ahead = prospect(fight, deed, mode)
    seen, plans = known_to(ahead.fight, ahead.fight.fighter(deed.by)), ahead.plans
    fighter, foreseen = seen.fighter(deed.by), forecast(ahead)
    journey = next((plan for plan in plans if plan.path), plans[-1])
    gait = journey.gait if journey.path else None
    both = bool(gait and gait.actions > 1 and gait.mode not in ("charge", "run", "withdraw"))
    risky = foreseen.risk > 0 or both
    threats = Threats(seen, fighter) if threat_rule(seen) is not OFF and (gait or risky) else None
    return Preview(
        phrase=", then ".join(legal.describe(seen, plan) for plan in plans),
        risky=risky,
        origin=fighter.at,
        path=journey.path,
        length=foreseen.length,
        limit=gait.squares if gait else 0,
        both_actions=both,
        threatened=tuple(foreseen.threatened) if threats else (),
        zone=tuple(threats.zone()) if threats else (),
        provoking=tuple(foreseen.provoking),
        count=foreseen.count,
        attacks=tuple(
            _drawn(threats, foe, attacks) for foe, attacks in foreseen.attacks.items() if threats
        ),
        checks=tuple(foreseen.checks),
        better=_better(fight, fighter, deed, mode, journey, foreseen) if foreseen.risk else (),
    )


def _drawn(threats: Threats, foe_id: FighterId, attacks: int) -> Drawn:
    fight, mover = threats.fight, threats.mover
    foe, combat = fight.fighter(foe_id), system_of(fight).combat
    blow = Deed(by=foe.id, action="attack", target=mover.id, item=combat.reaches(foe)[0].weapon)
    secret = (foe.npc or mover.npc) and fight.rules.npc_stats == "hidden"
    # The foe's cover and flanks depend on the square, so the chance is that on open ground.
    chance = None if secret else combat.chance(fight.model_copy(update={"board": None}), blow)
    return Drawn(foe.name, foe.at, threats.attacks_left(foe, mover.trail), chance, attacks)


def _better(
    fight: Fight, fighter: Fighter, deed: Deed, mode: Mode, plan: Plan, foreseen: Forecast
) -> tuple[Better, ...]:
    """Each way that risks less than all of those before it."""
    found: dict[str, Better] = {}
    least = _expected(foreseen)
    for label, other in _other_ways(fight, fighter, deed, plan):
        try:
            ahead = prospect(fight, other, mode)
        except Refusal:
            continue
        theirs = forecast(ahead)
        if _expected(theirs) < least and label not in found:
            least = _expected(theirs)
            found[label] = Better(label, other, _note(ahead.plans[0], theirs))
    return tuple(found.values())[:_MOST_BETTER]


def _other_ways(
    fight: Fight, fighter: Fighter, deed: Deed, plan: Plan
) -> Iterator[tuple[str, Deed]]:
    action = system_of(fight).actions[plan.deed.action]
    if action.name == "move":
        goal = deed.but(to=str(plan.path[-1]))
        for way, label in _OTHER_WAYS.items():
            if way is None or way in action.modes:
                yield label, goal.but(mode=way or deed.mode)
        return
    if "defensive" in action.modes:
        yield "Cast defensively", deed.but(mode="defensive")
    if fighter.at and not plan.path and not deed.to:
        for square in (fighter.at.shifted(*direction) for direction in DIRECTIONS):
            if fight.board and square in fight.board:
                yield "Step away first", deed.but(to=str(square))


def _expected(foreseen: Forecast) -> float:
    """Attacks drawn, or else the chance of failing a check. A Tumble is both."""
    failing = [1 - check.chance for check in foreseen.checks]
    if foreseen.attacks and failing:
        return sum(failing)
    return foreseen.attacks.total() + sum(failing) + len(failing) / 100


def _note(plan: Plan, foreseen: Forecast) -> str:
    attacks = foreseen.attacks.total()
    if foreseen.checks:
        outcome = " and ".join(f"{check.chance:.0%}" for check in foreseen.checks) + " to succeed"
    else:
        outcome = f"{attacks} attack{'s' if attacks > 1 else ''}" if attacks else "provokes nothing"
    both = ", both actions" if plan.gait and plan.gait.actions > 1 else ""
    route = " ".join(map(str, plan.path))
    return f"{route}{both}: {outcome}" if route else outcome
