"""Encounters at the limits."""

from benchmarks.campaigns import Table, new_table
from benchmarks.cases import every_case
from benchmarks.dungeon import largest_map
from benchmarks.rig import Json
from benchmarks.stage import Stage
from benchmarks.watch import Watch
from rules.engine import limits


async def everyday(watch: Watch, ruleset: str) -> None:
    """The ordinary use of every command and kind of button, in an encounter that is full."""
    async for case in every_case(watch.rig, ruleset, bandits=limits.COMBATANTS - 4):
        name = f"{case.name} in a full encounter ({ruleset})"
        replies = await watch.send(name, await case.prepare())
        if not case.is_refused:
            watch.note_if_refused(name, replies)


async def modifiers(watch: Watch, ruleset: str) -> None:
    """Ten modifiers on each of 195 combatants."""
    rig, about = watch.rig, f"with 1,950 modifiers ({ruleset})"
    table = await new_table(rig, ruleset, bandits=195)
    gm = table.gm
    for number in range(10):
        await watch.do(gm, "gm modifier", about, name=f"Curse {number}", value=-1, shooter="Bandit", rounds=9)
    for path, options in (
        ("status", {}),
        ("shoot", {"character": "Bandit", "target": "Friend"}),
        ("turn order", {"names": "Bandit"}),
    ):
        await watch.attempt(table, gm, path, about, **options)
    await watch.do(gm, "encounter save", about, name="Cursed")
    await watch.do(gm, "gm end", about, fled="none")
    for path in ("encounter show", "encounter start"):
        await watch.attempt(table, gm, path, about, name="Cursed")


async def battle_map(watch: Watch, ruleset: str) -> None:
    """A fight across the largest map. There is one foe, since each search for a way round takes seconds."""
    rig, about = watch.rig, f"on the largest map ({ruleset})"
    table = await new_table(rig, ruleset, bandits=1)
    gm = table.gm
    await watch.press(gm, await watch.do(gm, "map load", about, file=largest_map()), "Apply", about)
    for name, square in (("Archer", "CR20"), ("Friend", "CR21"), ("Bandit", "DB20")):
        await watch.do(gm, "move", about, character=name, to=square)
    for path, options in (
        ("map show", {}),
        ("map wall", {"start": "C1", "end": "C9"}),
        ("status", {}),
        ("odds", {"character": "Archer", "target": "Friend"}),
        ("turn order", {"names": "Archer"}),
        ("turn order", {"names": "Bandit"}),
        ("encounter save", {"name": "Maze"}),
        ("map clear", {}),
    ):
        await watch.attempt(table, gm, path, about, **options)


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
    await Stage(rig, table).fell("Bandit")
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
