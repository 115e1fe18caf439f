"""One small fight that plays alike in either ruleset, for tests of the actions that they share."""

from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Harm, Treat
from rules.combat import roster
from rules.model.campaign import Campaign
from rules.model.combatant import SURRENDERED
from rules.rulesets.bands.fighter import Damage
from rules.rulesets.mastery.rows import Wound
from tests.support.duel import SKILLED, Duel
from tests.support.game import GM

HIT = {"attack": 41, "impact": 6, "shock": 1}
MISS = {"attack": 98}
_GEAR = {
    "mastery": ("Longbow 100", "Standard Arrow", "Wooden Crossbow 80", "Standard Bolt"),
    "bands": ("Shortbow", "Arrow", "Crossbow", "Bolt"),
}


class Skirmish(Duel):
    """Ann with a bow and 200 arrows, Bob with nothing, and the NPC Foe. Neither of those two defends."""

    def __init__(self, ruleset, **settings):
        super().__init__(ruleset, f"{SKILLED[ruleset]}, melee 60", **settings)
        self.ruleset = ruleset
        self.bow, self.arrow, self.crossbow, self.bolt = _GEAR[ruleset]
        self.bob(answers="ignore")

    def bandits(self, count=None, name="Gob", **options):
        self.npc(name, template="bandit", count=count, **options)

    def fire_as(self, character, target="Straw Butt", dice=None, **options):
        """Every attack of the entry. Unless the dice are given, they all miss."""
        first = self.fire(
            20,
            target,
            GM,
            dice or {"attack": [98] * 10, "defence": [11] * 10},
            character=character,
            **options,
        )
        return self.log[first.entry].attacks

    def fell(self, who):
        self.do(
            Treat(who, "add", "99") if self.ruleset == "bands" else ImposeCondition("dead", character=who)
        )

    def surrender(self, who):
        game = self.view()
        roster.named(game, who).gain(SURRENDERED)
        self.state = Campaign(game.book, game.tables, game.last_entry)

    def harm(self, who, impact, location=None):
        """The action. Only `mastery` has an aspect and a location for it."""
        return Harm(who, impact) if self.ruleset == "bands" else Harm(who, impact, "blunt", location)

    def wounds(self, name):
        return self.state.rows(Damage if self.ruleset == "bands" else Wound, self.fighter(name).id)

    def kill_by_ruling(self):
        """The options of a ruling that leaves anyone down."""
        return {"damage": 99} if self.ruleset == "bands" else {"damage": 99, "location": "skull"}


def pairs(attacks):
    return [(each.attacker.name, each.victim.name) for each in attacks]
