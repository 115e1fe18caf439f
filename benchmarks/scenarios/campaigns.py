"""Campaigns at the limits."""

import json
from contextlib import suppress

from discord.app_commands import Command

from benchmarks.campaigns import Table, as_parts, full_table, new_table, seat_in
from benchmarks.rig import Json
from benchmarks.stage import Stage
from benchmarks.watch import Watch
from rules.actions.effects.health import Treat
from rules.engine import limits
from rules.engine.errors import OverLimit
from rules.model.game import Actor

YEAR = "A year for 500 wounded characters"


async def spoils(watch: Watch, ruleset: str) -> None:
    """95 kinds of item, shared among 150 characters."""
    rig, about = watch.rig, f"of 95 kinds among 150 ({ruleset})"
    table = await new_table(rig, ruleset, bandits=2)
    gm, kinds = table.gm, [f"Shaft {number}" for number in range(95)]
    preview = await rig.do(gm, "gm homebrew", file=_arrows_file(kinds, ruleset))
    await rig.send(rig.press(gm, preview, "Apply"))
    for number in range(148):
        await rig.do(seat_in(gm.channel), "character create", name=f"Hero {number}", template="archer")
    await rig.do(gm, "move", character="party", to="0")
    for kind in kinds:
        await rig.do(gm, "quiver add", character="Bandit", item=kind, count=150)
    await Stage(rig, table).fell("Bandit")
    await watch.do(gm, "gm end", about, fled="none")
    await watch.attempt(table, gm, "loot", about, character="party")


def _arrows_file(kinds: list[str], ruleset: str) -> bytes:
    column, value = (",impact", ",d10") if ruleset == "mastery" else ("", "")
    rows = [f"name,kind,type{column}", *(f"{name},ammunition,arrow{value}" for name in kinds)]
    return "\n".join(rows).encode()


async def hoard(watch: Watch, ruleset: str) -> None:
    """A quiver as full as a file can make it."""
    table = await new_table(watch.rig, ruleset)
    kinds = [f"Shaft {number}" for number in range(limits.HOMEBREW)]
    file = _arrows_file(kinds, ruleset)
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
    heroes = [f"Hero {number}" for number in range(limits.CHARACTERS - 5)]
    for name in heroes:
        await rig.do(seat_in(gm.channel), "character create", name=name, template="archer")
    for start in range(0, len(heroes), 100):
        for level, location in (("1", "skull"), ("3", "thorax"), ("4", "left calf")):
            where = {"location": location} if ruleset == "mastery" else {}
            await rig.do(
                gm, "gm wound", character=", ".join(heroes[start : start + 100]), amount=level, **where
            )
    await watch.attempt(table, gm, "treat", about, refusable=ruleset == "bands")
    year = rig.slash(gm, "gm time", days=limits.DAYS)
    if ruleset == "mastery":
        year = rig.press(gm, await watch.send(f"/gm time {about}", year), "Let 365 days pass")
    card = await watch.send(f"{YEAR} ({ruleset})", year)
    if ruleset == "mastery":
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
    await _suggestions(watch, table, about)


async def _suggestions(watch: Watch, table: Table, about: str) -> None:
    """For the GM, who is offered the most."""
    for command in (each for each in watch.rig.bot.tree.walk_commands() if isinstance(each, Command)):
        for option in (each.name for each in command.parameters if each.autocomplete):
            typed = watch.rig.slash(table.gm, command.qualified_name, option, **{option: "b"})
            await watch.send(f"Suggestions for {option} {about}", typed)
