"""What an Ironclaw fighter has to hand, and whom it threatens."""

from rules import battlefield
from rules.battlefield import Reach
from rules.fight import Fight
from rules.fighter import Fighter
from rules.ironclaw.armoury import PUNCH
from rules.ironclaw.gifts import sheet_of, with_knack
from rules.ironclaw.sheet import Weapon
from rules.ironclaw.statuses import DISADVANTAGED


def carried(fighter: Fighter) -> dict[str, Weapon]:
    weapons = {weapon.name: weapon for weapon in sheet_of(fighter).weapons}
    return weapons if PUNCH.name in weapons else {**weapons, PUNCH.name: PUNCH}


def ready(fighter: Fighter) -> list[Weapon]:
    """Those in hand and natural ones, the last used first. Bare hands are not among them."""
    weapons = sheet_of(fighter).weapons
    found = [each for each in weapons if each.natural or each.name in fighter.held]
    return sorted(found, key=lambda each: (each.name != fighter.last_weapon, each.natural))


def guarding_weapons(fighter: Fighter) -> list[Weapon]:
    """Those that can Parry, Counter and threaten."""
    weapons = [each for each in ready(fighter) if each.melee]
    if with_knack(fighter, "unarmed"):
        return [*weapons, PUNCH]
    return [each for each in weapons if each.name != PUNCH.name]


def reach_of(weapon: Weapon) -> Reach:
    if weapon.range == "close":
        return Reach(weapon.name, 1)
    return Reach(weapon.name, 2, natural=1)


def is_poised(fighter: Fighter) -> bool:
    return not (fighter.out or fighter.helpless or fighter.has(*DISADVANTAGED))


def threatening(fight: Fight, fighter: Fighter, other: Fighter) -> list[Weapon]:
    """The weapons with which one fighter threatens another."""
    weapons = guarding_weapons(fighter) if is_poised(fighter) else []
    return [each for each in weapons if battlefield.in_reach(fight, fighter, reach_of(each), other)]


def has_hands_for(fighter: Fighter, weapon: str) -> bool:
    weapons = carried(fighter)
    return sum(weapons[name].hands for name in (*fighter.held, weapon)) <= 2
