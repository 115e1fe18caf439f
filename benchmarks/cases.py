"""A case for every command. Each is played at a table of its own."""

from collections.abc import AsyncIterator
from itertools import count

from benchmarks.buttons import button_cases
from benchmarks.campaigns import as_parts, new_table, seat_in
from benchmarks.dungeon import painted_picture
from benchmarks.rig import Json, Rig, Seat
from benchmarks.stage import Case, Stage, Step
from data.forecast.job import Budget


async def every_case(rig: Rig, ruleset: str, bandits: int) -> AsyncIterator[Case]:
    """Of the commands, and then of the buttons."""
    for number in count():
        stage = Stage(rig, await new_table(rig, ruleset, bandits))
        cases = [*_command_cases(stage), *button_cases(stage)]
        if number == len(cases):
            return
        yield cases[number]


def _command_cases(stage: Stage) -> list[Case]:
    rig, table, run, mastery = stage.rig, stage.table, stage.run, stage.is_mastery
    gm, archer, friend, arrow = table.gm, table.archer, table.friend, table.arrow

    def slash(seat: Seat, path: str, *before: Step, label: str = "", **options: object) -> Case:
        async def prepare() -> Json:
            for step in before:
                await step()
            return rig.slash(seat, path, **options)

        return Case(f"/{path} {label}".strip(), prepare)

    async def import_character() -> Json:
        file = await stage.file_of(friend, "character export")
        return rig.slash(friend, "character import", file=file, name="Copy")

    async def import_campaign() -> Json:
        return rig.slash(seat_in(), "gm import", **as_parts(await rig.do(gm, "gm export")))

    async def import_adventure() -> Json:
        await stage.saved_encounter()
        file = await stage.file_of(gm, "encounter export")
        await rig.do(gm, "encounter delete", name="Ambush")
        return rig.slash(gm, "encounter import", file=file)

    async def set_up() -> Json:
        return rig.slash(seat_in(), "gm setup", ruleset=table.ruleset)

    async def forecast() -> Json:
        rig.bot.campaigns.forecasts.budget = Budget(fights=1, seconds=10)
        return rig.slash((await new_table(rig, table.ruleset)).gm, "encounter forecast")

    async def resume() -> Json:
        other = seat_in()._replace(user=gm.user)
        await rig.do(other, "gm setup", ruleset=table.ruleset, campaign=f"table-{gm.channel}")
        offered = await rig.send(rig.slash(other, "gm resume", "encounter", encounter=""))
        return rig.slash(other, "gm resume", encounter=offered[0]["choices"][0]["value"])

    closed = run(gm, "move", character="Bandit 1", to="Archer")
    draw_wall = run(gm, "map wall", start="C1", end="C9")
    cleared = run(gm, "gm end", fled="none")
    left_out = run(gm, "turn leave", character="Friend")
    found = [
        slash(archer, "shoot", target="Bandit 1"),
        slash(
            archer,
            "shoot",
            label="at a player",
            target="Friend",
        ),
        slash(
            archer,
            "strike",
            closed,
            target="Bandit 1",
        ),
        slash(
            archer,
            "cover",
            height="low",
        ),
        slash(archer, "roll", dice="2d6 + d4 - 1"),
        slash(
            archer,
            "aim",
            **({"at": "head"} if mastery else {"ap": 1}),
        ),
        slash(
            archer,
            "evade",
        ),
        slash(archer, "ready"),
        slash(
            archer,
            "move",
            by="1",
        ),
        slash(
            archer,
            "recover",
            stage.shot_at_butt,
        ),
        slash(
            archer,
            "odds",
            target="Bandit 1",
        ),
        slash(archer, "test", skill="strength"),
        slash(archer, "quiver show"),
        slash(archer, "quiver add", item=arrow, count=1),
        slash(archer, "quiver remove", item=arrow, count=1),
        slash(archer, "quiver set", item=arrow, count=3000),
        slash(archer, "quiver give", to="Friend", item=arrow, count=1),
        slash(archer, "quiver repair", stage.damaged_arrows),
        slash(archer, "quiver history"),
        slash(
            archer,
            "character create",
            name="Newcomer",
            template="archer",
        ),
        slash(
            archer,
            "character edit",
            stats="strength 13",
        ),
        slash(archer, "character show"),
        slash(
            archer,
            "character list",
        ),
        slash(archer, "character use", character="Archer"),
        slash(
            archer,
            "character equip",
            item="Sling",
        ),
        slash(
            archer,
            "character unequip",
            item=table.bow,
        ),
        slash(
            archer,
            "character defence",
            choice="best",
        ),
        slash(
            archer,
            "character condition",
            condition="prone",
        ),
        slash(
            archer,
            "character export",
        ),
        Case("/character import", import_character),
        slash(
            friend,
            "character retire",
        ),
        slash(
            archer,
            "status",
        ),
        slash(gm, "undo", stage.shot),
        slash(archer, "log"),
        slash(
            archer,
            "log",
            label="format:json",
            format="json",
        ),
        slash(archer, "help"),
        slash(archer, "test", label="against:", skill="initiative", against="Bandit 1"),
        slash(archer, "privacy"),
        slash(
            gm,
            "npc add",
            name="Captain",
            template="man-at-arms",
        ),
        slash(
            gm,
            "npc edit",
            character="Bandit 2",
            stats="initiative 9",
        ),
        slash(gm, "npc show", character="Bandit 2"),
        slash(gm, "npc reveal", run(gm, "npc edit", character="Bandit 2", hidden=True), character="Bandit 2"),
        slash(
            gm,
            "npc remove",
            character="Bandit 2",
        ),
        slash(
            gm,
            "npc save",
            character="Bandit 2",
            name="Thug",
        ),
        slash(gm, "npc library", stage.saved_npc),
        slash(gm, "npc delete", stage.saved_npc, name="Thug"),
        slash(
            gm,
            "encounter save",
            name="Ambush",
        ),
        slash(gm, "encounter list", stage.saved_encounter),
        slash(
            gm,
            "encounter show",
            stage.saved_encounter,
            name="Ambush",
        ),
        Case("/encounter forecast", forecast),
        slash(
            gm,
            "encounter export",
            stage.saved_encounter,
        ),
        Case("/encounter import", import_adventure),
        slash(gm, "encounter delete", stage.saved_encounter, name="Ambush"),
        slash(
            gm,
            "map load",
            file=painted_picture(40, 20),
            squares=40,
        ),
        slash(
            gm,
            "map wall",
            start="C1",
            end="C9",
        ),
        slash(
            gm,
            "map show",
            draw_wall,
        ),
        slash(gm, "map clear", draw_wall),
        Case("/gm setup", set_up),
        slash(
            gm,
            "gm settings",
            name="low_ammunition",
            value="5",
        ),
        slash(gm, "gm end", fled="none"),
        slash(gm, "gm rule", stage.shot, outcome="miss"),
        slash(
            gm,
            "gm modifier",
            name="fog",
            value=-10,
        ),
        slash(
            gm,
            "gm condition",
            character="Bandit 2",
            condition="pinned",
        ),
        slash(
            gm,
            "gm wound",
            character="Bandit 2",
            amount="2",
            **({"location": "thorax"} if mastery else {}),
        ),
        slash(gm, "gm homebrew", name="Elf Bow", like=table.bow, line="range 300"),
        slash(
            gm,
            "gm staff",
            user=friend.user,
        ),
        slash(gm, "gm handover", to=gm.user),
        slash(
            gm,
            "gm export",
        ),
        Case("/gm import", import_campaign),
        slash(gm, "gm time", minutes=5),
        slash(archer, "turn next", stage.own_turn),
        slash(archer, "turn show", stage.own_turn),
        slash(archer, "turn board", stage.own_turn),
        slash(gm, "turn order", names="Friend"),
        slash(gm, "turn leave", stage.own_turn, character="Friend"),
        slash(gm, "turn join", stage.own_turn, left_out, character="Friend"),
        slash(archer, "loot", stage.won),
        slash(gm, "encounter start", stage.saved_encounter, cleared, name="Ambush"),
        Case("/gm resume", resume),
    ]
    if mastery:
        found += [
            slash(archer, "volley", target="Bandit 1"),
            slash(archer, "staunch", stage.bleeding, target="Friend"),
            slash(archer, "treat", stage.wounded, target="Friend"),
            slash(archer, "quiver make", item=arrow),
        ]
    return found
