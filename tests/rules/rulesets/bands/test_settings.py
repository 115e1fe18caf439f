"""Each house number comes from its setting: change the setting, and play follows."""

import pytest

from data.catalogue import book
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.placing import TakeCover
from rules.actions.effects.health import Treat
from rules.actions.effects.time import PassTime
from rules.model.terms import total
from rules.rulesets.bands.events import DefenceChecked
from tests.support.bands import chance, damage, scored
from tests.support.duel import Duel
from tests.support.game import event

MISS = {"attack": 98}


def next_chance(game):
    return chance(game.fire(dice=MISS))


def chance_after(action):
    def play(game):
        game.do(action)
        return next_chance(game)

    return play


def health_after_a_night(game):
    game.do(Treat("Ann", "add", "10"))
    game.do(PassTime(hours=8))
    return game.fighter("Ann").health_left


def prone_defence(game):
    game.impose("prone")
    return total(event(game.fire(dice={"attack": 1}), DefenceChecked).terms)


def prone_target(game):
    game.impose("prone")
    return next_chance(game)


def crowded(at):
    def play(game):
        game.npc("Baker", position=at)
        game.place(Ann=0, Foe=20)
        return bool(game.fire(None, dice=MISS).declared.crowd)

    return play


def setback(name, read):
    def play(game):
        game.fire(dice={"attack": 88})
        game.answer(name)
        return read(game)

    return play


def five_targets(game):
    game.npc("Thug", count=4)
    game.ready()
    return chance(game.fire(15, also="Thug 1, Thug 2, Thug 3, Thug 4"))


def punch_from_three_metres(game):
    game.place(Ann=0, Foe=3)
    return damage(game.strike("Foe", dice={"attack": 40}))


def default(stat):
    return lambda game: game.fighter("Foe").stat(stat)


PISTOL = {"kit": "Pistol, 8 Pistol Round"}
CASES = {
    "prone_defence": (5, {"answers": "dodge"}, prone_defence, 35),
    "prone_target": (3, {}, prone_target, 57),
    "low_cover": (4, {}, chance_after(TakeCover("low", "Foe")), 56),
    "high_cover": (35, {}, chance_after(TakeCover("high", "Foe")), 25),
    "melee_reach": (3, {}, punch_from_three_metres, 1),
    "fist_damage": (6, {"melee_reach": 3}, punch_from_three_metres, 6),
    "evasion_step": (2, {}, chance_after(Evade(character="Foe")), 52),
    "bonus_hit_step": (20, {}, lambda game: scored(game.fire(dice={"attack": 20})).hits, 3),
    "damage_per_hit": (3, {}, lambda game: damage(game.fire(dice={"attack": 40})), 10),
    "multi_targets": (5, PISTOL, five_targets, 20),
    "multi_penalty": (1, PISTOL | {"multi_targets": 5}, five_targets, 56),
    "rest_health": (5, {}, health_after_a_night, 7),
    "line_width": (3, {}, crowded("10 3"), True),
    "crowd_radius": (5, {}, crowded("25"), True),
    "strain_penalty": (25, {}, setback("strained weapon", next_chance), 35),
    "dropped_ammunition": (
        "+9",
        {},
        setback("drop ammunition", lambda game: game.tally("Ann", "Arrow").on_field),
        10,
    ),
    **{f"default_{stat}": (77, {}, default(stat), 77) for stat in book("bands").stats if stat != "flies"},
}
# The tests of their own rules turn these both ways.
SWITCHES = {"exchange", "evasion"}


@pytest.mark.parametrize("name", CASES)
def test_play_follows_the_setting(name):
    value, options, play, expected = CASES[name]
    assert play(Duel("bands", **options, **{name: value})) == expected


def test_every_house_setting_has_a_case():
    house = {name for name, setting in book("bands").settings.items() if setting.house}
    assert house - SWITCHES == set(CASES)
