"""What a person chose or filled in, read from the interaction itself."""

from collections.abc import Iterator
from typing import Any

import discord


def chosen_value(interaction: discord.Interaction) -> str:
    return _value(_data(interaction))


def form_values(interaction: discord.Interaction) -> dict[str, str]:
    return {part["custom_id"]: _value(part) for part in _inputs(_data(interaction))}


def form_attachment(interaction: discord.Interaction, key: str) -> discord.Attachment | None:
    uploaded = _data(interaction).get("resolved", {}).get("attachments", {})
    if data := uploaded.get(form_values(interaction).get(key)):
        return discord.Attachment(data=data, state=interaction._state)
    return None


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _value(part: dict[str, Any]) -> str:
    return str(part.get("value") or next(iter(part.get("values") or ()), ""))


def _inputs(parent: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for part in parent.get("components", ()):
        inner = part.get("component", part)
        if "custom_id" in inner:
            yield inner
        yield from _inputs(inner)
