"""Take the README's pictures from the demo: python -m docs.screenshots"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.page import Page
from bot.demo.script import ANN, set_the_scene
from bot.demo.stage import GM, open_stage
from tests.support.browser import Seat, open_browser
from tests.support.dice import Loaded

IMAGES = Path(__file__).with_name("images")
MARGIN = 10
PHONE_WIDTH = 390


async def capture(seat: Seat, name: str, text: str) -> None:
    """The newest card with that text, and its buttons, and nothing of the page around them."""
    parts = seat.newest(text).locator(".embed-card, .component-button, .preview-select")
    await seat.page.mouse.move(0, 0)
    boxes = [await part.bounding_box() for part in await parts.all()]
    left, top = (min(box[axis] for box in boxes) for axis in "xy")
    right = max(box["x"] + box["width"] for box in boxes)
    bottom = max(box["y"] + box["height"] for box in boxes)
    clip = {
        "x": left - MARGIN,
        "y": top - MARGIN,
        "width": right - left + 2 * MARGIN,
        "height": bottom - top + 2 * MARGIN,
    }
    # The lines above the card and the box below it would be cut through.
    show = "(all, how) => all.forEach(each => each.style.visibility = how)"
    around = seat.page.locator(".channel-message, #channel-composer")
    await around.evaluate_all(show, "hidden")
    await parts.evaluate_all(show, "visible")
    await seat.page.screenshot(path=IMAGES / name, clip=clip)
    await around.evaluate_all(show, "")
    print(IMAGES / name)


async def take(folder: Path) -> None:
    dice = Loaded(5)
    async with open_stage(folder / "demo.db", dice) as stage:
        await set_the_scene(stage, "mastery", from_one_seat=False)
        await stage.type(GM, "gm modifier", name="dusk", value=-10)
        await stage.type(GM, "evade", character="Bandit 1")
        async with (
            Page(stage) as page,
            open_browser(page.url, width=PHONE_WIDTH, height=1400, scale=2) as browser,
        ):
            seat = await browser.seat(ANN)
            await seat.run("odds", target="Bandit 2")
            await capture(seat, "odds.png", "to hit")

            await seat.press("Shoot")
            await capture(seat, "targets.png", "Chances are")

            dice.load(attack=23, defence=71, impact=4, shock=38)
            await seat.press("Bandit 2")
            await capture(seat, "shot.png", "Aldith → Bandit 2")

            await seat.become(GM)
            await seat.paste("/npc add name:Chief template:man-at-arms position:S11")
            await seat.paste("/move character:Bandit to:P14")
            await seat.paste("/turn board")
            await capture(seat, "board.png", "Bring down")

            await seat.paste("/gm end fled:none")
            await seat.paste("/npc add name:Archer template:yeoman count:6 side:ally position:0")
            await seat.paste("/npc add name:Raider template:bandit count:30 position:390")
            await seat.paste("/volley target:Raider shafts:30 character:Archer")
            await capture(seat, "volley.png", "30 shafts")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as temporary:
        asyncio.run(take(Path(temporary)))
