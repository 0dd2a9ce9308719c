"""Squares worth moving to, for those who would rather not name one."""

from collections.abc import Iterator, Sequence

from rules.battlefield import Reach
from rules.deeds import Deed
from rules.errors import Refusal
from rules.fight import Fight, Turn
from rules.fighter import Fighter
from rules.grid.sight import in_sight
from rules.grid.squares import Square, distance, gap, rectangle
from rules.movement.footing import Footing, Path
from rules.movement.journeys import affordable, router_for
from rules.movement.routes import Leg, Router
from rules.systems import system_of

_FARTHEST = 400
_MOST_TARGETS = 3
_MOST_TRIES = 64


def approaches(
    fight: Fight, turn: Turn, fighter: Fighter, targets: Sequence[Fighter]
) -> Iterator[Deed]:
    """Moves towards the first of the targets that there is a way to, best first."""
    deed = Deed(by=fighter.id, action="move")
    for target in targets[:_MOST_TARGETS]:
        if arrival := next_to(fight, turn, deed, target):
            yield arrival
        yield from towards(fight, turn, deed, target)


def next_to(fight: Fight, turn: Turn, deed: Deed, target: Fighter) -> Deed | None:
    """The move, in the fewest actions and then the safest, that brings a target within reach."""
    for router in _routers(fight, turn, deed):
        goals = _striking_squares(fight, router.footing, target)
        if not goals or router.origin in goals:
            return None
        if router.footing.gait.slack is None:
            path = router.safest([Leg(goals)])
        else:
            near = [g for g in goals if distance(router.origin, g) <= router.footing.gait.squares]
            ways = (router.through([goal]) for goal in sorted(near))
            path = min(filter(None, ways), key=router.rank, default=None)
        if path:
            return _along(deed, path)
    return None


def towards(fight: Fight, turn: Turn, deed: Deed, target: Fighter) -> Iterator[Deed]:
    """Moves part of the way to a target, longest first."""
    routers = _routers(fight, turn, deed)
    if not routers:
        return
    router = max(routers, key=lambda each: each.footing.gait.squares)
    footing, gait = router.footing, router.footing.gait
    goals = _striking_squares(fight, footing, target)
    if not goals or router.origin in goals:
        return
    footing.gait = gait.model_copy(update={"squares": _FARTHEST, "any_square": False})
    way = router.shortest([Leg(goals)]) or ()
    for square in reversed(footing.as_far_as(gait.squares, router.origin, way, router.odd)):
        yield deed.but(to=str(square))


def away(fight: Fight, turn: Turn, deed: Deed) -> Deed | None:
    """The move, in one action, that leaves the nearest foe furthest off."""
    fighter = fight.fighter(deed.by)
    foes = [foe.space for foe in fight.hostiles(fighter) if foe.space]
    routers = [each for each in _routers(fight, turn, deed) if each.footing.gait.actions == 1]
    if not foes or not routers:
        return None
    router = max(routers, key=lambda each: each.footing.gait.squares)
    origin, far = router.origin, min(router.footing.gait.squares, 24)

    def room(square: Square) -> int:
        return min(gap(fighter.space_at(square), foe) for foe in foes)

    around = rectangle(origin.shifted(-far, -far), origin.shifted(far, far))
    squares = [s for s in around if distance(origin, s) <= far and router.footing.can_stop(s)]
    squares.sort(key=lambda square: (-room(square), distance(origin, square)))
    for square in squares[:_MOST_TRIES]:
        if room(square) > room(origin) and (path := router.through([square])):
            return _along(deed, path)
    return None


def _along(deed: Deed, path: Path) -> Deed:
    return deed.but(to=" ".join(map(str, path)))


def _routers(fight: Fight, turn: Turn, deed: Deed) -> list[Router]:
    try:
        plans = affordable(fight, turn, deed)
        return [router_for(fight, plan) for plan in plans]
    except Refusal:
        return []


def _striking_squares(fight: Fight, footing: Footing, target: Fighter) -> frozenset[Square]:
    fighter, theirs = footing.mover, target.space
    if not theirs:
        return frozenset()
    reaches = system_of(fight).combat.reaches(fighter) or [Reach("", 1)]
    far, side = max(reach.far for reach in reaches), fighter.space_at(theirs.corner).side
    first = theirs.corner.shifted(1 - far - side, 1 - far - side)
    last = theirs.corner.shifted(far + theirs.side - 1, far + theirs.side - 1)
    return frozenset(
        square
        for square in rectangle(first, last)
        if footing.can_stop(square)
        and any(reach.covers(fighter.space_at(square), theirs) for reach in reaches)
        and in_sight(footing.board, fighter.space_at(square), theirs)
    )
