"""One process for all of a module's tests, each of which plays in a server of its own."""

import pytest_asyncio

from tests.wire.games import Game, serve
from tests.wire.stand_in import Wire


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Wire() as wire:
        bot = await serve(wire, tmp_path_factory.mktemp("bot"))
        yield wire, bot
        assert bot.status is None, bot.log


@pytest_asyncio.fixture(loop_scope="module")
async def new_game(running):
    wire, bot = running

    async def opened(channel=None):
        return await Game(wire, bot, channel or await wire.new_server()).open()

    yield opened
    wire.faults.planned.clear()


@pytest_asyncio.fixture(loop_scope="module")
async def game(new_game):
    return await new_game()
