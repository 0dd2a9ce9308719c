"""Ways to do the same thing that risk less than the one asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.deeds import Deed, Plan
from rules.errors import Refusal
from rules.fight import Fight
from rules.forecast import Forecast, forecast
from rules.grid.squares import DIRECTIONS, MAX_WAYPOINTS, read_squares
from rules.moments import Mode, prospect
from rules.movement.places import along
from rules.systems import system_of

_MOST_WAYS = 3
_MOST_NAMED = 12
_QUICK_TO_SEARCH = 40
"""Squares. Beyond this speed, another gait is tried on the same path and not routed afresh."""
_SAFER_PATH = "Safer path"
_GAITS = {
    "step": "Step instead",
    None: _SAFER_PATH,
    "dash": "Dash instead",
    "double": "Use both actions",
    "withdraw": "Withdraw",
    "tumble": "Tumble",
}
"""The cheapest first."""
_JUST_FURTHER = ("dash", "double")


class Better(NamedTuple):
    label: str
    deed: Deed
    note: str


def better_ways(
    fight: Fight, deed: Deed, mode: Mode, plan: Plan, foreseen: Forecast
) -> tuple[Better, ...]:
    """Each way that risks less than all of the cheaper ones."""
    found: dict[str, Better] = {}
    least = _expected(foreseen)
    ways = _other_moves if plan.deed.action == "move" else _other_acts
    for label, other in ways(fight, deed, plan) if least else ():
        try:
            ahead = prospect(fight, other, mode)
        except Refusal:
            continue
        theirs, first = forecast(ahead), ahead.plans[0]
        if _expected(theirs) >= least:
            continue
        least, name = _expected(theirs), label
        if other.mode in _JUST_FURTHER and _SAFER_PATH not in found and first.path != plan.path:
            name = _SAFER_PATH
        elif other.mode == "double" and theirs.checks:
            name = "Half speed"
        found[name] = Better(name, other, _note(first, theirs))
        if not least:
            break
    return tuple(found.values())[-_MOST_WAYS:]


def _other_moves(fight: Fight, deed: Deed, plan: Plan) -> Iterator[tuple[str, Deed]]:
    if not (plan.gait and plan.path):
        return
    modes = system_of(fight).actions["move"].modes
    to_goal = deed.but(to=str(plan.path[-1]))
    regaited: Deed | None = to_goal
    if plan.gait.squares > _QUICK_TO_SEARCH:
        regaited = along(deed, plan.path) if len(plan.path) <= MAX_WAYPOINTS else None
    for mode, label in _GAITS.items():
        if mode is None:
            if len(read_squares(deed.to or "")) > 1:
                yield label, to_goal
        elif regaited and mode in modes and mode != plan.gait.mode:
            yield label, regaited.but(mode=mode)


def _other_acts(fight: Fight, deed: Deed, plan: Plan) -> Iterator[tuple[str, Deed]]:
    here = fight.fighter(deed.by).at
    if fight.board and here and not plan.path and not deed.to:
        for direction in sorted(DIRECTIONS, key=all):
            if (square := here.shifted(*direction)) in fight.board:
                yield "Step away first", deed.but(to=str(square))
    if "defensive" in system_of(fight).actions[plan.deed.action].modes and not deed.mode:
        yield "Cast defensively", deed.but(mode="defensive")


def _expected(foreseen: Forecast) -> float:
    """Attacks drawn, or else the chance of failing a check. A Tumble is both."""
    failing = sum(1 - check.chance for check in foreseen.checks)
    if foreseen.blows and foreseen.checks:
        return failing * len(foreseen.blows) / len(foreseen.attacks)
    return len(foreseen.blows) + failing + len(foreseen.checks) / 100


def _note(plan: Plan, foreseen: Forecast) -> str:
    if foreseen.checks:
        outcome = " and ".join(f"{check.chance:.0%}" for check in foreseen.checks) + " to pass"
    elif blows := len(foreseen.blows):
        outcome = f"provokes {blows} attack{'s' if blows > 1 else ''}"
    elif plan.deed.mode == "defensive":
        outcome = "provokes nothing, but needs a Concentration check"
    else:
        outcome = "provokes nothing"
    if not plan.path:
        return outcome
    squares = [str(square) for square in plan.path]
    route = " ".join(squares) if len(squares) <= _MOST_NAMED else f"{len(squares)} squares"
    both = ", both actions" if plan.gait and plan.gait.actions > 1 else ""
    return f"{route}{both}: {outcome}"
