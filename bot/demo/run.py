"""Starting and stopping the demo."""

import asyncio
import secrets
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from threading import Thread

from simcord import SetupError

from bot.demo.page import Page
from bot.demo.script import set_the_scene
from bot.demo.stage import open_stage
from bot.demo.transcript import print_transcript
from data.database import claim
from data.schema import Unusable


def run_demo(ruleset: str, folder: Path, *, transcript: bool, port: int, fresh: bool, browser: bool) -> None:
    """Serve the page until Ctrl-C, or print the transcript. Raises Unusable if it cannot start."""
    with suppress(KeyboardInterrupt):
        if transcript:
            asyncio.run(print_transcript(ruleset))
            return
        database = folder / f"demo-{ruleset}.db"
        _prepare(database, fresh=fresh)
        asyncio.run(_serve(ruleset, database, port, browser=browser))


def _prepare(database: Path, *, fresh: bool) -> None:
    """Under the lock, so that a demo that is running never loses its game."""
    lock = claim(database)
    try:
        if fresh:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
    finally:
        lock.release()


def _key(folder: Path) -> str:
    """The secret in the page's address. It is kept, so that a tab can be reloaded after a restart."""
    file = folder / "demo.key"
    file.touch(mode=0o600)
    if not file.read_text():
        file.write_text(secrets.token_urlsafe(32))
    return file.read_text()


async def _serve(ruleset: str, database: Path, port: int, *, browser: bool) -> None:
    async with AsyncExitStack() as stack:
        stage = await stack.enter_async_context(open_stage(database))
        try:
            page = await stack.enter_async_context(Page(stage, port, _key(database.parent)))
        except SetupError as error:
            raise Unusable(f"The demo cannot listen on port {port}; choose another with --port.") from error
        # Only now, so that a run that cannot listen leaves the opening scene for the next.
        await set_the_scene(stage, ruleset)
        await page.refresh()
        print(
            f"The {ruleset} demo is at {page.url}\n"
            f"Its game is kept in {database}; --fresh starts it again. Ctrl-C stops it.",
            flush=True,
        )
        if browser:
            # A text browser would hold the call until it quits.
            Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await page.wait_closed()
