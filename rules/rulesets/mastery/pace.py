"""How fast someone moves."""

from rules.model.kept import kept
from rules.model.ruleset import Pace
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import GRIEVOUS, STUNNED

SLOWEST = 10
"""Feet. Fatigue and load take nobody below it."""


@kept
def pace(fighter: MasteryFighter) -> Pace:
    stats, stunned = fighter.stats, fighter.state == STUNNED
    load = stats.fatigue + stats["encumbrance"] + sum([item.encumbrance for item in stats.armour])
    move = max(min(SLOWEST, stats["move"]), stats["move"] - load)
    places = (stats.body.locations.get(each.location) for each in stats.wounds if each.level >= GRIEVOUS)
    return Pace(
        move=move / 2 if stunned else move,
        runs=not stunned,
        lamed=any(at and at.limb == "leg" for at in places),
        flies=bool(stats["flies"]),
        climbs=stats.body.has_arms and not stats.crippling("climbing"),
        climbs_with="climbing",
    )
