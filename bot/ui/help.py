"""`/help`: one phone screen, and the meaning of any name in the rules' own tables."""

from bot.ui.text import bold, escape, fit, sentence, small
from rules import glossary
from rules.common.system import System
from rules.house_rules import TOGGLES, HouseRules, value_of

_FOR_PLAYERS = (
    "**Playing**",
    "When I ping you, tap **My turn**. The panel shows all that you can do.",
    "`/turn` that panel; or queue a turn",
    "`/join` enter the fight",
    "`/character set` your sheet",
    "`/orders` defence, interrupts, away",
    "`/attack` `/move` `/act` `/done`",
    "`/undo` take back a slip",
    "`/roll` any dice",
    "`/recap` `/xp show` sessions and XP",
)
_FOR_GMS = (
    "**Running a fight**",
    "`/fight new` posts a card. Players join; you add foes and start",
    "`/fight map` an optional grid",
    "`/turn` play the NPCs, or let autopilot",
    "`/npc add` `/npc import` more foes",
    "`/gm set` `/gm skip` `/effect add` overrule me",
    "`/undo` go back, a step at a time",
    "`/rules show` house rules and presets",
    "`/session start` `/session end` XP",
)
_ALWAYS_SHOWN = ("order", "turns", "threat")
_CLOCKS = ("turn-deadline", "reaction-deadline")
_MOST_RULES = 10


def help_text(rules: HouseRules, system: System | None, *, gm: bool) -> str:
    """`system` is that of the fight here, which settles the rules that are left on auto."""
    lines = [*(_FOR_GMS if gm else _FOR_PLAYERS), "", "**House rules here**"]
    lines += _house_rules(rules, system)
    return fit([*lines, small("/help topic explains any action, status or rule.")])


def topic_text(topic: str, rules: HouseRules) -> str:
    lines = []
    for entry in glossary.explain(topic):
        lines += [f"{bold(entry.name)} · {escape(entry.kind)}", escape(sentence(entry.text))]
        if entry.name in TOGGLES:
            lines.append(small(f"Here it is: {escape(value_of(rules, entry.name))}"))
    return fit(lines)


def _house_rules(rules: HouseRules, system: System | None) -> list[str]:
    """Those that everyone needs to know, and whatever else differs from the defaults."""
    if system:
        order, threat = rules.order or system.default_order, rules.threat or system.default_threat
        rules = rules.but(order=order, threat=threat)
    usual = HouseRules()
    changed = (name for name in TOGGLES if value_of(rules, name) != value_of(usual, name))
    names = [name for name in dict.fromkeys([*_ALWAYS_SHOWN, *changed]) if name not in _CLOCKS]
    shown = [f"{name} {value_of(rules, name)}" for name in names]
    shown += (f"{row} provokes {'on' if on else 'off'}" for row, on in rules.provokes.items())
    if len(shown) > _MOST_RULES:
        shown[_MOST_RULES:] = [f"{len(shown) - _MOST_RULES} more"]
    turn, reaction = (value_of(rules, name) for name in _CLOCKS)
    return [escape(" · ".join(shown)), f"Deadlines: turn {turn}, reaction {reaction}"]
