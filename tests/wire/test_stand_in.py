"""The stand-in is as strict as Discord."""

import aiohttp
import pytest
from discord import InteractionType
from yarl import URL

from tests.wire.launcher import only
from tests.wire.world import TOKEN


@pytest.fixture
async def call(wire):
    """Makes one request of the stand-in, and returns the status and the body."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def request(method, path, **body):
            url = f"{wire.world.origin}/api/v10{path}"
            async with session.request(method, url, json=body) as response:
                return response.status, await response.json()

        yield request


async def test_a_nonce_finds_the_message_whose_reply_was_lost(wire, call):
    path, body = f"/channels/{wire.table.id}/messages", {"content": "Hit", "enforce_nonce": True}
    wire.fail("POST", "/channels/*/messages", after=True)
    with pytest.raises(aiohttp.ClientConnectionError):
        await call("POST", path, nonce="1", **body)
    _, again = await call("POST", path, nonce="1", **body)
    assert list(wire.table.messages) == [int(again["id"])]


async def test_a_planned_fault_comes_instead_of_the_message_and_passes(wire, call):
    path = f"/channels/{wire.table.id}/messages"
    wire.fail("POST", path, status=429, times=2)
    assert [(await call("POST", path, content="Hit"))[0] for _ in range(3)] == [429, 429, 200]
    assert len(wire.table.messages) == 1


async def test_an_archived_thread_takes_no_edit_until_a_post_wakes_it(wire, call):
    thread = await wire.new_channel(thread_of=wire.table)
    path = f"/channels/{thread.id}/messages"
    _, tracker = await call("POST", path, content="Round 1")
    thread.archived = thread.locked = True
    assert (await call("PATCH", f"{path}/{tracker['id']}", content="Round 2"))[1]["code"] == 50083
    assert (await call("POST", path, content="Hit"))[1]["code"] == 160005
    thread.locked = False
    await call("POST", path, content="Hit")
    await call("PATCH", f"{path}/{tracker['id']}", content="Round 2")
    assert [each.content for each in thread.public] == ["Round 2", "Hit"]


@pytest.mark.parametrize(("age", "codes"), [(-60, [None, 40060]), (3.1, [10062, 10062])])
async def test_an_interaction_is_answered_once_and_within_three_seconds(wire, call, age, codes):
    asked = await wire.interact("ana", wire.table, InteractionType.application_command, {})
    asked.made_at -= age
    path = f"/interactions/{asked.id}/token-{asked.id}/callback"
    assert [(await call("POST", path, type=5))[1].get("code") for _ in codes] == codes


def test_the_launchers_guard_allows_only_the_stand_in():
    guard = only(URL("http://127.0.0.1:4000"))
    guard("socket.connect", (None, ("127.0.0.1", 4000)))
    with pytest.raises(PermissionError):
        guard("socket.connect", (None, ("127.0.0.1", 4001)))
    with pytest.raises(PermissionError):
        guard("socket.getaddrinfo", ("elsewhere.invalid", 4000, 0, 0, 0))
