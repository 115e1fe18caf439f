"""The demo's page in Chromium, worked as a person would. The README's pictures come through here too."""

import re
import shutil
from contextlib import asynccontextmanager

from tests.support.machine import PATIENCE

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_IDLE = """() => {
    const page = window.simcordPreview;
    return page?.ready && !page.pendingAction && page.commandPicker.autocomplete.state !== "loading";
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Seat:
    """One person's tab."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    async def idle(self):
        """The page drops a click that is made while it waits for the bot."""
        await self.page.wait_for_function(_IDLE)

    @asynccontextmanager
    async def acting(self):
        """Do something on the page, and wait until the bot's answer is drawn."""
        await self.idle()
        async with self.page.expect_response("**/api/action") as answer:
            yield
        receipt = await (await answer.value).json()
        assert not receipt["rejected"], receipt
        await self.idle()

    async def become(self, who):
        picker = self.page.locator("#viewer-picker")
        await self.idle()
        if await picker.locator("option:checked").inner_text() != who:
            async with self.acting():
                await picker.select_option(label=who)

    async def begin(self, command):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        name = self.page.get_by_text(f"/{command}", exact=True)
        await self.page.locator(".command-entry").filter(has=name).click()

    async def fill(self, option, typed):
        field = self.page.locator(f'.command-option-input[data-option="{option}"]')
        if not await field.count():
            await self.page.locator(".command-ghost").click()
            await self.page.locator(f'.command-suggestion[data-value="{option}"]').click()
        await field.fill(typed)
        await self.idle()

    async def pick(self, suggestion):
        await self.page.locator(".command-suggestion").filter(has_text=suggestion).first.click()

    async def send(self):
        async with self.acting():
            await self.page.locator("#send-message").click()

    async def run(self, command, /, **options):
        await self.begin(command)
        for option, value in options.items():
            await self.fill(option, str(value))
            # The suggestions would cover whatever is clicked next.
            await self.page.keyboard.press("Escape")
        await self.send()

    async def paste(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        await self.send()

    def newest(self, text):
        """The newest message that has the text."""
        return self.messages.filter(has_text=text).last

    def button(self, label):
        """The newest whose label is this, or this and then more after a dot."""
        return self.messages.get_by_role("button", name=re.compile(f"^{label}( ·|$)")).last

    async def press(self, label):
        async with self.acting():
            await self.button(label).click()


class Browser:
    def __init__(self, context, url):
        self.context, self.url = context, url

    async def seat(self, who):
        page = await self.context.new_page()
        await page.goto(self.url)
        seat = Seat(page)
        await seat.become(who)
        return seat


@asynccontextmanager
async def open_browser(url, *, width=1100, height=900, scale=1):
    # Imported here, so that a test can say why it is skipped where Playwright is missing.
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            context = await browser.new_context(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            context.set_default_timeout(PATIENCE * 1000)
            yield Browser(context, url)
        finally:
            await browser.close()
