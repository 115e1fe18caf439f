"""The worst that each command, button and upload can do within the limits, under a cap on memory.

`python -m benchmarks.worst_cases [SCENARIO ...]` needs Linux. It fails if a goal is missed.
As it goes, standard error has each case's time, longest stall and slowest other shot, in ms of CPU.
"""

import logging
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.campaigns import new_table
from benchmarks.rig import rigged
from benchmarks.scenarios.campaigns import hoard, recovery, spoils, wounds, years
from benchmarks.scenarios.encounters import battle_map, crowd, everyday, modifiers
from benchmarks.watch import Watch
from bot.service import run_loop

MEMORY, STALL, SHOT = 512 << 20, 100, 250
_SHOWN = 25
SCENARIOS = {
    f"{scenario.__name__}-{ruleset}": (scenario, ruleset)
    for scenario in (everyday, crowd, modifiers, battle_map, spoils, hoard, wounds, recovery, years)
    for ruleset in ("mastery", "bands")
}


async def _run(folder: Path, chosen: list[str]) -> bool:
    async with rigged(folder / "worst.db") as rig:
        watch = Watch(rig, await new_table(rig))
        for scenario, ruleset in (SCENARIOS[name] for name in chosen):
            await scenario(watch, ruleset)

    print("| Case | Took | Longest stall | On the CPU | Slowest /shoot | On the CPU |\n|---|" + "--:|" * 5)
    found = sorted(
        watch.findings.items(), key=lambda each: -max(each[1].stall.cpu / STALL, each[1].shot.cpu / SHOT)
    )
    for name, each in found[:_SHOWN]:
        figures = each.took.wall, each.stall.wall, each.stall.cpu, each.shot.wall, each.shot.cpu
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nThe worst of {len(found):,} cases, in ms. Memory peaked at {peak:.0f} MiB.")
    for refusal in watch.refused:
        print("Refused:", refusal)
    return not watch.refused and all(each.stall.cpu <= STALL and each.shot.cpu <= SHOT for _, each in found)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("benchmarks").setLevel(logging.INFO)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not run_loop(_run(Path(temporary), sys.argv[1:] or [*SCENARIOS])))
