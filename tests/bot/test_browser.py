"""The demo's page, in a real browser."""

import os
from contextlib import AsyncExitStack
from importlib.util import find_spec
from random import Random
from urllib.parse import urlsplit

import pytest

from bot.demo.page import Page
from bot.demo.script import ANN, BOB, set_the_scene, skirmish
from bot.demo.stage import GM, open_stage
from rules.registry import RULESETS
from tests.support.browser import find_chromium, open_browser
from tests.support.dice import Loaded
from tests.support.table import Reply, text_of

PHONE = {"width": 390, "height": 844}


@pytest.fixture(autouse=True)
def _need_a_browser():
    if not (find_spec("playwright") and find_chromium()):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("The browser tests need Playwright, and a Chromium on PATH.")


async def test_a_shot_and_its_defence_are_played_on_two_pages(tmp_path):
    from playwright.async_api import expect

    dice = Loaded()
    async with open_stage(tmp_path / "demo.db", dice) as stage:
        await set_the_scene(stage, "mastery", from_one_seat=False)
        async with Page(stage) as page, open_browser(page.url, height=700) as browser:
            gm, bob = await browser.seat(GM), await browser.seat(BOB)
            await expect(bob.page.get_by_text("Bandits block the road!").last).to_be_in_viewport()

            await gm.begin("shoot")
            assert await gm.page.get_by_text("No options match").is_hidden()
            await expect(gm.page.locator(".command-suggestion").filter(has_text="Aldith")).to_be_visible()
            await gm.fill("target", "bra")
            await gm.pick("Brand")
            await gm.fill("character", "bandit 2")
            await gm.pick("Bandit 2")
            await gm.send()

            await expect(bob.messages.last).to_contain_text("choose a defence for Brand")
            await expect(bob.messages.last.get_by_role("button", name="Dodge")).to_be_in_viewport()
            dice.load(attack=41, defence=2)
            await bob.press("Dodge")
            for seat in (bob, gm):
                await expect(seat.newest("Bandit 2 → Brand")).to_contain_text("Dodge 45, rolled 2")

            # The page holds only the last 50 messages, and must move on with the channel.
            for step in range(55):
                await stage.people[ANN].send(stage.channel, f"Table talk {step}")
            await bob.run("evade")
            await gm.become(ANN)
            for seat in (bob, gm):
                await expect(seat.newest("Brand is evading")).to_be_in_viewport()


async def test_a_form_and_a_pasted_command_reach_every_seat_and_a_tab_outlives_a_restart(tmp_path):
    from playwright.async_api import expect

    async with AsyncExitStack() as run:

        async def start(port):
            stage = await run.enter_async_context(open_stage(tmp_path / "demo.db", Random(1)))
            await set_the_scene(stage, "mastery", from_one_seat=False)
            return await run.enter_async_context(Page(stage, port, "a-key"))

        url = (await start(0)).url
        async with open_browser(url) as browser:
            ann, gm = await browser.seat(ANN), await browser.seat(GM)
            await ann.paste("/shoot target:Bandit 1")
            await expect(gm.newest("Aldith → Bandit 1")).to_be_in_viewport()

            await ann.run("character edit")
            await ann.page.get_by_role("dialog").get_by_role("textbox").last.fill("archery 71")
            async with ann.acting():
                await ann.page.get_by_role("button", name="Submit").click()
            await expect(gm.newest("Sheet changed")).to_contain_text("71")

            await run.aclose()
            await start(urlsplit(url).port)
            await ann.page.reload()
            await expect(ann.messages.last).to_contain_text("Round 1 · Aldith's turn")


async def test_a_command_that_is_pasted_or_typed_in_full_is_never_posted_as_chat(tmp_path):
    from playwright.async_api import expect

    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, "mastery", from_one_seat=False)
        async with Page(stage) as page, open_browser(page.url) as browser:
            gm = await browser.seat(GM)
            await gm.paste("/npc add name:Troll hidden:True")
            await expect(gm.messages.last).to_contain_text("Troll")
            await expect(gm.page.locator("#channel-composer-input")).to_be_empty()

            await gm.paste(" /npc ad name:Troll")
            await expect(gm.messages.last).to_contain_text("no such command")

            await gm.paste("/character edit character:Aldith")
            await expect(gm.page.get_by_role("dialog")).to_be_visible()

        seen = "".join(text_of(each) for each in stage.channel.history(viewer=stage.people[ANN]))
        assert not any(word in seen for word in ("Troll", "Not done", "/character edit"))


async def take_turn(seat, who, *labels):
    """Each button must be on the screen already, so that there is no scrolling to count."""
    from playwright.async_api import expect

    await seat.become(who)
    for label in labels:
        await expect(seat.button(label)).to_be_in_viewport()
        await seat.press(label)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_round_is_played_on_a_phone_with_no_typing(ruleset, tmp_path):
    """The taps that docs/players.md gives. Every attack misses, so that nobody loses their turn."""
    dice = Loaded()
    dice.load(attack=[87] * 20, defence=[12] * 20)
    async with open_stage(tmp_path / "demo.db", dice) as stage:
        for step in skirmish(ruleset):
            await step.play(stage)
        for who, name, square in ((ANN, "Cerdic", "F10"), (BOB, "Dunna", "E15")):
            await stage.type(who, "character create", name=name, template="archer")
            await stage.type(who, "move", character=name, to=square)
        await stage.type(GM, "npc add", name="Thug", template="thug", count=3, position="I12")
        await stage.type(GM, "npc add", name="Chief", template="man-at-arms", position="C13")
        await stage.type(GM, "turn order", names="Aldith, Brand, Cerdic, Dunna, Bandit, Thug, Chief")

        async with Page(stage) as page, open_browser(page.url, **PHONE) as browser:
            seat = await browser.seat(ANN)
            await take_turn(seat, ANN, "Shoot", "Chief")
            await take_turn(seat, BOB, "Strike", "Charge Chief")
            await take_turn(seat, ANN, "Evade")
            await take_turn(seat, BOB, "Move", "Cover at G15", "End turn")
            # Only in mastery is a defence asked for before the attack is rolled.
            defences = ["Resolve all"] if ruleset == "mastery" else []
            for target in ("Spread over 3", "Spread over 3", "Brand"):
                await take_turn(seat, GM, "Attack", target, *defences)

        told = Reply(await stage.type(GM, "turn show")).text
        assert "Round 2 · Aldith to act" in told
        assert "Dunna (party, marked D) at G15" in told
