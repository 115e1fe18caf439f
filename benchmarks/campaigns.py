"""A new campaign, and one at every stated limit."""

from itertools import count, cycle, islice
from typing import NamedTuple

from benchmarks.rig import Json, Rig, Seat, failed
from data.records import entry_writes
from data.repository import SET_LAST_ENTRY
from rules.engine import limits

ENTRIES = 100_000
_numbers = count(1000)


class Table(NamedTuple):
    gm: Seat
    archer: Seat
    """Plays Archer, who stands at 0."""
    friend: Seat
    """Plays Friend, who is asked for a defence."""
    ruleset: str
    bandits: int

    @property
    def arrow(self) -> str:
        return {"mastery": "Standard Arrow", "bands": "Arrow"}[self.ruleset]

    @property
    def far(self) -> str:
        """Where the bandits stand."""
        return {"mastery": "150", "bands": "25"}[self.ruleset]

    @property
    def bow(self) -> str:
        return {"mastery": "Longbow 100", "bands": "Shortbow"}[self.ruleset]


def seat_in(channel: int = 0) -> Seat:
    """A user never seen before: in a channel never seen before, unless one is given."""
    return Seat(next(_numbers), channel or next(_numbers))


async def new_table(rig: Rig, ruleset: str = "mastery", bandits: int = 8) -> Table:
    gm = seat_in()
    table = Table(gm, seat_in(gm.channel), seat_in(gm.channel), ruleset, bandits)
    await rig.do(gm, "gm setup", ruleset=ruleset)
    for seat, name in ((table.archer, "Archer"), (table.friend, "Friend")):
        await rig.do(seat, "character create", name=name, template="archer")
    await rig.do(table.archer, "quiver set", item=table.arrow, count=5000)
    await deploy(rig, table, bandits)
    return table


async def deploy(rig: Rig, table: Table, bandits: int) -> None:
    await rig.do(table.archer, "move", to="0")
    await rig.do(table.friend, "move", to="0 10")
    await rig.do(table.gm, "npc add", name="Bandit", template="bandit", count=bandits, position=table.far)


async def begin_fight(rig: Rig, table: Table) -> None:
    await rig.do(table.gm, "turn order", names="Archer, Friend, Bandit")
    await pass_turns_to(rig, table, table.archer)


async def pass_turns_to(rig: Rig, table: Table, seat: Seat) -> list[Json]:
    """Returns the messages that have the buttons of their turn."""
    for _ in range(10):
        replies = await rig.do(table.gm, "turn next")
        if any(f"<@{seat.user}>" in (each.get("content") or "") for each in replies):
            return replies
    raise LookupError("Their turn does not come")


async def put_right(rig: Rig, table: Table) -> None:
    """Clear any mishap that would stop the archer shooting."""
    await rig.send(rig.slash(table.gm, "gm wound", character="Archer", action="clear"))
    await rig.send(rig.slash(table.gm, "gm condition", character="Archer", condition="prone", off=True))
    while not failed(await rig.send(rig.slash(table.archer, "quiver repair"))):
        pass
    await rig.send(rig.slash(table.archer, "ready"))


async def shot(rig: Rig, table: Table, **options: object) -> list[Json]:
    if not failed(replies := await rig.send(rig.slash(table.archer, "shoot", **options))):
        return replies
    await put_right(rig, table)
    return await rig.do(table.archer, "shoot", **options)


def as_parts(exported: list[Json]) -> dict[str, bytes]:
    """What /gm export sent, as the options of /gm import."""
    parts = [each["file"] for each in exported if "file" in each]
    return {f"part{number}" if number > 1 else "file": part for number, part in enumerate(parts, 1)}


async def full_table(rig: Rig, ruleset: str = "mastery") -> Table:
    """A few places are left free, so that the commands that add someone can be timed."""
    table = await new_table(rig, ruleset, bandits=limits.COMBATANTS - 4)
    for number in range(limits.CHARACTERS - 5):
        await rig.do(seat_in(table.gm.channel), "character create", name=f"Hero {number}", template="archer")
    rows = "".join(f"Bow {number},launcher,arrow,{100 + number}\n" for number in range(limits.HOMEBREW - 2))
    preview = await rig.do(table.gm, "gm homebrew", file=f"name,kind,takes,range\n{rows}".encode())
    await rig.send(rig.press(table.gm, preview, "Apply"))
    for number in range(limits.COMBATANTS - 4):
        await shot(rig, table, target=f"Bandit {number + 1}")

    # The rest of the log is copies of those shots: playing them all would take most of the run.
    store = rig.bot.store
    live = store.live(await store.campaign_in(table.gm.channel))
    last = live.state.last_entry
    shots = cycle([each for each in await store.log.before(live.id, last + 1, 200) if each.attacks])
    copies = (
        each.but(id=number, attacks=(each.attacks[0].but(entry=number),), changes=())
        for number, each in zip(range(last + 1, ENTRIES + 1), shots, strict=False)
    )
    while batch := [write for entry in islice(copies, 2000) for write in entry_writes(live.id, entry)]:
        await store.writer.commit(batch)
    await store.writer.commit([(SET_LAST_ENTRY, (ENTRIES, live.id))])
    live.state = None
    return table
