"""`python -m benchmarks [PART ...]` prints the tables of docs/performance.md, or only those named."""

import argparse
import os
import platform
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import features
from benchmarks.campaigns import new_table
from benchmarks.forecast import four_against_seven
from benchmarks.memory import STORED, memory
from benchmarks.release import RELEASE, compare
from benchmarks.rig import rigged
from benchmarks.scenarios.campaigns import YEAR, recovery
from benchmarks.watch import Watch
from bot.service import run_loop
from rules.registry import RULESETS


def print_table(*rows: Iterable[object]) -> None:
    head, *body = ([f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows)
    for row in (head, ["---"] * len(head), *body):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def whole(figure: float) -> str:
    return f"{figure:,.0f}"


async def print_play(folder: Path) -> None:
    rows = [(*each, each.now / each.released) for each in compare(folder)]
    print_table(("Play", f"Commit {RELEASE}", "Now", "Ratio"), *rows)


async def print_features(folder: Path) -> None:
    columns = []
    async with rigged(folder / "features.db") as rig:
        for ruleset in RULESETS:
            in_the_open, in_the_tomb = await features.target_menu(rig, ruleset)
            by_taps, by_tactics = await features.turn_of_eight(rig, ruleset)
            columns.append(
                {
                    "Walls and tactics": f"`{ruleset}`",
                    "A target menu on open ground: ms": in_the_open,
                    "The same among walls: ms": in_the_tomb,
                    "Walls ÷ open ground": in_the_tomb / in_the_open,
                    "Drawing that map again: ms": await features.redraw(rig, ruleset),
                    "The turn of a group of eight, by taps: ms": by_taps,
                    "The same by **Let them act**: ms": by_tactics,
                    "**Let them act** ÷ taps": by_tactics / by_taps,
                }
            )
    print_table(*zip(columns[0], *(each.values() for each in columns), strict=True))


async def print_long_work(folder: Path) -> None:
    columns = []
    async with rigged(folder / "long.db") as rig:
        watch = Watch(rig, await new_table(rig))
        for ruleset in RULESETS:
            fights, seconds, slowest_shot = await four_against_seven(rig, ruleset)
            await recovery(watch, ruleset)
            year = watch.findings[f"{YEAR} ({ruleset})"]
            columns.append(
                {
                    "Long work": f"`{ruleset}`",
                    "A forecast of four against seven: fights": whole(fights),
                    "Its answer comes after: s": seconds,
                    "Another table's slowest shot during it: ms": whole(slowest_shot),
                    f"{YEAR}: ms": whole(year.took.wall),
                    "Another table's slowest shot during that: ms": whole(year.shot.wall),
                }
            )
    print_table(*zip(columns[0], *(each.values() for each in columns), strict=True))


async def print_memory(folder: Path) -> None:
    empty, crowded = await memory(folder)
    rows = {
        "Idle: MiB": empty["idle"],
        "After charts, and maps of 200 combatants: MiB": empty["pictures"],
        "After three 500-shaft volleys and their undoing as well: MiB": empty["volleys"],
        f"With {STORED:,} stored campaigns, half of them opened: MiB": crowded[f"after {STORED // 2}"],
        "With all of them opened: MiB": crowded[f"after {STORED}"],
        "Start-up after imports, with an empty database: ms": empty["start-up"],
        f"With {STORED:,} campaigns: ms": crowded["start-up"],
    }
    print_table(("Memory and start-up", "Now"), *((name, whole(each)) for name, each in rows.items()))


PARTS = {"play": print_play, "features": print_features, "long": print_long_work, "memory": print_memory}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all if left out")
    chosen = parser.parse_args().parts or [*PARTS]
    if unknown := set(chosen) - PARTS.keys():
        parser.error(f"there is no part called {', '.join(unknown)}")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{platform.machine()}, {os.cpu_count()} cores\n"
    )
    # Beside the checkout, since the system's temporary folder may be in memory, where a commit is free.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in chosen:
            run_loop(PARTS[name](Path(folder)))


main()
