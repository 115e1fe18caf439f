"""Reading the figures of a `bands` attack from its events."""

from rules.combat.events import AmmunitionLeft, Weighed
from rules.rulesets.bands.events import Damaged, Scored
from tests.support.game import event, events


def chance(attack):
    return event(attack, Weighed).chance


def scored(attack):
    return event(attack, Scored)


def damage(attack):
    """None if it did not hit."""
    return next((each.damage for each in events(attack, Damaged)), None)


def left(attack):
    """None if the ammunition is not counted."""
    return next((each.left for each in reversed(events(attack, AmmunitionLeft))), None)
