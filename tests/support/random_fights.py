"""Setting up a seeded fight by commands, for a player who then only presses buttons."""

from data.catalogue import book
from tests.support.quick_table import ANN, BOB, GM

HIDDEN = "Zyxwraith"
_STEP = {"mastery": 5, "bands": 1.5}
_BEASTS = {"mastery": ("wolf", "boar", "brown bear", "eagle"), "bands": ("wolf", "stag", "warhorse", "crow")}
_WALLS = (
    [("F1", "F9", "full"), ("F4", "F5", "door")],
    [("E1", "E12", "low")],
    [("D2", "D6", "high"), ("H4", "H9", "full"), ("H6", "H7", "window")],
    [("G1", "G14", "20 with a parapet")],
)


class Setting:
    """The choices that make one fight unlike another."""

    def __init__(self, table, ruleset, rng):
        self.table, self.ruleset, self.rng = table, ruleset, rng
        self.ground = rng.choice(("no positions", "open", "open", "walls", "walls"))
        self.walls = rng.choice(_WALLS) if self.ground == "walls" else []
        self.templates = [each for _, each in book(ruleset).templates.containing("")]
        self.typed = []

    async def do(self, user, command, /, **options):
        options = {name: value for name, value in options.items() if value is not None}
        self.typed.append(f"user{user}: /{command} {options}")
        return await self.table.do(user, command, **options)

    def sometimes(self, chance):
        return self.rng.random() < chance

    def place(self, nearest, furthest):
        """The middle of a square, in that range of columns."""
        if self.ground == "no positions":
            return None
        column, row, step = self.rng.randint(nearest, furthest), self.rng.randint(0, 7), _STEP[self.ruleset]
        return f"{(column + 0.5) * step} {(row + 0.5) * step}"

    async def set_up(self):
        await self.do(GM, "gm setup", ruleset=self.ruleset)
        if self.sometimes(0.3):
            await self.do(GM, "gm settings", name="open_npcs", value="on")
        if self.ruleset == "bands" and self.sometimes(0.2):
            await self.do(GM, "gm settings", name="exchange", value="called")
        if self.sometimes(0.2):
            await self.do(GM, "gm settings", name="npc_turns", value="auto")
        for start, end, height in self.walls:
            await self.do(GM, "map wall", start=start, end=end, height=height)
        await self._party()
        await self._npcs()

    async def _party(self):
        playable = [each.name for each in self.templates if each.playable]
        for user, name, column in ((ANN, "Ann", 0), (BOB, "Bob", 1)):
            await self.do(user, "character create", name=name, template=self.rng.choice(playable))
            if self.sometimes(0.2):
                await self.do(GM, "quiver add", character=name, item="Javelin", count=2)
            if place := self.place(column, column):
                await self.do(GM, "move", character=name, to=place)
        if self.walls == _WALLS[-1]:
            await self.do(GM, "move", character="Ann", to="F4 20")

    async def _npcs(self):
        rng, far = self.rng, 30 if self.ground == "open" else 12
        people = [each.name for each in self.templates if each.sheet.gear and not each.sheet.body]

        async def add(name, template, nearest, furthest, **more):
            place = self.place(nearest, furthest)
            await self.do(GM, "npc add", name=name, template=template, position=place, **more)

        await add("Gob", rng.choice(people), 9, far, count=rng.choice((1, 2, 2, 3)))
        if self.sometimes(0.3):
            await add("Beast", rng.choice(_BEASTS[self.ruleset]), 9, far, count=rng.choice((1, 1, 2)))
        if self.sometimes(0.3):
            await add("Friend", rng.choice(people), 2, 2, side="ally")
            if self.sometimes(0.6):
                await self.do(GM, "npc edit", character="Friend", player=BOB)
        if self.sometimes(0.2):
            await add("Pedlar", "levy", 2, 2, side="neutral")
        if self.sometimes(0.4):
            await add(HIDDEN, rng.choice(people), 9, far, hidden=True)
