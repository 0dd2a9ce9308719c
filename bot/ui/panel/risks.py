"""A deed becomes a command, by way of a preview when it is risky. Typed ones come here too."""

from typing import NamedTuple

from bot.service import Seat
from bot.ui.dialogs.fighters import controlled
from bot.ui.panel.pages import Accepted, Build, Close, Key, Page, back, laid_out
from bot.ui.preview import preview_lines, preview_text
from bot.ui.text import Style, small
from rules.choices.moments import Mode
from rules.choices.preview import Preview, is_risky, preview
from rules.commands import Command, Declare, Enqueue, Interject
from rules.deeds import Deed

_COMMANDS: dict[Mode, type[Declare | Interject | Enqueue]] = {
    "turn": Declare,
    "interrupt": Interject,
    "queue": Enqueue,
}
_MOST_WAYS = 3


class Risk(NamedTuple):
    seat: Seat
    deed: Deed
    preview: Preview


def command_for(deed: Deed, mode: Mode) -> Command:
    return _COMMANDS[mode](deed=deed)


def risk_of(seat: Seat, deed: Deed, mode: Mode) -> Risk | None:
    if not is_risky(seat.fight, deed, mode):
        return None
    return Risk(seat, deed, preview(seat.fight, deed, mode))


def weigh(seat: Seat, build: Build) -> Command | Risk:
    """Others may have acted since a preview was answered. If that changed it, it is asked again."""
    controlled(seat, build.deed.by)
    accepted = build.accepted
    risk = risk_of(seat, accepted.deed if accepted else build.deed, build.mode)
    if risk and not (accepted and accepted.text == preview_text(risk.preview)):
        return risk
    return command_for(build.deed, build.mode)


def risk_page(build: Build, risk: Risk) -> Page:
    changed = ["Things have changed since that preview."] if build.accepted else []
    queued = [small("This will be queued for your next turn.")] if build.mode == "queue" else []
    keys = decisions(build.then(deed=risk.deed), risk.preview)
    return Page(
        [*changed, *preview_lines(risk.preview), *queued],
        laid_out(keys, len(keys), "More"),
        with_map=bool(risk.preview.path),
        preview=risk.preview,
    )


def decisions(build: Build, seen: Preview) -> list[Key]:
    """Go, or take a better way, or think again."""
    accepted = Accepted(deed=build.deed, text=preview_text(seen))
    style: Style = "danger" if seen.attacks or seen.checks else "success"
    return [
        Key("Go", build.then(needs="check", accepted=accepted), style),
        *(
            Key(way.label, build.then(deed=way.deed, accepted=accepted), "primary")
            for way in seen.better[:_MOST_WAYS]
        ),
        Key("Cancel", Close()) if build.typed else back(build),
    ]
