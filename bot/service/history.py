"""Looking back over a fight, and going back."""

from dataclasses import dataclass

from bot.service import carrying
from bot.service.caller import Caller
from bot.service.core import Core, Work
from bot.service.seat import Seat
from bot.service.stamps import Stamp
from bot.service.steps import Outcome, log
from bot.ui import narration
from bot.ui.text import Post, mention
from rules import view
from rules.commands import PUBLIC, GmCommand, SetOrders
from rules.deeds import FighterId
from rules.errors import Forbidden, Illegal
from rules.events import Event
from rules.events.flow import TurnEnded
from rules.fight import Fight
from rules.timing import clocks
from rules.timing.clocks import Clock
from storage import fights, party, revisions
from storage.revisions import Revision

CATCH_UP = 200
"""The most revisions that anyone is caught up on."""


@dataclass(frozen=True)
class Undoing:
    """What an undo would take back. Its stamp holds the undo to exactly that."""

    revision: Revision
    stamp: Stamp
    seat: Seat


@dataclass
class History:
    core: Core

    async def preview_undo(self, caller: Caller) -> Undoing:
        def job(work: Work) -> Undoing:
            return Undoing(_undoable(work), work.seat.stamp("moment"), work.seat)

        return await self.core.read(caller, job)

    async def undo(self, caller: Caller, *, stamp: Stamp | None = None) -> Outcome:
        return await self.core.write(caller, _undo, stamp=stamp)

    async def since_last_turn(self, seat: Seat, fighter: FighterId) -> list[Event]:
        def job(work: Work) -> list[Event]:
            missed: list[Event] = []
            for revision in revisions.standing(work.db, seat.fight_id, seat.revision - CATCH_UP):
                for event in reversed(revision.events):
                    if isinstance(event, TurnEnded) and event.who.id == fighter:
                        return missed
                    missed.append(event)
            return missed

        return list(view.shown((await self.core.read(seat.caller, job))[::-1], seat.actor))

    async def log(self, caller: Caller) -> tuple[Seat, list[Revision]]:
        """The whole truth, to be shown only through `rules.view`."""
        return await self.core.read(
            caller, lambda work: (work.seat, revisions.of_fight(work.db, work.seat.fight_id))
        )


def _undoable(work: Work) -> Revision:
    seat = work.seat
    number = fights.undoable(work.db, seat.record)
    if number is None:
        too_far = f"That is too far back. At most {fights.STATES_KEPT - 1} steps are kept to undo."
        raise Illegal(too_far if seat.record.depth else "There is nothing to undo.")
    revision = revisions.numbered(work.db, seat.fight_id, number)
    if not seat.actor.gm:
        _require_harmless(revision, seat.caller.user)
    return revision


def _require_harmless(revision: Revision, user: int) -> None:
    if revision.user != user or isinstance(revision.command, GmCommand):
        raise Forbidden("The last step was not yours, so only the GM can undo it.")
    if revision.rolls:
        raise Forbidden("Dice were rolled, so only the GM can undo that.")
    if view.revealing(revision.events):
        raise Forbidden("That step showed what others would do, so only the GM can undo it.")


def _undo(work: Work) -> Outcome:
    db, seat, record = work.db, work.seat, work.seat.record
    undone = _undoable(work)
    running = record.clocks
    fights.pop_state(db, record)
    revisions.mark_undone(db, record.id, undone.number)
    party.revert_wear(db, record.campaign, fight=record.id, revision=undone.number)
    _revert_orders(work, undone, record.fight)
    record.revision += 1
    unseen = not view.shown(undone.events, PUBLIC)
    loser = undone.user if undone.user not in (*seat.campaign.gms, seat.caller.user) else None
    # To announce a GM's secret step would give away that there was one.
    quiet = unseen and not loser
    kept = _left_running(running, seat, quiet=quiet)
    record.clocks = clocks.wind(kept, record.fight, seat.now, record.revision)
    log(work, undoes=undone.number)
    posts = [] if quiet else narration.undone(undone.events, seat.scene())
    if unseen and loser:
        posts.insert(1, _loss(loser))
    work.post(posts)
    return Outcome(seat, seat.scene(), [], posts)


def _loss(user: int) -> Post:
    """Or a player would go on counting on a queued turn that is gone."""
    text = "that step was yours: an order, an answer or a queued action. Check /turn."
    return Post(text=f"{mention(user)} {text}", pings=(user,))


def _left_running(running: list[Clock], seat: Seat, *, quiet: bool) -> list[Clock]:
    """A GM's public undo gives fresh time and buttons. A player cannot buy time by undoing."""
    if quiet:
        return running
    if seat.actor.gm:
        return []
    return [clock.but(opened=seat.revision) for clock in running]


def _revert_orders(work: Work, undone: Revision, restored: Fight) -> None:
    for command in undone.commands:
        if isinstance(command, SetOrders):
            fighter = restored.fighter(command.fighter)
            if fighter.character:
                changed = carrying.changes(command.orders, fighter.orders)
                carrying.keep_orders(work.db, fighter.character, changed)
