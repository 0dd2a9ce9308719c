"""What a reach covers on open ground."""

from rules.grid.squares import Space, span


def reaches(wielder: Space, target: Space, beyond: int, reach: int) -> bool:
    """Whether any square of the target is within `reach`, and not within `beyond`."""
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
