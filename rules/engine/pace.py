"""Turns that wait for nobody: queued, on autopilot, or taken by default."""

from typing import Literal

from rules import autopilot, legal, moments
from rules.commands import Timeout
from rules.deeds import Deed
from rules.engine import performing, questions
from rules.errors import Illegal, Refusal
from rules.events.flow import Automatic, Defaulted, QueueChanged, QueueHeld
from rules.fight import Turn
from rules.fighter import Fighter, Queued
from rules.forecast import forecast
from rules.moments import Prospect
from rules.play import Play
from rules.systems import system_of

MAX_QUEUED = 12


def play_unattended(play: Play, turn: Turn) -> bool:
    """Take one step of a turn, if there is anything to go by. False if it needs its player."""
    fight = play.fight
    fighter = fight.fighters[turn.fighter]
    if turn.script and not turn.held:
        _run_queued(play, turn, fighter)
    elif turn.played_by == "autopilot" or fight.on_autopilot(fighter):
        hand_to(play, turn, "autopilot")
        if deed := autopilot.next_deed(fight, turn):
            performing.declare(play, turn, legal.plans(fight, turn, deed))
        else:
            turn.over = "done"
    elif fighter.away and not fighter.orders.stand_in:
        take_default(play, turn, "away")
    else:
        return False
    return True


def hand_to(play: Play, turn: Turn, by: Literal["queue", "autopilot"]) -> None:
    if turn.played_by != by:
        turn.played_by = by
        play.tell(Automatic(who=play.who(play.fight.fighters[turn.fighter]), by=by))


def take_default(play: Play, turn: Turn, why: Literal["time", "away"]) -> None:
    fight, economy = play.fight, system_of(play.fight).economy
    fighter = fight.fighters[turn.fighter]
    if economy.left(fight, turn) != "actions":
        turn.over = "spent"
        return
    lapsed = not (turn.touched or turn.script or fighter.away)
    play.tell(Defaulted(who=play.who(fighter), what="turn", why=why, lapsed=lapsed))
    turn.over = "spent"
    deed = economy.default(fighter)
    if deed and legal.is_legal(fight, turn, deed):
        plans = legal.plans(fight, turn, deed)
        if not any(plan.pays for plan in plans):
            performing.declare(play, turn, [plan.but(by_default=True) for plan in plans])


def time_out(play: Play, command: Timeout) -> None:
    fight, question = play.fight, play.fight.question
    moments.require_running(fight)
    fighter, turn = fight.fighter(command.fighter), fight.turn_of(command.fighter)
    if question and question.serial == command.serial and fighter.id in question.waiting:
        question.answers[fighter.id] = questions.default(question)
        play.tell(Defaulted(who=play.who(fighter), what="question", why="time"))
    elif question or not turn or turn.serial != command.serial:
        raise Illegal("That wait is over.")
    elif fighter.player is None and system_of(fight).economy.left(fight, turn) == "actions":
        raise Illegal("A GM's turn is never taken by default.")
    else:
        take_default(play, turn, "time")


def enqueue(play: Play, fighter: Fighter, deed: Deed | None) -> None:
    script = moments.script_of(play.fight, fighter)
    if len(script) >= MAX_QUEUED:
        raise Illegal(f"A queued turn holds at most {MAX_QUEUED} steps.")
    if deed:
        ahead = moments.prospect(play.fight, deed, "queue")
        phrase = ", then ".join(legal.describe(ahead.fight, plan) for plan in ahead.plans)
        # The target is settled now, so that its fall holds the turn instead of changing it.
        aimed = deed.but(target=deed.target or performing.main_plan(ahead.plans).deed.target)
        script.append(Queued(deed=aimed, phrase=phrase, risk=forecast(ahead).risk))
    else:
        moments.turn_ahead(play.fight, fighter)
        script.append(Queued(deed=None, phrase="ends the turn"))
    _tell_queue(play, fighter, script)


def drop_queue(play: Play, fighter: Fighter, *, last_only: bool) -> None:
    script = moments.script_of(play.fight, fighter) or fighter.queue
    if not script:
        raise Illegal(f"{fighter.name} has nothing queued.")
    del script[-1 if last_only else 0 :]
    if (turn := play.fight.turn_of(fighter.id)) and not turn.script:
        turn.held = False
    _tell_queue(play, fighter, script)


def release(play: Play, turn: Turn) -> None:
    """Go on with a held turn, accepting whatever its next step now risks."""
    if not (turn.held and turn.script):
        raise Illegal("No queued turn is being held.")
    deed, turn.held = turn.script.pop(0).deed, False
    if deed:
        performing.declare(play, turn, legal.plans(play.fight, turn, deed))


def _tell_queue(play: Play, fighter: Fighter, script: list[Queued]) -> None:
    play.tell(QueueChanged(who=play.who(fighter), steps=tuple(step.phrase for step in script)))


def _run_queued(play: Play, turn: Turn, fighter: Fighter) -> None:
    step = turn.script[0]
    try:
        ahead = step.deed and _as_queued(play, turn, step, step.deed)
    except Refusal as refusal:
        turn.held, turn.called = True, False
        play.tell(QueueHeld(who=play.who(fighter), why=str(refusal)))
        return
    hand_to(play, turn, "queue")
    # Its player chose this, so the round has not been a silent one.
    play.fight.quiet_turns, turn.touched = 0, True
    turn.script.pop(0)
    if ahead:
        performing.declare(play, turn, ahead.plans)
    else:
        turn.over = "done"


def _as_queued(play: Play, turn: Turn, step: Queued, deed: Deed) -> Prospect:
    fight = play.fight
    ahead = Prospect(fight, turn, legal.plans(fight, turn, deed))
    target = fight.fighter(deed.target) if deed.target else None
    if target and target.out and target.side != fight.fighter(deed.by).side:
        raise Illegal(f"{target.name} is out of the fight.")
    if forecast(ahead).risk > step.risk:
        raise Illegal("The next step has become riskier than it was when it was queued.")
    return ahead
