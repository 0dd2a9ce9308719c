"""Who threatens which squares, from the point of view of one fighter."""

from typing import NamedTuple

from rules import battlefield
from rules.battlefield import Reach
from rules.fight import Fight
from rules.fighter import Fighter, Trail
from rules.grid.reach import within
from rules.grid.sight import in_sight
from rules.grid.squares import Square
from rules.systems import system_of


class Threat(NamedTuple):
    foe: Fighter
    weapon: str
    long: bool = False
    """It is a reach weapon that makes the square threatened."""
    blind: bool = False
    """Inside a reach weapon's reach, where it cannot normally strike."""


class Threats:
    """A snapshot: build a new one once anybody has moved or struck."""

    def __init__(self, fight: Fight, mover: Fighter) -> None:
        self.fight, self.mover, self.rules = fight, mover, fight.rules
        self._system = system_of(fight)
        self.speed = self._system.movement.speed(fight, mover)
        self._armed = [
            (foe, foe.space, reaches)
            for foe in ([] if mover.hidden else fight.hostiles(mover))
            if foe.space and (reaches := self._system.combat.reaches(foe))
        ]
        self._near: dict[Square, list[int]] = {}
        for index, (_, space, reaches) in enumerate(self._armed):
            zone = within(space, max(reach.far for reach in reaches))
            for square in (*zone, *space.squares):
                self._near.setdefault(square, []).append(index)
        self._known: dict[Square, tuple[Threat, ...]] = {}
        self._covered: dict[tuple[int, Square], bool] = {}

    def around(self, corner: Square) -> tuple[Threat, ...]:
        """Every threat to the mover there, in turn order, blind spots included."""
        if corner not in self._known:
            squares = self.mover.space_at(corner).squares
            near = sorted({index for square in squares for index in self._near.get(square, ())})
            found = (self._threat(index, corner) for index in near)
            self._known[corner] = tuple(threat for threat in found if threat)
        return self._known[corner]

    def at(self, corner: Square) -> tuple[Threat, ...]:
        return tuple(threat for threat in self.around(corner) if not threat.blind)

    def zone(self) -> list[Square]:
        """The threatened squares of the map, for shading."""
        board = self.fight.board
        return sorted(
            square
            for square in self._near
            if board and square in board and not board.is_wall(square) and self._reached(square)
        )

    def attacks_left(self, foe: Fighter, trail: Trail) -> int:
        """Allowing for those that a trail being tried out has already drawn."""
        if foe.orders.opportunity == "never":
            return 0
        imagined = trail.struck_by.count(foe.id) - self.mover.trail.struck_by.count(foe.id)
        return self._system.combat.opportunities(foe, self.mover) - foe.opportunities - imagined

    def can_strike(self, foe: Fighter, corner: Square, trail: Trail) -> bool:
        if self.attacks_left(foe, trail) <= 0:
            return False
        if not self._system.cover_bars_opportunity:
            return True
        if (foe.id, corner) not in self._covered:
            cover = battlefield.cover(self.fight, foe, self.mover, melee=True, at=corner)
            self._covered[foe.id, corner] = cover != "none"
        return not self._covered[foe.id, corner]

    def _reached(self, square: Square) -> bool:
        spot = self.mover.space_at(square)._replace(side=1)
        return any(
            square not in space.squares
            and any(reach.covers(space, spot) for reach in reaches)
            and self.fight.board
            and in_sight(self.fight.board, space, spot)
            for _, space, reaches in (self._armed[index] for index in self._near[square])
        )

    def _threat(self, index: int, corner: Square) -> Threat | None:
        foe, space, reaches = self._armed[index]
        mover = self.mover.space_at(corner)
        if not self.fight.board or not in_sight(self.fight.board, space, mover):
            return None
        found = [
            Threat(
                foe,
                reach.weapon,
                long=reach.natural is not None
                and not Reach("", reach.natural).covers(space, mover),
            )
            for reach in reaches
            if reach.covers(space, mover)
        ]
        if found:
            return found[0]._replace(long=any(threat.long for threat in found))
        return Threat(foe, max(reaches, key=lambda reach: reach.far).weapon, blind=True)
