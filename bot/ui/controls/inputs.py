"""What a person chose or filled in, read from the interaction itself."""

from collections.abc import Iterator
from typing import Any

import discord

from rules.errors import Illegal

_A_BOT = "That is a bot. Name a person."


def chosen_value(interaction: discord.Interaction) -> str:
    return _value(_data(interaction))


def person(member: discord.abc.User) -> int:
    if member.bot:
        raise Illegal(_A_BOT)
    return member.id


def chosen_person(interaction: discord.Interaction) -> int | None:
    chosen = chosen_value(interaction)
    if _resolved(interaction, "users").get(chosen, {}).get("bot"):
        raise Illegal(_A_BOT)
    return int(chosen) if chosen else None


def form_values(interaction: discord.Interaction) -> dict[str, str]:
    return {part["custom_id"]: _value(part) for part in _inputs(_data(interaction))}


def form_attachment(interaction: discord.Interaction, key: str) -> discord.Attachment | None:
    if data := _resolved(interaction, "attachments").get(form_values(interaction).get(key, "")):
        return discord.Attachment(data=data, state=interaction._state)
    return None


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _resolved(interaction: discord.Interaction, kind: str) -> dict[str, Any]:
    return dict(_data(interaction).get("resolved", {}).get(kind, {}))


def _value(part: dict[str, Any]) -> str:
    return str(part.get("value") or next(iter(part.get("values") or ()), ""))


def _inputs(parent: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for part in parent.get("components", ()):
        inner = part.get("component", part)
        if "custom_id" in inner:
            yield inner
        yield from _inputs(inner)
