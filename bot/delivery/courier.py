"""A task for each channel that has something to send. It drains the channel, and exits."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from sqlite3 import Connection, OperationalError
from typing import Any

import discord

from bot.delivery import letters, trackers
from bot.delivery.channel import Channel
from bot.delivery.faults import FAILURES, Fault, fault_of
from bot.delivery.notices import Notices
from bot.delivery.replies import caller_of, stop_thinking
from bot.service.core import Core, News
from storage import fights, outbox
from storage.columns import Shards
from storage.outbox import Address

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 5.0, 300.0
PATIENCE = 30.0
"""Seconds for which an interaction waits to hear how its posts fared."""
LAST_CALL = 5.0
"""Seconds for what is on its way when the bot stops."""


class Courier:
    def __init__(self, client: discord.Client, core: Core, shards: Shards) -> None:
        self._client, self._core, self._shards = client, core, shards
        self._notices = Notices(core)
        self._tasks: set[asyncio.Task[None]] = set()
        self._draining: dict[int, asyncio.Task[None]] = {}
        self._wanted: set[int] = set()
        self._retries: dict[int, tuple[float, asyncio.TimerHandle]] = {}
        self._barred: dict[int, int] = {}
        """The channels that the bot may not post in, with their servers."""
        self._webhooks: dict[int, discord.Webhook] = {}
        self._stopped = False
        core.listeners.append(self._hear)

    async def start(self) -> None:
        """Send what the last process left."""
        await self._notices.load()
        behind = partial(outbox.channels_behind, shards=self._shards)
        for channel in await self._core.database.read(behind):
            self.wake(channel)

    async def stop(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=LAST_CALL)
        self._stopped = True
        for _, retry in self._retries.values():
            retry.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def wake(self, channel: int) -> None:
        self._wanted.add(channel)
        if channel not in self._draining and not self._stopped:
            self._draining[channel] = self._spawn(self._drain(channel))

    def reconsider(self, guild: int) -> None:
        """Permissions have changed in a server."""
        for channel in [channel for channel, its in self._barred.items() if its == guild]:
            self.wake(channel)

    async def forget(self, channel: int) -> None:
        """The channel is gone."""

        def job(db: Connection) -> None:
            outbox.discard(db, channel)
            fights.abandon(db, channel)

        self._barred.pop(channel, None)
        await self._core.database.write(job)

    def see_off(self, interaction: discord.Interaction) -> None:
        """Once an answered interaction's posts are out, tidy up after it."""
        if interaction.guild_id and not self._stopped:
            self._spawn(self._see_off(interaction))

    def _hear(self, news: News) -> None:
        for channel in news.channels:
            self.wake(channel)

    def _spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _drain(self, channel: int) -> None:
        delay, retry = self._retries.pop(channel, (FIRST_RETRY / 2, None))
        if retry:
            retry.cancel()
        try:
            while channel in self._wanted:
                self._wanted.discard(channel)
                await self._deliver(channel)
        except Exception as error:
            delay = min(2 * delay, LAST_RETRY)
            if isinstance(error, (*FAILURES, OperationalError)):
                log.warning("Channel %s will be tried again in %.0f s: %r", channel, delay, error)
            else:
                log.exception("Delivery to channel %s failed.", channel)
            retry = asyncio.get_running_loop().call_later(delay, self.wake, channel)
            self._retries[channel] = delay, retry
        finally:
            del self._draining[channel]

    async def _deliver(self, channel: int) -> None:
        webhook = self._webhooks.pop(channel, None)
        opened: list[Channel] = []

        def open_(address: Address) -> Channel:
            opened.append(Channel(self._client, address, self._notices.leave, webhook))
            return opened[-1]

        try:
            await letters.send_all(self._core, channel, open_)
            if webhook is None:
                # After the posts, which wake an archived thread.
                await trackers.redraw_all(self._core, channel, open_)
                self._barred.pop(channel, None)
        except discord.HTTPException as error:
            fault = fault_of(error)
            if fault is Fault.CHANNEL_GONE:
                await self.forget(channel)
            elif fault in (Fault.FORBIDDEN, Fault.LOCKED, Fault.ARCHIVED):
                await self._bar(opened[-1], fault)
            else:
                raise

    async def _bar(self, channel: Channel, fault: Fault) -> None:
        """Its posts are kept. The next command there, or a change of permissions, tries again."""
        address = channel.address
        self._barred[address.channel] = address.guild
        problem = f"I need {channel.needed_to_post()}"
        if fault is not Fault.FORBIDDEN:
            problem = "the thread is locked"
        log.warning("Cannot post in channel %s: %s.", address.channel, problem)
        await self._notices.raise_alarm(
            address,
            f"I cannot post in <#{address.channel}>: {problem}. Until that is put right, there is "
            "no tracker, and pings and reminders wait for somebody's next command.",
        )

    def _excuse(self, channel: int) -> str:
        if channel in self._barred:
            return "I may not post here myself, so I answer through your command."
        late = "That is saved. Discord is having trouble, so the post will follow."
        return late if channel in self._retries else ""

    async def _see_off(self, interaction: discord.Interaction) -> None:
        try:
            caller = caller_of(interaction)
            if draining := self._draining.get(caller.channel):
                await asyncio.wait([draining], timeout=PATIENCE)
            notices = await self._notices.collect(caller)
            await stop_thinking(interaction, notices, self._excuse(caller.channel))
            if caller.channel in self._barred:
                self._webhooks[caller.channel] = interaction.followup
                self.wake(caller.channel)
        except Exception:
            log.exception("Interaction %s was not tidied up after.", interaction.id)
