"""One way through for every command, button and clock."""

from collections.abc import Callable
from typing import Any, assert_never

from rules import agenda, commands
from rules.commands import Actor, Command
from rules.common.play import Play
from rules.dice import Dice
from rules.engine import (
    effects,
    interrupts,
    opportunities,
    pace,
    performing,
    playing,
    questions,
    running,
    turns,
    walking,
)
from rules.errors import Forbidden, Illegal
from rules.events import Event
from rules.fight import Fight

MAX_TASKS = 50_000
"""Far more than a hundred fighters on autopilot need. Reaching it is a fault of ours."""

_HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    commands.Declare: playing.declare,
    commands.Interject: playing.interject,
    commands.Choose: playing.choose,
    commands.Pass: playing.decline,
    commands.Done: playing.done,
    commands.Enqueue: playing.enqueue,
    commands.DropQueue: playing.drop_queue,
    commands.RunQueue: playing.run_queue,
    commands.AutoPlay: playing.auto_play,
    commands.Scramble: playing.scramble,
    commands.SetOrders: playing.set_orders,
    commands.Return: playing.come_back,
    commands.Resume: playing.resume,
    commands.Timeout: pace.time_out,
    commands.Join: running.join,
    commands.AddEffect: effects.add_effect,
    commands.RemoveEffect: effects.remove_effect,
    commands.Start: running.start,
    commands.SetMap: running.set_map,
    commands.Paint: running.paint,
    commands.SetField: running.set_field,
    commands.Remove: running.remove,
    commands.Reveal: running.reveal,
    commands.Skip: running.skip,
    commands.Cancel: running.cancel,
    commands.Pause: running.pause,
    commands.KeepGoing: running.keep_going,
    commands.End: running.end,
    commands.Review: running.review,
}


def step(fight: Fight, actor: Actor, command: Command, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after a command, and what happened. The fight passed in is left as it was."""
    after = fight.clone()
    return after, apply(after, actor, command, dice)


def apply(fight: Fight, actor: Actor, command: Command, dice: Dice) -> list[Event]:
    """As `step`, but in place. After a refusal the fight is fit only to be thrown away."""
    _authorise(fight, actor, command)
    play = Play(fight, dice, actor)
    if actor != commands.CLOCK:
        fight.quiet_turns = 0
    _HANDLERS[type(command)](play, command)
    questions.review(play)
    if fight.phase in ("running", "decided"):
        _run(play)
        turns.call(play)
    return play.events


def _authorise(fight: Fight, actor: Actor, command: Command) -> None:
    if isinstance(command, commands.GmCommand) and not actor.gm:
        raise Forbidden("Only a GM may do that.")
    if isinstance(command, commands.Timeout | commands.Return) and actor != commands.CLOCK:
        raise Forbidden("Only the clock may do that.")
    if fight.phase == "ended":
        raise Illegal("The fight has ended. A GM can open another with /fight new.")


def _run(play: Play) -> None:
    fight = play.fight
    for _ in range(MAX_TASKS):
        if fight.question:
            return
        if fight.agenda:
            _do(play, fight.agenda.pop(0))
        elif not turns.carry_on(play):
            return
    raise RuntimeError(f"a step ran to {MAX_TASKS} tasks")


def _do(play: Play, task: agenda.Task) -> None:
    """The tasks of one action, in the order that they come."""
    match task:
        case agenda.Window():
            interrupts.offer(play, task)
        case agenda.Interrupt():
            interrupts.begin(play, task)
        case agenda.Perform(plan=plan):
            if fighter := performing.still_stands(play, plan):
                if plan.gait:
                    play.do_next(agenda.Finish(plan=plan))
                    walking.set_out(play, fighter, plan, plan.gait)
                else:
                    performing.face_threats(play, fighter, plan)
        case agenda.Walk():
            walking.walk(play, task)
        case agenda.Opportunity():
            opportunities.provoke(play, task)
        case agenda.Resolve():
            performing.resolve(play, task)
        case agenda.Strike():
            opportunities.strike(play, task)
        case agenda.Finish():
            performing.finish(play, task)
        case agenda.Reopen():
            questions.reopen(play, task)
        case _:
            assert_never(task)
