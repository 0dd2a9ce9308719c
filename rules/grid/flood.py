"""A quick way to rule out a line of sight, before any line is drawn."""

from rules.grid.board import OPEN_BITS, WALL, Board
from rules.grid.squares import Space


def is_joined(board: Board, a: Space, b: Space) -> bool:
    """Whether floor joins two spaces, within a square of the rectangle that holds both.

    Each square is one bit of a number, so that a few shifts spread the whole flood by a square.
    """
    left = max(0, min(a.corner.column, b.corner.column) - 1)
    top = max(0, min(a.corner.row, b.corner.row) - 1)
    right = max(a.corner.column + a.side, b.corner.column + b.side) + 1
    bottom = max(a.corner.row + a.side, b.corner.row + b.side) + 1
    rows = [line[left:right] + WALL for line in board.rows[top:bottom]]
    floor, stride = int("".join(rows).translate(OPEN_BITS)[::-1], 2), len(rows[0])

    def bit(space: Space) -> int:
        return 1 << (space.corner.row - top) * stride + space.corner.column - left

    wet, before, goal = bit(a), 0, bit(b)
    while wet != before and not wet & goal:
        before = wet
        wet |= floor & (wet << 1 | wet >> 1 | wet << stride | wet >> stride)
    return bool(wet & goal)
