"""The demo's skirmish, and the short fight of the transcript."""

from typing import NamedTuple

from simcord import InteractionResult

from bot.demo import old_road
from bot.demo.stage import GM, PLAYERS, Stage
from cogs.cards.panel import HAND_OVER

ANN, BOB = PLAYERS
WELCOME = (
    "Bandits block the road! You are Aldith, with a wall to shelter behind. Press **Shoot**, then a target. "
    "Brand and the bandits play themselves. **Viewing as** changes your seat, and `/help` tells the rest."
)
WELCOME_BACK = (
    "Welcome back. The game is as we left it; `/log` tells how. `bowshot demo --fresh` starts it again."
)


class Upload(NamedTuple):
    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


class Typed(NamedTuple):
    who: str
    command: str
    options: dict[str, str | int | Upload] = {}

    def __str__(self) -> str:
        return " ".join([f"/{self.command}", *(f"{name}:{value}" for name, value in self.options.items())])

    async def play(self, stage: Stage) -> tuple[str, InteractionResult]:
        """What was done, in words, and the bot's answer."""
        return str(self), await stage.type(self.who, self.command, **self.options)


class Pressed(NamedTuple):
    """The newest button whose label begins so, if the dice put one there."""

    who: str
    label: str

    async def play(self, stage: Stage) -> tuple[str, InteractionResult] | None:
        found = stage.newest_button(self.who, self.label)
        if found is None:
            return None
        message, label = found
        return f"presses [{label}]", await stage.people[self.who].click(message, label=label)


class Picked(NamedTuple):
    """An option in a menu on the newest message that they can see."""

    who: str
    value: str

    async def play(self, stage: Stage) -> None:
        person = stage.people[self.who]
        await person.select(stage.channel.history(viewer=person)[-1], [self.value])


class Scene(NamedTuple):
    seed: int
    """Chosen so that the dice leave every button of the transcript's fight to be pressed."""
    melee: tuple[Typed | Pressed, ...]
    afterwards: tuple[Typed | Pressed, ...] = ()


SCENES = {
    "mastery": Scene(
        7,
        (
            Pressed(BOB, "Counterstrike"),
            Typed(
                GM,
                "gm wound",
                {"character": "Brand", "impact": "17", "aspect": "edged", "location": "left thigh"},
            ),
            Typed(ANN, "character edit", {"stats": "physician 80"}),
        ),
        (
            Pressed(ANN, "Staunch"),
            Pressed(ANN, "Aldith"),
            Typed(ANN, "quiver make", {"item": "Standard Arrow"}),
        ),
    ),
    "bands": Scene(8, (Pressed(BOB, "Defend"),)),
}


def skirmish(ruleset: str) -> list[Typed | Pressed]:
    """The bandits are 140 ft or 42 m off, which is two turns of running in either ruleset."""
    ground = Upload("old-road.png", old_road.picture())
    return [
        Typed(GM, "gm setup", {"ruleset": ruleset, "campaign": "The Old Road"}),
        Typed(ANN, "character create", {"name": "Aldith", "template": "archer"}),
        Typed(BOB, "character create", {"name": "Brand", "template": "crossbowman"}),
        Typed(GM, "map load", {"file": ground, "squares": old_road.COLUMNS}),
        Pressed(GM, "Apply"),
        Typed(GM, "map wall", {"start": old_road.WALL_FROM, "end": old_road.WALL_TO, "height": "low"}),
        Typed(ANN, "move", {"to": "F12"}),
        Typed(BOB, "move", {"to": "F13"}),
        Typed(GM, "npc add", {"name": "Bandit", "template": "bandit", "count": 3, "position": "AH13"}),
    ]


FIRST_ROUND = Typed(GM, "turn order", {"names": "Aldith, Brand, Bandit"})
FROM_ONE_SEAT = (
    Typed(GM, "gm settings", {"name": "npc_turns", "value": "auto"}),
    Typed(GM, "npc edit", {"character": "Bandit 1, Bandit 2", "tactics": "fighter"}),
    FIRST_ROUND,
    Typed(BOB, "status"),
    Pressed(BOB, "Act"),
    Picked(BOB, HAND_OVER),
    Typed(GM, "turn board"),
)
"""Everyone but Aldith is left to their tactics, two bandits will charge, and the map is next to the turn."""


def fight(ruleset: str) -> list[Typed | Pressed]:
    scene = SCENES[ruleset]
    return [
        FIRST_ROUND,
        Pressed(ANN, "Shoot"),
        Pressed(ANN, "Bandit"),
        Pressed(BOB, "Shoot"),
        Pressed(BOB, "Bandit"),
        Pressed(GM, "Move"),
        Pressed(GM, "Run"),
        Pressed(ANN, "Shoot"),
        Pressed(ANN, "Bandit"),
        Pressed(BOB, "Ready"),
        Pressed(GM, "Move"),
        Pressed(GM, "Run"),
        Pressed(ANN, "Evade"),
        Pressed(BOB, "Strike"),
        Pressed(BOB, "Bandit"),
        Pressed(GM, "Attack"),
        Pressed(GM, "Brand"),
        *scene.melee,
        Typed(GM, "gm end", {"fled": "none"}),
        Pressed(ANN, "Loot"),
        Pressed(ANN, "Recover"),
        *scene.afterwards,
        Typed(ANN, "quiver show"),
    ]


async def set_the_scene(stage: Stage, ruleset: str, *, from_one_seat: bool = True) -> None:
    """The skirmish on a first run. Later, where it stands: simcord keeps no messages between runs."""
    if await stage.has_campaign():
        await stage.people[GM].send(stage.channel, WELCOME_BACK)
        for who in stage.people:
            await stage.type(who, "status")
        # With no encounter under way, this is a private word to the GM on how to start one.
        await stage.type(GM, "turn board")
        return
    opening = FROM_ONE_SEAT if from_one_seat else (FIRST_ROUND,)
    for step in (*skirmish(ruleset), *opening):
        await step.play(stage)
    await stage.people[GM].send(stage.channel, WELCOME)
