"""`python -m benchmarks [release] [goals] [commands] [memory]` prints those tables, or all, in Markdown."""

import os
import platform
import sqlite3
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import goals
from benchmarks.baselines import baselines
from benchmarks.campaigns import full_table, new_table
from benchmarks.everything import LIKE_A_SHOT, actions, autocompletes, beside_a_shot
from benchmarks.forecast import four_against_seven
from benchmarks.memory import STORED, memory
from benchmarks.release import RELEASE, compare
from benchmarks.rig import rigged
from bot.service import run_loop
from rules.registry import RULESETS


def print_table(*rows: Iterable[object]) -> None:
    head, *body = ([f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows)
    for row in (head, ["---"] * len(head), *body):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


async def print_release(folder: Path) -> None:
    print_table(("Taking turns", f"Commit {RELEASE}", "Now", "Ratio"), *compare(folder))


async def print_goals(folder: Path) -> None:
    async with rigged(folder / "goals.db") as rig, baselines(rig, folder / "conventional.db") as conventional:
        rows = []
        for ruleset in RULESETS:
            for size, table in (
                ("new", await new_table(rig, ruleset)),
                ("at the limits", await full_table(rig, ruleset)),
            ):
                times = await goals.one_shot(rig, table, 600)
                others = await goals.odds_numbers(rig, table), await goals.loading(rig, table)
                rows.append(
                    (f"{ruleset}, {size}", *times.values(), times["shoot"] / times["conventional"], *others)
                )
        print_table(
            (
                "Campaign",
                "Nothing, ms",
                "Bare, ms",
                "Conventional, ms",
                "/shoot, ms",
                "Ratio",
                "Odds, ms",
                "Loading, ms",
            ),
            *rows,
        )

        print_table(
            ("As a ratio to /shoot", *LIKE_A_SHOT),
            *[(ruleset, *await beside_a_shot(rig, ruleset)) for ruleset in RULESETS],
        )

        rows = []
        for disk, delay in (("this disk", 0), ("5 ms added to each commit", 0.005)):
            theirs, ours = await goals.throughput(rig, conventional, delay)
            rows.append((disk, f"{theirs:,.0f}", f"{ours:,.0f}", ours / theirs))
        print_table(
            (f"{goals.CAMPAIGNS} campaigns at once", "Conventional, a second", "/shoot, a second", "Ratio"),
            *rows,
        )
        print_table(
            ("500 shafts into 200: card after, ms", "Longest stall of the loop, ms"),
            await goals.massed_volley(rig),
        )


async def print_commands(folder: Path) -> None:
    for ruleset in RULESETS:
        async with rigged(folder / f"{ruleset}.db") as rig:
            new, full = await new_table(rig, ruleset), await full_table(rig, ruleset)
            async with baselines(rig, folder / f"conventional-{ruleset}.db"):
                conventional = (await goals.one_shot(rig, await new_table(rig, ruleset), 200))["conventional"]
            rows = [
                (*each[:3], each.full / each.new, each.new / conventional, each.grows)
                for each in await actions(rig, new, full)
            ]
            print_table(
                (ruleset, "New, ms", "At the limits, ms", "Limits ÷ new", "New ÷ conventional", "What grows"),
                *rows,
            )
            completed = sorted(await autocompletes(rig, new, full), key=lambda each: -each.full)
            print_table(
                (f"Slowest 5 of {len(completed)} autocompletes", "New, ms", "At the limits, ms"),
                *(each[:3] for each in completed[:5]),
            )


async def print_memory(folder: Path) -> None:
    empty, crowded = await memory(folder)
    print_table(
        (
            "Stored campaigns",
            "Start-up, ms",
            "Idle, MiB",
            "After pictures, MiB",
            "After the largest volleys, MiB",
            "Half opened, MiB",
            "All opened, MiB",
        ),
        (0, empty["start-up"], empty["idle"], empty["pictures"], empty["volleys"], "", ""),
        (
            f"{STORED:,}",
            crowded["start-up"],
            crowded["idle"],
            "",
            "",
            crowded[f"after {STORED // 2}"],
            crowded[f"after {STORED}"],
        ),
    )


async def print_forecast(folder: Path) -> None:
    async with rigged(folder / "forecast.db") as rig:
        print_table(
            (
                "Forecast of four against seven",
                "Fights",
                "Answered after, s",
                "Another table's slowest shot, ms",
            ),
            *[(ruleset, *await four_against_seven(rig, ruleset)) for ruleset in RULESETS],
        )


def main() -> None:
    parts = {
        "release": print_release,
        "goals": print_goals,
        "commands": print_commands,
        "forecast": print_forecast,
        "memory": print_memory,
    }
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{platform.machine()}, {os.cpu_count()} cores\n"
    )
    # Beside the checkout, since the system's temporary folder may be in memory, where a commit is free.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in sys.argv[1:] or parts:
            run_loop(parts[name](Path(folder)))


main()
