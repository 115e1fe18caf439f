"""Ann shooting at Foe, each with only the numbers and gear that a test gives them."""

import math
import re

import pytest

from rules.actions.characters import Equip, SetDefence
from rules.actions.end import End
from rules.actions.health import ImposeCondition, Treat
from rules.actions.homebrew import Brew
from rules.actions.npcs import EditNpc
from rules.actions.quiver import Restock
from rules.actions.ready import Ready
from rules.actions.recover import Recover
from rules.actions.shoot import Shoot
from rules.actions.stance import Move
from rules.engine.errors import Refusal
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
        self.do(EditNpc(character="Foe", defence=answers))

    def give(self, kit, to="Ann"):
        for part in filter(None, kit.split(", ")):
            if counted := re.fullmatch(r"(\d+) (.+)", part):
                self.do(Restock(how="add", item=counted[2], count=int(counted[1]), character=to))
            else:
                self.do(Equip(item=part, character=to))

    def brew(self, name, like=None, **cells):
        row = {"name": name} | {column: str(value) for column, value in cells.items()}
        self.do(Brew(rows=((0, row),), like=like))

    def bob(self, stats=None, kit="", answers="ask"):
        """A second player's character, to be shot at."""
        self.character("Bob", None, stats, by=BOB)
        self.give(kit, "Bob")
        self.do(SetDefence(choice=answers), BOB)

    def fire(self, distance=..., target="Foe", by=ANN, **options):
        """Keywords such as d100 load the dice, in the order that they are rolled."""
        dice = {key: options.pop(key) for key in list(options) if re.fullmatch(r"d\d+", key)}
        distance = self.distance if distance is ... else distance
        typed = None if distance is None else str(distance)
        return self.shoot(target, by, dice, distance=typed, **options)

    def sample(self, count, target="Foe", by=GM, **options):
        """The same shot, taken again and again from the state as it is now."""
        self.dice.load()
        order = Shoot(target=target, character="Ann", **options)
        for _ in range(count):
            draft = self.view(by)
            order.apply(draft)
            yield draft.shots[0]

    def refuses(self, cause, deed, *args, **options):
        state = self.state
        with pytest.raises(Refusal, match=cause) as caught:
            deed(*args, **options)
        assert self.state is state
        return caught.value

    def impose(self, condition, on="Foe", off=False):
        self.do(ImposeCondition(condition=condition, character=on, off=off))

    def wound(self, who, *wounds):
        """Each as "S2 left thigh"."""
        for each in wounds:
            self.do(Treat(character=who, amount=each[:2], location=each[3:]))

    def place(self, **positions):
        for name, at in positions.items():
            self.do(Move(to=str(at), character=name))

    def ready(self, **options):
        self.do(Ready(**options), ANN)

    def gather(self, dice=None, **end):
        self.do(End(**end))
        self.do(Recover(), ANN, **(dice or {}))

    def health(self, name="Foe"):
        return self.state.ruleset.health(self.fighter(name), numbers=True)


def results(shot, name):
    return [event.result for event in shot.events if event.name == name]


def errors(seen, count, chance):
    """How far a frequency is from a chance, in standard errors."""
    if not 1e-12 < chance < 1 - 1e-12:
        return 0 if seen == round(chance) * count else math.inf
    return abs(seen - count * chance) / math.sqrt(count * chance * (1 - chance))
