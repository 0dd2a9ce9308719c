"""The route that provokes least, and of those the shortest."""

import heapq
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from rules.fighter import Trail
from rules.grid.sight import straight_lines
from rules.grid.squares import DIRECTIONS, Square, distance
from rules.movement.footing import Footing, Path
from rules.threat.rule import Step, ThreatRule
from rules.threat.rules import OFF, after_blows, judge_step
from rules.threat.threats import Threats

MAX_STATES = 25_000
"""Past this many a search gives up, and the shortest route stands in for the safest."""
_THROUGH_A_FOE = 100
"""Tumbling through a foe is a last resort."""


class Leg(NamedTuple):
    goals: Collection[Square]
    direct: bool = False
    """The next square was named, so no detour is wanted."""


class _Node(NamedTuple):
    square: Square
    odd: bool
    leg: int
    trail: Trail
    length: int = 0
    barged: int = 0
    parent: "_Node | None" = None

    @property
    def path(self) -> Path:
        squares, node = [], self
        while node.parent:
            squares.append(node.square)
            node = node.parent
        return tuple(reversed(squares))


@dataclass
class Router:
    footing: Footing
    threats: Threats
    rule: ThreatRule
    origin: Square
    odd: bool = False

    def through(self, waypoints: Sequence[Square]) -> Path | None:
        footing = self.footing
        legs = [
            Leg((to,), direct=footing.board.can_step(footing.mover.space_at(here), to))
            for here, to in zip((self.origin, *waypoints), waypoints, strict=False)
        ]
        if all(leg.direct for leg in legs):
            path = tuple(waypoints)
            return path if footing.allows(self.origin, path, self.odd) else None
        if footing.gait.slack is None:
            return self.safest(legs)
        shapes = self._straight_ways(waypoints[-1], footing.gait.slack)
        ways = [way for way in dict.fromkeys(shapes) if _visits(way, waypoints)]
        allowed = (way for way in ways if footing.allows(self.origin, way, self.odd))
        return min(allowed, key=self.rank, default=None)

    def safest(self, legs: Sequence[Leg]) -> Path | None:
        shortest = self.shortest(legs)
        if not shortest:
            return None
        if not any(self.threats.around(square) for square in (self.origin, *shortest)):
            return shortest
        return self._search(legs, self.rule) or shortest

    def shortest(self, legs: Sequence[Leg]) -> Path | None:
        return self._search(legs, OFF)

    def rank(self, path: Path) -> tuple[int, int, int, tuple[int, ...]]:
        """Lower is better. Its first number is the danger."""
        node = self._start()
        for square in path:
            node = self._advance(node, square, self.rule, 0)
        return self._danger(node, self.rule), node.length, node.trail.tally, node.trail.struck_by

    def _start(self) -> _Node:
        return _Node(self.origin, self.odd, 0, self.threats.mover.trail)

    def _danger(self, node: _Node, rule: ThreatRule) -> int:
        if not node.parent:
            return 0
        danger = rule.danger(self.threats, node.trail, self.footing.gait, node.length)
        return danger + _THROUGH_A_FOE * node.barged

    def _advance(self, node: _Node, to: Square, rule: ThreatRule, leg: int) -> _Node:
        cost, odd = self.footing.cost(node.square, to, node.odd)
        trail, barged = node.trail, node.barged
        if rule is not OFF:
            step = Step(self.footing.gait, node.square, to, node.parent is None)
            trail = after_blows(*judge_step(rule, self.threats, trail, step))
            barged += self.footing.foe_in(to) is not None
        return _Node(to, odd, leg, trail, node.length + cost, barged, node)

    def _search(self, legs: Sequence[Leg], rule: ThreatRule) -> Path | None:
        """A*, by danger and then by length, over squares and what the rule remembers."""
        estimate = _estimator(legs)
        serial = count()
        frontier = [((0, 0, 0, self._start().trail.struck_by, 0, 0), self._start())]
        settled: dict[tuple[object, ...], list[tuple[int, int]]] = {}
        while frontier and len(settled) < MAX_STATES:
            _, node = heapq.heappop(frontier)
            if node.leg == len(legs):
                return node.path
            if _outdone(node, settled):
                continue
            leg = legs[node.leg]
            for to in leg.goals if leg.direct else _neighbours(node.square):
                next_leg = node.leg + (to in leg.goals)
                least, as_the_crow_flies = estimate(to, next_leg)
                if node.length + 1 + least > self.footing.gait.squares:
                    continue
                if self.footing.obstacle(node.square, to):
                    continue
                child = self._advance(node, to, rule, next_leg)
                if child.length + least <= self.footing.gait.squares:
                    rank = (self._danger(child, rule), child.length + least, child.trail.tally)
                    ties = (child.trail.struck_by, as_the_crow_flies, next(serial))
                    heapq.heappush(frontier, ((*rank, *ties), child))
        return None

    def _straight_ways(self, goal: Square, slack: int) -> Iterator[Path]:
        for lead in _wanderings(self.origin, slack):
            for line in _lines(lead[-1], goal):
                yield lead[1:] + line
        for tail in _wanderings(goal, slack):
            for line in _lines(self.origin, tail[-1]):
                yield line + tail[-2::-1] if len(tail) > 1 else line


def _outdone(node: _Node, settled: dict[tuple[object, ...], list[tuple[int, int]]]) -> bool:
    """Whether this state has been reached as cheaply before. If not, it is recorded."""
    trail = node.trail
    state = (node.square, node.odd, node.leg, node.barged, node.parent is None, *trail[2:])
    earlier = settled.setdefault(state, [])
    if any(length <= node.length and tally <= trail.tally for length, tally in earlier):
        return True
    earlier.append((node.length, trail.tally))
    return False


def _estimator(legs: Sequence[Leg]) -> Callable[[Square, int], tuple[int, int]]:
    onward = [0] * len(legs)
    for index in range(len(legs) - 2, -1, -1):
        hops = (distance(a, b) for a in legs[index].goals for b in legs[index + 1].goals)
        onward[index] = onward[index + 1] + min(hops)

    @cache
    def estimate(square: Square, leg: int) -> tuple[int, int]:
        """The least that is left to walk; and a tie-break that keeps routes looking natural."""
        if leg == len(legs):
            return 0, 0
        least, crow = min(
            (
                distance(square, goal),
                (goal.column - square.column) ** 2 + (goal.row - square.row) ** 2,
            )
            for goal in legs[leg].goals
        )
        return least + onward[leg], crow

    return estimate


def _neighbours(square: Square) -> list[Square]:
    return [square.shifted(*direction) for direction in DIRECTIONS]


def _lines(start: Square, end: Square) -> list[Path]:
    return straight_lines(start, end) if start != end else [()]


def _wanderings(start: Square, steps: int) -> list[Path]:
    """Every path of up to so many steps, with its starting square."""
    ways: list[Path] = [(start,)]
    for way in ways:
        if len(way) <= steps:
            ways.extend((*way, to) for to in _neighbours(way[-1]) if to not in way)
    return ways


def _visits(path: Path, waypoints: Sequence[Square]) -> bool:
    ahead = iter(path)
    return all(waypoint in ahead for waypoint in waypoints)
