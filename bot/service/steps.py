"""One step of a fight: apply the commands, and store the state, the log and the posts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.service import carrying
from bot.service.core import Work
from bot.service.seat import Seat
from bot.ui import narration
from bot.ui.scene import Scene
from bot.ui.text import Post
from rules import engine
from rules.commands import Command, Return, Review
from rules.dice import Dice, Purpose, Roll
from rules.events import Event
from rules.timing import clocks
from storage import fights, revisions
from storage.revisions import Revision


@dataclass(frozen=True)
class Change:
    """What an observer is told. The seat holds the fight as the command has left it."""

    seat: Seat
    command: Command
    events: Sequence[Event]


@dataclass(frozen=True)
class Outcome:
    seat: Seat
    scene: Scene
    events: Sequence[Event]
    """The whole truth, to be shown only through `rules.view`."""
    posts: Sequence[Post]

    @property
    def public(self) -> bool:
        return bool(self.posts)


class _Witness:
    """Dice that remember what they rolled."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def faces(self, by: str, purpose: Purpose, dice: Sequence[int]) -> Sequence[int]:
        faces = self._dice.faces(by, purpose, dice)
        self.rolls.append(Roll(by=by, purpose=purpose, dice=tuple(dice), faces=tuple(faces)))
        return faces


def step(work: Work, commands: Sequence[Command]) -> Outcome:
    """The commands are one revision, and one step for an undo."""
    seat, record, fight = work.seat, work.seat.record, work.seat.fight
    dice = _Witness(work.core.dice)
    record.revision += 1
    events: list[Event] = []
    for command in commands:
        with carrying.over(work, command):
            caused = engine.apply(fight, seat.actor, command, dice)
        for observer in work.core.observers:
            observer(work.db, Change(seat, command, caused))
        events += caused
    keep = fights.amend_state if _is_housekeeping(commands[0], events) else fights.push_state
    keep(work.db, record, fight.as_json())
    record.clocks = clocks.wind(record.clocks, fight, seat.now, record.revision)
    log(work, commands=commands, rolls=dice.rolls, events=events)
    scene = seat.scene(commands[0])
    posts = narration.posts(events, scene)
    work.post(posts)
    return Outcome(seat, scene, events, posts)


def log(
    work: Work,
    *,
    commands: Sequence[Command] = (),
    rolls: Sequence[Roll] = (),
    events: Sequence[Event] = (),
    undoes: int | None = None,
) -> None:
    """Store the fight at its new revision."""
    seat = work.seat
    revision = Revision(
        number=seat.revision,
        at=seat.now,
        user=seat.actor.user,
        name=seat.caller.name or None,
        commands=tuple(commands),
        rolls=tuple(rolls),
        events=tuple(events),
        undoes=undoes,
    )
    revisions.append(work.db, seat.fight_id, revision)
    work.save_fight()


def _is_housekeeping(command: Command, events: Sequence[Event]) -> bool:
    """No step for an undo. A `Return` would only come again, and bar the way further back."""
    return isinstance(command, Return) or (isinstance(command, Review) and not events)
