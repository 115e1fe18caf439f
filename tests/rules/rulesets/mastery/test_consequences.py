"""What follows from a blow goes with it, whether it is undone or ruled away."""

from contextlib import suppress
from random import Random

import pytest

from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.effects.health import Harm, ShakeItOff, Treat
from rules.actions.effects.time import PassTime
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.engine.errors import Refusal
from rules.model.attack import Outcome
from rules.rulesets.mastery.rows import LostBlood, Shock, Wound
from tests.support.duel import Duel
from tests.support.game import ANN
from tests.support.mastery import advantages, timed_rolls
from tests.support.states import branch, differences

CS, MS, MF, CF = 5, 1, 99, 100
GASH = Harm("Foe", "22", "edged", "left thigh")


def undo_all(game, entry):
    game.do(UndoEntry(entry, along=tuple(game.log)))


def rule_a_miss(game, entry):
    game.do(Rule(entry, outcome="miss"))


def traces(game, name="Foe"):
    fighter = game.fighter(name)
    return [*game.health(name), *(each.name for each in fighter.conditions)], fighter.stats.fatigue


LATER = {
    "bled to death": (GASH, CS, PassTime(30), {"blood_loss": [CF, CF], "shock": [MF] * 9}),
    "came round stunned": (Harm("Foe", "15", "blunt", "skull"), MS, PassTime(10), {"shock": MS}),
    "died in extended shock": (
        Harm("Foe", "15", "blunt", "skull"),
        MS,
        PassTime(days=1),
        {"shock": MF, "extended_shock": [CF] * 3},
    ),
    "was infected": (Harm("Foe", "6", "edged", "left calf"), CS, PassTime(days=5), {"healing": CF}),
}


@pytest.mark.parametrize("take_back", [undo_all, rule_a_miss])
@pytest.mark.parametrize("name", LATER)
def test_nothing_is_left_of_a_blow_that_is_taken_back(name, take_back):
    harm, shock, later, dice = LATER[name]
    game = Duel()
    blow = game.do(harm, shock=shock, wound_stumble=CS)
    before = traces(game)
    game.do(later, **dice)
    assert traces(game) != before
    take_back(game, blow.id)
    assert traces(game) == ([], 0)


@pytest.mark.parametrize("name", LATER)
def test_it_all_comes_back_with_the_blow(name):
    harm, shock, later, dice = LATER[name]
    game = Duel()
    blow = game.do(harm, shock=shock, wound_stumble=CS)
    game.do(later, **dice)
    before = game.state
    game.do(Rule(blow.id, outcome="miss"))
    game.do(Rule(blow.id, outcome="dice"))
    assert differences(before, game.state) == []


def test_only_the_blood_of_the_wound_that_is_ruled_away_goes():
    game = Duel()
    first = game.do(GASH, shock=CS)
    game.do(Treat("Foe", "add", "S3", "neck", bleeding=True))
    game.do(PassTime(5), blood_loss=[CF, MS], shock=[MS])
    assert game.fighter("Foe").state == "dead"
    rule_a_miss(game, first.id)
    assert traces(game) == (["stunned", "S3 neck (bleeding)"], 5)


def test_a_wound_ruled_too_slight_to_bleed_has_lost_no_blood():
    game = Duel()
    blow = game.do(GASH, shock=CS)
    game.do(PassTime(30), blood_loss=[CF, CF], shock=[MF] * 9)
    game.do(Rule(blow.id, damage=3))
    assert traces(game) == (["M1 left thigh"], 0)


def test_a_death_in_extended_shock_needs_both_the_blows_that_brought_it():
    game = Duel()
    first, _ = (game.do(Harm("Foe", "7", "blunt", at), shock=MS) for at in ("skull", "neck"))
    assert game.fighter("Foe").state == "incapacitated"
    game.do(PassTime(days=1), shock=MF, extended_shock=[CF] * 3)
    assert game.fighter("Foe").state == "dead"
    rule_a_miss(game, first.id)
    assert game.fighter("Foe").state == "stunned"


@pytest.mark.parametrize("heal", [(Treat("Foe", "heal"), {}), (PassTime(days=5), {"healing": MS})])
def test_the_part_of_a_wound_that_was_not_healed_stands(heal):
    game = Duel()
    blow = game.do(Harm("Foe", "2", "blunt", "skull"), shock=CS)
    game.do(heal[0], **heal[1])
    game.do(Rule(blow.id, damage=25))
    assert game.health()[-1].startswith("G4 skull")
    game.do(Rule(blow.id, outcome="dice"))
    assert game.health() == []


def test_a_shock_that_was_shaken_off_stands_if_it_is_ruled_worse():
    game = Duel()
    blow = game.do(Harm("Foe", "7", "blunt", "skull"), shock=MS)
    game.do(ShakeItOff("Foe"), shock=MS)
    game.do(Rule(blow.id, damage=25))
    assert game.fighter("Foe").state == "dead"


def test_a_treatment_counts_for_the_wound_as_it_is_ruled():
    game = Duel(stats="physician 50")
    blow = game.do(Harm("Foe", "7", "blunt", "left calf"))
    game.do(TreatWounds("Foe"), ANN, physician=MS)
    game.do(PassTime(days=3))
    game.do(Rule(blow.id, damage=16), shock=CS)
    assert [each.chance for each in timed_rolls(game.do(PassTime(days=2)), "healing")] == [40]


def test_a_rise_goes_with_its_blow_after_some_healing():
    game = Duel()
    _, second = (game.do(Harm("Foe", "7", "blunt", "left calf")) for _ in range(2))
    game.do(PassTime(days=5), healing=[MS, MF])
    rule_a_miss(game, second.id)
    assert game.health() == ["M1 left calf"]


@pytest.mark.parametrize(
    ("dice", "earned", "ruled"),
    [({"attack": 71, "defence": CS}, "Foe", "hit"), ({"attack": CS, "defence": MF}, "Ann", "miss")],
)
def test_whoever_a_ruling_goes_against_loses_their_advantage(dice, earned, ruled):
    game = Duel(answers="dodge")
    shot = game.fire(dice=dice)
    assert advantages(shot) == [(earned, 1)]
    game.do(Rule(shot.entry, outcome=ruled))
    assert advantages(game.now(shot)) == []


def random_action(rng, game):
    blows = [entry.id for entry in game.log.values() if entry.attacks and not entry.void]
    at = rng.choice(("skull", "abdomen", "left thigh", "right forearm"))
    actions = [
        *[Harm("Foe", str(rng.randint(1, 21)), rng.choice(("edged", "blunt")), at)] * 2,
        *[PassTime(rng.choice((3, 5, 12, 300, 8000)))] * 3,
        rng.choice((Staunch, TreatWounds))("Foe", character="Ann"),
        rng.choice((ShakeItOff("Foe"), Treat("Foe", "heal", "1"), Treat("Foe", "staunch"))),
    ]
    if blows:
        ruling = rng.choice(({"outcome": "miss"}, {"outcome": "dice"}, {"damage": rng.randint(0, 21)}))
        later = rng.randint(min(blows), game.state.last_entry)
        actions += [Rule(rng.choice(blows), **ruling)] * 2 + [UndoEntry(later, along=tuple(game.log))]
    return rng.choice(actions)


def test_after_any_undo_or_ruling_nothing_is_left_without_a_standing_cause():
    followed = 0
    for seed in range(25):
        rng, game = Random(seed), Duel(stats="physician 50", seed=seed)
        for _ in range(30):
            with suppress(Refusal):
                game.do(random_action(rng, game))
            live = [each for entry in game.log.values() if not entry.void for each in entry.attacks]
            hits = {each.id: each for each in live if each.outcome is Outcome.HIT}
            for row in game.state.all_rows():
                if row.origin:
                    _, cause, what = row.origin.split("/")
                    brought = hits[cause].result.effects
                    assert any(isinstance(each, Wound | Shock) for each in brought), (seed, row)
                    assert what != "bleeding" or brought[0].bleeding, (seed, row)
                    followed += isinstance(row, LostBlood | Shock)

            trial = branch(game)
            for attack in hits.values():
                rule_a_miss(trial, attack.entry)
            assert traces(trial) == ([], 0), seed
    assert followed > 100


@pytest.mark.parametrize(
    ("location", "mishap"), [("right calf", ("prone",)), ("right forearm", ("dropped", "Club"))]
)
@pytest.mark.parametrize("ruled_late", [False, True])
@pytest.mark.parametrize(("minutes", "lasts"), [(1, True), (60, False)])
def test_a_fall_or_a_fumble_is_over_an_hour_later_even_if_it_is_ruled_then(
    location, mishap, ruled_late, minutes, lasts
):
    game = Duel(wears="Club")
    harm = game.do(Harm("Foe", "0" if ruled_late else "16", "blunt", location), shock=5)
    game.do(PassTime(minutes))
    if ruled_late:
        game.do(Rule(harm.id, damage=16), shock=5)
    assert game.fighter("Foe").has(*mishap) == lasts
