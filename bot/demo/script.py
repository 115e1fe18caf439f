"""The demo's skirmish, and the short fight of the transcript."""

from typing import NamedTuple

from bot.demo.stage import GM, PLAYERS, Stage

ANN, BOB = PLAYERS
WELCOME = (
    "Bandits block the road! Type `/shoot` and pick a target, or look round with `/status` and `/help`.\n"
    "Under **Viewing as**, take my seat to shoot back: `/shoot` with the `character` option."
)


class Typed(NamedTuple):
    who: str
    command: str
    options: dict[str, str | int] = {}

    def __str__(self) -> str:
        return " ".join([f"/{self.command}", *(f"{name}:{value}" for name, value in self.options.items())])


class Pressed(NamedTuple):
    """A button on the card before, if the dice put it there."""

    who: str
    label: str

    def __str__(self) -> str:
        return f"presses [{self.label}]"


class Scene(NamedTuple):
    bandits_at: str
    defence: str
    aim: dict[str, str | int]


SCENES = {
    "mastery": Scene("90", "Dodge", {"at": "thorax"}),
    "bands": Scene("20", "Defend", {"ap": 2}),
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


def fight(ruleset: str) -> list[Typed | Pressed]:
    scene = SCENES[ruleset]
    return [
        Typed(ANN, "aim", scene.aim),
        Typed(ANN, "shoot", {"target": "Bandit 1"}),
        Pressed(ANN, "Shoot again"),
        Typed(BOB, "shoot", {"target": "Bandit 2"}),
        Typed(BOB, "evade"),
        Typed(GM, "shoot", {"target": "Brand", "character": "Bandit 3"}),
        Pressed(BOB, scene.defence),
        Typed(GM, "gm end"),
        Typed(ANN, "recover"),
        Typed(ANN, "quiver show"),
    ]


async def set_the_scene(stage: Stage, ruleset: str) -> None:
    """The skirmish on a first run. Later, where it stands: simcord keeps no messages between runs."""
    if await stage.has_campaign():
        await stage.people[GM].send(
            stage.channel, "Welcome back. The game is as we left it; `/log` tells how."
        )
        for who in stage.people:
            await stage.type(who, "status")
        return
    for step in skirmish(ruleset):
        await stage.type(step.who, step.command, **step.options)
    await stage.people[GM].send(stage.channel, WELCOME)
