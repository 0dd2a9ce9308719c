"""A stop waits for the interactions that are being answered, but not for ever."""

import asyncio

from bot.underway import Underway


async def test_those_that_outlast_a_stop_are_cut_short_with_one_warning(caplog):
    underway = Underway()

    async def interaction(seconds):
        underway.admit()
        await asyncio.sleep(seconds)

    tasks = [asyncio.create_task(interaction(seconds)) for seconds in (0, 3600, 3600)]
    await asyncio.sleep(0)
    await underway.finish(patience=0.01)
    assert [task.cancelled() for task in tasks] == [False, True, True]
    warnings = [each.message for each in caplog.records if each.levelname != "INFO"]
    assert warnings == ["Gave up on answering 2 interactions."]
