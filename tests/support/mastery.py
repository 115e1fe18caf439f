"""Reading a `mastery` attack's events, and loading its dice."""

from rules.combat.events import Weighed
from rules.rulesets.mastery.events import (
    DefenceChecked,
    Defended,
    EarnedAdvantage,
    Impact,
    Missed,
    Protected,
    Shocked,
    Struck,
)
from rules.rulesets.mastery.stretch import TimedRolls
from tests.support.game import event, events

CS, MS, MF, CF = 10, 11, 71, 75
"""Rolls that give each level against any chance from 11 to 70."""

# On a man, unaimed: the zone's number and the roll for the location within it.
_WHERE = {
    "skull": (1, 1),
    "neck": (1, 1000),
    "shoulder": (2, 1),
    "upper arm": (2, 31),
    "hand": (2, 100),
    "thorax": (6, 1),
    "abdomen": (6, 41),
    "calf": (10, 51),
}


def hit_on(where, **more):
    """The dice of a hit there, after which the victim passes every test."""
    zone, location = _WHERE[where]
    passes = {"shock": CS, "wound_fumble": CS, "wound_stumble": CS}
    return {"attack": 1, "zone": zone, "part": 1, "location": location} | passes | more


def chance_of(attack):
    return event(attack, Weighed).chance


def terms_of(attack):
    return {each.name: each.value for each in attack.terms}


def blow(attack):
    return event(attack, Struck)


def impact_of(attack):
    return event(attack, Impact).impact


def protection_of(attack):
    return event(attack, Protected).protection


def defence_of(attack):
    return next((each.kind for each in events(attack, Defended)), "ignore")


def defence_chance(attack):
    return event(attack, DefenceChecked).check.chance


def verdict(attack):
    return next((each.how for each in reversed(events(attack, Missed))), "")


def shock_of(attack):
    return next((each.state for each in events(attack, Shocked)), "")


def timed_rolls(entry, test):
    """Each roll of one kind that was made while time passed."""
    return [roll for each in events(entry, TimedRolls) if each.test == test for roll in each.rolls]


def advantages(attack):
    return [(each.who.name, each.count) for each in events(attack, EarnedAdvantage)]
