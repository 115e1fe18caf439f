"""Each house number comes from its setting: change the setting, and play follows."""

import pytest

from data.catalogue import book
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.gear.bench import Repair
from rules.actions.gear.quiver import Restock
from rules.combat.events import ShaftFell
from rules.rulesets.mastery.mishaps import Misfired, Mishap
from tests.support.duel import Duel
from tests.support.game import ANN, event, events
from tests.support.mastery import CF, CS, MF, MS, blow, chance_of, defence_chance, hit_on

ARROW = "Standard Arrow"
MISS, GRAZE = {"attack": 98}, hit_on("thorax", impact=1)
LONG = 12


def chance(game):
    return chance_of(game.fire(dice=MISS))


def chance_after(action):
    def play(game):
        game.do(action)
        return chance(game)

    return play


def at_the_prone(read):
    def play(game):
        game.impose("prone")
        return read(game.fire(dice={"attack": 1}))

    return play


def strike_from_nine_feet(game):
    game.place(Ann=0, Foe=9)
    return game.strike("Foe", dice={"attack": 1}).outcome


def mishaps(where):
    return lambda game: events(game.fire(dice=hit_on(where, impact=5)), Mishap)


def misfire_damages(game):
    return event(game.fire(dice={"attack": CF, "misfire": 11}), Misfired).failed


def found(dice, target="Foe", **end):
    def play(game):
        for _ in range(10):
            game.fire(target=target, dice=dice)
        game.gather(bulk=True, **end)
        return game.tally("Ann", ARROW).serviceable - 190

    return play


def bench(*rolls):
    def play(game):
        game.do(Restock("add", ARROW, 12, damaged=True), ANN)
        game.do(Repair(), ANN, bench=rolls)
        return game.tally("Ann", ARROW).serviceable - 200

    return play


def fell(roll):
    dice = {"attack": roll, "direction": LONG, "scatter": 2}
    return lambda game: event(game.fire(100, lob=True, dice=dice), ShaftFell).at.x


def lobbed(**dice):
    return lambda game: game.fire(100, lob=True, dice=dice).outcome


def crowd_found(game):
    game.npc("Guard", count=4)
    dice = {"attack": MS, "scatter": 10, "direction": LONG, "defence": 99}
    return game.fire(100, lob=True, crowd="Guard", dice=dice).outcome


WEAK, STEADY = {"stats": "archery 40"}, {"steady_aim": "on"}
BROAD_HEADS = {"kit": "Longbow 100, 1 Heavy Broad Arrow"}
CASES = {
    "prone_defence": (5, {"answers": "dodge"}, at_the_prone(defence_chance), 15),
    "prone_target": (25, {}, at_the_prone(chance_of), 35),
    "aim_bonus": (7, STEADY, chance_after(TakeAim(ap=2, character="Ann")), 74),
    "aim_ap": (5, STEADY, chance_after(TakeAim(ap=5, character="Ann")), 85),
    "pull_per_strength": (4, WEAK, chance, 20),
    "draw_step": (10, WEAK, chance, 35),
    "draw_penalty": (1, WEAK, chance, 38),
    "evasion_acrobatics": (5, {"foe": "acrobatics 30"}, chance_after(Evade(character="Foe")), 35),
    "reach": (9, {}, strike_from_nine_feet, "hit"),
    "bleeds_impact": (11, BROAD_HEADS, lambda game: blow(game.fire(dice=GRAZE)).bleeding, True),
    "arm_wound_mishap": ("off", {"wears": "Club"}, mishaps("hand"), []),
    "leg_wound_mishap": ("off", {}, mishaps("calf"), []),
    "misfire_margin": (0, {}, misfire_damages, True),
    "scatter_critical": ("d2+20", {}, fell(CS), 22),
    "scatter_success": ("d2+30", {}, fell(MS), 32),
    "scatter_failure": ("d2+40", {}, fell(MF), 42),
    "volley_radius": (9, {}, lobbed(attack=MS, scatter=10), "hit"),
    "stray_chance": (6, {"volley_radius": 6}, lobbed(attack=MF, scatter=1, stray=6), "hit"),
    "crowd_grid": (9, {}, crowd_found, "hit"),
    "armoured_from": (1, {"wears": "Leather Tunic"}, found(GRAZE), 3),
    "recover_butt": ("0/50/50", {}, found(MISS, "Straw Butt"), 0),
    "recover_soft": ("20/0/80", {}, found(MISS), 2),
    "recover_timber": ("30/0/70", {}, found(MISS, ground="timber"), 3),
    "recover_flesh": ("40/0/60", {}, found(GRAZE), 4),
    "recover_fled": ("60/0/40", {}, found(GRAZE, fled="Foe"), 6),
    "hazard_water": (100, {}, found(MISS, hazards="water"), 0),
    "hazard_deep_snow": (100, {}, found(MISS, hazards="deep snow"), 0),
    "hazard_undergrowth": (100, {}, found(MISS, hazards="undergrowth"), 0),
    "hazard_nights_delay": (100, {}, found(MISS, hazards="night's delay"), 0),
    "bench_batch": (8, {}, bench(1, 31), 11),
    "bench_failure": (25, {}, bench(31), 3),
    "bench_critical": (0, {}, bench(35), 0),
}
# Switches, which the tests of their own rules turn both ways.
SWITCHES = {"steady_aim", "readiness", "shield_slung", "stunned_defence"}


@pytest.mark.parametrize("name", CASES)
def test_play_follows_the_setting(name):
    value, options, play, expected = CASES[name]
    assert play(Duel(**options, **{name: value})) == expected


def test_every_house_setting_has_a_case():
    house = {name for name, setting in book("mastery").settings.items() if setting.house}
    assert house - SWITCHES == set(CASES)
