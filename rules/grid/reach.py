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
        # A reach of two covers its second diagonal, or a foe could close along it unthreatened.
        if reach == 2 or span(outside[across], outside[down]) <= reach
    )
