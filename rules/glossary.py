"""Any action, status, Gift, order or toggle by name, from the tables that the rules use."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.house_rules import TOGGLES
from rules.names import fold, pick
from rules.orders import MEANINGS
from rules.systems import SYSTEMS


class Entry(NamedTuple):
    name: str
    kind: str
    text: str


def names() -> list[str]:
    return sorted({fold(entry.name): entry.name for entry in _entries()}.values(), key=fold)


def explain(text: str) -> list[Entry]:
    """Every entry of that name, since both games have a Reload."""
    name = fold(pick(text, names(), "action, status or rule"))
    return [entry for entry in _entries() if fold(entry.name) == name]


@cache
def _entries() -> list[Entry]:
    return [*_of_the_games(), *_of_the_table()]


def _of_the_games() -> Iterator[Entry]:
    costs = {
        "action": "action",
        "stunt": "stunt",
        "turn": "whole turn",
        "full": "full-round action",
    }
    for system in SYSTEMS.values():
        for action in system.actions.values():
            kind = f"{system.title} {costs.get(action.cost, f'{action.cost} action')}"
            modes = f" Modes: {', '.join(action.modes)}." if action.modes else ""
            for name in dict.fromkeys(map(fold, (action.label, action.name))):
                yield Entry(name.capitalize(), kind, action.summary + modes)
        for name, summary in system.statuses.items():
            yield Entry(name.capitalize(), f"{system.title} status", summary)
        for name, summary in system.talents.items():
            yield Entry(name, f"{system.title} {system.talent}", summary)


def _of_the_table() -> Iterator[Entry]:
    for toggle in TOGGLES.values():
        yield Entry(toggle.name, "house rule", f"{toggle.meaning}. Default: {toggle.values[0]}.")
    for order, values in MEANINGS.items():
        text = " ".join(f"{value}: {meaning}." for value, meaning in values.items())
        yield Entry(order, "standing order", text)
