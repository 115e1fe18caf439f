from collections import Counter

import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.shoot import Shoot
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.people.npcs import EditNpc
from rules.actions.rulings.ruling import Rule
from rules.combat.events import ShaftFell
from rules.engine.errors import (
    NotAllowed,
    Refusal,
)
from rules.model.ammunition import Tally
from rules.model.encounter import Point
from rules.rulesets.mastery.events import (
    Found,
)
from tests.support.duel import Duel
from tests.support.game import ANN, GM, event, events
from tests.support.mastery import (
    chance_of,
    defence_of,
    impact_of,
    verdict,
)

CS, MS, MF, CF = 10, 11, 61, 65
LONG, SHORT = 12, 6


def test_a_shaft_that_fell_wide_and_is_ruled_a_hit_is_no_longer_said_to_fall_wide():
    game = Duel()
    shot = game.fire(100, lob=True, dice={"attack": MS, "scatter": 9})
    assert (shot.outcome, event(shot, ShaftFell).from_mark) == ("miss", 8)
    game.do(Rule(shot.entry, outcome="hit"))
    assert (game.now(shot).outcome, events(game.now(shot), ShaftFell)) == ("hit", [])


def field(**options):
    game = Duel(**options)
    game.place(Ann=0, Foe=300)
    return game


@pytest.mark.parametrize(
    ("distance", "roll", "die", "face", "hour", "fell"),
    [
        (100, CS, "d6", 1, LONG, (100, 0)),
        (210, CS, "d6", 6, LONG, (215, 0)),
        (211, CS, "d6", 6, LONG, (221, 0)),
        (420, MS, "d10", 10, SHORT, (402, 0)),
        (421, MS, "d10", 10, SHORT, (394, 0)),
        (840, MF, "d10", 1, 3, (840, -24)),
        (840, MF, "d10", 10, 9, (840, 60)),
    ],
)
def test_scatter(distance, roll, die, face, hour, fell):
    shot = Duel().fire(distance, lob=True, dice={"attack": roll, "direction": hour, "scatter": face})
    assert shot.dice[f"scatter {die}"] == face
    assert event(shot, ShaftFell).at == Point(fell[0] - distance, fell[1])


def test_long_and_short_are_as_the_shooter_sees_them():
    game = Duel()
    game.place(Ann="0 300", Foe="0 0")
    assert event(
        game.fire(None, dice={"attack": MS, "scatter": 6, "direction": SHORT}), ShaftFell
    ).at == Point(0, 10)


def test_a_critical_failure_is_a_mishap_and_nothing_lands():
    shot = Duel().fire(300, dice={"attack": CF})
    assert (shot.outcome, verdict(shot), events(shot, ShaftFell)) == ("miss", "misfire", [])


@pytest.mark.parametrize(("face", "outcome"), [(4, "hit"), (5, "miss")])
def test_a_shaft_finds_someone_within_three_feet(face, outcome):
    assert Duel().fire(100, lob=True, dice={"attack": MS, "scatter": face}).outcome == outcome


@pytest.mark.parametrize("options", [{"distance": 211}, {"distance": 50, "lob": True}])
def test_no_volley_is_aimed_or_has_a_band_bonus(options):
    game = Duel(steady_aim="on")
    game.refuses(Refusal, game.fire, match="cannot be aimed", at="head", **options)
    game.do(TakeAim(at="head", ap=3), ANN)
    shot = game.fire(dice={"attack": MS, "scatter": 1, "zone": 6, "impact": 4}, **options)
    assert (shot.declared.band, shot.declared.at, chance_of(shot), impact_of(shot)) == ("volley", "", 60, 7)
    assert shot.dice["zone d15"] == 6


@pytest.mark.parametrize(("friend", "struck"), [("290", "Bob"), ("288 2", "Bob"), ("286", None)])
def test_a_shaft_strikes_whoever_is_where_it_falls(friend, struck):
    game = field()
    game.bob(answers="ignore")
    game.place(Bob=friend)
    shot = game.fire(None, dice={"attack": MS, "scatter": 6, "direction": SHORT})
    assert next((each.who.name for each in events(shot, Found)), None) == struck
    assert (shot.outcome == "hit") is bool(struck)


def test_the_nearest_is_found_and_never_the_shooter():
    game = Duel()
    game.npc("Near", position="2")
    game.npc("Far", position="0 3")
    game.place(Ann=0, Foe=9)
    assert (
        event(
            game.fire(None, lob=True, dice={"attack": MS, "scatter": 10, "direction": SHORT}), Found
        ).who.name
        == "Near"
    )


def test_a_friend_ten_feet_short_is_sometimes_hit():
    game = field(seed=3)
    game.bob()
    game.place(Bob=290)
    hit = Counter(
        shot.victim.name
        for shot in game.sample(1000, Shoot(target="Foe", character="Ann"))
        if shot.outcome == "hit"
    )
    assert 0 < hit["Bob"] < hit["Foe"]


@pytest.mark.parametrize(
    ("d6", "dodge", "outcome"),
    [(3, 99, "hit"), (4, 99, "miss"), (3, 1, "miss")],
    ids=["finds", "passes", "tie"],
)
def test_a_stray_finds_on_one_to_three_and_loses_ties(d6, dodge, outcome):
    game = field()
    game.bob("dodge 60")
    game.place(Bob=288)
    assert (
        game.fire(
            None, dice={"attack": MF, "defence": dodge, "scatter": 1, "direction": SHORT, "stray": d6}
        ).outcome
        == outcome
    )


def test_a_volley_never_waits_and_is_never_counterstruck():
    game = Duel()
    game.bob("melee 90, dodge 10", "Buckler")
    shot = game.fire(5, "Bob", lob=True, dice={"attack": MS, "defence": CS, "scatter": 1})
    assert (defence_of(shot), verdict(shot), game.questions) == ("block", "blocked", [])


@pytest.mark.parametrize(("target", "chance"), [("Foe", 35), ("302", 35), ("304", 60)])
def test_whoever_stands_on_the_place_may_evade(target, chance):
    game = field(foe="dodge 50")
    game.do(Evade(character="Foe"))
    assert chance_of(game.fire(None, target, lob=True)) == chance


def test_without_positions_a_crowd_stands_on_a_five_foot_grid():
    game = Duel()
    game.npc("Guard", count=8)
    shot = game.fire(300, crowd="Guard", dice={"attack": CF, "misfire": 1})
    places = [(each.at.x, each.at.y) for each in shot.declared.crowd]
    assert places[0] == (0, 0)
    assert set(places[1:5]) == {(-5, 0), (5, 0), (0, 5), (0, -5)}
    assert set(places[5:]) == {(-5, 5), (5, 5), (-5, -5), (5, -5)}
    assert game.fire(
        300, crowd="Guard", dice={"attack": MS, "scatter": 4, "direction": SHORT}
    ).victim.name.startswith("Guard")


def test_a_massed_volley_is_one_entry_and_the_gms():
    game = Duel(seed=4)
    game.npc("Pike", count=60, position="300")
    game.do(EditNpc(character="Pike", defence="ignore"))
    game.place(Ann=0)
    game.refuses(NotAllowed, game.fire, None, "Pike", lob=True, shafts=100)
    shots = game.log[game.fire(None, "Pike", GM, character="Ann", lob=True, shafts=100).entry].attacks
    assert len(shots) == 100
    assert len({shot.victim.name for shot in shots if shot.outcome == "hit"}) > 10
    assert game.tally("Ann", "Standard Arrow") == Tally(100, on_field=100)


@pytest.mark.parametrize(("position", "distance"), [("300", None), (None, 300)])
def test_a_volley_at_a_group_is_sent_at_those_who_still_stand(position, distance):
    game = field()
    game.npc("Pike", count=3, position=position)
    game.do(ImposeCondition("dead", character="Pike 1, Pike 2"))
    assert game.fire(distance, "Pike", lob=True).declared.target.name == "Pike 3"
