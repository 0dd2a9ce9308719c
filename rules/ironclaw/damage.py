"""From a hit to its statuses. There are no hit points: each hit is judged alone."""

from rules.checks import terms, total
from rules.events.base import Pool, Term
from rules.events.rolls import Soaked
from rules.fighter import Fighter
from rules.ironclaw import health, pools
from rules.ironclaw.gifts import with_knack
from rules.ironclaw.ranges import PACES, paces_between
from rules.ironclaw.sheet import Weapon
from rules.ironclaw.statuses import WOUNDS
from rules.play import Play

FIRE_DAMAGE = 2
_WORTH_TOUGHNESS = 2
"""The least net damage on which Toughness is spent: what would make its owner Afraid."""


def weapon_damage(weapon: Weapon, successes: int, *, retreated: bool) -> tuple[Term, ...]:
    keywords = weapon.keywords
    counted = 0 if "flat" in keywords else successes
    return terms(
        (weapon.name, weapon.damage),
        ("successes", counted),
        ("Critical", counted // 2 if "critical" in keywords else 0),
        ("Slaying", counted if "slaying" in keywords else 0),
        ("Impaling", counted if "impaling" in keywords and not retreated else 0),
    )


def hit(
    play: Play,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    successes: int,
    *,
    retreated: bool,
) -> None:
    dealt = weapon_damage(weapon, successes, retreated=retreated)
    dealt += terms(*((name, effect.damage) for name, effect in attacker.effects.items()))
    keywords = weapon.keywords
    net = _soak(play, target, dealt, weak="weak" in keywords, armored="penetrating" not in keywords)
    wounds = _wounds(play, target, net)
    shaken = not target.has("reeling") and "dying" not in wounds
    steady = shaken and not target.down and health.spend(play, target, "relentless", "no Reeling")
    burning = ["on fire"] if "burning" in keywords else []
    _suffer(play, target, [*([] if steady else ["reeling"]), *wounds, *burning])


def burn(play: Play, fighter: Fighter) -> None:
    net = _soak(play, fighter, terms(("fire", FIRE_DAMAGE)), weak=False, armored=True)
    wounds = _wounds(play, fighter, net)
    harmless = all(fighter.has(wound) for wound in wounds)
    _suffer(play, fighter, wounds)
    if harmless:
        play.change(fighter, lose=["on fire"], why="it has burnt out")


def _soak(
    play: Play, target: Fighter, dealt: tuple[Term, ...], *, weak: bool, armored: bool
) -> int:
    """The net damage."""
    sources = pools.soak(target, armored=armored)
    soaks = [pools.roll_pool(play, target, "soak", sources) for _ in range(1 + weak)]
    dealt += terms(
        ("already Hurt", int(target.has("hurt"))), ("already Injured", int(target.has("injured")))
    )
    worth_it = not (weak or target.down) and _net(dealt, soaks) >= _WORTH_TOUGHNESS
    if worth_it and health.spend(play, target, "toughness", "a second soak"):
        soaks.append(pools.roll_pool(play, target, "soak", sources))
    net = _net(dealt, soaks)
    dealt += terms(("botched soak", _botched(soaks)))
    who, soaked = play.who(target), total(dealt) - net
    play.tell(Soaked(who=who, damage=dealt, soaks=tuple(soaks), soaked=soaked, net=net))
    return net


def _botched(soaks: list[Pool]) -> int:
    return int(all(soak.roll.outcome(pools.TARGET) == "botch" for soak in soaks))


def _net(dealt: tuple[Term, ...], soaks: list[Pool]) -> int:
    return total(dealt) + _botched(soaks) - sum(s.roll.successes(pools.TARGET) for s in soaks)


def _wounds(play: Play, target: Fighter, net: int) -> list[str]:
    wounds = list(WOUNDS[: max(0, net)])
    if "dying" in wounds and not all(target.has(wound) for wound in wounds[3:]):
        overkill = "overkilled" in wounds
        why = "Dying, not Overkilled" if overkill else "neither Dying nor Dead"
        if health.spend(play, target, "combat save", why):
            return wounds[: wounds.index("dying") + overkill]
    return wounds


def _suffer(play: Play, target: Fighter, statuses: list[str]) -> None:
    if "dying" in statuses:
        target.effects.pop("stable", None)
    health.inflict(play, target, statuses)
    if "overkilled" not in statuses:
        return
    fight = play.fight
    allies = [ally for ally in fight.allies(target) if not with_knack(ally, "unshakable")]
    if allies and not fight.board:
        if any(not ally.hidden for ally in allies):
            play.note(target, "Allies within 4 paces become Afraid. With no map, the GM says who.")
        return
    for ally in allies:
        if paces_between(fight, target, ally, 0) <= PACES["near"]:
            health.inflict(play, ally, ["afraid"], why=f"{target.name} was Overkilled")
