"""Each house number comes from its setting: change the setting, and play follows."""

import pytest

from data.catalogue import book
from rules.actions.quiver import Repair, Restock
from rules.actions.stance import Evade, TakeAim
from rules.registry import RULESETS
from tests.support.duel import Duel, results
from tests.support.game import ANN

ARROW = "Standard Arrow"
THORAX, HAND, CALF = (
    {"d100": [1, 1, 10], "d15": 6},
    {"d100": [1, 100, 99], "d15": 2},
    {"d100": [1, 51, 99], "d15": 10},
)
MISS = {"d100": 98}


def after(*actions, read):
    def play(game):
        for action in actions:
            game.do(action)
        return read(game)

    return play


def chance(game):
    return game.fire(**MISS).attack.chance


def prone_defence(game):
    game.impose("prone")
    return game.fire(d100=1).defence.test.chance


def found(shot, **end):
    def play(game):
        for _ in range(10):
            game.fire(**shot)
        game.gather(method="bulk", **end)
        return game.tally("Ann", ARROW).serviceable - 190

    return play


def bench(*rolls):
    def play(game):
        game.do(Restock(how="add", item=ARROW, count=12, damaged=True), ANN)
        game.do(Repair(), ANN, d100=rolls)
        return game.tally("Ann", ARROW).serviceable - 200

    return play


def fell(roll):
    return lambda game: game.fire(100, lob=True, d100=roll, d12=12, d2=2).lob.fell[0]


def crowd_found(game):
    game.npc("Guard", count=4)
    return game.fire(100, lob=True, crowd="Guard", d100=11, d10=10, d12=12).outcome


def crowded(at):
    def play(game):
        game.npc("Baker", position=at)
        game.place(Ann=0, Foe=20)
        return bool(game.fire(None, **MISS).crowd)

    return play


def setback(name, read):
    def play(game):
        game.fire(d100=88)
        game.answer(name)
        return read(game)

    return play


def five_targets(game):
    game.npc("Thug", count=4)
    game.ready()
    return game.fire(15, also="Thug 1, Thug 2, Thug 3, Thug 4").attack.chance


def default(stat):
    return lambda game: game.state.ruleset.stat(game.fighter("Foe"), stat)


def aimed(ap):
    return after(TakeAim(ap=ap, character="Ann"), read=chance)


evaded = after(Evade(character="Foe"), read=chance)
WEAK, STEADY, DODGES = {"stats": "archery 40"}, {"steady_aim": "on"}, {"answers": "dodge"}
PISTOL = {"kit": "Pistol, 8 Pistol Round"}
CASES = {
    "mastery": {
        "prone_defence": (5, DODGES, prone_defence, 15),
        "aim_bonus": (7, STEADY, aimed(2), 74),
        "aim_ap": (5, STEADY, aimed(5), 85),
        "pull_per_strength": (4, WEAK, chance, 20),
        "draw_step": (10, WEAK, chance, 35),
        "draw_penalty": (1, WEAK, chance, 38),
        "evasion_acrobatics": (5, {"foe": "acrobatics 30"}, evaded, 35),
        "reach": (9, {}, default("reach"), 9),
        "bleeds_impact": (
            11,
            {"kit": "Longbow 100, 1 Heavy Broad Arrow"},
            lambda game: game.fire(d12=1, **THORAX).blow.bleeding,
            True,
        ),
        "arm_wound_mishap": ("off", {}, lambda game: results(game.fire(d12=5, **HAND), "fumble"), []),
        "leg_wound_mishap": ("off", {}, lambda game: results(game.fire(d12=5, **CALF), "stumble"), []),
        "misfire_margin": (
            0,
            {},
            lambda game: "damages" in game.fire(d100=65, d20=11).events[0].result,
            True,
        ),
        "scatter_critical": ("d2+20", {}, fell(10), 122),
        "scatter_success": ("d2+30", {}, fell(11), 132),
        "scatter_failure": ("d2+40", {}, fell(61), 142),
        "volley_radius": (9, {}, lambda game: game.fire(100, lob=True, d100=11, d10=10).outcome, "hit"),
        "stray_chance": (
            6,
            {"volley_radius": 6},
            lambda game: game.fire(100, lob=True, d100=61, d10=1, d6=6).outcome,
            "hit",
        ),
        "crowd_grid": (9, {}, crowd_found, "hit"),
        "armoured_from": (1, {"wears": "Leather Tunic"}, found(THORAX | {"d12": 1}), 3),
        "recover_butt": ("0/50/50", {}, found(MISS | {"target": "Straw Butt"}), 0),
        "recover_soft": ("20/0/80", {}, found(MISS), 2),
        "recover_timber": ("30/0/70", {}, found(MISS, ground="timber"), 3),
        "recover_flesh": ("40/0/60", {}, found(THORAX | {"d12": 1}), 4),
        "recover_fled": ("60/0/40", {}, found(THORAX | {"d12": 1}, fled="Foe"), 6),
        "hazard_water": (100, {}, found(MISS, hazards="water"), 0),
        "hazard_deep_snow": (100, {}, found(MISS, hazards="deep snow"), 0),
        "hazard_undergrowth": (100, {}, found(MISS, hazards="undergrowth"), 0),
        "hazard_nights_delay": (100, {}, found(MISS, hazards="night's delay"), 0),
        "bench_batch": (8, {}, bench(1, 31), 11),
        "bench_failure": (25, {}, bench(31), 3),
        "bench_critical": (0, {}, bench(35), 0),
    },
    "bands": {
        "prone_defence": (5, DODGES, prone_defence, 35),
        "evasion_step": (2, {}, evaded, 52),
        "bonus_hit_step": (20, {}, lambda game: game.fire(d100=20).attack.level, 3),
        "damage_per_hit": (3, {}, lambda game: game.fire(d100=40).blow.damage, 10),
        "multi_targets": (5, PISTOL, five_targets, 20),
        "multi_penalty": (1, PISTOL | {"multi_targets": 5}, five_targets, 56),
        "line_width": (3, {}, crowded("10 3"), True),
        "crowd_radius": (5, {}, crowded("25"), True),
        "strain_penalty": (25, {}, setback("strained weapon", chance), 35),
        "dropped_ammunition": (
            "+9",
            {},
            setback("drop ammunition", lambda game: game.tally("Ann", "Arrow").on_field),
            10,
        ),
        **{f"default_{stat}": (77, {}, default(stat), 77) for stat in RULESETS["bands"].stats},
    },
}
# Switches, which the tests of their own rules turn both ways.
SWITCHES = {"steady_aim", "readiness", "shield_slung", "stunned_defence", "exchange", "evasion"}


@pytest.mark.parametrize(
    ("ruleset", "name"), [(ruleset, name) for ruleset in CASES for name in CASES[ruleset]]
)
def test_play_follows_the_setting(ruleset, name):
    value, options, play, expected = CASES[ruleset][name]
    assert play(Duel(ruleset, **options, **{name: value})) == expected


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_house_setting_has_a_case(ruleset):
    house = {name for name, setting in book(ruleset).settings.items() if setting.house}
    assert house - SWITCHES == set(CASES[ruleset])
