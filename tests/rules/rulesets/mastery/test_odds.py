"""ODDS_SHOTS=100000 makes the comparison with real attacks a long and sharp one; -s prints its deviations."""

import os
from collections import Counter

import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.odds import odds
from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.people.npcs import EditNpc
from rules.actions.table.campaign import ChangeSetting
from rules.engine.errors import Unknown
from rules.model.catalogue import WEAPONS
from tests.support.duel import Duel, errors
from tests.support.game import ANN, GM
from tests.support.mastery import blow

SHOTS = int(os.environ.get("ODDS_SHOTS", "1000"))
MAIL = "Mail Hauberk, Plate Halfhelm, Kite Shield"
FOE = "melee 45, dodge 55"
SWORD = {"stats": "melee 65, strength 14", "kit": "Broadsword"}


def shot(distance=150, target="Foe", **options):
    return Shoot(target=target, distance=distance and str(distance), character="Ann", **options)


def strike(**options):
    return Strike(target="Foe", character="Ann", **options)


def ask(game, by=GM, **options):
    return odds(game.view(by), shot(**options))


def stunned(game):
    game.impose("stunned", "Ann")
    game.impose("stunned")


def in_ranks(game):
    game.npc("Pike", count=6, position="304 3")
    game.place(Ann=0, Foe=300)


def prone_in_cover(game):
    game.impose("prone")
    game.do(TakeCover("low", "Foe"))


ARMOURED = {"foe": FOE, "wears": MAIL, "answers": "best"}
CASES = {
    "ignore": ({}, None, shot()),
    "block, in armour": (ARMOURED | {"answers": "block"}, None, shot(100)),
    "dodge": ({"foe": "dodge 60", "answers": "dodge"}, None, shot(at="legs")),
    "aimed at a crow": ({"template": "crow", "answers": "best"}, None, shot(at="body")),
    "bodkins at a warhorse": (
        {"kit": "Longbow 100, 1 Heavy Bodkin Arrow", "template": "warhorse", "answers": "best"},
        None,
        shot(at="head"),
    ),
    "both stunned": (ARMOURED, stunned, shot()),
    "volley into ranks": (ARMOURED, in_ranks, shot(None)),
    "volley with strays": (
        {"foe": FOE, "answers": "dodge", "scatter_failure": "d4-1"},
        None,
        shot(100, lob=True),
    ),
    "a shot counterstruck": ({"foe": "melee 55", "answers": "counterstrike"}, None, shot(5)),
    "prone in cover": ({"foe": FOE, "answers": "dodge"}, prone_in_cover, shot()),
    "a cut at a shield": (SWORD | ARMOURED, None, strike()),
    "a thrust parried": (
        SWORD | {"foe": FOE, "wears": "Longknife", "answers": "block"},
        prone_in_cover,
        strike(mode="impale", at="legs"),
    ),
    "a cut counterstruck": (SWORD | {"template": "wolf", "answers": "counterstrike"}, stunned, strike()),
    "a kick at the unconscious": (SWORD, lambda game: game.impose("unconscious"), strike(weapon="kick")),
}


@pytest.mark.parametrize("name", CASES)
def test_odds_agree_with_real_attacks(name):
    options, prepare, action = CASES[name]
    game = Duel(seed=list(CASES).index(name), **options)
    if prepare:
        prepare(game)
    prospect, seen = odds(game.view(), action).prospect, Counter()
    for attack in game.sample(SHOTS, action):
        if attack.outcome == "hit" and attack.victim.name == "Foe":
            seen.update(("hit", blow(attack).looks))

    expected = {"hit": prospect.hit, **prospect.results}
    assert {each for each in seen if not expected.get(each)} == set()
    # The normal approximation says little about a result that is expected only a few times.
    gaps = {
        each: errors(seen[each], SHOTS, chance) for each, chance in expected.items() if chance * SHOTS >= 10
    }
    worst = max(gaps.values())
    print(f"{name}: {seen['hit']} hits for {prospect.hit:.2%}; worst of {len(gaps)}: {worst:.2f} SE")
    assert worst < 4


def test_a_shots_odds_worked_by_hand():
    game = Duel(foe="melee 50", wears="Buckler", answers="block")
    found = ask(game)
    assert found.prospect.hit == pytest.approx(0.12 * 0.89 + 0.48 * 0.45)
    assert found.defences["ignore"].results["minor wound (M1)"] == pytest.approx(0.6 / 12)
    assert found.aims["at the legs"].hit == pytest.approx(found.prospect.hit * 6 / 8)
    assert ask(game, unaware=True).prospect.hit == pytest.approx(0.6)


def test_a_strikes_odds_worked_by_hand():
    game = Duel(stats="melee 60", kit="Club", foe="melee 50", wears="Club")
    defences = odds(game.view(), strike()).defences
    assert defences["block"].hit == pytest.approx(0.12 * 0.9 + 0.48 * 0.5)
    assert defences["counterstrike"].hit == pytest.approx(0.12 + 0.48 * 0.9)
    assert defences["ignore"].results["minor wound (M1)"] == pytest.approx(0.6 * 3 / 6)


@pytest.mark.parametrize(("cover", "numbers"), [("low", 9), ("high", 5)])
def test_cover_takes_its_zones_off_the_odds(cover, numbers):
    game = Duel()
    game.do(TakeCover(cover, "Foe"))
    assert [ask(game, by).prospect.hit for by in (GM, ANN)] == pytest.approx([0.6 * numbers / 15] * 2)


def test_the_odds_count_being_stunned_and_say_so():
    game = Duel()
    game.impose("stunned", "Ann")
    prospect = ask(game).prospect
    assert (prospect.hit, len(prospect.caveats)) == (pytest.approx(0.12), 1)


@pytest.mark.parametrize(
    ("kit", "obstacles"), [(None, 0), ("Longbow 100", 1), ("Wooden Crossbow 80, 1 Standard Bolt", 1)]
)
def test_the_odds_say_when_a_weapon_is_unloaded_or_has_nothing_to_shoot(kit, obstacles):
    assert len(ask(Duel(kit=kit)).obstacles) == obstacles


def test_the_chart_runs_through_every_band():
    stretches = ask(Duel()).chart.stretches
    assert [each.until for each in stretches] == [105, 210, 420, 630, 840]
    # At two feet a step, 0 or 1 of them find the target: d6 − 1 on a Critical Success, else d10 − 1.
    assert [each.chance for each in stretches[:3]] == pytest.approx([0.6, 0.6, 0.12 * 2 / 6 + 0.48 * 2 / 10])


@pytest.mark.parametrize(("distance", "action"), [*((n, shot(None)) for n in (20, 80, 225)), (5, strike())])
def test_a_players_odds_use_nothing_secret(distance, action):
    game = Duel()
    game.place(Ann=0, Foe=distance)
    before, truth = odds(game.view(ANN), action), odds(game.view(), action)
    game.do(EditNpc("Foe", stats="melee 80, dodge 80, shock 5, reach 200", gear=MAIL, defence="best"))
    game.npc("Lurker", position=str(distance - 1), hidden=True)
    after = odds(game.view(ANN), action)
    assert after.blind
    assert after._replace(attack=None) == before._replace(attack=None)
    assert odds(game.view(), action).prospect.hit < truth.prospect.hit


def test_open_npcs_shows_a_player_the_true_odds():
    game = Duel(**ARMOURED)
    game.do(ChangeSetting("open_npcs", "on"))
    assert ask(game, ANN).prospect == ask(game).prospect


def test_the_straw_butt_has_no_defences_to_weigh():
    found = ask(Duel(), ANN, target="Straw Butt")
    assert (found.blind, found.defences, found.prospect.hit) == (False, {}, pytest.approx(0.6))


def test_every_weapon_has_odds_against_every_kind_of_target():
    game = Duel(kit="")
    targets = ["Straw Butt", "man-at-arms", "wolf", "stag", "warhorse", "crow"]
    for name in targets[1:]:
        game.npc(name, template=name)
    for n, weapon in enumerate(item for item in game.state.items.values() if item.kind in WEAPONS):
        game.give(weapon.name)
        for step, distance in enumerate((2, weapon.range, 2 * weapon.range)):
            target = targets[(n + step) % len(targets)]
            prospect = ask(game, target=target, distance=distance, weapon=weapon.name).prospect
            assert 0 < prospect.hit == pytest.approx(sum(prospect.results.values()))


def test_the_largest_homebrewed_dice():
    game = Duel(scatter_success="20d100-200")
    game.brew("Standard Arrow", impact="20d100")
    assert ask(game).prospect.results["grievous wound (G5)"] == pytest.approx(0.6)
    assert ask(game, distance=300).prospect.hit == pytest.approx(0.12 * 2 / 6, abs=1e-4)


def test_a_held_aim_at_a_part_that_the_target_lacks():
    game = Duel(template="wolf")
    game.do(TakeAim(at="shoulder"), ANN)
    game.refuses(Unknown, ask, game)
    assert ask(game, at="torso").prospect.hit == pytest.approx(0.6 * 4 / 8)
    assert ask(game, distance=300).chart.stretches[0].chance == pytest.approx(0.6)
