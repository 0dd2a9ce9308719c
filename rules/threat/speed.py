"""The one number of a threat rule that belongs on a character sheet."""


def threat_allowance(speed: int) -> int:
    """Threatened squares that a fighter may enter in a round without provoking."""
    return speed // 4
