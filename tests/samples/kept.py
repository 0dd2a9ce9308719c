"""The sample databases, and the channels that they were played in."""

import json
import re
import shutil
from pathlib import Path

from tests.wire.world import Message, User

FOLDER = Path(__file__).parent


def samples(name):
    """One for each version, the oldest first."""
    found = sorted(FOLDER.glob(f"{name}-*.db"), key=_version)
    assert found, f"There is no sample {name}."
    return found


def _version(sample):
    return [int(number) for number in re.findall(r"\d+", sample.stem)]


def on_discord(sample):
    return json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))


def install(sample, folder):
    folder.mkdir(exist_ok=True)
    return shutil.copy(sample, folder / "riposte.db")


async def stage(sample, wire):
    """Give the stand-in the sample's server, users and posted buttons. Returns its channel."""
    kept = on_discord(sample)
    wire.world.users |= {name: User(name, id=id_) for name, id_ in kept["users"].items()}
    channel = await wire.new_server(ids=(kept["server"], kept["channel"]))
    for id_, components in kept["messages"].items():
        message = Message(channel, wire.world.bot, components=components, id=int(id_))
        channel.messages[message.id] = message
    return channel
