from fractions import Fraction

import pytest

from rules.actions.encounters.end import End
from rules.actions.gear.bench import Mended, Repair
from rules.actions.gear.quiver import Restock
from rules.actions.gear.recover import Recover
from rules.combat.events import AmmunitionLeft
from rules.engine.errors import (
    NoAmmunition,
)
from rules.rulesets.mastery.events import (
    Checked,
)
from rules.rulesets.mastery.fletching import BenchTested
from rules.rulesets.mastery.recovery import LookedIn, largest_remainder
from tests.support.duel import Duel
from tests.support.game import ANN, event, events
from tests.support.mastery import (
    hit_on,
    protection_of,
)

ARROW = "Standard Arrow"
MISS = {"dice": {"attack": 61}}
THORAX = {"dice": hit_on("thorax", impact=1)}
CALF = {"dice": hit_on("calf", impact=1)}
BLOCKED = {"dice": {"attack": 11, "defence": 10}}


def shot_away(count, dice, **options):
    game = Duel(kit=f"Longbow 100, {count} {ARROW}", **options)
    for _ in range(count):
        game.fire(**dice)
    return game


def back(game, item=ARROW):
    tally = game.tally("Ann", item)
    assert tally.on_field == 0
    return tally.serviceable, tally.damaged


@pytest.mark.parametrize(
    ("dice", "options", "end", "serviceable", "damaged"),
    [
        (MISS | {"target": "Straw Butt"}, {}, {}, 95, 5),
        (THORAX | {"target": "Straw Butt"}, {}, {"lost": True}, 95, 5),
        (MISS, {}, {}, 70, 15),
        (MISS, {}, {"ground": "hard"}, 25, 50),
        (MISS, {}, {"ground": "timber"}, 10, 45),
        (BLOCKED, {"answers": "dodge"}, {}, 70, 15),
        ({"dice": {"attack": 70, "attack_fumble": 1}}, {}, {}, 70, 15),
        ({"dice": {"attack": 65, "misfire": 1}}, {}, {}, 70, 15),
        (MISS | {"distance": 300}, {}, {}, 70, 15),
        (THORAX, {}, {}, 50, 40),
        (THORAX, {"wears": "Leather Tunic"}, {}, 50, 40),
        (THORAX, {"wears": "Quilted Coat"}, {}, 25, 50),
        (CALF, {"wears": "Mail Hauberk"}, {}, 50, 40),
        ({"dice": {"attack": 1, "impact": 1}}, {"template": "warhorse"}, {}, 50, 40),
        (BLOCKED, {"wears": "Buckler", "answers": "block"}, {}, 25, 50),
        (MISS, {}, {"fled": "Foe"}, 70, 15),
        (MISS, {"recover_soft": "40/40/20"}, {}, 40, 40),
    ],
)
def test_where_a_shaft_went_decides_its_d100(dice, options, end, serviceable, damaged):
    rolls = [
        roll
        for roll in (serviceable, serviceable + 1, serviceable + damaged, serviceable + damaged + 1)
        if roll <= 100
    ]
    game = shot_away(len(rolls), dice, **options)
    game.gather({"shaft": rolls}, **end)
    assert back(game) == (1, 2)


@pytest.mark.parametrize("end", [{"fled": "Foe"}, {"fled": "Foe", "bulk": True}, {"lost": True}])
def test_nothing_comes_back_from_a_target_that_fled_or_a_lost_field(end):
    game = shot_away(4, THORAX)
    game.gather({"shaft": [1] * 4}, **end)
    assert back(game) == (0, 0)


@pytest.mark.parametrize(
    ("end", "expected"), [({"ground": "hard", "bulk": True}, (25, 50)), ({"lost": True}, (0, 0))]
)
def test_a_hundred_arrows_at_men_in_mail_over_hard_ground(end, expected):
    game = Duel(kit=f"Longbow 100, 100 {ARROW}", seed=5)
    game.npc("Knight", gear="Mail Hauberk", count=10)
    shots = [game.fire(target=f"Knight {n % 10 + 1}", dice={"attack": 1 + n % 2 * 60}) for n in range(100)]
    assert {protection_of(shot) for shot in shots if shot.outcome == "hit"} == {0, 7}
    game.gather(**end)
    assert back(game) == expected
    assert not game.log[game.state.last_entry].rolled


@pytest.mark.parametrize(
    ("hazards", "expected"),
    [
        (None, (28, 6)),
        ("water", (14, 3)),
        ("deep snow", (14, 3)),
        ("undergrowth", (21, 5)),
        ("night's delay", (21, 5)),
        ("water, undergrowth", (11, 2)),
    ],
)
def test_each_hazard_takes_its_share_in_bulk(hazards, expected):
    game = shot_away(40, MISS)
    game.gather(bulk=True, hazards=hazards)
    assert back(game) == expected


@pytest.mark.parametrize(("rolls", "found"), [([1, 51, 26], 1), ([1, 50], 0), ([1, 51, 25], 0)])
def test_hazards_come_one_after_another_shaft_by_shaft(rolls, found):
    game = shot_away(1, MISS)
    game.gather({"shaft": rolls[0], "hazard": rolls[1:]}, hazards="water, undergrowth")
    assert back(game) == (found, 0)


@pytest.mark.parametrize(
    ("rolls", "took"), [([51, 26], ()), ([50], ("water",)), ([51, 25], ("undergrowth",))]
)
def test_only_a_hazard_that_took_a_shaft_is_said_to_have(rolls, took):
    game = shot_away(1, MISS)
    game.gather({"shaft": 1, "hazard": rolls}, hazards="water, undergrowth")
    assert event(game.log[game.state.last_entry], LookedIn).hazards == took


@pytest.mark.parametrize(
    ("quarters", "whole"),
    [((1, 2, 1), [0, 1, 0]), ((2, 4, 2), [1, 1, 0]), ((3, 6, 3), [1, 1, 1]), ((0, 2, 2), [0, 1, 0])],
)
def test_largest_remainder_ties_go_to_the_better_outcome(quarters, whole):
    assert largest_remainder([Fraction(each, 4) for each in quarters]) == whole


def test_searching_calls_for_no_skill():
    game = shot_away(3, MISS)
    game.wound("Ann", "G4 skull")
    game.gather({"shaft": [70, 70, 70]})
    assert back(game) == (3, 0)
    assert events(game.log[game.state.last_entry], Checked) == []


@pytest.mark.parametrize(
    ("end", "found"),
    [({"ground": "timber", "hazards": "water"}, 2), ({"fled": "Foe"}, 1), ({"lost": True}, 0)],
)
def test_thrown_weapons_come_back_whole(end, found):
    game = Duel(kit="2 Javelin")
    game.fire(40, **THORAX)
    game.fire(40, **MISS)
    game.gather(**end)
    assert back(game, "Javelin") == (found, 0)


def test_sling_stones_are_not_counted_and_lead_bullets_are():
    game = Duel(kit="Sling, 2 Lead Bullet")
    assert events(game.fire(ammo="Sling Stone", **MISS), AmmunitionLeft) == []
    assert event(game.fire(ammo="Lead Bullet", **MISS), AmmunitionLeft).left == 1


def test_a_damaged_shaft_cannot_be_shot_until_it_is_mended():
    game = shot_away(1, MISS)
    game.do(End(keep="all"))
    game.do(Recover(), ANN, shaft=71)
    game.refuses(NoAmmunition, game.fire, match="1 damaged")
    game.do(Repair(), ANN, bench=1)
    assert game.fire(dice={"attack": 1}).outcome == "hit"


@pytest.mark.parametrize(
    ("stats", "count", "hours", "rolls", "after", "minutes"),
    [
        ("", 12, None, [30], (12, 0), 120),
        ("", 12, None, [31], (9, 3), 120),
        ("", 12, None, [35], (6, 0), 120),
        ("", 5, None, [31], (4, 1), 50),
        ("", 5, None, [35], (3, 0), 50),
        ("fletching 20", 12, None, [29], (12, 0), 120),
        ("fletching 70", 12, None, [69], (12, 0), 120),
        ("", 16, None, [1, 31], (15, 1), 160),
        ("", 12, 1, [1], (6, 6), 60),
    ],
)
def test_the_bench(stats, count, hours, rolls, after, minutes):
    game = Duel(stats=stats, kit="")
    game.do(Restock(how="add", item=ARROW, count=count, damaged=True), ANN)
    entry = game.do(Repair(hours=hours), ANN, bench=rolls)
    assert (back(game), [each.roll for each in event(entry, BenchTested).first]) == (after, rolls)
    assert event(entry, Mended).minutes == minutes
