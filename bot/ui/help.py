"""`/help`: one phone screen, and the meaning of any name in the rules' own tables."""

from bot.ui.text import bold, escape, fit, sentence, small
from rules import glossary
from rules.house_rules import TOGGLES, HouseRules, value_of

_FOR_PLAYERS = (
    "**Playing**",
    "When I ping you, tap **My turn**. The panel shows all that you can do.",
    "`/turn` the same panel, at any time. If you are not up, it queues your turn",
    "`/join` enter the fight",
    "`/character set` make or edit a character",
    "`/orders` defence, interrupts, time away",
    "`/attack` `/move` `/act` `/done` if you would rather type",
    "`/undo` take back a slip",
    "`/roll` any dice",
)
_FOR_GMS = (
    "**Running a fight**",
    "`/fight new` posts a card: players join, you add foes and start",
    "`/fight map` an optional grid",
    "`/turn` play the NPCs, or let autopilot",
    "`/npc add` `/npc import` more foes",
    "`/gm set` `/gm skip` `/effect add` overrule me",
    "`/undo` go back, a step at a time",
    "`/rules show` house rules and presets",
    "`/session start` `/session end` XP",
)
_MOST_CHANGES = 8


def help_text(rules: HouseRules, *, gm: bool) -> str:
    lines = [*(_FOR_GMS if gm else _FOR_PLAYERS), "", "**House rules here**", *_house_rules(rules)]
    return fit([*lines, small("/help topic explains any action, status or rule.")])


def topic_text(topic: str, rules: HouseRules) -> str:
    lines = []
    for entry in glossary.explain(topic):
        lines += [f"{bold(entry.name)} · {escape(entry.kind)}", escape(sentence(entry.text))]
        if entry.name in TOGGLES:
            lines.append(small(f"Here it is: {escape(value_of(rules, entry.name))}"))
    return fit(lines)


def _house_rules(rules: HouseRules) -> list[str]:
    """What differs from the defaults, and the clocks, which everyone needs to know."""
    clocks = ("turn-deadline", "reaction-deadline")
    usual = HouseRules()
    changes = [
        f"{name} {value_of(rules, name)}"
        for name in TOGGLES
        if name not in clocks and value_of(rules, name) != value_of(usual, name)
    ]
    changes += (f"{row} provokes {'on' if on else 'off'}" for row, on in rules.provokes.items())
    if len(changes) > _MOST_CHANGES:
        changes[_MOST_CHANGES:] = [f"{len(changes) - _MOST_CHANGES} more in /rules show"]
    turn, reaction = (value_of(rules, name) for name in clocks)
    return [
        escape(" · ".join(changes)) or "The defaults: see `/rules show`",
        f"Deadlines: turn {turn}, reaction {reaction}",
    ]
