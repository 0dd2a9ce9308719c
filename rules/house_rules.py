"""The toggles that a GM sets, and the presets that set several at once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from typing import Literal
from zoneinfo import available_timezones

from rules.errors import Malformed
from rules.model import Frozen
from rules.names import fold, matches, nearest, pick, tidy
from rules.notation import quoted

OrderRule = Literal["d100", "book"]
ThreatName = Literal["off", "allowance", "heroic", "classic"]

BY_SYSTEM = "auto"
PROVOKES = "provokes:"
"""A setting named `provokes:cast` says whether that action provokes."""
MAX_SPAN = timedelta(days=60)


class HouseRules(Frozen):
    order: OrderRule | None = None
    turns: Literal["strict", "blocks"] = "strict"
    multiple_reloads: bool = True
    interrupts: bool = True
    threat: ThreatName | None = None
    reach_errata: bool = True
    reach_adjacent: bool = False
    slow_step: bool = False
    once_per_target: bool = False
    heroic_dc: int = 10
    paces_per_square: int = 1
    npc_stats: Literal["hidden", "open"] = "hidden"
    npc_autopilot: bool = False
    xp_base: int = 1
    xp_recap: int = 1
    xp_on_time: int = 1
    on_time_grace: timedelta = timedelta(hours=12)
    turn_deadline: timedelta | None = timedelta(hours=24)
    reaction_deadline: timedelta | None = timedelta(hours=12)
    weekends: Literal["count", "skip"] = "count"
    timezone: str = "UTC"
    provokes: dict[str, bool] = field(default_factory=dict)


_SPAN_PART = re.compile(r"(\d{1,6}(?:\.\d{1,2})?) ?([a-z]+),? ?(?:and )?")
_UNITS = {"minutes": 1, "mins": 1, "hours": 60, "hrs": 60, "days": 1440, "weeks": 10080}
_SWITCH = {"yes": "on", "true": "on", "no": "off", "false": "off"}


def read_span(text: str) -> timedelta:
    """`90m`, `12h`, `1d 12h`, `2 days`."""
    typed = tidy(text[:100]).casefold()
    parts = _SPAN_PART.findall(typed)
    units = [next((m for u, m in _UNITS.items() if u.startswith(unit)), 0) for _, unit in parts]
    if not parts or not all(units) or _SPAN_PART.sub("", typed):
        raise Malformed(f"“{typed}” is not a length of time. Try 90m, 12h or 2d.")
    minutes = sum(float(count) * unit for (count, _), unit in zip(parts, units, strict=True))
    span = timedelta(minutes=round(minutes))
    if not timedelta(minutes=1) <= span <= MAX_SPAN:
        raise Malformed(f"A length of time runs from 1 minute to {MAX_SPAN.days} days.")
    return span


def span_text(span: timedelta) -> str:
    hours, minutes = divmod(int(span.total_seconds()) // 60, 60)
    if minutes:
        return f"{hours}h{minutes}m" if hours else f"{minutes}m"
    return f"{hours // 24}d" if hours > 48 and hours % 24 == 0 else f"{hours}h"


def _whole(least: int, most: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        typed = tidy(text)
        if not re.fullmatch(r"\+?[0-9]{1,6}", typed) or not least <= int(typed) <= most:
            raise Malformed(f"That rule takes a whole number from {least} to {most}.")
        return str(int(typed))

    return read


def _span(text: str) -> str:
    return span_text(read_span(text))


def _deadline(text: str) -> str:
    return "off" if fold(text) in ("off", "none", "never", "no", "false") else _span(text)


@cache
def timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


def _timezone(text: str) -> str:
    by_city = [zone for zone in timezones() if fold(zone.rpartition("/")[2]) == fold(text)]
    if by_city and fold(text) not in map(fold, by_city):
        return by_city[0]
    if not matches(text, timezones()):
        guess = nearest(text, timezones()) if text.isalpha() or "/" in text else None
        hint = f"Did you mean {guess}?" if guess else "Name a large city, such as Europe/Paris."
        raise Malformed(f"There is no time zone {quoted(text)}. {hint}")
    return pick(text, timezones(), "time zone")


@dataclass(frozen=True)
class Toggle:
    name: str
    meaning: str
    values: tuple[str, ...]
    """The default first. All of them, or the usual ones where `reader` takes others too."""
    reader: Callable[[str], str] | None = None

    def read(self, text: str) -> str:
        """A typed value in its stored form."""
        if self.reader:
            return self.reader(text)
        return pick(_SWITCH.get(fold(text), text), self.values, f"{self.name} value")


_ON, _OFF = ("on", "off"), ("off", "on")
_POINTS = ("1", "0", "2", "3", "5")
TOGGLES = {
    toggle.name: toggle
    for toggle in (
        Toggle(
            "order",
            "d100 each, or the book's order. auto: d100 in Ironclaw, book in d20",
            (BY_SYSTEM, "d100", "book"),
        ),
        Toggle("turns", "blocks: neighbours on one side are up together", ("strict", "blocks")),
        Toggle("multiple-reloads", "Ironclaw: Reload may be taken more than once a turn", _ON),
        Toggle("interrupts", "Ironclaw: Focus and Gifts may interrupt", _ON),
        Toggle(
            "threat",
            "What threatened squares do. auto: off in Ironclaw, allowance in d20",
            (BY_SYSTEM, "off", "allowance", "heroic", "classic"),
        ),
        Toggle("reach-errata", "Allowance: a reach weapon's square counts 2, or 3 diagonally", _ON),
        Toggle("reach-adjacent", "Allowance: squares inside a crossed reach count too", _OFF),
        Toggle("slow-step", "Allowance: the step provokes at a Speed under one square", _OFF),
        Toggle("once-per-target", "Allowance: a foe strikes one target once a round", _OFF),
        Toggle("heroic-dc", "Base DC of a heroic action", ("10", "5", "8", "12"), _whole(0, 100)),
        Toggle("paces-per-square", "Ironclaw's map scale", ("1", "2", "3", "5"), _whole(1, 100)),
        Toggle("npc-stats", "Whether players see NPC hit points, AC, sheets", ("hidden", "open")),
        Toggle("npc-autopilot", "NPCs play themselves, unless their orders say not", _OFF),
        Toggle("xp-base", "XP for taking part in a session", _POINTS, _whole(0, 1000)),
        Toggle("xp-recap", "XP for giving the recap", _POINTS, _whole(0, 1000)),
        Toggle("xp-on-time", "XP for being on time, if the GM gives it", _POINTS, _whole(0, 1000)),
        Toggle(
            "on-time-grace",
            "How soon after a session starts a player must show up",
            ("12h", "1h", "6h", "24h", "48h"),
            _span,
        ),
        Toggle(
            "turn-deadline",
            "Time for a turn, before a harmless default",
            ("24h", "off", "8h", "12h", "48h", "3d"),
            _deadline,
        ),
        Toggle(
            "reaction-deadline",
            "Time to answer an interrupt or another question",
            ("12h", "off", "2h", "6h", "24h"),
            _deadline,
        ),
        Toggle("weekends", "Whether clocks run on Saturday and Sunday", ("count", "skip")),
        Toggle(
            "timezone",
            "Where the weekend and typed dates are reckoned",
            ("UTC", "America/Los_Angeles", "America/New_York", "Europe/London", "Australia/Sydney"),
            _timezone,
        ),
    )
}


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    settings: Mapping[str, str]


_IRONCLAW = {"interrupts": "on", "threat": "off"}
_FAQ = {"reach-errata": "on", "reach-adjacent": "off", "slow-step": "off", "once-per-target": "off"}
_CLOCKS = {"turn-deadline": "24h", "reaction-deadline": "12h"}
PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            "ironclaw-house",
            "Ironclaw house rules",
            {**_IRONCLAW, "order": "d100", "multiple-reloads": "on"},
        ),
        Preset(
            "ironclaw-book",
            "Ironclaw by the book",
            {**_IRONCLAW, "order": "book", "multiple-reloads": "off"},
        ),
        Preset("iron-heroes", "Iron Heroes", {**_FAQ, "order": "book", "threat": "allowance"}),
        Preset("dnd-lite", "D&D Lite", {"order": "book", "threat": "heroic", "heroic-dc": "10"}),
        Preset("3.5", "3.5", {"order": "book", "threat": "classic"}),
        Preset("fast", "Fast", {**_CLOCKS, "turns": "blocks", "npc-autopilot": "on"}),
    )
}


def preset_settings(preset: Preset, current: HouseRules) -> dict[str, str]:
    """What a preset changes. A clock that already runs keeps the length that the GM gave it."""
    running = {name for name in _CLOCKS if value_of(current, name) != "off"}
    return {name: value for name, value in preset.settings.items() if name not in running}


def house_rules(*layers: Mapping[str, str]) -> HouseRules:
    """The rules that stored settings give. A later layer overrides an earlier one."""
    values: dict[str, object] = {}
    provokes: dict[str, bool] = {}
    for name, value in {name: value for layer in layers for name, value in layer.items()}.items():
        if name.startswith(PROVOKES):
            provokes[name.removeprefix(PROVOKES)] = value == "on"
        elif TOGGLES[name].reader in (_span, _deadline):
            values[name.replace("-", "_")] = None if value == "off" else read_span(value)
        elif value != BY_SYSTEM:
            values[name.replace("-", "_")] = value
    return HouseRules.checked({**values, "provokes": provokes})


def value_of(rules: HouseRules, name: str) -> str:
    """A toggle's value, as `/rules set` takes it."""
    match getattr(rules, name.replace("-", "_")):
        case None:
            return "off" if name in _CLOCKS else BY_SYSTEM
        case bool(on):
            return "on" if on else "off"
        case timedelta() as span:
            return span_text(span)
        case value:
            return str(value)
