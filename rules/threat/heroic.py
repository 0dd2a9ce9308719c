"""D&D Lite: a check, not an attack, for passing through or acting in a threatened square."""

from collections.abc import Sequence

from rules.checks import Check, terms, total
from rules.deeds import Cost, Gait, Plan
from rules.events.base import Term
from rules.fighter import Fighter, Trail
from rules.grid.squares import Square
from rules.threat.rule import Crossing, Hurdle, Step, ThreatRule
from rules.threat.threats import Threat, Threats

_FREE = frozenset({"melee", "recover", "flee"})


class Heroic(ThreatRule):
    def before_move(self, threats: Threats, plan: Plan, length: int) -> Hurdle | None:
        if not (plan.gait and plan.origin):
            return None
        trail = threats.mover.trail
        passed: list[Square] = []
        for index, (origin, to) in enumerate(
            zip((plan.origin, *plan.path), plan.path, strict=False)
        ):
            if trail.caught and threats.at(origin):
                passed.append(origin)
            trail = self.on_square(threats, trail, Step(plan.gait, origin, to, index == 0)).trail
        if not passed:
            return None
        stuck = threats.mover.trail.caught and passed[0] == plan.origin
        sheet = threats.mover.sheet
        check = Check(
            name="Heroic action to pass through",
            bonus=terms(("level", sheet.level), ("Tumble", sheet.tumble)),
            dc=_passing_dc(threats, trail, plan.gait, length),
            failure=f"The move ends in {passed[0]}.",
        )
        walked = () if stuck else plan.path[: plan.path.index(passed[0]) + 1]
        return Hurdle(check, _passed(threats, trail), passed, walked)

    def on_square(self, threats: Threats, trail: Trail, step: Step) -> Crossing:
        passed = set() if step.first else set(trail.crossed)
        if trail.caught:
            passed.update(threat.foe.id for threat in threats.at(step.origin))
        caught = bool(threats.at(step.to))
        return Crossing(trail._replace(caught=caught, crossed=tuple(sorted(passed))))

    def on_action(self, threats: Threats, plan: Plan) -> Hurdle | Sequence[Threat]:
        mover = threats.mover
        foes = [threat.foe for threat in threats.at(mover.at)] if mover.at else []
        if not foes:
            return ()
        check = Check(
            name="Heroic action in a threatened square",
            bonus=terms(("level", mover.sheet.level), ("Dex", mover.sheet.dex)),
            dc=_base_dc(threats, foes),
            failure="The turn is lost.",
        )
        return Hurdle(check, foes)

    def provokes(self, row: str, cost: Cost) -> bool:
        return row not in _FREE

    def danger(self, threats: Threats, trail: Trail, gait: Gait, length: int) -> int:
        return 1 + total(_passing_dc(threats, trail, gait, length)) if trail.crossed else 0


def challenge(foes: Sequence[Fighter]) -> int:
    return int(max(foe.sheet.level if foe.sheet.cr is None else foe.sheet.cr for foe in foes))


def _passed(threats: Threats, trail: Trail) -> list[Fighter]:
    return [threats.fight.fighters[foe] for foe in trail.crossed]


def _base_dc(threats: Threats, foes: Sequence[Fighter]) -> tuple[Term, ...]:
    base = threats.rules.heroic_dc
    return terms(("base", base), ("challenge", challenge(foes)), ("a threatened square", 5))


def _passing_dc(threats: Threats, trail: Trail, gait: Gait, length: int) -> tuple[Term, ...]:
    foes = _passed(threats, trail)
    others = len(foes) - 1
    hurried = 2 * length > threats.speed * gait.actions
    return _base_dc(threats, foes) + terms(
        ("a second foe" if others == 1 else f"{others} more foes", 2 * others),
        ("full speed", 2 if hurried else 0),
    )
