"""The squares that a reach covers on open ground."""

from functools import lru_cache

from rules.grid.squares import Space, Square, span


def within(space: Space, reach: int) -> frozenset[Square]:
    """Every square in reach but the creature's own. Some may be walls, or off the board."""
    return ring(space, 0, reach)


@lru_cache(maxsize=1024)
def ring(space: Space, beyond: int, reach: int) -> frozenset[Square]:
    """What a reach weapon covers: the squares within `reach` that are not within `beyond`."""
    column, row = space.corner
    offsets = _offsets(space.side, reach) - _offsets(space.side, beyond)
    return frozenset(Square(column + across, row + down) for across, down in offsets)


@lru_cache(maxsize=64)
def _offsets(side: int, reach: int) -> frozenset[tuple[int, int]]:
    outside = {offset: max(0, -offset, offset - side + 1) for offset in range(-reach, side + reach)}
    return frozenset(
        (across, down)
        for across in outside
        for down in outside
        if _is_within(outside[across], outside[down], reach)
    )


def reaches(wielder: Space, target: Space, beyond: int, reach: int) -> bool:
    """Whether any square of the target is in the `ring`, found without listing it."""
    (column, row), side = wielder
    columns = _outside(target.corner.column - column, target.side, side)
    rows = _outside(target.corner.row - row, target.side, side)
    if not _is_within(min(columns), min(rows), reach):
        return False
    return any(
        _is_within(across, down, reach) and not _is_within(across, down, beyond)
        for across in columns
        for down in rows
    )


def _outside(start: int, count: int, side: int) -> list[int]:
    """How far each of some columns, or rows, lies outside a space that begins at 0."""
    return [max(0, -offset, offset - side + 1) for offset in range(start, start + count)]


def _is_within(across: int, down: int, reach: int) -> bool:
    # A reach of two covers its second diagonal, or a foe could close along it unthreatened.
    return span(across, down) <= reach or across == down == reach == 2
