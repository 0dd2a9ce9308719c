"""Initiative, the upkeep of each turn, and what becomes of the Dying."""

from rules import battlefield
from rules.common_actions import reload_once, take_first_weapon
from rules.events.actions import Acted
from rules.fighter import PLAYERS, Effect, Fighter, Until, Wear
from rules.ironclaw import damage, health, pools
from rules.ironclaw.gifts import sheet_of, with_knack
from rules.ironclaw.ranges import PACES, initiative_target, paces_between
from rules.ironclaw.statuses import UNSOUND
from rules.ironclaw.trials import Trial
from rules.play import Play

SUCCESSES_TO_STABILISE = 3

_SHAKING_OFF = {
    "confused": (("mind", "speed"), None),
    "slowed": (("speed", "will"), None),
    "immobilized": (("mind", "will"), "slowed"),
}
_AFTER_DYING = (
    (11, ("injured", "afraid", "fatigued")),
    (9, ("hurt", "injured", "afraid", "fatigued")),
    (7, ("hurt", "injured", "afraid", "sick")),
    (5, ("hurt", "injured", "afraid", "confused", "sick")),
    (3, ("hurt", "injured", "unconscious", "sick")),
    (0, ("dead",)),
)


def enter(play: Play, fighter: Fighter, wear: Wear) -> None:
    weapons = sheet_of(fighter).weapons
    fighter.reloads = {
        each.name: each.reload for each in weapons if each.reload and not each.loaded
    }
    fighter.effects = dict.fromkeys(wear.statuses, Effect())
    fighter.exhausted = list(wear.exhausted)
    if fighter.npc or play.fight.phase != "setup":
        take_first_weapon(fighter)


def book_rank(play: Play, fighter: Fighter) -> tuple[tuple[int, ...], None]:
    """Whole sides in turn, the players first, each in the order that it entered."""
    everyone = play.fight.fighters.values()
    ranked = next((each.rank for each in everyone if each.side == fighter.side and each.rank), None)
    side = ranked[0] if ranked else 0 if fighter.side == PLAYERS else -fighter.id
    return (side, -fighter.id), None


def begin_fight(play: Play, readied: bool) -> None:
    for fighter in play.fight.in_order():
        if readied:
            take_first_weapon(fighter)
        if not fighter.npc and not fighter.out:
            _roll_initiative(play, fighter)
        if with_knack(fighter, "prudence") and not (fighter.has("reeling") or fighter.helpless):
            play.change(fighter, gain=["guarding"], why="Prudence")
            fighter.effects["guarding"] = Effect(until=Until(fighter=fighter.id))


def scramble(play: Play, fighter: Fighter) -> None:
    phrase = f"scrambles to ready {take_first_weapon(fighter)}"
    play.tell(Acted(who=play.who(fighter), phrase=phrase, rule="a tie on Initiative"))
    health.inflict(play, fighter, ["reeling"])


def begin_turn(play: Play, fighter: Fighter) -> None:
    if not fighter.has("dying") or fighter.has("dead", "stable"):
        return
    trial, dying = (
        Trial(play, fighter, "Dying", pools.stats(fighter, "body")),
        fighter.effects["dying"],
    )
    if trial.outcome == "botch":
        trial.tell("worse")
        play.change(fighter, gain=["dead" if fighter.has("sick") else "sick"])
        return
    gathered = dying.count + trial.successes
    fighter.effects["dying"] = dying.model_copy(update={"count": gathered})
    trial.tell(f"{min(gathered, SUCCESSES_TO_STABILISE)} of {SUCCESSES_TO_STABILISE} to stabilise")
    if gathered >= SUCCESSES_TO_STABILISE:
        play.change(fighter, gain=["stable"])


def end_turn(play: Play, fighter: Fighter) -> None:
    if fighter.has("on fire") and not fighter.has("dead", "fled"):
        damage.burn(play, fighter)
    if fighter.out:
        return
    for status, (stats, becomes) in _SHAKING_OFF.items():
        if fighter.has(status):
            trial = Trial(
                play, fighter, f"Shake off {status.title()}", pools.stats(fighter, *stats)
            )
            trial.tell("it passes" if trial.successes >= 2 else "2 successes are needed")
            if trial.successes >= 2:
                play.change(fighter, gain=[becomes] if becomes else [], lose=[status])
    if fighter.has("afraid") and play.fight.board:
        foes = (foe for foe in play.fight.hostiles(fighter) if not foe.hidden)
        if not any(battlefield.in_sight(play.fight, fighter, foe) for foe in foes):
            play.change(fighter, lose=["afraid"], why="out of every foe's sight")


def end_fight(play: Play) -> None:
    """A player's character who is Dying rolls to pull through. An NPC's fate is the GM's."""
    for fighter in play.fight.in_order():
        if fighter.npc or not fighter.has("dying") or fighter.has("dead"):
            continue
        aid = pools.source("first aid", *[12] * fighter.effects["dying"].aid)
        sources = pools.stats(fighter, "body", "speed", "species") + aid
        trial = Trial(play, fighter, "Dying, after the fight", sources, against=2)
        fate = next(row for least, row in _AFTER_DYING if trial.pool.roll.highest >= least)
        trial.tell("does not pull through" if "dead" in fate else "pulls through")
        eased = [name for name in ("dying", "stable", "reeling", "hurt") if name not in fate]
        play.change(fighter, gain=fate, lose=[] if "dead" in fate else eased)


def _roll_initiative(play: Play, fighter: Fighter) -> None:
    fight = play.fight
    foes = [
        f
        for f in fight.hostiles(fighter)
        if not f.hidden and battlefield.in_sight(fight, fighter, f)
    ]
    unaware = PACES["long"] + 1 if fight.board else fight.distance
    paces = min(
        (paces_between(fight, fighter, foe, fight.distance) for foe in foes), default=unaware
    )
    name = (
        f"Initiative at {paces} paces" if foes or not fight.board else "Initiative, no foe in sight"
    )
    sources, against = pools.initiative(fighter), initiative_target(paces)
    trial = Trial(play, fighter, name, sources, against, purpose="initiative")
    first = next((each for each in sheet_of(fighter).weapons[:1] if not each.natural), None)
    unready = first is not None and first.name not in fighter.held
    if trial.outcome == "botch":
        trial.tell("starts Reeling")
        fighter.effects["reeling"] = Effect()
    elif trial.outcome == "tie" and first and unready:
        fighter.may_scramble = True
        trial.tell(f"may Ready {first.name} at the price of Reeling", offer=True)
    elif trial.successes:
        trial.tell(", ".join(_quick_start(fighter, trial.successes)) or "is ready")
    else:
        trial.tell("has nothing in hand" if unready else "gains nothing")


def _quick_start(fighter: Fighter, successes: int) -> list[str]:
    gains, held = [], list(fighter.held)
    weapon = take_first_weapon(fighter)
    if weapon and weapon not in held:
        gains.append(f"readies {weapon}")
    if weapon and weapon in fighter.reloads:
        reload_once(fighter, weapon)
        gains.append("reloads")
    if successes > 1 and not fighter.has("reeling", *UNSOUND):
        fighter.effects["focus"] = Effect()
        gains.append("gains Focus")
    return gains
