"""Orders that reach beyond the fight in which they were given."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.service import carrying
from bot.service.core import Work
from bot.service.steps import step
from rules.commands import Actor, Command, SetOrders
from rules.fighter import Fighter
from storage import fights
from storage.fights import UnreadableFight

_ABSENCE = ("away_until", "stand_in")


def declared(work: Work, commands: Sequence[Command]) -> Iterator[tuple[int, dict[str, object]]]:
    """The characters whose absence these commands would change, with the changes."""
    for command in commands:
        if isinstance(command, SetOrders):
            fighter = work.seat.fight.fighter(command.fighter)
            changed = carrying.changes(fighter.orders, command.orders)
            absence = {name: changed[name] for name in _ABSENCE if name in changed}
            if fighter.character and absence:
                yield fighter.character, absence


def spread(work: Work, character: int, changed: dict[str, object]) -> None:
    """Change a character's orders in each of the campaign's fights that it is in."""
    campaign = work.seat.campaign
    for fight in fights.live_ids(work.db, campaign.guild, campaign.id):
        there = work.at(fight, Actor(user=work.seat.actor.user, gm=work.seat.actor.gm))
        with suppress(UnreadableFight):
            if fighter := _playing(there, character):
                orders = fighter.orders.but(**changed)
                if orders != fighter.orders:
                    step(there, [SetOrders(fighter=fighter.id, orders=orders)])


def _playing(work: Work, character: int) -> Fighter | None:
    fighters = work.seat.fight.fighters.values()
    return next((fighter for fighter in fighters if fighter.character == character), None)
