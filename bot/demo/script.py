"""The demo's skirmish, and the short fight of the transcript."""

from typing import NamedTuple

from bot.demo.stage import GM, PLAYERS, Stage

ANN, BOB = PLAYERS
WELCOME = (
    "Bandits block the road! Press **Shoot**, then a target. When the turn passes, take the next seat under "
    "**Viewing as**. `/help` tells the rest."
)
WELCOME_BACK = (
    "Welcome back. The game is as we left it; `/log` tells how. `bowshot demo --fresh` starts it again."
)


class Typed(NamedTuple):
    who: str
    command: str
    options: dict[str, str | int] = {}

    def __str__(self) -> str:
        return " ".join([f"/{self.command}", *(f"{name}:{value}" for name, value in self.options.items())])


class Pressed(NamedTuple):
    """The newest button whose label begins so, if the dice put one there."""

    who: str
    label: str


class Scene(NamedTuple):
    bandits_at: str
    seed: int
    """Chosen so that the dice leave every button of the transcript's fight to be pressed."""
    melee: tuple[Typed | Pressed, ...]
    afterwards: tuple[Typed | Pressed, ...] = ()


SCENES = {
    "mastery": Scene(
        "90",
        7,
        (
            Pressed(BOB, "Counterstrike"),
            Typed(
                GM,
                "gm wound",
                {"character": "Brand", "impact": "17", "aspect": "edged", "location": "left thigh"},
            ),
            Typed(ANN, "character edit", {"stats": "physician 80"}),
            Pressed(ANN, "Staunch"),
        ),
        (Typed(ANN, "quiver make", {"item": "Standard Arrow"}),),
    ),
    "bands": Scene("20", 2, (Pressed(BOB, "Defend"),)),
}


def skirmish(ruleset: str) -> list[Typed]:
    bandits: dict[str, str | int] = {"template": "bandit", "count": 3, "position": SCENES[ruleset].bandits_at}
    return [
        Typed(GM, "gm setup", {"ruleset": ruleset, "campaign": "The Old Road"}),
        Typed(ANN, "character create", {"name": "Aldith", "template": "archer"}),
        Typed(BOB, "character create", {"name": "Brand", "template": "crossbowman"}),
        Typed(ANN, "move", {"to": "0"}),
        Typed(BOB, "move", {"to": "0 10"}),
        Typed(GM, "npc add", {"name": "Bandit", **bandits}),
    ]


FIRST_ROUND = Typed(GM, "turn order", {"names": "Aldith, Brand, Bandit"})


def fight(ruleset: str) -> list[Typed | Pressed]:
    scene = SCENES[ruleset]
    return [
        Typed(ANN, "cover", {"height": "low"}),
        FIRST_ROUND,
        Pressed(ANN, "Shoot"),
        Pressed(ANN, "Bandit"),
        Pressed(BOB, "Shoot"),
        Pressed(BOB, "Bandit"),
        Pressed(GM, "Strike"),
        Pressed(GM, "Brand"),
        *scene.melee,
        Typed(GM, "gm end", {"fled": "none"}),
        Pressed(ANN, "Loot"),
        Pressed(ANN, "Recover"),
        *scene.afterwards,
        Typed(ANN, "quiver show"),
    ]


async def set_the_scene(stage: Stage, ruleset: str) -> None:
    """The skirmish on a first run. Later, where it stands: simcord keeps no messages between runs."""
    if await stage.has_campaign():
        await stage.people[GM].send(stage.channel, WELCOME_BACK)
        for who in stage.people:
            await stage.type(who, "status")
        # With no encounter under way, this is a private word to the GM on how to start one.
        await stage.type(GM, "turn board")
        return
    for step in skirmish(ruleset):
        await stage.type(step.who, step.command, **step.options)
    await stage.type(GM, FIRST_ROUND.command, **FIRST_ROUND.options)
    await stage.people[GM].send(stage.channel, WELCOME)
