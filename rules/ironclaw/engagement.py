"""One attack before any die is rolled: whether it can be made, its pools, and the defences open."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from rules import battlefield
from rules.common_actions import target_of
from rules.deeds import Deed
from rules.errors import Illegal, Malformed, Refusal
from rules.events.base import Source
from rules.fight import Fight
from rules.fighter import Fighter, Modifier
from rules.grid.squares import Square
from rules.ironclaw import arms, movement, pools
from rules.ironclaw.armoury import PUNCH
from rules.ironclaw.gifts import sheet_of, with_knack
from rules.ironclaw.pools import dice_in, source
from rules.ironclaw.ranges import PACES, paces_between, range_at
from rules.ironclaw.sheet import Weapon, WeaponSkill
from rules.ironclaw.statuses import DISADVANTAGED, RAGING
from rules.modifiers import read_modifier
from rules.names import listed, pick

Defence = Literal["dodge", "parry", "counter", "none"]

_COVER_STEPS = {0: 4, 4: 8}


def modifier(text: str) -> Modifier:
    read = read_modifier(text)
    if read.flat or any(die not in (4, 6, 8, 10, 12) for die in (*read.dice, *read.against)):
        raise Malformed("Ironclaw's bonuses are dice from d4 to d12: d8, or -d8 for a penalty.")
    return read


def check_attack(fight: Fight, fighter: Fighter, deed: Deed) -> Deed:
    """Settle the weapon: the one named, or else the first in hand that can make the attack."""
    if deed.mod:
        modifier(deed.mod)
    carried = arms.carried(fighter)
    weapons = [carried[pick(deed.item, carried, "weapon")]] if deed.item else arms.ready(fighter)
    if not weapons and len(carried) > 1:
        stowed = listed([name for name in carried if name != PUNCH.name], "or")
        raise Illegal(f"{fighter.name} has nothing in hand. Ready {stowed}, or attack with punch.")
    refusals = []
    for weapon in weapons or [PUNCH]:
        try:
            Engagement(fight, deed.but(item=weapon.name)).require_possible()
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return deed.but(item=weapon.name)
    raise refusals[0]


@dataclass
class Engagement:
    fight: Fight
    deed: Deed
    moving: bool = False

    def __post_init__(self) -> None:
        self.attacker = self.fight.fighter(self.deed.by)
        self.target = target_of(self.fight, self.deed)
        self.weapon = arms.carried(self.attacker).get(self.deed.item or "", PUNCH)
        self.skill: WeaponSkill = "throwing" if self.deed.mode == "throw" else self.weapon.skill
        self.melee = self.skill in ("melee", "brawling")

    @cached_property
    def paces(self) -> int:
        stated = self.fight.distance if self.deed.range is None else self.deed.range
        return paces_between(self.fight, self.attacker, self.target, 1 if self.melee else stated)

    def require_possible(self) -> None:
        name, weapon, target = self.attacker.name, self.weapon, self.target
        if weapon.name != PUNCH.name and weapon not in arms.ready(self.attacker):
            raise Illegal(f"{name}'s {weapon.name} is not in hand. Ready it first.")
        if left := self.attacker.reloads.get(weapon.name):
            raise Illegal(f"{name}'s {weapon.name} is not loaded: it needs {left} more Reload.")
        if self.skill != weapon.skill and not weapon.thrown:
            raise Illegal(f"{name}'s {weapon.name} cannot be thrown.")
        if not battlefield.in_sight(self.fight, self.attacker, target):
            raise Illegal(f"{target.name} has total cover from {name}.")
        if self.melee:
            if not battlefield.in_reach(self.fight, self.attacker, arms.reach_of(weapon), target):
                raise Illegal(f"{target.name} is {self.paces} paces off, out of {name}'s reach.")
        elif self.paces > (most := PACES[weapon.thrown or weapon.range]):
            raise Illegal(f"{target.name} is {self.paces} paces off; {weapon.name} carries {most}.")

    @cached_property
    def attack(self) -> list[Source]:
        attacker, target = self.attacker, self.target
        aim = attacker.effects.get("aiming")
        aimed = aim is not None and aim.on in (None, target.id)
        disadvantage = next((name for name in DISADVANTAGED if target.has(name)), None)
        return [
            *pools.with_weapon(attacker, self.weapon, self.skill),
            *pools.from_gifts(attacker, self.skill),
            *source("Aim", aimed and pools.poise_die(attacker)),
            *source(f"target {disadvantage}", 8 if disadvantage else None),
            *self._tactics,
            *(each for label, mod in self._for_attack for each in source(label, *mod.dice)),
            *(each for label, mod in self._for_defence for each in source(label, *mod.against)),
        ]

    def defences(self) -> dict[Defence, list[Source]]:
        """Each legal defence, with its pool."""
        target = self.target
        if target.helpless:
            return {"none": self._shelter}
        found: dict[Defence, list[Source]] = {"dodge": pools.stats(target, "speed", "dodge")}
        if self.skill != "ranged" and (weapons := arms.guarding_weapons(target)):
            found["parry"] = min((self._parry(each) for each in weapons), key=self._odds)
        for defence in found:
            found[defence] += self._shelter
        if weapon := self.counter_weapon:
            found["counter"] = pools.with_weapon(target, weapon, weapon.skill)
        countered = self._tactics and with_knack(target, "counter-tactics")
        for defence, sources in found.items():
            sources += [
                *pools.guard(target),
                *(pools.from_gifts(target, defence) if defence != "none" else []),
                *(pools.stats(target, "tactics") if countered else []),
                *(each for label, mod in self._for_defence for each in source(label, *mod.dice)),
                *(each for label, mod in self._for_attack for each in source(label, *mod.against)),
            ]
        return found

    def choose(self, defences: dict[Defence, list[Source]], order: str) -> Defence:
        """The order, if it is legal; else Dodge or Parry by the odds, and Dodge on a tie."""
        if "counter" in defences and self.target.has(*RAGING):
            return "counter"
        if ordered := next((defence for defence in defences if defence == order), None):
            return ordered
        safe = (defence for defence in defences if defence != "counter")
        return min(safe, key=lambda defence: self.hit_chance(defence, defences[defence]))

    def hit_chance(self, defence: Defence, sources: list[Source]) -> Fraction:
        wins, ties = self._odds(sources)
        return wins if self.retreats(defence) else wins + ties

    @cached_property
    def counter_weapon(self) -> Weapon | None:
        weapons = arms.threatening(self.fight, self.target, self.attacker)
        if not (self.melee or self.fight.board):
            weapons = [each for each in weapons if self.paces <= PACES[each.range]]
        return max(weapons, key=lambda each: each.damage, default=None)

    def retreats(self, defence: Defence) -> bool:
        """Whether the target would give ground, should that help."""
        target, order = self.target, self.target.orders.retreat
        if defence not in ("dodge", "parry") or order == "never" or self.moving:
            return False
        if target.has("knockdown", "grappled") or not movement.stride(target):
            return False
        if order == "auto" and target.has("reeling"):
            return False
        if defence == "dodge" and not self.melee and not self._cover:
            return False
        return not self.fight.board or self.retreat_square is not None

    @cached_property
    def retreat_square(self) -> Square | None:
        return movement.retreat_square(self.fight, self.target, self.attacker)

    def _odds(self, defence: list[Source]) -> tuple[Fraction, Fraction]:
        return pools.odds(dice_in(self.attack), dice_in(defence))

    def _parry(self, weapon: Weapon) -> list[Source]:
        skill = weapon.skill if weapon.natural or weapon is PUNCH else "melee"
        return pools.with_weapon(self.target, weapon, skill) + source(weapon.name, weapon.parry)

    @cached_property
    def _tactics(self) -> list[Source]:
        dice = pools.stats(self.attacker, "tactics")
        allies = (each for each in self.fight.allies(self.attacker) if not each.hidden)
        others = (each for each in allies if each is not self.target)
        helped = dice and any(arms.threatening(self.fight, each, self.target) for each in others)
        return dice if helped else []

    @cached_property
    def _cover(self) -> int:
        shield = sheet_of(self.target).shield or 0
        if shield == 8 and with_knack(self.target, "shield fighter"):
            shield = 12
        walls = battlefield.cover(self.fight, self.attacker, self.target, melee=self.melee)
        best = max(0 if self.target.helpless else shield, 0 if walls == "none" else 8)
        return _COVER_STEPS.get(best, 12) if self._hiding else best

    @property
    def _hiding(self) -> bool:
        return self.target.has("hiding") and self.paces > PACES["near"]

    @cached_property
    def _shelter(self) -> list[Source]:
        """The best cover, the best concealment, and range."""
        unseen = self._hiding or self.attacker.has("confused")
        concealment = 12 if self.attacker.has("blinded") else 8 if unseen else None
        band = range_at(self.paces, 1 if with_knack(self.attacker, "sharpshooter") else 0)
        return [
            *source("cover", self._cover),
            *source("concealment", concealment),
            *([] if self.melee else source(f"{band.band} range", *band.dice)),
        ]

    @cached_property
    def _for_attack(self) -> list[tuple[str, Modifier]]:
        effects = self.attacker.effects.items()
        stated = [("modifier", modifier(self.deed.mod))] if self.deed.mod else []
        return stated + [(name, effect.attack) for name, effect in effects if effect.attack]

    @cached_property
    def _for_defence(self) -> list[tuple[str, Modifier]]:
        effects = self.target.effects.items()
        return [(name, effect.defence) for name, effect in effects if effect.defence]
