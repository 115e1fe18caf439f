"""Seeded random play: every kind of action, by a GM and two players, in two channels, in any ruleset."""

from random import Random
from typing import NamedTuple

from rules.actions.action import Action
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.catalogue import WEAPONS, Kind
from rules.model.game import Actor
from rules.model.log import Entry
from tests.support.dice import Loaded
from tests.support.game import ANN, BOB, GM, Playthrough
from tests.support.random_actions import ACTIONS, HIDDEN, ONLY_BY, SECRET, Picker

CHANNELS = (10, 11)


class Eventful(Loaded):
    """Dice that bring far more than their share of criticals and Complications."""

    def randint(self, low, high):
        if high == 100 and self.random() < 0.3:
            return self.choice((5, 11, 22, 33, 88, 90, 95, 100))
        return super().randint(low, high)


class Played(NamedTuple):
    before: Campaign
    action: Action
    by: Actor
    entry: Entry


class RandomPlay:
    def __init__(self, ruleset, seed, **settings):
        """`ruleset` is a name or a Ruleset. `game` is the Playthrough."""
        self.rng = Random(seed)
        self.game = game = Playthrough(ruleset, **settings)
        game.dice = Eventful(seed)
        self.spare = 0
        """Entries up to this one are never undone."""

        picker = self.picker(GM)
        for kind in (*WEAPONS, Kind.MELEE, Kind.AMMUNITION, Kind.SHIELD, Kind.ARMOUR):
            if like := picker.item(kind):
                game.do(Brew((ItemRow({"name": f"{SECRET} {kind}", "secret": "yes"}),), like))
        for player in (ANN, BOB):
            game.character(player.name, picker.template(playable=True), by=player)
        game.npc("Bandit", template=picker.template(playable=True), count=3, position=picker.spot())
        gear = ", ".join(sorted(game.state.catalogue.secrets))
        game.npc("Chief", template=picker.template(playable=True), gear=gear, position=picker.spot())
        game.npc(HIDDEN, template=picker.template(playable=True), hidden=True, position=picker.spot())

    def picker(self, by):
        return Picker(self.game, by, self.rng, self.spare)

    def next(self):
        """An action, and who asks for it. It may well be one that the rules refuse."""
        rng = self.rng
        kind = rng.choices(list(ACTIONS), [weight for weight, _ in ACTIONS.values()])[0]
        by = GM if rng.random() < (0.92 if kind.gm_only else 0.6) else rng.choice((ANN, BOB))
        by = ONLY_BY.get(kind, by)._replace(channel=CHANNELS[rng.random() < 0.2])
        return ACTIONS[kind][1](self.picker(by)), by

    def steps(self, count, refused=lambda refusal, action, by: None):
        """Try so many actions, and give each that goes through. Anything but a refusal is raised."""
        for _ in range(count):
            action, by = self.next()
            queue = [action]
            while queue:
                before, action = self.game.state, queue.pop(0)
                try:
                    entry = self.game.do(action, by)
                except Refusal as refusal:
                    refused(refusal, action, by)
                    queue = self._next_step(refusal)
                else:
                    yield Played(before, action, by, entry)

    def run(self, count):
        """The game after so many tries."""
        for _ in self.steps(count):
            pass
        return self.game

    def _next_step(self, refusal):
        """Usually, one of the buttons that came with it."""
        if not refusal.steps or self.rng.random() < 0.15:
            return []
        step = self.rng.choice(refusal.steps)
        first, *rest = step.actions
        return [first.but(**{step.form.fields[0].name: "10"}) if step.form else first, *rest]
