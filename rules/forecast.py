"""What a declaration would draw on itself, going by the threats that its fighter can see."""

from collections import Counter
from dataclasses import dataclass, field

from rules import legal
from rules.battlefield import known_to
from rules.checks import Check, total
from rules.deeds import FighterId, Gait, Plan
from rules.fight import Fight
from rules.grid.squares import Square
from rules.moments import Prospect
from rules.movement.journeys import router_for
from rules.threat.rule import Hurdle, Step
from rules.threat.rules import TUMBLING, after_blows, judge_action, judge_step, tumble_check


@dataclass
class Forecast:
    length: int = 0
    threatened: list[Square] = field(default_factory=list)
    provoking: list[Square] = field(default_factory=list)
    count: str | None = None
    attacks: Counter[FighterId] = field(default_factory=Counter)
    checks: list[Check] = field(default_factory=list)

    @property
    def risk(self) -> int:
        """Zero if nothing is drawn. It rises with each attack and each point of DC."""
        return 100 * self.attacks.total() + sum(1 + total(check.dc) for check in self.checks)


def forecast(prospect: Prospect) -> Forecast:
    fight, turn, plans = prospect
    ahead = Forecast()
    fight = known_to(fight, fight.fighter(turn.fighter))
    for plan in plans:
        if plan.path and plan.gait:
            _foresee_move(ahead, fight, plan, plan.gait)
        else:
            _foresee_action(ahead, fight, plan)
        if plan is not plans[-1]:
            fight, turn = legal.rehearse(fight, turn, [plan])
    return ahead


def _foresee_action(ahead: Forecast, fight: Fight, plan: Plan) -> None:
    verdict = judge_action(fight, fight.fighter(plan.deed.by), plan)
    if isinstance(verdict, Hurdle):
        ahead.checks.append(verdict.check)
    else:
        ahead.attacks.update(threat.foe.id for threat in verdict)


def _foresee_move(ahead: Forecast, fight: Fight, plan: Plan, gait: Gait) -> None:
    router = router_for(fight, plan)
    rule, threats, footing = router.rule, router.threats, router.footing
    ahead.length = footing.length(router.origin, plan.path, plan.odd_diagonal)
    ahead.threatened = [square for square in plan.path if threats.at(square)]
    if hurdle := rule.before_move(threats, plan, ahead.length):
        ahead.checks.append(hurdle.check)
        ahead.provoking.extend(hurdle.squares)
    trail = footing.mover.trail
    tumbles: list[tuple[FighterId, bool]] = []
    for index, (here, to) in enumerate(zip((router.origin, *plan.path), plan.path, strict=False)):
        trail, strikers = judge_step(rule, threats, trail, Step(gait, here, to, index == 0))
        trail = after_blows(trail, strikers)
        ahead.attacks.update(threat.foe.id for threat in strikers)
        if strikers:
            ahead.provoking.append(here if rule.strikes_on == "leaving" else to)
        tumbles.extend((threat.foe.id, False) for threat in strikers)
        if foe := footing.foe_in(to):
            tumbles.append((foe.id, True))
    ahead.count = rule.count(threats, trail)
    if gait.mode in TUMBLING:
        tumbles = list(dict.fromkeys(tumbles))
        for index, (each, through) in enumerate(tumbles):
            others = len({earlier for earlier, _ in tumbles[:index]} - {each})
            check = tumble_check(footing.mover, gait, fight.fighters[each], others, through=through)
            ahead.checks.append(check)
