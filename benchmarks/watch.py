"""Running one campaign's commands while another campaign shoots, and noting how long each was held up."""

import asyncio
import logging
import time
from dataclasses import dataclass

from benchmarks.campaigns import Table, put_right
from benchmarks.rig import Json, Rig, Seat, controls_of, crashed, failed, label_of
from rules.actions.action import final_kinds

log = logging.getLogger(__name__)

_TICK = 0.002


@dataclass
class Delay:
    """The longest, in milliseconds."""

    wall: float = 0
    cpu: float = 0
    """Without the time that the machine gave to other processes."""

    def note(self, since: tuple[float, float]) -> None:
        wall, cpu = (1000 * (end - start) for start, end in zip(since, now(), strict=True))
        self.wall, self.cpu = max(self.wall, wall), max(self.cpu, min(wall, cpu))


def now() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


@dataclass
class Finding:
    took: Delay
    stall: Delay
    shot: Delay


def _kind(control: Json) -> str:
    """The buttons that take an offer or a step are told apart by their first word."""
    tag = control["custom_id"].split(":")[2]
    return label_of(control).split()[0] if tag in ("offer", "do", "act") else tag


class Watch:
    def __init__(self, rig: Rig, bystanders: Table) -> None:
        self.rig, self._bystanders = rig, bystanders
        self.findings: dict[str, Finding] = {}
        self.refused: list[str] = []
        """Cases that should have gone through."""

    async def send(self, name: str, *payloads: Json) -> list[Json]:
        """All at once. Returns the replies to the first."""
        found = self.findings.setdefault(name, Finding(Delay(), Delay(), Delay()))
        over = asyncio.Event()
        await self.rig.settle()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._tick(found.stall, over))
            group.create_task(self._shoot(found.shot, over))
            await asyncio.sleep(0)
            start = now()
            first, *_ = await asyncio.gather(*map(self.rig.send, payloads))
            await self.rig.settle()
            found.took.note(start)
            over.set()
        log.info("%s: %.0f, %.0f, %.0f", name, found.took.cpu, found.stall.cpu, found.shot.cpu)
        if crashed(first):
            self.note_if_refused(name, first)
        await self._refill()
        return first

    async def _refill(self) -> None:
        """Shafts at the butts and damaged ones count towards a quiver's limit, so they go first."""
        archer, arrow = self._bystanders.archer, self._bystanders.arrow
        await self.rig.send(self.rig.slash(archer, "recover"))
        await self.rig.send(self.rig.slash(archer, "quiver set", item=arrow, count=0, damaged=True))
        await self.rig.do(archer, "quiver set", item=arrow, count=5000)

    async def _tick(self, stall: Delay, over: asyncio.Event) -> None:
        while not over.is_set():
            start = now()
            await asyncio.sleep(_TICK)
            stall.note(start)

    async def _shoot(self, shot: Delay, over: asyncio.Event) -> None:
        while not over.is_set():
            start = now()
            replies = await self.rig.send(
                self.rig.slash(self._bystanders.archer, "shoot", target="Straw Butt")
            )
            shot.note(start)
            if failed(replies):
                await put_right(self.rig, self._bystanders)
            await asyncio.sleep(10 * _TICK)

    async def do(
        self, seat: Seat, path: str, about: str = "", /, *, refusable: bool = False, **options: object
    ) -> list[Json]:
        """A command, whose result stays."""
        name = f"/{path} {about}".strip()
        replies = await self.send(name, self.rig.slash(seat, path, **options))
        if not refusable:
            self.note_if_refused(name, replies)
        return replies

    def note_if_refused(self, name: str, replies: list[Json]) -> None:
        if failed(replies):
            self.refused.append(f"{name}: {replies[-1]['embeds'][0]['description'][:120]}")

    async def press(
        self, seat: Seat, replies: list[Json], label: str, about: str, *values: str
    ) -> list[Json]:
        payload = self.rig.press(seat, replies, label, *values)
        return await self.send(f"{label} on {about}", payload)

    async def attempt(
        self, table: Table, seat: Seat, path: str, about: str = "", /, **options: object
    ) -> None:
        """A command, then each kind of button on its cards, and the undoing of each."""
        last = await self.last_entry(table)
        replies = await self.do(seat, path, about, **options)
        await self._press_each(table, seat, replies, f"/{path} {about}".strip(), tried=set())
        await self.undo_to(table, last, f"/{path} {about}".strip())

    async def _press_each(
        self, table: Table, seat: Seat, replies: list[Json], about: str, tried: set[str]
    ) -> None:
        controls = (control for reply in replies for control in controls_of(reply))
        fresh = {_kind(each): each for each in controls if _kind(each) not in tried}
        tried.update(fresh)
        for control in fresh.values():
            label, last = label_of(control), await self.last_entry(table)
            values = [each["value"] for each in control.get("options", ())][:1]
            more = await self.press(seat, replies, label, about, *values)
            await self._press_each(table, seat, more, about, tried)
            await self.undo_to(table, last, f"{label} on {about}")

    async def last_entry(self, table: Table) -> int:
        campaigns = self.rig.bot.campaigns
        return (await campaigns.state(await campaigns.find(table.gm.channel))).last_entry

    async def undo_to(self, table: Table, last: int, about: str) -> None:
        campaigns, newest = self.rig.bot.campaigns, await self.last_entry(table)
        campaign = await campaigns.find(table.gm.channel)
        scene = (await campaigns.state(campaign)).scene_of(table.gm.channel)
        since = await campaigns.log.latest(campaign, newest, scene, never=final_kinds(), count=newest - last)
        for number in [entry.id for entry in since if entry.id > last]:
            await self.do(table.gm, "undo", f"of {about}", refusable=True, entry=number)
