"""Changing the house rules: store them, say so, and let each live fight take them in."""

from collections.abc import Mapping
from dataclasses import replace

from bot.service.core import Work
from bot.service.steps import step
from bot.ui.text import bold, escape, mention, small
from rules.commands import Actor, Review
from rules.house_rules import PROVOKES, TOGGLES, HouseRules, house_rules, value_of
from storage import campaigns

Changes = Mapping[str, str | None]


def set_for_campaign(work: Work, changes: Changes, title: str | None) -> None:
    campaign = work.seat.campaign
    settings = _merged(campaign.settings, changes)
    rules = house_rules(work.core.defaults, campaign.server_settings, settings)
    campaigns.save(work.db, replace(campaign, settings=settings))
    work.say(_announcement(work, "the house rules", changes, rules, title))
    _review(work, server=False)


def set_for_server(work: Work, changes: Changes, title: str | None) -> None:
    campaign = work.seat.campaign
    settings = _merged(campaign.server_settings, changes)
    rules = house_rules(work.core.defaults, settings)
    campaigns.save_server(work.db, replace(campaign, server_settings=settings))
    text = _announcement(work, "this server's default rules", changes, rules, title)
    if own := [name for name in changes if name in campaign.settings]:
        text += "\n" + small(f"This campaign keeps its own {escape(', '.join(own))}.")
    work.say(text)
    _review(work, server=True)


def _merged(settings: Mapping[str, str], changes: Changes) -> dict[str, str]:
    return {name: value for name, value in {**settings, **changes}.items() if value is not None}


def _announcement(
    work: Work, what: str, changes: Changes, rules: HouseRules, title: str | None
) -> str:
    preset = f": {bold(title)}" if title else ""
    lines = [f"{mention(work.seat.caller.user)} changes {what}{preset}."]
    for name in changes:
        if name.startswith(PROVOKES):
            row = name.removeprefix(PROVOKES)
            says = {True: "provokes", False: "does not provoke", None: "goes by the book"}
            lines.append(f"{bold(row)} {says[rules.provokes.get(row)]}.")
        else:
            lines.append(f"{bold(name)} is {bold(value_of(rules, name))}.")
            lines += [] if title else [small(escape(TOGGLES[name].meaning))]
    return "\n".join(lines)


def _review(work: Work, *, server: bool) -> None:
    for there in work.live_fights(Actor(user=work.seat.caller.user, gm=True), server=server):
        if there.seat.fight.phase != "setup":
            step(there, [Review()])
