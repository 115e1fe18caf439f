"""ODDS_SHOTS=100000 makes the comparison with real shots a long and sharp one; -s prints its deviations."""

import os
from collections import Counter

import pytest

from rules.actions.npcs import EditNpc
from rules.actions.shoot import Shoot
from rules.actions.stance import Evade, TakeAim
from rules.actions.table import ChangeSetting
from rules.combat.odds import odds
from rules.model.catalogue import WEAPONS
from rules.registry import RULESETS
from rules.waiting import answer_shot
from tests.support.duel import Duel, errors
from tests.support.game import ANN, BOB, GM

SHOTS = int(os.environ.get("ODDS_SHOTS", "1000"))
MAIL = "Mail Hauberk, Plate Halfhelm, Kite Shield"
FOE = "melee 45, dodge 55"


def ask(game, by=GM, target="Foe", distance=..., **options):
    distance = game.distance if distance is ... else distance
    order = Shoot(target=target, distance=distance and str(distance), character="Ann", **options)
    return odds(game.view(by), order)


def stunned(game):
    game.impose("stunned", "Ann")
    game.impose("stunned")


def in_ranks(game):
    game.npc("Pike", count=6, position="304 3")
    game.place(Ann=0, Foe=300)


def aiming_at_an_evader(game):
    game.do(TakeAim(ap=2), ANN)
    game.do(Evade(character="Foe"))


CASES = {
    "ignore": ({}, None, {}),
    "block, in armour": ({"foe": FOE, "wears": MAIL, "answers": "block"}, None, {"distance": "100"}),
    "dodge": ({"foe": "dodge 60", "answers": "dodge"}, None, {"at": "legs"}),
    "aimed at a crow": ({"template": "crow", "answers": "best"}, None, {"at": "body"}),
    "bodkins at a warhorse": (
        {"kit": "Longbow 100, 1 Heavy Bodkin Arrow", "template": "warhorse", "answers": "best"},
        None,
        {"at": "head"},
    ),
    "both stunned": ({"foe": FOE, "wears": MAIL, "answers": "best"}, stunned, {}),
    "volley into ranks": ({"foe": FOE, "wears": MAIL, "answers": "best"}, in_ranks, {"distance": None}),
    "volley with strays": (
        {"foe": FOE, "answers": "dodge", "scatter_failure": "d4-1"},
        None,
        {"distance": "100", "lob": True},
    ),
    "bands passive": ({"ruleset": "bands", "foe": "passive_defense 1, armour 2"}, None, {}),
    "bands defend": ({"ruleset": "bands", "foe": "armour 5", "answers": "best"}, aiming_at_an_evader, {}),
}


def compare(name, shots, target, prospect):
    seen = Counter()
    for shot in shots:
        if shot.outcome == "hit" and shot.victim.name == target:
            blow = shot.blow
            seen.update(("hit", blow.looks if blow.damage is None else f"{blow.damage} damage"))
    expected = {"hit": prospect.hit, **prospect.results}
    assert {each for each in seen if not expected.get(each)} == set()
    # The normal approximation says little about a result that is expected only a few times.
    gaps = {
        each: errors(seen[each], SHOTS, chance) for each, chance in expected.items() if chance * SHOTS >= 10
    }
    worst = max(gaps, key=gaps.get)
    print(f"{name}: {seen['hit']} hits for {prospect.hit:.2%}; worst of {len(gaps)}: {gaps[worst]:.2f} SE")
    assert gaps[worst] < 4


@pytest.mark.parametrize("name", CASES)
def test_odds_agree_with_real_shots(name):
    options, prepare, order = CASES[name]
    game = Duel(seed=list(CASES).index(name), **options)
    if prepare:
        prepare(game)
    order = {"distance": str(game.distance)} | order
    compare(name, game.sample(SHOTS, **order), "Foe", ask(game, **order).prospect)


def test_odds_agree_with_real_counterstrikes():
    """Nobody counterstrikes by standing choice, so each shot is answered."""
    game = Duel(seed=len(CASES))
    game.bob("melee 55")
    prospect = ask(game, target="Bob", distance=5).defences["counterstrike"]
    entry = game.log[game.fire(5, "Bob").entry]

    def answered():
        draft = game.view(BOB)
        draft.past = {entry.id: entry}
        return answer_shot(draft, game.questions[0], "counterstrike")

    compare("counterstrike", (answered() for _ in range(SHOTS)), "Bob", prospect)


def test_odds_worked_by_hand():
    game = Duel(foe="melee 50", wears="Buckler", answers="block")
    found = ask(game)
    assert found.prospect.hit == pytest.approx(0.12 * 0.89 + 0.48 * 0.45)
    assert found.defences["ignore"].results["minor wound (M1)"] == pytest.approx(0.6 / 12)
    assert found.aims["at the legs"].hit == pytest.approx(found.prospect.hit * 6 / 8)
    assert ask(game, unaware=True).prospect.hit == pytest.approx(0.6)


def test_the_chart_runs_through_every_band():
    game = Duel("bands")
    assert [(each.band, each.until, round(each.chance, 2)) for each in ask(game).chart.stretches] == [
        ("close quarters", 1, 0.6),
        ("close", 8, 0.8),
        ("short", 15, 0.7),
        ("medium", 30, 0.6),
        ("long", 60, 0.5),
        ("extreme", 90, 0.4),
    ]
    stretches = ask(Duel()).chart.stretches
    assert [each.until for each in stretches] == [105, 210, 420, 630, 840]
    # At two feet a step, 0 or 1 of them find the target: d6 − 1 on a Critical Success, else d10 − 1.
    assert [each.chance for each in stretches[:3]] == pytest.approx([0.6, 0.6, 0.12 * 2 / 6 + 0.48 * 2 / 10])


def test_longer_aims_are_offered_only_to_someone_who_may_aim():
    game = Duel("bands")
    game.do(TakeAim(ap=1), ANN)
    assert {how: round(each.hit, 2) for how, each in ask(game).aims.items()} == {
        "for 2 AP": 0.7,
        "for 3 AP": 0.75,
    }
    game.impose("threatened", "Ann")
    assert ask(game).aims == {}


@pytest.mark.parametrize(
    ("ruleset", "stats", "gear"),
    [
        ("mastery", "melee 80, dodge 80, shock 5, reach 200", MAIL),
        ("bands", "defense 80, passive_defense 2, armour 3, health 2", "Rifle"),
    ],
)
@pytest.mark.parametrize("distance", [20, 80, 225])
def test_a_players_odds_use_nothing_secret(ruleset, stats, gear, distance):
    game = Duel(ruleset, kit="Rifle, 1 Rifle Round" if ruleset == "bands" else None)
    game.place(Ann=0, Foe=distance)
    before, truth = ask(game, ANN, distance=None), ask(game, distance=None)
    game.do(EditNpc(character="Foe", stats=stats, gear=gear, defence="best"))
    game.npc("Lurker", position=str(distance - 1), hidden=True)
    after = ask(game, ANN, distance=None)
    assert after.blind
    assert after._replace(shot=after.shot.but(entry=before.shot.entry)) == before
    assert ask(game, distance=None).prospect.hit < truth.prospect.hit


def test_open_npcs_lifts_the_blindfold():
    game = Duel(foe=FOE, wears=MAIL, answers="best")
    game.do(ChangeSetting(name="open_npcs", value="on"))
    assert ask(game, ANN).prospect == ask(game).prospect


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_straw_butt_has_no_defences_to_weigh(ruleset):
    found = ask(Duel(ruleset), ANN, "Straw Butt")
    assert (found.blind, found.defences, found.prospect.hit) == (False, {}, pytest.approx(0.6))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_weapon_has_odds_against_every_kind_of_target(ruleset):
    game = Duel(ruleset, kit="")
    targets = ["Straw Butt", "man-at-arms", "wolf", "stag", "warhorse", "crow"]
    for name in targets[1:]:
        game.npc(name, template=name)
    for n, weapon in enumerate(item for item in game.state.items.values() if item.kind in WEAPONS):
        game.give(weapon.name)
        reach = game.state.ruleset.reach(game.fighter("Ann"), weapon)
        for step, distance in enumerate((2, reach, 2 * reach)):
            found = ask(
                game, target=targets[(n + step) % len(targets)], distance=distance, weapon=weapon.name
            )
            assert 0 < found.prospect.hit == pytest.approx(sum(found.prospect.results.values()))


def test_the_largest_homebrewed_dice():
    game = Duel(scatter_success="20d100-200")
    game.brew("Standard Arrow", impact="20d100")
    assert ask(game).prospect.results["grievous wound (G5)"] == pytest.approx(0.6)
    assert ask(game, distance=300).prospect.hit == pytest.approx(0.12 * 2 / 6, abs=1e-4)


def test_a_held_aim_at_a_part_that_the_target_lacks():
    game = Duel(template="wolf")
    game.do(TakeAim(at="shoulder"), ANN)
    game.refuses("part of Foe", ask, game)
    assert ask(game, at="torso").prospect.hit == pytest.approx(0.6 * 4 / 8)
    assert ask(game, distance=300).chart.stretches[0].chance == pytest.approx(0.6)


def test_bands_odds_say_what_they_leave_out():
    game = Duel("bands")
    game.npc("Baker")
    assert not ask(game).prospect.caveat
    assert "Collateral" in ask(game, crowd="Baker").prospect.caveat
    game.do(ChangeSetting(name="exchange", value="called"))
    assert "own book" in ask(game).prospect.caveat
