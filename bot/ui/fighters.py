"""The fighter that a field or a button names."""

from bot.service import Seat
from rules import seats
from rules.deeds import FighterId
from rules.errors import Forbidden
from rules.fighter import Fighter


def named(seat: Seat, text: str) -> FighterId:
    return seats.find(seat.fight, seat.actor, text).id


def controlled(seat: Seat, fighter: FighterId) -> Fighter:
    """A panel may outlast its reader's right to the fighter, as a stand-in's does."""
    found = seat.fight.fighters.get(fighter)
    if found is None or not seats.controls(seat.actor, found):
        raise Forbidden("That fighter is not yours to play any more.")
    return found
