"""Each command, button and autocomplete, in a new campaign and in one at the limits."""

import time
from statistics import median
from typing import NamedTuple

from discord.app_commands import Command

from benchmarks.campaigns import Table, new_table
from benchmarks.cases import Case, cases
from benchmarks.goals import timed
from benchmarks.rig import Rig

_ROUNDS, _SECONDS = 25, 1
_ONLY_IN_MASTERY = {"/volley", "/staunch", "/treat", "/quiver make"}
LIKE_A_SHOT = ("/strike", "Shoot again (button)", "Ready and shoot (button)", "A defence (button)")


class Timing(NamedTuple):
    name: str
    new: float
    full: float
    grows: str = ""


def _commands(rig: Rig) -> list[Command]:
    return [each for each in rig.bot.tree.walk_commands() if isinstance(each, Command)]


async def _once(rig: Rig, case: Case) -> float:
    # A die may decide that a case cannot be done this time: a bow is dropped, say.
    for _ in range(10):
        payload = await case.prepare()
        if took := await timed(rig, payload):
            if case.tidy:
                await case.tidy()
            return took
    raise RuntimeError(f"{case.name} is refused: {await rig.send(await case.prepare())}")


async def actions(rig: Rig, new: Table, full: Table) -> list[Timing]:
    """The two campaigns take turns. A slow case gets fewer rounds."""
    found = []
    for small, large in zip(cases(rig, new), cases(rig, full), strict=True):
        start, times = time.perf_counter(), []
        while len(times) < _ROUNDS and time.perf_counter() - start < _SECONDS:
            times.append((await _once(rig, small), await _once(rig, large)))
        found.append(Timing(small.name, *map(median, zip(*times, strict=True)), small.grows))
    missing = {f"/{each.qualified_name}" for each in _commands(rig)} - {each.name for each in found}
    assert missing <= _ONLY_IN_MASTERY, f"no case for {missing}"
    return found


async def beside_a_shot(rig: Rig, ruleset: str, rounds: int = 150) -> list[float]:
    """Each of LIKE_A_SHOT as a ratio to /shoot. They take turns, each at a table of its own."""
    chosen = []
    for name in ("/shoot", *LIKE_A_SHOT):
        chosen += [each for each in cases(rig, await new_table(rig, ruleset)) if each.name == name]
    times = [[await _once(rig, case) for case in chosen] for _ in range(rounds)]
    shot, *others = map(median, zip(*times, strict=True))
    return [each / shot for each in others]


async def autocompletes(rig: Rig, new: Table, full: Table) -> list[Timing]:
    """As the GM, who is offered the most. The figure is the slowest of three things typed."""
    found = []
    for command in _commands(rig):
        for option in (each.name for each in command.parameters if each.autocomplete):
            worst = []
            for table in (new, full):
                acting = {"character": "Archer"} if command.get_parameter("character") else {}
                payloads = (
                    [
                        rig.slash(table.gm, command.qualified_name, option, **acting | {option: typed})
                        for _ in range(7)
                    ]
                    for typed in ("", "b", "zz 19")
                )
                worst.append(max([median([await timed(rig, each) for each in same]) for same in payloads]))
            found.append(Timing(f"/{command.qualified_name} {option}", *worst))
    return found
