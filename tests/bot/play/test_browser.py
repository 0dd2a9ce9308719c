"""`riposte play` as a newcomer meets it: the real command, in a real browser."""

import asyncio
import os
import re
import signal
import sys

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, browse

PATIENCE = 60

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="there is no chromium on PATH"
)


async def test_a_player_presses_a_button_and_the_gm_sees_the_result(tmp_path):
    assert CHROMIUM, "CI must have chromium on PATH"
    table = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "play", "--no-browser", "--seed", "1"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        greeting = await asyncio.wait_for(table.stdout.readline(), PATIENCE)
        assert greeting, (await table.stderr.read()).decode()
        url = re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0]
        async with browse(url) as page:
            channel = page.locator("#channel-message-list")
            result = re.compile(r"Vesna[^.]* guard", re.IGNORECASE)
            await expect(channel).not_to_contain_text(result)
            await channel.get_by_role("button", name="Guard", exact=True).last.click()
            await expect(channel).to_contain_text(result, timeout=PATIENCE * 1000)

            await page.get_by_label("Viewing as").select_option(label="gm")
            await expect(channel.get_by_role("button", name="Aim", exact=True)).to_have_count(0)
            await expect(channel).to_contain_text(result)
        table.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(table.communicate(), PATIENCE)
        assert (table.returncode, errors.decode()) == (130, "")
    finally:
        if table.returncode is None:
            table.kill()
            await table.wait()
