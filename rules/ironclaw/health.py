"""Gaining Ironclaw's statuses, some of which cancel or cause others."""

from collections.abc import Sequence

from rules.errors import Illegal
from rules.events.actions import Spending
from rules.fighter import Effect, Fighter, Until, Wear
from rules.ironclaw.gifts import Knack, with_knack
from rules.ironclaw.statuses import LASTING, RAGING
from rules.play import Play

_WORST_FIRST = (
    "fled",
    "overkilled",
    "dead",
    "dying",
    "unconscious",
    "surrendered",
    "asleep",
    "injured",
    "hurt",
)
_NEEDS_ITS_FEET = ("focus", "aiming", "guarding", "hiding")


def spend(play: Play, fighter: Fighter, knack: Knack, why: str) -> bool:
    """Exhaust a Gift that softens a blow, if the fighter has one and its orders allow."""
    gift = with_knack(fighter, knack)
    if not gift or fighter.orders.saves == "never":
        return False
    fighter.exhausted.append(gift.name)
    play.tell(Spending(who=play.who(fighter), what=gift.name, why=why, exhausted=True))
    return True


def inflict(play: Play, fighter: Fighter, statuses: Sequence[str], why: str | None = None) -> None:
    gain, lose = [name for name in statuses if not fighter.has(name)], []
    falls = "dying" in gain or "dead" in gain or fighter.down
    rage = next((name for name in RAGING if fighter.has(name)), None)
    if rage and not falls and (shrugged := {"afraid", "asleep", "unconscious"} & set(gain)):
        gain, lose = [name for name in gain if name not in shrugged], [rage]
    if "afraid" in gain and not falls and spend(play, fighter, "bravery", "not Afraid"):
        gain.remove("afraid")
    if "reeling" in gain and fighter.has("focus") and not falls:
        gain.remove("reeling")
        lose.append("focus")
        why = f"{why}; " if why else ""
        why += "Focus is lost in place of Reeling"
    if "reeling" in gain:
        lose.append("asleep")
        gain += ["knockdown"] if fighter.has("fatigued", "sick") and not falls else []
    play.change(fighter, gain, lose, why)
    if fighter.down:
        for name in _NEEDS_ITS_FEET:
            fighter.effects.pop(name, None)


def afflict(play: Play, fighter: Fighter, status: str, effect: Effect) -> None:
    """As a GM gives it: no Gift is spent to stop it, but Focus and Reeling still cancel."""
    if status == "reeling" and fighter.has("focus"):
        play.change(fighter, lose=["focus"], why="Focus is lost in place of Reeling")
        return
    if status == "focus":
        play.change(fighter, lose=["reeling"], why="Focus and Reeling cancel")
    if status == "overkilled":
        play.change(fighter, gain=["dead"])
    if status in ("guarding", "aiming") and not effect.until:
        until = Until(fighter=fighter.id, edge="start" if status == "guarding" else "end")
        effect = effect.model_copy(update={"until": until})
    fighter.effects[status] = effect


def cured(play: Play, fighter: Fighter, status: str) -> None:
    follows = {"dying": ["stable", "dead", "overkilled"], "dead": ["overkilled"]}
    play.change(fighter, lose=follows.get(status, []))


def set_hp(play: Play, fighter: Fighter, hp: int) -> None:
    raise Illegal("Ironclaw has no hit points. Use /effect add and /effect remove for wounds.")


def max_hp(fighter: Fighter) -> None:
    return None


def word(fighter: Fighter) -> str:
    return next((name for name in _WORST_FIRST if name in fighter.effects), "unhurt")


def wear(fighter: Fighter) -> Wear:
    lasting = tuple(name for name in LASTING if fighter.has(name))
    return Wear(statuses=lasting, exhausted=tuple(fighter.exhausted))
