"""What one person is told, and the short forms: a catch-up, and what an undo reverts."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.narration import pings
from bot.ui.narration.pens import BRIEF, MARKUP
from bot.ui.narration.telling import tell
from bot.ui.scene import Scene
from bot.ui.text import MAX_MESSAGE, Post, fit, mention
from rules import view
from rules.commands import PUBLIC, Actor
from rules.events import Event

_CONSEQUENCES = frozenset({"soaked", "hp-changed", "status-changed"})
_ROOM_FOR_A_HEADING = 200
_QUOTED = replace(MARKUP, working=str)


def reply(events: Sequence[Event], scene: Scene) -> str:
    return fit(tell(view.private(events, scene.actor), MARKUP))


def recap(events: Sequence[Event], actor: Actor) -> list[str]:
    """A line for each thing that happened, with what came of it and without its dice."""
    return _briefly([event for event in view.shown(events, actor) if event.kind != "declared"])


def undo_preview(events: Sequence[Event], scene: Scene) -> str:
    sender = scene.actor.user is not None and not scene.actor.gm
    reverted = _reverted(view.shown(events, scene.actor, sender=sender))
    announced = scene.actor.gm or view.shown(events, PUBLIC)
    return f"**Undo this?**{' The channel will be told.' if announced else ''}\n{reverted}"


def undone(events: Sequence[Event], scene: Scene) -> list[Post]:
    """The dice are repeated, so that an undo is never a secret re-roll."""
    shown = view.shown(events, PUBLIC)
    who = "Undone" if scene.actor.user is None else f"{mention(scene.actor.user)} undid"
    redraw = scene.fight.board is not None and any(event.kind == "moved" for event in shown)
    return [Post(text=f"{who} this:\n{_reverted(shown)}", with_map=redraw), *pings.calls(scene)]


def _reverted(shown: Sequence[Event]) -> str:
    lines = tell((event for event in shown if event.kind not in ("called", "asked")), _QUOTED)
    quoted = [f"> {line}" for line in lines or ["A step that the channel did not see."]]
    return fit(quoted, MAX_MESSAGE - _ROOM_FOR_A_HEADING)


def _briefly(events: Sequence[Event]) -> list[str]:
    lines: list[str] = []
    for event in events:
        told = " ".join(tell([event], BRIEF))
        if told and lines and event.kind in _CONSEQUENCES:
            lines[-1] += f" {told}"
        elif told:
            lines.append(told)
    return lines
