"""The demo's page, in a real browser."""

import os
from importlib.util import find_spec

import pytest

from bot.demo.page import Page
from bot.demo.script import ANN, BOB, set_the_scene
from bot.demo.stage import GM, open_stage
from tests.support.browser import find_chromium, open_browser
from tests.support.dice import Loaded


@pytest.fixture(autouse=True)
def _need_a_browser():
    missing = "Playwright is not installed" * (not find_spec("playwright")) or "no Chromium is on PATH" * (
        not find_chromium()
    )
    if missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            f"The browser test cannot run: {missing}."
        )


async def test_a_shot_and_its_defence_are_played_on_two_pages(tmp_path):
    from playwright.async_api import expect

    dice = Loaded()
    async with open_stage(tmp_path / "demo.db", dice) as stage:
        await set_the_scene(stage, "mastery")
        async with Page(stage) as page, open_browser(page.url, height=700) as browser:
            gm, bob = await browser.seat(GM), await browser.seat(BOB)
            await expect(bob.page.get_by_text("Bandits block the road!").last).to_be_in_viewport()

            await gm.begin("shoot")
            await gm.fill("target", "bra")
            await gm.pick("Brand")
            await gm.fill("character", "bandit 2")
            await gm.pick("Bandit 2")
            await gm.send()

            await expect(bob.messages.last).to_contain_text("Waiting for a defence")
            await expect(bob.messages.last.get_by_role("button", name="Dodge")).to_be_in_viewport()
            dice.load(d100=[41, 2])
            await bob.press("Dodge")
            for seat in (bob, gm):
                await expect(seat.messages.last).to_contain_text("Bandit 2 → Brand")
                await expect(seat.messages.last).to_contain_text("Brand tries to dodge: Dodge 45, rolled 2")

            # The page holds only the last 50 messages, and must move on with the channel.
            for step in range(55):
                await stage.people[ANN].send(stage.channel, f"Table talk {step}")
            await bob.run("evade")
            await gm.become(ANN)
            for seat in (bob, gm):
                await expect(seat.messages.last.get_by_text("Brand is evading")).to_be_in_viewport()
