"""Turns declared ahead of time. Nothing is rolled until they run."""

from rules.choices import autopilot, legal, moments
from rules.choices.forecast import forecast
from rules.choices.moments import Prospect
from rules.common.play import Play
from rules.deeds import Deed
from rules.engine import performing
from rules.errors import Illegal, Refusal
from rules.events.flow import QueueChanged, QueueHeld
from rules.fight import Fight, Turn
from rules.fighter import Fighter, Queued

MAX_QUEUED = 12


def enqueue(play: Play, fighter: Fighter, deed: Deed, ahead: Prospect) -> None:
    script = moments.script_of(play.fight, fighter)
    if len(script) >= MAX_QUEUED:
        raise Illegal(f"A queued turn holds at most {MAX_QUEUED} steps.")
    phrase = ", then ".join(legal.describe(ahead.fight, plan) for plan in ahead.plans)
    # The target is settled now, so that its fall holds the turn instead of changing it.
    aimed = deed.but(target=deed.target or performing.main_plan(ahead.plans).deed.target)
    script.append(Queued(deed=aimed, phrase=phrase, risk=forecast(ahead).risk))
    _tell(play, fighter, script)


def close(play: Play, fighter: Fighter, *, adapts: bool) -> None:
    moments.turn_ahead(play.fight, fighter)
    script = moments.script_of(play.fight, fighter)
    phrase = "ends the turn"
    if adapts:
        fallback = "; if this has gone stale, takes on the nearest foe instead"
        phrase = phrase + fallback if script else "takes on the nearest foe, and ends the turn"
    risk = max((step.risk for step in script), default=0)
    script.append(Queued(deed=None, phrase=phrase, risk=risk, adapts=adapts))
    _tell(play, fighter, script)


def drop(play: Play, fighter: Fighter, *, last_only: bool) -> None:
    script = moments.queued(play.fight, fighter)
    if not script:
        raise Illegal(f"{fighter.name} has nothing queued.")
    del script[-1 if last_only else 0 :]
    if (turn := play.fight.turn_of(fighter.id)) and not turn.script:
        turn.held, turn.played_by = False, None
    _tell(play, fighter, script)


def release(play: Play, turn: Turn) -> None:
    """Go on with a held turn, accepting whatever its next step now risks."""
    if not (turn.held and turn.script):
        raise Illegal("No queued turn is being held.")
    step, turn.held = turn.script.pop(0), False
    if step.deed:
        performing.declare(play, turn, legal.plans(play.fight, turn, step.deed))
    else:
        play.hand_to(turn, "autopilot")


def run_step(play: Play, turn: Turn) -> None:
    fight, last = play.fight, turn.script[-1]
    if last.adapts and _has_gone_stale(fight, turn):
        turn.script = [last]
        play.hand_to(turn, "autopilot")
    step, improvising = turn.script[0], turn.played_by == "autopilot"
    deed = autopilot.next_deed(fight, turn) if improvising else step.deed
    try:
        ahead = _as_queued(fight, turn, deed, step.risk) if deed else None
    except Refusal as refusal:
        turn.held, turn.called = True, False
        play.tell(QueueHeld(who=play.who(fight.fighters[turn.fighter]), why=str(refusal)))
        return
    if not improvising:
        play.hand_to(turn, "queue")
        turn.script.pop(0)
    # Its player chose this, so the round has not been a silent one.
    fight.quiet_turns, turn.touched = 0, True
    if ahead:
        performing.declare(play, turn, ahead.plans)
    else:
        turn.over = "done"


def _has_gone_stale(fight: Fight, turn: Turn) -> bool:
    """Whether any step would be held. A queue of no steps leaves everything to autopilot."""
    if len(turn.script) == 1:
        return turn.played_by != "queue"
    try:
        for step in turn.script:
            if step.deed:
                plans = _as_queued(fight, turn, step.deed, step.risk).plans
                fight, turn = legal.rehearse(fight, turn, plans)
    except Refusal:
        return True
    return False


def _as_queued(fight: Fight, turn: Turn, deed: Deed, risk: int) -> Prospect:
    ahead = Prospect(fight, turn, legal.plans(fight, turn, deed))
    target = fight.fighter(deed.target) if deed.target else None
    if target and target.out and target.side != fight.fighter(deed.by).side:
        raise Illegal(f"{target.name} is out of the fight.")
    if forecast(ahead).risk > risk:
        raise Illegal("The next step has become riskier than it was when it was queued.")
    return ahead


def _tell(play: Play, fighter: Fighter, script: list[Queued]) -> None:
    play.tell(QueueChanged(who=play.who(fighter), steps=tuple(step.phrase for step in script)))
