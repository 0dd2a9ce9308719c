"""Where one fighter can go, and what each step costs it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import get_args

from rules.battlefield import placed
from rules.deeds import Gait
from rules.errors import Illegal
from rules.fight import Fight
from rules.fighter import Fighter
from rules.grid.board import Board
from rules.grid.sight import is_straight
from rules.grid.squares import Square, is_diagonal
from rules.sheet import Size
from rules.threat.rules import TUMBLING

_SIZES: tuple[Size, ...] = get_args(Size)
Path = tuple[Square, ...]


def slips_past(mover: Fighter, other: Fighter) -> bool:
    """Allies can be passed through, and so can foes three or more sizes apart."""
    apart = abs(_SIZES.index(mover.sheet.size) - _SIZES.index(other.sheet.size))
    return other.side == mover.side or other.out or apart >= 3


class Footing:
    def __init__(self, fight: Fight, board: Board, mover: Fighter, gait: Gait) -> None:
        self.board, self.mover, self.gait = board, mover, gait
        self._bodies = {
            square: other for other, space in placed(fight, mover) for square in space.squares
        }

    def bodies(self, corner: Square) -> list[Fighter]:
        squares = self.mover.space_at(corner).squares
        return [self._bodies[square] for square in squares if square in self._bodies]

    def foe_in(self, corner: Square) -> Fighter | None:
        return next(
            (each for each in self.bodies(corner) if not slips_past(self.mover, each)), None
        )

    def can_stop(self, corner: Square) -> bool:
        return self.board.fits(self.mover.space_at(corner)) and not self.bodies(corner)

    def obstacle(self, here: Square, to: Square) -> str | None:
        """Why a step cannot be taken."""
        if not self.board.can_step(self.mover.space_at(here), to):
            return "a wall"
        if self.gait.open_ground and self.board.is_rough(self.mover.space_at(to)):
            return "difficult terrain"
        foe = None if self.gait.mode in TUMBLING else self.foe_in(to)
        return foe.name if foe else None

    def cost(self, here: Square, to: Square, odd: bool) -> tuple[int, bool]:
        """Squares of movement for a step, and whether the next diagonal then costs 2."""
        diagonal = is_diagonal(here, to)
        if self.gait.any_square:
            return 1, odd
        if self.board.is_rough(self.mover.space_at(to)):
            return (3 if diagonal else 2), odd
        return (2 if odd else 1, not odd) if diagonal else (1, odd)

    def costs(self, origin: Square, path: Sequence[Square], odd: bool) -> tuple[list[int], bool]:
        costs = []
        for here, to in zip((origin, *path), path, strict=False):
            cost, odd = self.cost(here, to, odd)
            costs.append(cost)
        return costs, odd

    def length(self, origin: Square, path: Sequence[Square], odd: bool) -> int:
        return sum(self.costs(origin, path, odd)[0])

    def as_far_as(self, squares: int, origin: Square, path: Path, odd: bool) -> Path:
        spent = accumulate(self.costs(origin, path, odd)[0])
        return path[: sum(total <= squares for total in spent)]

    def allows(self, origin: Square, path: Path, odd: bool) -> bool:
        """Whether the gait covers a path: clear, short enough and, if need be, straight."""
        if any(self.obstacle(*step) for step in zip((origin, *path), path, strict=False)):
            return False
        costs, _ = self.costs(origin, path, odd)
        squares, slack = self.gait.squares, self.gait.slack
        if slack is None:
            return sum(costs) <= squares
        for cut, corner in enumerate((origin, *path)):
            before, after = sum(costs[:cut]), sum(costs[cut:])
            if before <= slack and after <= squares - slack and _straight(corner, path[cut:]):
                return True
            if after <= slack and before <= squares - slack and _straight(origin, path[:cut]):
                return True
        return False

    def require_room(self, corner: Square) -> None:
        self.board.require(corner)
        if self.board.is_wall(corner):
            raise Illegal(f"{corner} is a wall.")
        if not self.board.fits(self.mover.space_at(corner)):
            raise Illegal(f"{self.mover.name} does not fit at {corner}.")


def _straight(start: Square, path: Path) -> bool:
    return not path or is_straight(start, path)
