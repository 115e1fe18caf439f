"""ODDS_SHOTS=100000 makes the comparison with real attacks a long and sharp one."""

import os
from collections import Counter

import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.odds import odds
from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.people.npcs import EditNpc
from rules.actions.table.campaign import ChangeSetting
from rules.combat.resolution import exchange_for, new_attack
from rules.model.catalogue import WEAPONS
from rules.rulesets.bands.odds import damage_chances
from tests.support.bands import damage
from tests.support.duel import Duel, errors
from tests.support.game import ANN, GM

SHOTS = int(os.environ.get("ODDS_SHOTS", "1000"))
SHOOT, STRIKE = Shoot(target="Foe", distance="20", character="Ann"), Strike(target="Foe", character="Ann")
PRONE = ImposeCondition("prone", character="Foe")
CASES = {
    "passive": ({"foe": "passive_defense 1, armour 2"}, [], SHOOT),
    "defend": (
        {"foe": "armour 5", "answers": "best"},
        [TakeAim(ap=2, character="Ann"), Evade(character="Foe")],
        SHOOT,
    ),
    "prone in cover": ({"answers": "best"}, [PRONE, TakeCover("low", "Foe")], SHOOT),
    "a sword": ({"stats": "melee 70", "kit": "Sword", "foe": "armour 2", "answers": "best"}, [], STRIKE),
    "a fist at the prone": ({"foe": "passive_defense 1", "answers": "best"}, [PRONE], STRIKE),
}


def ask(game, by=GM, **options):
    return odds(game.view(by), SHOOT.but(**options))


@pytest.mark.parametrize("name", CASES)
def test_odds_agree_with_real_attacks(name):
    options, before, action = CASES[name]
    game = Duel("bands", seed=list(CASES).index(name), **options)
    for each in before:
        game.do(each)
    prospect, attacks, view = (
        odds(game.view(), action).prospect,
        list(game.sample(SHOTS, action)),
        game.view(),
    )
    exchange = exchange_for(view, new_attack(view, attacks[0].declared))
    expected = damage_chances(exchange, prospect.defence, blind=False) | {None: 1 - prospect.hit}
    seen = Counter(map(damage, attacks))
    assert set(seen) <= set(expected)
    # The normal approximation says little about a result that is expected only a few times.
    assert max(errors(seen[each], SHOTS, p) for each, p in expected.items() if p * SHOTS >= 10) < 4
    assert sum(prospect.results.values()) == pytest.approx(prospect.hit)


def test_a_strikes_odds_worked_by_hand():
    game = Duel("bands", "melee 20", "Sword", foe="defense 20", answers="best")
    found = odds(game.view(), STRIKE)
    # Each side scores two Hits on 1 to 10, and one on 11 to 20.
    assert found.prospect.results == pytest.approx({"5 damage": 0.1 * 0.8 + 0.1 * 0.1, "6 damage": 0.1 * 0.8})
    assert (found.defences["passive"].hit, found.chart, found.aims) == (pytest.approx(0.2), None, {})


def stretches(game):
    return [(each.band, each.until, round(each.chance, 2)) for each in ask(game).chart.stretches]


def test_the_chart_runs_through_every_band():
    assert stretches(Duel("bands")) == [
        ("close quarters", 1, 0.6),
        ("close", 8, 0.8),
        ("short", 15, 0.7),
        ("medium", 30, 0.6),
        ("long", 60, 0.5),
        ("extreme", 90, 0.4),
    ]


def test_the_chart_counts_cover_and_a_prone_target():
    game = Duel("bands")
    game.do(PRONE)
    game.do(TakeCover("high", "Foe"))
    assert [each[2] for each in stretches(game)] == [0.4, 0.6, 0.4, 0.3, 0.2, 0.1]


def test_longer_aims_are_offered_only_to_someone_who_may_aim():
    game = Duel("bands")
    game.do(TakeAim(ap=1), ANN)
    aims = {how: round(each.hit, 2) for how, each in ask(game).aims.items()}
    assert aims == {"for 2 AP": 0.7, "for 3 AP": 0.75}
    game.impose("threatened", "Ann")
    assert ask(game).aims == {}


@pytest.mark.parametrize("distance", [20, 80, 225])
def test_a_players_odds_use_nothing_secret(distance):
    game = Duel("bands", kit="Rifle, 1 Rifle Round")
    game.place(Ann=0, Foe=distance)
    before, truth = ask(game, ANN, distance=None), ask(game, distance=None)
    stats = "defense 80, passive_defense 2, armour 3, health 2"
    game.do(EditNpc("Foe", stats=stats, gear="Rifle", defence="best"))
    game.npc("Lurker", position=str(distance - 1), hidden=True)
    after = ask(game, ANN, distance=None)
    assert after.blind
    assert after._replace(attack=after.attack._replace(entry=before.attack.entry)) == before
    assert ask(game, distance=None).prospect.hit < truth.prospect.hit


def test_the_straw_butt_has_no_defences_to_weigh():
    found = ask(Duel("bands"), ANN, target="Straw Butt")
    assert (found.blind, found.defences, found.prospect.hit) == (False, {}, pytest.approx(0.6))


def test_every_weapon_has_odds_against_every_kind_of_target():
    game = Duel("bands", kit="")
    targets = ["Straw Butt", "man-at-arms", "wolf", "stag", "warhorse", "crow"]
    for name in targets[1:]:
        game.npc(name, template=name)
    for n, weapon in enumerate(item for item in game.state.items.values() if item.kind in WEAPONS):
        game.give(weapon.name)
        reach = game.fighter("Ann").base_range(weapon)
        for step, distance in enumerate((2, reach, 2 * reach)):
            target = targets[(n + step) % len(targets)]
            found = ask(game, target=target, distance=str(distance), weapon=weapon.name)
            assert 0 < found.prospect.hit == pytest.approx(sum(found.prospect.results.values()))


def test_the_odds_say_what_they_leave_out():
    game = Duel("bands")
    game.npc("Baker", position="10")
    assert not ask(game).prospect.caveats
    assert "Collateral" in ask(game, crowd="Baker").prospect.caveats[0]
    game.place(Ann=0, Foe=20)
    assert "Collateral" in ask(game).prospect.caveats[0]
    game.do(ChangeSetting("exchange", "called"))
    assert "own book" in ask(game).prospect.caveats[0]


@pytest.mark.parametrize(("kit", "obstacles"), [(None, 0), ("Crossbow, 1 Bolt", 1), ("Shortbow", 1)])
def test_the_odds_say_what_stands_in_the_way(kit, obstacles):
    assert len(ask(Duel("bands", kit=kit)).obstacles) == obstacles
