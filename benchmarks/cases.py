"""Every command and button, as something that can be done again and again."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from itertools import count
from typing import NamedTuple

from PIL import Image

from benchmarks.campaigns import Table, as_parts, new_table, pass_turns_to, put_right, seat_in, shot
from benchmarks.rig import Json, Rig, Seat
from data.forecast.job import Budget

_names = count()


class Case(NamedTuple):
    name: str
    prepare: Callable[[], Awaitable[Json]]
    """Sets the scene, and returns the one event that is timed."""
    tidy: Callable[[], Awaitable[object]] | None = None
    grows: str = ""
    """What it lists, draws or works through, where that is larger at the limits."""


def _map_picture() -> bytes:
    file = BytesIO()
    Image.new("RGB", (2000, 1000), "olive").save(file, "JPEG")
    return file.getvalue()


def cases(rig: Rig, table: Table) -> list[Case]:
    gm, archer, friend = table.gm, table.archer, table.friend
    arrow, mastery = table.arrow, table.ruleset == "mastery"

    def run(seat: Seat, path: str, **options: object) -> Callable[[], Awaitable[list[Json]]]:
        return lambda: rig.send(rig.slash(seat, path, **options))

    def slash(
        seat: Seat,
        path: str,
        *before: Callable[[], Awaitable[object]],
        label: str = "",
        tidy: Callable[[], Awaitable[object]] | None = None,
        grows: str = "",
        **options: object,
    ) -> Case:
        async def prepare() -> Json:
            for step in before:
                await step()
            return rig.slash(seat, path, **options)

        return Case(f"/{path} {label}".strip(), prepare, tidy, grows)

    def button(
        seat: Seat,
        label: str,
        card: Callable[[], Awaitable[list[Json]]],
        *values: str,
        name: str = "",
        tidy: Callable[[], Awaitable[object]] | None = None,
        grows: str = "",
    ) -> Case:
        async def prepare() -> Json:
            return rig.press(seat, await card(), label, *values)

        return Case(f"{name or label} (button)", prepare, tidy, grows)

    async def fit() -> None:
        await put_right(rig, table)
        for name in ("Bandit 1", "Friend"):
            await rig.do(gm, "gm wound", character=name, action="clear")

    async def shoot(target: str = "Bandit 1", **options: object) -> list[Json]:
        await fit()
        return await shot(rig, table, target=target, **options)

    async def hit(target: str) -> list[Json]:
        await fit()
        return await rig.do(gm, "shoot", target=target, character="Archer", roll=12)

    async def shaken() -> list[Json]:
        await rig.do(gm, "gm condition", character="Friend", condition="stunned")
        return await rig.do(friend, "status")

    async def asked_about_field() -> list[Json]:
        await shoot()
        return await rig.do(archer, "recover")

    async def waiting_status() -> list[Json]:
        await hit("Friend")
        return await rig.do(gm, "status")

    async def file_of(seat: Seat, path: str) -> bytes:
        return (await rig.do(seat, path))[-1]["file"]

    async def import_character() -> Json:
        return rig.slash(
            friend, "character import", file=await file_of(friend, "character export"), name="Copy"
        )

    async def import_campaign() -> Json:
        return rig.slash(seat_in(), "gm import", **as_parts(await rig.do(gm, "gm export")))

    async def set_up() -> Json:
        return rig.slash(seat_in(), "gm setup", ruleset=table.ruleset)

    async def first_minute(seat: Seat, label: str) -> Json:
        return rig.press(seat, await rig.do(seat, "quiver show"), label)

    async def erase() -> Json:
        seat = seat_in(gm.channel)
        await rig.do(seat, "turn next")
        asked = await rig.send(rig.press(seat, await rig.do(seat, "privacy"), "Erase"))
        return rig.press(seat, asked, "Erase me")

    async def damaged() -> None:
        await rig.do(archer, "quiver add", item=arrow, count=12, damaged=True)

    async def rebrew() -> list[Json]:
        return await rig.do(gm, "gm homebrew", name=table.bow, line=f"range {300 + next(_names) % 500}")

    async def ended() -> list[Json]:
        await shoot()
        return await rig.do(gm, "gm end", keep="all")

    async def recovered() -> list[Json]:
        await shot(rig, table, target="Straw Butt")
        await damaged()
        return await rig.do(archer, "recover")

    async def readied() -> list[Json]:
        await hit("Bandit 1")
        return await rig.do(archer, "ready")

    async def spent_crossbow() -> list[Json]:
        crossbow, bolt = ("Wooden Crossbow 80", "Standard Bolt") if mastery else ("Crossbow", "Bolt")
        await fit()
        await run(archer, "character equip", item=crossbow)()
        await rig.do(archer, "quiver add", item=bolt, count=2)
        await run(archer, "ready", weapon=crossbow)()
        return await hit("Bandit 1")

    async def closed() -> None:
        await fit()
        await rig.send(rig.slash(gm, "move", character="Bandit 1", to="Archer"))

    async def bleeding() -> None:
        await fit()
        await rig.do(gm, "gm wound", character="Friend", amount="S2", location="thorax", bleeding=True)

    async def wounded() -> None:
        await fit()
        await rig.do(gm, "gm wound", character="Friend", amount="S2", location="thorax")

    async def won() -> None:
        await rig.do(gm, "npc add", name="Scout", template="bandit", gear=f"12 {arrow}")
        await rig.do(
            gm, "gm wound", character="Scout", impact="99", **({"aspect": "edged"} if mastery else {})
        )
        await rig.do(gm, "gm end", keep="Bandit")

    async def own_turn() -> list[Json]:
        await fit()
        return await pass_turns_to(rig, table, archer)

    async def targets() -> list[Json]:
        return await rig.send(rig.press(archer, await own_turn(), "Shoot"))

    async def import_adventure() -> Json:
        file = await file_of(gm, "encounter export")
        await rig.do(gm, "encounter delete", name="Ambush")
        return rig.slash(gm, "encounter import", file=file)

    async def start_encounter() -> Json:
        """At a table of its own, since 500 players would not fit into one encounter."""
        other = await new_table(rig, table.ruleset, table.bandits)
        await rig.do(other.gm, "encounter save", name="Ambush")
        await rig.do(other.gm, "gm end", fled="none")
        return rig.slash(other.gm, "encounter start", name="Ambush")

    async def forecast() -> Json:
        rig.bot.campaigns.forecasts.budget = Budget(fights=1, seconds=10)
        return rig.slash((await new_table(rig, table.ruleset, 8)).gm, "encounter forecast")

    async def resume() -> Json:
        other = seat_in()._replace(user=gm.user)
        name = f"table-{gm.channel}"
        await rig.do(other, "gm setup", ruleset=table.ruleset, campaign=name)
        await rig.do(other, "npc add", template="bandit")
        offered = await rig.send(rig.slash(gm, "gm resume", "encounter", encounter=""))
        return rig.slash(gm, "gm resume", encounter=offered[0]["choices"][0]["value"])

    undo = run(gm, "undo")
    save_npc = run(gm, "npc save", character="Bandit 2", name="Thug")
    draw_wall = run(gm, "map wall", start="C1", end="C9")
    save_encounter = run(gm, "encounter save", name="Ambush")
    step_back = run(gm, "move", character="Bandit 1", to=table.far)
    everyone, bleeders = "everyone in the encounter", "everyone who may be bleeding"
    found = [
        slash(archer, "shoot", fit, target="Bandit 1"),
        slash(archer, "shoot", fit, label="at a player", target="Friend", tidy=undo),
        slash(archer, "strike", closed, target="Bandit 1", tidy=step_back),
        slash(archer, "cover", height="low", tidy=undo),
        slash(archer, "roll", dice="2d6 + d4 - 1"),
        slash(archer, "aim", **({"at": "head"} if mastery else {"ap": 1}), tidy=undo),
        slash(archer, "evade", fit, tidy=undo),
        slash(archer, "ready", fit),
        slash(archer, "move", by="1", tidy=undo),
        slash(archer, "recover", lambda: shoot("Straw Butt"), tidy=run(gm, "undo")),
        slash(archer, "odds", target="Bandit 1", grows="a picture"),
        slash(archer, "test", skill="strength"),
        slash(archer, "quiver show"),
        slash(archer, "quiver add", item=arrow, count=1),
        slash(archer, "quiver remove", item=arrow, count=1),
        slash(archer, "quiver set", item=arrow, count=3000),
        slash(archer, "quiver give", to="Friend", item=arrow, count=1),
        slash(archer, "quiver repair", damaged),
        slash(archer, "quiver history"),
        slash(archer, "character create", name="Newcomer", template="archer", tidy=undo),
        slash(archer, "character edit", stats="strength 13", tidy=undo),
        slash(archer, "character show"),
        slash(archer, "character list", grows="the characters"),
        slash(archer, "character use", character="Archer"),
        slash(archer, "character equip", item="Sling", tidy=undo),
        slash(archer, "character unequip", item=table.bow, tidy=undo),
        slash(archer, "character defence", choice="best", tidy=undo),
        slash(archer, "character condition", condition="prone", tidy=undo),
        slash(archer, "character export", grows="a file"),
        Case("/character import", import_character, undo, "a file"),
        slash(friend, "character retire", tidy=undo),
        slash(archer, "status", grows=f"{everyone}, and a picture"),
        slash(gm, "undo", shoot),
        slash(archer, "log"),
        slash(archer, "log", label="format:json", format="json", grows="a file of the whole log"),
        slash(archer, "help"),
        slash(archer, "test", label="against:", skill="initiative", against="Bandit 1"),
        slash(archer, "privacy"),
        slash(gm, "npc add", name="Captain", template="man-at-arms", tidy=undo),
        slash(gm, "npc edit", character="Bandit 2", stats="initiative 9", tidy=undo),
        slash(gm, "npc show", character="Bandit 2"),
        slash(gm, "npc reveal", run(gm, "npc edit", character="Bandit 2", hidden=True), character="Bandit 2"),
        slash(gm, "npc remove", character="Bandit 2", tidy=undo),
        slash(gm, "npc save", character="Bandit 2", name="Thug", tidy=undo),
        slash(gm, "npc library", save_npc),
        slash(gm, "npc delete", save_npc, name="Thug"),
        slash(gm, "encounter save", name="Ambush", tidy=undo, grows=everyone),
        slash(gm, "encounter list", save_encounter),
        slash(gm, "encounter show", save_encounter, name="Ambush", grows=everyone),
        Case("/encounter forecast of one fight", forecast, grows="a child process"),
        slash(gm, "encounter export", save_encounter, grows="a file"),
        Case("/encounter import", import_adventure, save_encounter, "a file"),
        slash(gm, "encounter delete", save_encounter, name="Ambush"),
        slash(gm, "map load", file=_map_picture(), squares=40, grows="a file"),
        slash(gm, "map wall", start="C1", end="C9", tidy=undo),
        slash(gm, "map show", draw_wall, tidy=undo, grows=everyone),
        slash(gm, "map clear", draw_wall),
        Case("/gm setup", set_up),
        slash(gm, "gm settings", name="low_ammunition", value="5", tidy=undo),
        slash(gm, "gm end", tidy=undo, grows=everyone, fled="none"),
        slash(gm, "gm rule", shoot, outcome="miss"),
        slash(gm, "gm modifier", name="fog", value=-10, tidy=undo),
        slash(gm, "gm condition", character="Bandit 2", condition="pinned", tidy=undo),
        slash(
            gm,
            "gm wound",
            character="Bandit 2",
            amount="2",
            **({"location": "thorax"} if mastery else {}),
            tidy=undo,
            grows=bleeders,
        ),
        slash(gm, "gm homebrew", name="Elf Bow", like=table.bow, line="range 300"),
        slash(gm, "gm staff", user=friend.user, tidy=run(gm, "gm staff", user=friend.user, remove=True)),
        slash(gm, "gm handover", to=gm.user),
        slash(gm, "gm export", grows="a file"),
        Case("/gm import", import_campaign, grows="a file"),
        button(archer, "Shoot again", lambda: hit("Bandit 1")),
        button(archer, "Shoot again", readied, name="Shoot again, on a Ready card"),
        button(archer, "Ready and shoot", spent_crossbow, tidy=run(archer, "ready", weapon=table.bow)),
        button(archer, "Details", shoot),
        button(gm, "Ruling", shoot),
        button(friend, "Dodge" if mastery else "Defend", lambda: hit("Friend"), name="A defence", tidy=undo),
        button(gm, "Resolve all", waiting_status),
        button(gm, "Hazards", asked_about_field, "water" if mastery else "fire", tidy=undo),
        button(gm, "Field held", asked_about_field, tidy=undo, grows=everyone),
        button(archer, "Older", run(archer, "log")),
        button(archer, "More help", run(archer, "help"), "shooting", name="A help topic"),
        button(archer, "Practice shot", run(archer, "help"), tidy=run(gm, "undo")),
        button(archer, "Notes", run(archer, "character show")),
        button(gm, "Apply", rebrew, tidy=undo),
        button(friend, "Download", run(friend, "privacy"), grows="a file"),
        Case("Erase me (button)", erase, grows="the log"),
        Case("A ruleset (button)", lambda: first_minute(seat_in(), table.ruleset.capitalize())),
        Case("A template (button)", lambda: first_minute(seat_in(gm.channel), "Archer"), undo),
    ]
    if mastery:
        found.append(slash(archer, "volley", fit, target="Bandit 1", grows=everyone))
        found.append(button(friend, "Shake it off", shaken))
        found.append(slash(archer, "staunch", bleeding, target="Friend", grows=bleeders))
        found.append(slash(archer, "treat", wounded, target="Friend", tidy=fit))
        found.append(slash(archer, "quiver make", item=arrow, tidy=undo))
    found.append(slash(gm, "gm time", fit, minutes=5, grows=everyone))
    # These come last: a board is redrawn after every action, and an encounter's end takes all positions.
    return [
        *found,
        slash(archer, "turn next", grows=everyone),
        slash(archer, "turn show", grows=everyone),
        slash(archer, "turn board", grows=everyone),
        slash(gm, "turn order", names="Friend", grows=everyone),
        button(archer, "Next turn", run(archer, "turn show"), grows=everyone),
        button(archer, "Shoot", own_turn, name="Shoot, on the board", grows=everyone),
        button(archer, "Bandit", targets, name="A target", grows=everyone),
        button(archer, "End turn", own_turn, grows=everyone),
        slash(archer, "loot", won, tidy=run(archer, "move", to="0")),
        button(archer, "Recover", ended, tidy=run(archer, "move", to="0")),
        button(archer, "Repair", recovered),
        Case("/encounter start", start_encounter, grows=everyone),
        Case("/gm resume", resume, grows=everyone),
    ]
