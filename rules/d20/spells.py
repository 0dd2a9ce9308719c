"""Spells, potions and the like: the bot knows their cost, and is told their dice."""

from rules import battlefield
from rules.checks import Check, make_check, terms
from rules.common_actions import left_to_gm, target_of
from rules.d20 import health
from rules.d20.conditions import has_feat, sheet_of
from rules.deeds import Deed, Plan
from rules.errors import Illegal, Malformed
from rules.fight import Fight
from rules.fighter import Fighter
from rules.play import Play

MAX_DC = 200
MAX_SPELL_LEVEL = 9
FIRST_AID_DC = 15


def check_outcome(fight: Fight, fighter: Fighter, deed: Deed) -> Deed:
    if deed.damage and deed.heal:
        raise Malformed("Give damage or heal, not both.")
    if (deed.save is None) != (deed.dc is None):
        raise Malformed("A save needs both its kind, in save, and its DC, in dc.")
    if not 1 <= (1 if deed.dc is None else deed.dc) <= MAX_DC:
        raise Malformed(f"A DC runs from 1 to {MAX_DC}.")
    if not 0 <= deed.level <= MAX_SPELL_LEVEL:
        raise Malformed(f"A spell's level runs from 0 to {MAX_SPELL_LEVEL}.")
    if deed.target is None and not deed.also:
        if deed.damage or deed.save:
            raise Malformed("Name a target for it.")
        return deed.but(target=fighter.id) if deed.heal else deed
    if deed.target and not battlefield.in_sight(fight, fighter, target := target_of(fight, deed)):
        raise Illegal(f"{target.name} has total cover from {fighter.name}.")
    return deed


def check_potion(fight: Fight, fighter: Fighter, deed: Deed) -> Deed:
    deed = check_outcome(fight, fighter, deed)
    if deed.target:
        _require_adjacent(fighter, target_of(fight, deed))
    return deed


def cast(play: Play, fighter: Fighter, plan: Plan) -> None:
    deed, sheet = plan.deed, sheet_of(fighter)
    skill, level = ("Concentration", sheet.concentration), ("spell level", deed.level)
    taken = (plan.hp or 0) - health.hp_of(fighter)
    checks = []
    if deed.mode == "defensive":
        feat = ("Combat Casting", 4 if has_feat(fighter, "Combat Casting") else 0)
        checks.append(("to cast defensively", terms(skill, feat), terms(("base", 15), level)))
    if taken > 0:
        checks.append(("after a hit", terms(skill), terms(("base", 10), ("damage", taken), level)))
    for why, bonus, dc in checks:
        check = Check(name=f"Concentration {why}", bonus=bonus, dc=dc, failure="The spell is lost.")
        if not make_check(play, fighter, check):
            return
    take_effect(play, fighter, plan)


def take_effect(play: Play, fighter: Fighter, plan: Plan) -> None:
    deed, amount = plan.deed, plan.deed.damage or plan.deed.heal
    roll = play.roll(fighter, "damage", amount.dice) if amount else None
    added = terms(("bonus", amount.bonus if amount else 0))
    for target in map(play.fight.fighter, dict.fromkeys(filter(None, (deed.target, *deed.also)))):
        against = deed.item or "the effect"
        saved = bool(
            deed.save
            and deed.dc
            and health.save(play, target, deed.save, deed.dc, against, "It takes hold.")
        )
        if roll and deed.heal:
            health.heal(play, target, roll, added)
        elif roll:
            health.damage(play, target, roll, added, halved=saved)
    if not amount:
        left_to_gm(play, fighter, plan)


def check_first_aid(fight: Fight, fighter: Fighter, deed: Deed) -> Deed:
    target = target_of(fight, deed)
    if not target.has("dying"):
        raise Illegal(f"{target.name} is not dying.")
    _require_adjacent(fighter, target)
    return deed


def first_aid(play: Play, fighter: Fighter, plan: Plan) -> None:
    target, bonus = target_of(play.fight, plan.deed), terms(("Heal", sheet_of(fighter).heal))
    dc, failure = terms(("DC", FIRST_AID_DC)), f"{target.name} is still dying."
    if make_check(play, fighter, Check(name="First aid", bonus=bonus, dc=dc, failure=failure)):
        health.set_hp(play, target, health.hp_of(target), stable=True)


def _require_adjacent(fighter: Fighter, target: Fighter) -> None:
    if (battlefield.squares_apart(fighter, target) or 0) > 1:
        raise Illegal(f"{fighter.name} must be next to {target.name}.")
