"""Two actions a turn, a third for Focus, extra ones from Gifts, and none of them twice."""

from rules.common_actions import stowed
from rules.deeds import Deed, Plan
from rules.errors import Illegal
from rules.fight import Fight, Turn
from rules.fighter import Effect, Fighter
from rules.ironclaw import arms, gifts, health, movement
from rules.ironclaw.engagement import Engagement
from rules.ironclaw.gifts import GIFTS, Gift
from rules.ironclaw.statuses import FEARFUL, UNSOUND
from rules.names import matches, pick
from rules.play import Play
from rules.system import Left

FOCUS = "Focus"
ACTIONS_A_TURN = 2

_WHILE_REELING = ("recover", "drop", "surrender", "cower")
_BARRED_BY = {"attack": FEARFUL, "rally": (*FEARFUL, "silenced"), "focus": UNSOUND}
_HOSTILE = ("attack", "scare", "trick", "taunt", "break-free")
_COUNTS_AS = {"melee": "attack", "unarmed": "attack", "shot": "attack", "step": "stride"}
_REPEATABLE = ("other", "drop")
_BEFORE_FOCUS = ("drop", "other", "stride")
"""What may come free before a Focus turn, its own Stride among them."""


def parts(fight: Fight, fighter: Fighter, deed: Deed) -> list[Deed]:
    named = [_named_gift(fighter, each) for each in (deed.gift or "").split(",") if each.strip()]
    before: list[Deed] = []
    after: list[Deed] = []
    main = deed.but(gift=None)
    for gift in dict.fromkeys(named):
        if gift.combo:
            main, *after = _combo(fighter, deed, gift, *gift.combo)
        elif not gift.extra:
            raise Illegal(f"{gift.name} gives no extra action. {gift.summary}")
        elif gift.extra in (deed.action, deed.mode) or _is_dash(deed, gift):
            main = main.but(gift=gift.name, mode=gift.extra if deed.action == "move" else deed.mode)
        else:
            before.append(_extra(deed, gift, gift.extra))
    if deed.action == "focus" and deed.to:
        before.append(Deed(by=deed.by, action="move", mode="stride", to=deed.to, included=True))
    elif deed.action == "attack" and deed.to and not any(each.to for each in before):
        raise Illegal(
            "Move and Attack are two actions. Move first, or name a Gift that joins them."
        )
    before.sort(key=lambda part: part.action != "ready")
    return [*before, main, *after]


def bar(fighter: Fighter, deed: Deed) -> None:
    if fighter.has("reeling") and deed.action not in _WHILE_REELING:
        raise Illegal(f"{fighter.name} is Reeling, and must Recover first.")
    for status in _BARRED_BY.get(deed.action, ()):
        if fighter.has(status):
            raise Illegal(f"{fighter.name} is {status.title()}, and cannot {deed.action.title()}.")


def price(fight: Fight, turn: Turn, plan: Plan) -> Plan:
    fighter, deed = fight.fighter(turn.fighter), plan.deed
    plan = plan.but(row=_row(fight, plan), hostile=deed.action in _HOSTILE)
    if deed.action == "other" and deed.mode:
        plan = plan.but(cost=deed.mode)
    if any(spent.cost in ("stunt", "turn") for spent in turn.spent):
        raise Illegal(f"{fighter.name}'s turn is over.")
    if plan.cost == "free":
        return plan
    if plan.cost == "turn":
        acted = (each.cost != "free" or each.row not in _BEFORE_FOCUS for each in turn.spent)
        if turn.interrupt or any(acted):
            raise Illegal("A Focus turn is a whole turn, so it must come before any action.")
        return plan
    if _repeats(fight, turn, plan.row):
        name = _COUNTS_AS.get(plan.row, plan.row).replace("-", " ").title()
        raise Illegal(f"{fighter.name} has already taken {name}: no action twice in a turn.")
    return plan.but(cost="free") if deed.included else _charge(fighter, turn, plan)


def pay(fighter: Fighter, what: str) -> bool:
    if what == FOCUS:
        fighter.effects.pop("focus", None)
    elif GIFTS[what].refresh:
        fighter.exhausted.append(what)
    return what in fighter.exhausted


def repay(fighter: Fighter, what: str) -> None:
    if what == FOCUS:
        fighter.effects["focus"] = Effect()
    elif what in fighter.exhausted:
        fighter.exhausted.remove(what)


def finish(play: Play, fighter: Fighter, plan: Plan) -> None:
    if plan.cost == "stunt" and not fighter.out:
        health.inflict(play, fighter, ["reeling"], why="a stunt")


def left(fight: Fight, turn: Turn) -> Left:
    fighter = fight.fighter(turn.fighter)
    if any(spent.cost in ("stunt", "turn") for spent in turn.spent):
        return "nothing"
    if _actions_left(turn) > 0:
        return "actions"
    if fighter.has("reeling"):
        return "nothing"
    return "extras" if _third_action(fighter, turn) or _extras(fight, turn, fighter) else "nothing"


def budget(fight: Fight, turn: Turn) -> str:
    fighter, actions = fight.fighter(turn.fighter), max(0, _actions_left(turn))
    more = [gift.name for gift in _extras(fight, turn, fighter)]
    more += [FOCUS] if _third_action(fighter, turn) else []
    text = f"{actions} action{'' if actions == 1 else 's'} left"
    return f"{text}, and {', '.join(more)} for more" if more else text


def forced(fight: Fight, turn: Turn) -> Deed | None:
    fighter = fight.fighter(turn.fighter)
    muddled = fighter.has("confused") and all(spent.row != "recover" for spent in turn.spent)
    if (fighter.has("reeling") or muddled) and _actions_left(turn) > 0:
        return Deed(by=fighter.id, action="recover")
    return None


def default(fighter: Fighter) -> Deed:
    return Deed(by=fighter.id, action="guard")


def can_use_focus(fighter: Fighter) -> bool:
    return fighter.has("focus") and not fighter.has(*UNSOUND)


def _actions_left(turn: Turn) -> int:
    allowed = 1 if turn.interrupt else ACTIONS_A_TURN
    return allowed - sum(spent.cost != "free" for spent in turn.spent)


def _third_action(fighter: Fighter, turn: Turn) -> bool:
    return not turn.interrupt and _actions_left(turn) >= 0 and can_use_focus(fighter)


def _row(fight: Fight, plan: Plan) -> str:
    if plan.deed.action != "attack":
        return plan.row
    engagement = Engagement(fight, plan.deed)
    if not engagement.melee:
        return "shot"
    armed = engagement.weapon in arms.guarding_weapons(engagement.attacker)
    return "melee" if armed else "unarmed"


def _repeats(fight: Fight, turn: Turn, row: str) -> bool:
    # Recover is exempt because Reeling allows nothing else, however often it comes.
    if row in (*_REPEATABLE, "recover") or (row == "reload" and fight.rules.multiple_reloads):
        return False
    taken = (_COUNTS_AS.get(spent.row, spent.row) for spent in turn.spent)
    return _COUNTS_AS.get(row, row) in taken


def _charge(fighter: Fighter, turn: Turn, plan: Plan) -> Plan:
    """A Gift that costs nothing, or was asked for; else an action; else Focus; else a Gift."""
    dropped = plan.deed.item in fighter.dropped and plan.row == "ready"
    gift = next((each for each in gifts.usable(fighter) if each.extra == plan.row), None)
    if gift and dropped:
        gift = None
    by_gift = gift and plan.but(cost="free", pays=(gift.name,), scarce=bool(gift.refresh))
    if by_gift and (plan.deed.gift or not by_gift.scarce):
        return by_gift
    if _actions_left(turn) > 0:
        return plan
    if _third_action(fighter, turn):
        return plan.but(pays=(FOCUS,), scarce=True)
    if by_gift:
        return by_gift
    if turn.interrupt:
        raise Illegal("An interrupt is one action.")
    raise Illegal(f"{fighter.name} has no action left this turn.")


def _extras(fight: Fight, turn: Turn, fighter: Fighter) -> list[Gift]:
    """The extra-action Gifts that could still do something."""
    sheathed = (name for name in stowed(fighter) if name not in fighter.dropped)
    useful = {
        "ready": any(arms.has_hands_for(fighter, name) for name in sheathed),
        "put-away": bool(fighter.held),
        "stand": fighter.has("knockdown"),
    }
    return [
        gift
        for gift in gifts.usable(fighter)
        if gift.extra and useful.get(gift.extra, True) and not _repeats(fight, turn, gift.extra)
    ]


def _named_gift(fighter: Fighter, typed: str) -> Gift:
    names = list(dict.fromkeys(gifts.sheet_of(fighter).gifts))
    if not names:
        raise Illegal(f"{fighter.name} has no Gifts.")
    spelt = [
        name for name in names if gifts.known(typed) and gifts.known(name) is gifts.known(typed)
    ]
    name = spelt[0] if spelt else pick(typed, names, f"Gift of {fighter.name}'s called")
    if not (gift := gifts.known(name)):
        raise Illegal(f"{name} is left to the GM. Use /act other, or add its dice with mod.")
    if gift not in gifts.usable(fighter):
        raise Illegal(f"{fighter.name}'s {gift.name} is exhausted.")
    return gift


def _is_dash(deed: Deed, gift: Gift) -> bool:
    """A move with no mode, by a Gift that gives a way of moving."""
    return deed.action == "move" and not deed.mode and gift.extra in movement.MODES


def _extra(deed: Deed, gift: Gift, extra: str) -> Deed:
    """A Gift's extra action, taken along with another."""
    if extra in movement.MODES:
        return Deed(by=deed.by, action="move", mode=extra, to=deed.to, gift=gift.name)
    target = deed.target if extra == "aim" else None
    item = deed.item if extra == "ready" else None
    return Deed(by=deed.by, action=extra, target=target, item=item, gift=gift.name)


def _combo(
    fighter: Fighter, deed: Deed, gift: Gift, openers: tuple[str, ...], added: str
) -> list[Deed]:
    carried = arms.carried(fighter)
    ranged = [name for name, weapon in carried.items() if not weapon.melee]
    found = matches(deed.item, ranged) if deed.item else ranged
    if not found or deed.action not in (*openers, added):
        raise Illegal(f"{gift.name} does not go with that. {gift.summary}")
    weapon = min(found, key=lambda name: (name in fighter.held) == (deed.action == "ready"))
    opener = deed.action if deed.action in openers else openers[weapon in fighter.held]
    return [
        deed.but(action=opener, item=weapon, target=None, gift=None),
        Deed(by=deed.by, action=added, target=deed.target, included=True),
    ]
