"""Setting the scene for one case, at a table of its own."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from benchmarks.campaigns import Table, begin_fight, pass_turns_to
from benchmarks.rig import Json, Rig, Seat
from rules.model.game import Actor, Game

Step = Callable[[], Awaitable[list[Json]]]


class Case(NamedTuple):
    name: str
    prepare: Callable[[], Awaitable[Json]]
    """Sets the scene, and returns the one event that is measured."""
    is_refused: bool = False


class Stage:
    """Each step returns the replies to its last command."""

    def __init__(self, rig: Rig, table: Table) -> None:
        self.rig, self.table = rig, table
        self.is_mastery = table.ruleset == "mastery"

    def run(self, seat: Seat, path: str, /, **options: object) -> Step:
        return lambda: self.rig.do(seat, path, **options)

    async def campaign(self) -> int:
        return await self.rig.bot.campaigns.find(self.table.gm.channel)

    async def game(self) -> Game:
        gm = self.table.gm
        return await self.rig.bot.campaigns.view_in(await self.campaign(), Actor(gm.user, "GM", gm.channel))

    async def file_of(self, seat: Seat, path: str) -> bytes:
        return (await self.rig.do(seat, path))[-1]["file"]

    async def shot(self, target: str = "Bandit 1") -> list[Json]:
        """The die is given, so that no mishap gets in the way."""
        return await self.rig.do(self.table.gm, "shoot", target=target, character="Archer", roll=12)

    async def shot_at_friend(self) -> list[Json]:
        return await self.shot("Friend")

    async def shot_at_butt(self) -> list[Json]:
        return await self.shot("Straw Butt")

    async def own_turn(self) -> list[Json]:
        await begin_fight(self.rig, self.table)
        return await pass_turns_to(self.rig, self.table, self.table.archer)

    async def bandits_turn(self) -> list[Json]:
        await begin_fight(self.rig, self.table)
        return await pass_turns_to(self.rig, self.table, self.table.gm)

    async def damaged_arrows(self) -> list[Json]:
        return await self.rig.do(
            self.table.archer, "quiver add", item=self.table.arrow, count=12, damaged=True
        )

    async def wounded(self, *, bleeding: bool = False) -> list[Json]:
        await self.rig.do(self.table.gm, "move", character="Friend", to="Archer")
        wound: Json = {"amount": "S2", "location": "thorax", "bleeding": bleeding}
        return await self.rig.do(
            self.table.gm, "gm wound", character="Friend", **(wound if self.is_mastery else {"amount": "2"})
        )

    async def bleeding(self) -> list[Json]:
        return await self.wounded(bleeding=True)

    async def ended(self) -> list[Json]:
        await self.shot()
        return await self.rig.do(self.table.gm, "gm end", keep="all")

    async def fell(self, name: str) -> list[Json]:
        if self.is_mastery:
            return await self.rig.do(self.table.gm, "gm condition", character=name, condition="dead")
        return await self.rig.do(self.table.gm, "gm wound", character=name, amount="99")

    async def won(self) -> list[Json]:
        gm = self.table.gm
        await self.rig.do(gm, "npc add", name="Scout", template="bandit", gear=f"12 {self.table.arrow}")
        await self.fell("Scout")
        return await self.rig.do(gm, "gm end", keep="Bandit")

    async def saved_npc(self) -> list[Json]:
        return await self.rig.do(self.table.gm, "npc save", character="Bandit 2", name="Thug")

    async def saved_encounter(self) -> list[Json]:
        return await self.rig.do(self.table.gm, "encounter save", name="Ambush")
