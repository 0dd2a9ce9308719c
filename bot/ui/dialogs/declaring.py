"""From a typed action to a command, by way of a preview when it is risky."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.service import Outcome, Seat, Stamp
from bot.ui.controls.buttons import CANCEL, Call, handles
from bot.ui.controls.screens import Screen, even_rows
from bot.ui.dialogs.fighters import controlled
from bot.ui.dialogs.pictures import map_files
from bot.ui.preview import CHANGED, preview_text
from bot.ui.text import Button
from rules import seats
from rules.choices.moments import Mode
from rules.choices.preview import Preview, is_risky, preview
from rules.commands import Command, Declare, Enqueue, Interject
from rules.d20.sheet import Save
from rules.deeds import MAX_TARGETS, Deed
from rules.errors import Malformed
from rules.model import Frozen
from rules.names import pick
from rules.notation import read_amount

SAVES: dict[str, Save] = {"fortitude": "fort", "reflex": "ref", "will": "will"}

_COMMANDS: dict[Mode, type[Declare | Interject | Enqueue]] = {
    "turn": Declare,
    "interrupt": Interject,
    "queue": Enqueue,
}
_ROLES: dict[Mode, Literal["turn", "answer", "any"]] = {
    "turn": "turn",
    "interrupt": "answer",
    "queue": "any",
}


@dataclass(frozen=True)
class Words:
    """An action as it was typed."""

    action: str
    by: str | None = None
    target: str | None = None
    item: str | None = None
    to: str | None = None
    mode: str | None = None
    gift: str | None = None
    mod: str | None = None
    range: int | None = None
    say: str | None = None
    also: str | None = None
    damage: str | None = None
    heal: str | None = None
    save: str | None = None
    dc: int | None = None
    level: int = 0
    trigger: str | None = None
    then: str | None = None

    def deed(self, seat: Seat, when: Mode) -> Deed:
        fight, actor = seat.fight, seat.actor
        others = [name for name in (self.also or "").split(",") if name.strip()]
        if len(others) > MAX_TARGETS:
            raise Malformed(f"That names {len(others)} targets; the most is {MAX_TARGETS}.")
        read = {
            "by": seats.acting_for(fight, actor, self.by, _ROLES[when]).id,
            "target": seats.find(fight, actor, self.target).id if self.target else None,
            "also": [seats.find(fight, actor, name).id for name in others],
            "damage": read_amount(self.damage) if self.damage else None,
            "heal": read_amount(self.heal) if self.heal else None,
            "save": SAVES[pick(self.save, SAVES, "save")] if self.save else None,
        }
        deed = Deed.model_validate(vars(self) | read)
        seats.require_in_sight(fight, deed)
        return deed


class Offer(Frozen):
    """A preview that waits for its answer: the deed as asked for, then the better ways."""

    when: Mode
    ways: tuple[Deed, ...]
    shown: str


class Risk(NamedTuple):
    seat: Seat
    deed: Deed
    preview: Preview


def command_for(deed: Deed, when: Mode) -> Command:
    return _COMMANDS[when](deed=deed)


def unaccepted_risk(seat: Seat, deed: Deed, when: Mode, accepted: str | None) -> Risk | None:
    """Others may have acted since a preview was accepted. If that changed it, it is asked again."""
    controlled(seat, deed.by)
    seen = preview(seat.fight, deed, when)
    return Risk(seat, deed, seen) if seen.risky and preview_text(seen) != accepted else None


async def declare(
    call: Call, words: Words, when: Mode, *, go: bool = False, stamp: Stamp | None = None
) -> None:
    def build(seat: Seat) -> Command | Risk:
        deed = words.deed(seat, when)
        if not go and is_risky(seat.fight, deed, when):
            return Risk(seat, deed, preview(seat.fight, deed, when))
        return command_for(deed, when)

    await _answer(call, await call.service.play(call.caller, build, stamp=stamp), when)


@handles("go")
async def go_ahead(call: Call, stamp: str, draft: str, way: int) -> None:
    offer = Offer.model_validate_json(await call.service.drafts.get(call.caller, draft, once=True))

    def build(seat: Seat) -> Command | Risk:
        risk = unaccepted_risk(seat, offer.ways[0], offer.when, offer.shown)
        return risk or command_for(offer.ways[way], offer.when)

    result = await call.service.play(call.caller, build, stamp=Stamp.parse(stamp))
    await _answer(call, result, offer.when, f"{CHANGED}\n")


async def _answer(call: Call, result: Outcome | Risk, when: Mode, heading: str = "") -> None:
    if not isinstance(result, Risk):
        await call.settle(result)
        return
    await call.defer()
    await call.show(await _preview_screen(call, *result, when, heading))


async def _preview_screen(
    call: Call, seat: Seat, deed: Deed, seen: Preview, when: Mode, heading: str = ""
) -> Screen:
    ways = (deed, *(better.deed for better in seen.better))
    offer = Offer(when=when, ways=ways, shown=preview_text(seen))
    (draft,) = await call.service.drafts.put(call.caller, [offer.model_dump_json()])
    stamp = str(_stamp(seat, when))
    buttons = [
        Button(
            label=label, verb="go", args=(stamp, draft, way), style="success" if way else "danger"
        )
        for way, label in enumerate(["Go", *(better.label for better in seen.better)])
    ]
    files = await map_files(seat, seen) if seen.path else []
    return Screen(heading + offer.shown, even_rows([*buttons, CANCEL]), files)


def _stamp(seat: Seat, when: Mode) -> Stamp:
    if when == "interrupt":
        return seat.stamp("question" if seat.fight.question else "moment")
    return seat.stamp("turn" if when == "turn" else "fight")
