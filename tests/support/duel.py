"""Ann attacking Foe, each with only the numbers and gear that a test gives them."""

import math

from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.ready import Ready
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Treat
from rules.actions.encounters.end import End
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.gear.recover import Recover
from rules.actions.people.npcs import EditNpc
from rules.actions.people.sheets import Equip, SetDefence
from tests.support.game import ANN, BOB, GM, Playthrough

KIT = {"mastery": "Longbow 100, 200 Standard Arrow", "bands": "Shortbow, 200 Arrow"}
SKILLED = {"mastery": "archery 60, throwing 60, sling 60", "bands": "ranged 60, athletics 50"}
DISTANCE = {"mastery": 150, "bands": 20}


class Duel(Playthrough):
    """`answers` is Foe's standing defence. Other keywords are settings."""

    def __init__(
        self,
        ruleset="mastery",
        stats=None,
        kit=None,
        foe=None,
        wears=None,
        template=None,
        answers="ignore",
        seed=0,
        **settings,
    ):
        super().__init__(ruleset, seed, **settings)
        self.distance = DISTANCE[ruleset]
        self.character("Ann", None, SKILLED[ruleset] if stats is None else stats)
        self.give(KIT[ruleset] if kit is None else kit)
        self.npc("Foe", stats=foe, gear=wears, template=template)
        self.do(EditNpc("Foe", defence=answers))

    def give(self, kit, to="Ann"):
        if kit:
            self.do(Equip(kit, to))

    def brew(self, name, like=None, **cells):
        row = {"name": name} | {column: str(value) for column, value in cells.items()}
        self.do(Brew((ItemRow(row),), like))

    def bob(self, stats=None, kit="", answers="ask"):
        """A second player's character, to be attacked."""
        self.character("Bob", None, stats, by=BOB)
        self.give(kit, "Bob")
        self.do(SetDefence(answers), BOB)

    def fire(self, distance=..., target="Foe", by=ANN, dice=None, **options):
        distance = self.distance if distance is ... else distance
        return self.shoot(target, by, dice, distance=None if distance is None else str(distance), **options)

    def sample(self, count, action, by=GM):
        """The same attack, made again and again from the state as it is now."""
        self.dice.load()
        for _ in range(count):
            game = self.view(by)
            action.apply(game)
            yield game.draft.attacks[0]

    def impose(self, condition, on="Foe", off=False):
        self.do(ImposeCondition(condition, off, character=on))

    def wound(self, who, *wounds):
        """Each as "S2 left thigh"."""
        for each in wounds:
            self.do(Treat(who, "add", each[:2], each[3:]))

    def place(self, **positions):
        for name, at in positions.items():
            self.do(MoveTo(str(at), character=name))

    def ready(self, **options):
        self.do(Ready(**options), ANN)

    def gather(self, dice=None, **end):
        self.do(End(**{"fled": "none"} | end))
        self.do(Recover(), ANN, **(dice or {}))

    def health(self, name="Foe"):
        return self.fighter(name).health(numbers=True)


def errors(seen, count, chance):
    """How far a frequency is from a chance, in standard errors."""
    if not 1e-12 < chance < 1 - 1e-12:
        return 0 if seen == round(chance) * count else math.inf
    return abs(seen - count * chance) / math.sqrt(count * chance * (1 - chance))
