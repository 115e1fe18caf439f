"""Treatment, healing, infection and rest."""

from collections import Counter

import pytest

from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Treat
from rules.actions.effects.time import PassTime
from rules.actions.turns.order import SetOrder
from rules.engine import limits
from rules.engine.errors import NothingToDo, Unable
from rules.model.parts import Healing
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.passing_time import TimeSpent
from rules.rulesets.mastery.stretch import RollsLeftOut
from tests.support.duel import Duel, errors
from tests.support.game import ANN, event, events
from tests.support.mastery import timed_rolls

CS, MS, MF, CF = 5, 1, 99, 100
"""Rolls that give each level against any chance."""


def wounded(level="S2", aspect="edged", treated=None, foe=None, **options):
    game = Duel(stats="physician 50", foe=foe, **options)
    game.do(Treat("Foe", "add", level, "thorax", aspect=aspect))
    if treated:
        game.do(TreatWounds("Foe"), ANN, physician=treated)
    return game


def progress(game):
    foe = game.fighter("Foe")
    return foe.game.need(Healing).progress(foe)


def infection(game):
    foe = game.fighter("Foe")
    return foe.course_of(foe.wounds[0]).infection


COLUMNS = {"M1": 0, "S2": 1, "S3": 1, "G4": 2, "G5": 2}
RATES = {CF: (4, 3, 2), MF: (5, 4, 3), MS: (6, 5, 4), CS: (None, 6, 5)}
MODIFIERS = {"blunt": (30, 10, 0), "edged": (20, 10, 0), "piercing": (10, 0, -10), "fire": (20, 10, 0)}


@pytest.mark.parametrize("roll", RATES)
@pytest.mark.parametrize("aspect", MODIFIERS)
@pytest.mark.parametrize("level", COLUMNS)
def test_every_cell_of_treatment(level, aspect, roll):
    game, column = wounded(level, aspect), COLUMNS[level]
    ((shown,),) = TreatWounds("Foe").open_tries(game.view(ANN))
    entry = game.do(TreatWounds("Foe"), ANN, physician=roll)
    assert event(entry, Checked).check.chance == shown.offered.chance == 50 + MODIFIERS[aspect][column]
    rate, bleeds = RATES[roll][column], column == 2 and aspect != "fire" and roll in (MF, CF)
    wounds = [(each.rate, each.bleeding) for each in game.fighter("Foe").wounds]
    assert wounds == ([(rate, bleeds)] if rate else [])


def test_a_wound_has_one_try_and_must_first_stop_bleeding():
    game = wounded(treated=CF)
    game.refuses(NothingToDo, game.do, TreatWounds("Foe"), ANN, match="only one try")
    game.do(Treat("Foe", "add", "S3", "neck", bleeding=True))
    game.refuses(NothingToDo, game.do, TreatWounds("Foe"), ANN, match="/staunch")


def test_treatment_waits_for_the_end_of_the_fight():
    game = wounded()
    game.do(SetOrder("Ann, Foe"))
    game.refuses(Unable, game.do, TreatWounds("Foe"), ANN, match="fight is still on")


@pytest.mark.parametrize("care", [Staunch, TreatWounds])
def test_a_physician_must_be_beside_the_patient(care):
    game = wounded()
    game.do(Treat("Foe", "add", "S3", "neck", bleeding=True))
    game.place(Ann=0, Foe=300)
    refusal = game.refuses(Unable, game.do, care("Foe"), ANN, match="300 ft from Foe")
    game.do(refusal.steps[0].actions[0], ANN)
    assert events(game.do(care("Foe"), ANN), Checked)


@pytest.mark.parametrize(("care", "chance"), [(Staunch, 40), (TreatWounds, 50)])
def test_a_physician_is_at_minus_ten_on_a_beast(care, chance):
    game = Duel(stats="physician 50", template="wolf")
    at = next(iter(game.fighter("Foe").location_names()))
    game.do(Treat("Foe", "add", "S2", at, bleeding=care is Staunch))
    assert event(game.do(care("Foe"), ANN), Checked).check.chance == chance


def test_a_stunned_physician_is_shown_the_chance_that_they_have():
    game = wounded()
    game.impose("stunned", "Ann")
    assert TreatWounds("Foe").open_tries(game.view(ANN))[0][0].offered.chance == 12


@pytest.mark.parametrize(("treated", "penalty"), [(None, -5), (CF, -5), (MF, -5), (MS, 0)])
def test_a_minor_wound_hinders_only_at_a_rate_of_five_or_less(treated, penalty):
    terms = wounded("M1", treated=treated).fighter("Foe").stats.terms("archery")
    assert sum(each.value for each in terms if each.name == "wounded") == penalty


@pytest.mark.parametrize(
    ("foe", "base"), [("end 11, wil 10", 11), ("end 10, wil 11", 10), ("end 8, wil 14", 11)]
)
def test_healing_base_rounds_towards_endurance(foe, base):
    entry = wounded(foe=foe).do(PassTime(days=5))
    assert [each.chance for each in timed_rolls(entry, "healing")] == [3 * base]


@pytest.mark.parametrize(("roll", "after"), [(CF, "S3"), (MF, "S3"), (MS, "S2"), (CS, "M1")])
@pytest.mark.parametrize(("treated", "rate"), [(None, 3), (CF, 3), (MF, 4), (MS, 5), (CS, 6)])
def test_every_cell_of_healing(treated, rate, roll, after):
    game = wounded("S3", treated=treated)
    assert timed_rolls(game.do(PassTime(days=4, hours=23, minutes=59)), "healing") == []
    assert [each.chance for each in timed_rolls(game.do(PassTime(1), healing=roll), "healing")] == [10 * rate]
    assert game.health()[0].startswith(after)
    assert infection(game) == (rate + 1 if roll == CF and treated in (None, CF, MF) else 0)


def test_an_untreated_wound_keeps_its_rate_as_it_heals():
    entry = wounded("G4").do(PassTime(days=30), healing=[MS] * 4)
    assert [each.chance for each in timed_rolls(entry, "healing")] == [20] * 4


@pytest.mark.parametrize(
    ("rolls", "rate", "fatigue"),
    [
        ([], 4, 5),
        ([CF], 2, 10),
        ([MF], 3, 5),
        ([MS], 5, 0),
        ([CS], 0, 0),
        ([CF, CF], 1, 10),
        ([MS, MS], 0, 0),
    ],
)
def test_every_cell_of_infection(rolls, rate, fatigue):
    game = wounded()
    entry = game.do(PassTime(days=5 + 5 * len(rolls)), healing=CF, infection=rolls)
    assert (infection(game), game.fighter("Foe").stats.fatigue, game.fighter("Foe").state) == (
        rate,
        fatigue,
        "",
    )
    assert ("whether that kills" in event(entry, TimeSpent).text(game.state.wording)) == (rate == 1)


def test_no_wound_heals_while_one_is_infected():
    game = wounded("S3")
    game.wound("Foe", "S2 left calf")
    game.do(PassTime(days=5), healing=[CF, MF])
    assert progress(game) == [
        "S3 thorax: infected, at Healing Rate 4, test in 5 days",
        "S2 left calf: untreated, Healing Rate 3, held up by infection",
        "infection: 5 fatigue, which does not rest away",
    ]
    entry = game.do(PassTime(days=15), infection=[MS, MS], healing=[MS, MS])
    assert [each.minute for each in timed_rolls(entry, "healing")] == [15 * 24 * 60] * 2


def test_failed_surgery_bleeds_five_minutes_later_however_old_the_wound():
    game = wounded("G4")
    game.do(PassTime(3))
    game.do(TreatWounds("Foe"), ANN, physician=MF)
    assert [each.minute for each in timed_rolls(game.do(PassTime(9)), "blood loss")] == [5]


@pytest.mark.parametrize(
    ("steps", "left"),
    [([9], 100), ([10], 95), ([5, 5], 95), ([10, 10], 95), ([70], 90), ([479], 60), ([480], 45)],
)
def test_rest_takes_off_five_once_an_hour_and_sleep_fifteen(steps, left):
    game = Duel(foe="fatigue 100")
    for minutes in steps:
        game.do(PassTime(minutes))
    assert game.fighter("Foe").stats.fatigue == left


def test_lost_blood_does_not_rest_away_and_a_point_comes_back_every_five_days():
    game = Duel()
    game.do(Treat("Foe", "add", "S3", "neck", bleeding=True))
    game.do(PassTime(5), blood_loss=MF)
    game.do(Treat("Foe", "heal"))
    game.do(ImposeCondition("incapacitated", off=True, character="Foe"))
    fatigue = []
    for _ in range(4):
        game.do(PassTime(days=3))
        fatigue.append(game.fighter("Foe").stats.fatigue)
    assert fatigue == [10, 5, 5, 0]


def level_chances(chance):
    """Of a critical failure, a failure, a success and a critical success."""
    critical = (20 - chance // 5) / 100, (chance // 5) / 100
    return critical[0], (100 - chance) / 100 - critical[0], chance / 100 - critical[1], critical[1]


def exactly_healed(level, rate, tests, *, clean):
    """The chance that one wound has gone after so many tests, at a Healing Base of 10."""
    states = {(level, 0): 1.0}
    for _ in range(tests):
        after = Counter()
        for (left, infected), share in states.items():
            if not left:
                after[0, 0] += share
            elif infected:
                for move, chance in zip((-2, -1, 1, 2), level_chances(10 * infected), strict=True):
                    after[left, 0 if infected + move >= 6 else max(1, infected + move)] += share * chance
            else:
                results = (left, 0 if clean else rate + 1), (left, 0), (left - 1, 0), (max(0, left - 2), 0)
                for result, chance in zip(results, level_chances(10 * rate), strict=True):
                    after[result] += share * chance
        states = after
    return states[0, 0]


@pytest.mark.parametrize(
    ("level", "treated", "rate"),
    [("M1", None, 4), ("S3", None, 3), ("S2", MF, 4), ("S3", MS, 5), ("G5", MS, 4)],
)
def test_sampled_healing_times_agree_with_exact_ones(level, treated, rate):
    game, count, healed = wounded(level, treated=treated), 400, Counter()
    for _ in range(count):
        view = game.view()
        foe = type(game.fighter("Foe"))(view, game.fighter("Foe").combatant)
        for tests, days in ((3, 15), (6, 15), (12, 30)):
            PassTime(days=days).apply(view)
            healed[tests] += not foe.wounds
    for tests, seen in healed.items():
        assert errors(seen, count, exactly_healed(int(level[1]), rate, tests, clean=treated == MS)) < 4


def test_a_year_is_one_line_for_each_and_details_keep_to_their_limit():
    game = Duel(foe="end 1, wil 1")
    for _ in range(8):
        game.do(Treat("Foe", "add", "G5", "thorax"))
    entry = game.do(PassTime(days=365), healing=[MF] * 8 * 73)
    assert event(entry, TimeSpent).more_wounds == 2
    assert len(timed_rolls(entry, "healing")) == limits.TIMED_ROLLS
    assert event(entry, RollsLeftOut).count == 8 * 73 - limits.TIMED_ROLLS


def test_a_gm_is_not_offered_a_foe_as_a_characters_physician():
    game = Duel(foe="physician 90")
    game.wound("Ann", "S2 left calf")
    (tries,) = TreatWounds("Ann").open_tries(game.view())
    assert [each.offered.physician.name for each in tries] == ["Ann"]
