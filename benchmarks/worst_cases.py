"""The worst that each command, button and upload can do within the limits, under a cap on memory.

`python -m benchmarks.worst_cases [SCENARIO ...]` needs Linux. It fails if a goal is missed.
As it goes, standard error has each case's time, longest stall and slowest other shot, in ms of CPU.
"""

import json
import logging
import re
import resource
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from discord.app_commands import Command

from benchmarks.campaigns import Table, as_parts, full_table, new_table, seat_in
from benchmarks.cases import cases
from benchmarks.rig import Json, rigged
from benchmarks.watch import Watch
from bot.service import run_loop
from rules.actions.effects.health import Treat
from rules.engine import limits
from rules.engine.errors import OverLimit
from rules.model.game import Actor

MEMORY, STALL, SHOT = 512 << 20, 100, 250
_SHOWN = 25


async def crowd(watch: Watch, ruleset: str) -> None:
    """Each command for as many as it can act for, in an encounter that is full."""
    rig, attempt = watch.rig, watch.attempt
    table = await new_table(rig, ruleset, bandits=limits.COMBATANTS - 2)
    gm, arrow, about = table.gm, table.arrow, f"for 198 ({ruleset})"
    everyone: Json = {"character": "Bandit"}
    await rig.do(gm, "quiver set", item=arrow, count=limits.ITEMS // 2, **everyone)
    await rig.do(gm, "quiver add", item=arrow, count=limits.ITEMS // 2, damaged=True, **everyone)
    for path, options in (
        ("shoot", {"target": "Friend"}),
        ("shoot", {"target": "Straw Butt"}),
        ("evade", {}),
        ("aim", {"at": "head"} if ruleset == "mastery" else {"ap": 1}),
        ("ready", {"refusable": True}),
        ("move", {"by": "5"}),
        ("cover", {"height": "low"}),
        ("test", {"skill": "strength" if ruleset == "mastery" else "evasion", "refusable": True}),
        ("quiver remove", {"item": arrow, "count": 1}),
        ("quiver add", {"item": arrow, "count": 1}),
        ("quiver set", {"item": arrow, "count": 1}),
        ("quiver repair", {}),
        ("character equip", {"item": "Sling"}),
        ("character unequip", {"item": table.bow, "refusable": True}),
        ("character defence", {"choice": "ask"}),
        ("character condition", {"condition": "prone"}),
        ("gm condition", {"condition": "pinned", "rounds": limits.ROUNDS}),
        ("gm wound", {"impact": "d10+9"} | ({"aspect": "blunt"} if ruleset == "mastery" else {})),
        ("npc edit", {"hidden": True}),
        ("npc remove", {}),
    ):
        await attempt(table, gm, path, about, **everyone, **options)
    await attempt(table, gm, "gm modifier", about, name="Fog", value=-1, shooter="Bandit", rounds=5)
    await attempt(table, gm, "turn order", about, names=", ".join(f"Bandit {n}" for n in range(1, 150)))
    for path in ("status", "turn show", "turn next"):
        await attempt(table, gm, path, about)
    await _turns(watch, table, about)
    await attempt(table, gm, "odds", about, target="Bandit 1", character="Archer")
    await attempt(table, gm, "gm end", about, fled="none")
    if ruleset == "mastery":
        dozens = limits.DOZENS_IN_ALL // limits.COMBATANTS
        await rig.do(gm, "npc edit", stats="fletching 80", **everyone)
        await rig.do(gm, "quiver set", item=arrow, count=0, damaged=True, **everyone)
        await attempt(table, gm, "quiver make", about, item=arrow, dozens=dozens, **everyone)
        await _volley(watch, table)

    await rig.do(gm, "npc edit", hidden=True, **everyone)
    await attempt(table, gm, "gm end", f"with 198 hidden ({ruleset})", fled="none")
    await watch.do(gm, "npc reveal", about, **everyone)
    await _library(watch, table, about)
    await rig.do(gm, "move", to="0 11", **everyone)
    await attempt(table, gm, "strike", about, target="Friend", **everyone)
    for _ in range(4):
        await watch.do(gm, "shoot", about, target="Friend", distance="20", refusable=True, **everyone)
    await attempt(table, gm, "status", f"with 800 waiting ({ruleset})")
    await attempt(table, gm, "gm end", f"with 800 waiting ({ruleset})", keep="all")
    await watch.do(gm, "gm end", f"with 800 waiting ({ruleset})", keep="all")
    await attempt(table, gm, "recover", about, everyone=True)
    if ruleset == "mastery":
        await rig.do(gm, "gm condition", condition="dead", **everyone)
    else:
        await rig.do(gm, "gm wound", amount="99", **everyone)
    await attempt(table, gm, "gm end", f"with 198 fallen ({ruleset})", fled="none")
    await attempt(table, table.archer, "loot", about, refusable=True)


async def _turns(watch: Watch, table: Table, about: str) -> None:
    last = await watch.last_entry(table)
    await watch.rig.do(table.gm, "turn order", names="Archer, Bandit, Friend")
    for _ in range(2):
        await watch.attempt(table, table.gm, "turn next", about)
        await watch.rig.do(table.gm, "turn next")
        await watch.attempt(table, table.gm, "turn board", about)
    await watch.undo_to(table, last, f"/turn next {about}")


async def _volley(watch: Watch, table: Table) -> None:
    about, last = "of 500 into 200", await watch.last_entry(table)
    options = {"target": "Bandit", "shafts": limits.SHAFTS, "character": "Archer"}
    await watch.attempt(table, table.gm, "volley", about, **options)
    await watch.do(table.gm, "volley", about, **options)
    await watch.attempt(table, table.gm, "gm rule", about, outcome="hit", shot=limits.SHAFTS, damage=20)
    await watch.rig.do(table.gm, "quiver set", item=table.arrow, count=9000, character="Archer")
    first = await watch.last_entry(table) + 1
    for _ in range(18):
        await watch.do(table.gm, "volley", about, refusable=True, **options)
        await watch.do(
            table.gm, "gm wound", "clearing 198", action="clear", character="Bandit", refusable=True
        )
    for path in ("log", "status", "quiver history"):
        await watch.attempt(table, table.archer, path, "after 18 volleys")
    await watch.send(
        "entries suggested after 18 volleys", watch.rig.slash(table.gm, "undo", "entry", entry="")
    )
    await watch.do(table.gm, "log", "as a file, after 18 volleys", format="json")
    await watch.do(table.gm, "gm export", "after 18 volleys")
    await watch.attempt(table, table.gm, "undo", "of 18 volleys", entry=first, refusable=True)
    await watch.undo_to(table, last, f"/volley {about}")


async def _library(watch: Watch, table: Table, about: str) -> None:
    rig, gm, other = watch.rig, table.gm, await new_table(watch.rig, table.ruleset, bandits=1)
    for number in range(limits.SAVED_NPCS):
        await rig.do(gm, "npc save", character="Bandit 1", name=f"Foe {number}")
    for number in range(limits.SAVED_ENCOUNTERS):
        await watch.do(gm, "encounter save", about, name=f"Fight {number}")
    await watch.attempt(table, gm, "npc save", about, character="Bandit 2", name="Foe 1")
    for path, options in (("npc library", {}), ("npc delete", {"name": "Foe 1"}), ("encounter list", {})):
        await watch.attempt(table, gm, path, about, **options)
    await watch.attempt(table, gm, "encounter delete", about, name="Fight 1")
    file = (await watch.do(gm, "encounter export", about))[-1]["file"]
    await watch.attempt(other, other.gm, "encounter import", about, file=file)
    await watch.press(
        other.gm, await rig.do(other.gm, "encounter import", file=file), "Apply", "an adventure"
    )
    await rig.do(other.gm, "gm end", fled="none")
    for path in ("encounter show", "encounter start"):
        await watch.attempt(other, other.gm, path, about, name="Fight 1")
    await watch.attempt(
        other, other.gm, "npc add", about, name="Orc", count=limits.COMBATANTS - 2, position="9"
    )


async def hoard(watch: Watch, ruleset: str) -> None:
    """A quiver as full as a file can make it."""
    table = await new_table(watch.rig, ruleset)
    kinds = [f"Shaft {number}" for number in range(limits.HOMEBREW)]
    column, value = (",impact", ",d10") if ruleset == "mastery" else ("", "")
    rows = [f"name,kind,type{column}", *(f"{name},ammunition,arrow{value}" for name in kinds)]
    file = "\n".join(rows).encode()
    await watch.attempt(table, table.gm, "gm homebrew", f"of 500 ({ruleset})", file=file)
    await watch.press(table.gm, await watch.rig.do(table.gm, "gm homebrew", file=file), "Apply", "homebrew")
    await watch.do(table.gm, "gm homebrew", f"download ({ruleset})")
    share = limits.QUIVER // limits.QUIVER_KINDS
    for place, path in (("on_field", "recover"), ("damaged", "quiver repair")):
        for number, count in ((len(kinds), limits.ITEMS), (limits.QUIVER_KINDS, share), (3, limits.ITEMS)):
            seat, about = seat_in(table.gm.channel), f"{number} × {count:,} {place} ({ruleset})"
            sheet = {"format": 1, "name": f"Hoarder {seat.user}", "ruleset": ruleset, "stats": {}, "gear": []}
            file = json.dumps(sheet | {"quiver": {name: {place: count} for name in kinds[:number]}}).encode()
            is_over = number > limits.QUIVER_KINDS
            await watch.do(seat, "character import", about, file=file, refusable=is_over)
            for each in () if is_over else (path, "quiver show", "character show", "character export"):
                await watch.attempt(table, seat, each, about)


async def wounds(watch: Watch, ruleset: str) -> None:
    """As many as a campaign holds, all bleeding where the rules have that."""
    rig, about = watch.rig, f"with many wounds ({ruleset})"
    table = await new_table(rig, ruleset, bandits=limits.COMBATANTS - 2)
    gm = table.gm
    wound: Json = (
        {"amount": "M1", "location": "thorax", "bleeding": True} if ruleset == "mastery" else {"amount": "1"}
    )
    for name in ("Bandit", "Friend"):
        await rig.send(rig.slash(gm, "character edit", character=name, stats="strength 999"))
    for _ in range(limits.WOUNDS):
        await rig.do(gm, "gm wound", character="Friend", **wound)
    add = Treat("Bandit", "add", **wound)
    with suppress(OverLimit):
        while True:
            await rig.bot.campaigns.execute(gm.channel, Actor(gm.user, f"user{gm.user}", gm.channel), add)
    await watch.do(
        gm,
        "gm wound",
        f"making room {about}",
        character="Bandit 1, Bandit 2, Bandit 3, Bandit 4",
        action="clear",
    )
    for path, options in (
        ("status", {}),
        ("turn next", {}),
        ("character show", {"character": "Friend"}),
        ("npc show", {"character": "Bandit 9"}),
        ("gm time", {"minutes": 5, "refusable": True}),
        ("gm time", {"days": limits.DAYS, "refusable": True}),
        ("treat", {"target": "Bandit", "refusable": True}),
        ("shoot", {"character": "Archer", "target": "Friend", "refusable": True}),
        ("shoot", {"character": "Bandit", "target": "Friend", "refusable": True}),
        ("staunch", {"character": "Archer", "target": "Friend", "refusable": True}),
        ("gm wound", {"character": "Bandit", "action": "clear"}),
        ("gm end", {}),
    ):
        await watch.attempt(table, gm, path, about, **options)
    file = (await watch.do(gm, "gm export", about))[-1]["file"]
    await watch.do(seat_in(), "gm import", about, file=file)
    rig.bot.store.live(await rig.bot.campaigns.find(gm.channel)).state = None
    await watch.do(gm, "quiver show", f"loading it {about}", character="Archer")


async def recovery(watch: Watch, ruleset: str) -> None:
    """A year for 500 characters with three untreated wounds each."""
    rig, about = watch.rig, f"with 500 wounded ({ruleset})"
    table = await new_table(rig, ruleset)
    gm = table.gm
    for number in range(limits.CHARACTERS - 5):
        await rig.do(seat_in(gm.channel), "character create", name=f"Hero {number}", template="archer")
        for level, location in (("1", "skull"), ("3", "thorax"), ("4", "left calf")):
            where = {"location": location} if ruleset == "mastery" else {}
            await rig.do(gm, "gm wound", character=f"Hero {number}", amount=level, **where)
    await watch.attempt(table, gm, "treat", about, refusable=ruleset == "bands")
    card = await watch.do(gm, "gm time", about, days=limits.DAYS)
    if ruleset == "mastery":
        card = await watch.send(f"A year passes {about}", rig.press(gm, card, "Let 365 days pass"))
    await watch.send(f"Details of a year {about}", rig.press(gm, card, "Details"))
    await watch.do(gm, "undo", f"of a year {about}")


async def years(watch: Watch, ruleset: str) -> None:
    """500 characters, 500 homebrew entries and 100,000 log entries."""
    rig, about = watch.rig, f"after years ({ruleset})"
    table = await full_table(rig, ruleset)
    gm, archer, newcomer = table.gm, table.archer, seat_in(table.gm.channel)
    await watch.do(archer, "undo", f"entry:1 {about}", entry=1, refusable=True)
    await watch.send(
        f"fifty /log files {about}", *(rig.slash(archer, "log", format="json") for _ in range(50))
    )
    await watch.do(gm, "log", f"as CSV {about}", format="csv")
    await watch.do(seat_in(), "gm import", about, **as_parts(await watch.do(gm, "gm export", about)))
    for seat, path, options in (
        (seat_in(), "gm setup", {"ruleset": ruleset}),
        (seat_in(), "status", {}),
        (newcomer, "quiver show", {}),
        (newcomer, "character create", {"name": "N" * limits.NAME}),
        (archer, "character list", {}),
        (archer, "character use", {"character": "Archer"}),
        (archer, "character edit", {"name": "Fletcher"}),
        (archer, "quiver give", {"to": "Friend", "item": table.arrow, "count": 4000}),
        (archer, "roll", {"dice": f"{limits.REPEATS}#{limits.DICE}d{limits.SIDES}!"}),
        (archer, "help", {}),
        (archer, "log", {}),
        (gm, "character retire", {"character": ", ".join(f"Hero {n}" for n in range(200))}),
        (gm, "gm time", {"days": limits.DAYS}),
        (gm, "gm settings", {"name": "low_ammunition", "value": "7"}),
        (gm, "gm staff", {"user": table.friend.user}),
        (gm, "gm handover", {"to": gm.user}),
        (gm, "gm resume", {"encounter": "1", "refusable": True}),
    ):
        await watch.attempt(table, seat, path, about, **options)
    await rig.do(archer, "character edit", name=f"user{archer.user}")
    for _ in range(limits.UNDO_REACH - 1):
        await rig.do(gm, "gm modifier", name="Fog", value=1 + await watch.last_entry(table) % 2)
    first = await watch.last_entry(table) - limits.UNDO_REACH + 2
    await watch.attempt(table, gm, "undo", f"of 1,000 {about}", entry=first, refusable=True)
    await watch.attempt(table, archer, "privacy", about)


async def everyday(watch: Watch, ruleset: str) -> None:
    """The ordinary use of each button, in an encounter that is full."""
    table = await new_table(watch.rig, ruleset, bandits=limits.COMBATANTS - 4)
    for case in (each for each in cases(watch.rig, table) if each.name.endswith("(button)")):
        await watch.send(f"{case.name} in a full encounter ({ruleset})", await case.prepare())
        if case.tidy:
            await case.tidy()


SCENARIOS = {
    f"{scenario.__name__}-{ruleset}": (scenario, ruleset)
    for scenario in (everyday, crowd, hoard, wounds, recovery, years)
    for ruleset in ("mastery", "bands")
}


async def _run(folder: Path, chosen: list[str]) -> bool:
    async with rigged(folder / "worst.db") as rig:
        watch = Watch(rig, await new_table(rig))
        for scenario, ruleset in (SCENARIOS[name] for name in chosen):
            await scenario(watch, ruleset)
        commands = {each.qualified_name for each in rig.bot.tree.walk_commands() if isinstance(each, Command)}
        controls = [each for cog in rig.bot.cogs.values() for each in cog.controls]

    print("| Case | Took | Longest stall | On the CPU | Slowest /shoot | On the CPU |\n|---|" + "--:|" * 5)
    found = sorted(
        watch.findings.items(), key=lambda each: -max(each[1].stall.cpu / STALL, each[1].shot.cpu / SHOT)
    )
    for name, each in found[:_SHOWN]:
        figures = each.took.wall, each.stall.wall, each.stall.cpu, each.shot.wall, each.shot.cpu
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nThe worst of {len(found):,} cases, in ms. Memory peaked at {peak:.0f} MiB.")
    if len(chosen) == len(SCENARIOS):
        unpressed = [
            c.__name__ for c in controls if not any(re.fullmatch(c.pattern, p) for p in watch.pressed)
        ]
        print("Not tried:", ", ".join([*sorted(commands - watch.commands), *unpressed]) or "nothing")
    for refusal in watch.refused:
        print("Refused:", refusal)
    return not watch.refused and all(each.stall.cpu <= STALL and each.shot.cpu <= SHOT for _, each in found)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("benchmarks").setLevel(logging.INFO)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not run_loop(_run(Path(temporary), sys.argv[1:] or [*SCENARIOS])))
