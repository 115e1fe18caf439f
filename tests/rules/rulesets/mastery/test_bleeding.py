import pytest

from rules.actions.effects.care import Staunch
from rules.actions.effects.health import Harm, Treat
from rules.actions.effects.time import PassTime
from rules.actions.encounters.end import End, StillBleeding
from rules.actions.people.npcs import EditNpc
from rules.actions.table.campaign import User
from rules.combat.visibility import Viewer
from rules.engine.errors import NotAllowed, NothingToDo, Unable
from rules.model.campaign import Campaign
from rules.model.encounter import Clock
from rules.rulesets.mastery.checks import level_of
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.physician import StaunchTried
from rules.rulesets.mastery.rows import Shock
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, event
from tests.support.mastery import CF, CS, MF, MS, timed_rolls


def bleeding(*locations, **options):
    game = Duel(stats="physician 50", **options)
    for location in locations or ("thorax",):
        game.do(Treat("Foe", "add", "S3", location, bleeding=True))
    return game


def losses(game, minutes=5, rolls=(CS,) * 9):
    entry = game.do(PassTime(minutes), blood_loss=rolls)
    return [2 - level_of(each.roll, each.chance) for each in timed_rolls(entry, "blood loss")]


@pytest.mark.parametrize(
    ("roll", "points", "state"),
    [(CF, 3, "unconscious"), (MF, 2, "incapacitated"), (MS, 1, "stunned"), (CS, 0, "")],
)
def test_a_strength_test_decides_the_blood_lost(roll, points, state):
    game = bleeding()
    assert losses(game, rolls=[roll]) == [points]
    assert (game.fighter("Foe").state, game.fighter("Foe").stats.fatigue) == (state, 5 * points)


def test_blood_loss_tests_strength_less_fatigue():
    entry = bleeding(foe="strength 13, fatigue 10").do(PassTime(5))
    assert [each.chance for each in timed_rolls(entry, "blood loss")] == [55]


@pytest.mark.parametrize(("steps", "tests"), [([4, 1], [0, 1]), ([3, 3, 3, 3], [0, 1, 0, 1]), ([17], [3])])
def test_there_is_a_test_every_five_minutes(steps, tests):
    game = bleeding()
    assert [len(losses(game, minutes)) for minutes in steps] == tests


def test_each_wound_bleeds_and_the_dead_bleed_no_more():
    game = bleeding("thorax", "abdomen", "neck")
    assert losses(game, 60, [CF, MS, CF]) == [3, 1]
    assert (game.fighter("Foe").state, game.fighter("Foe").bleeding) == ("dead", False)
    game.refuses(NothingToDo, game.do, Staunch("Foe"), ANN)


def test_lost_blood_moves_on_the_shock_that_is_there():
    game = bleeding()
    game.impose("unconscious")
    losses(game, rolls=[MS])
    assert game.fighter("Foe").state == "dead"


@pytest.mark.parametrize(("roll", "tests"), [(CF, 3), (MF, 3), (MS, 1), (CS, 0)])
def test_staunching(roll, tests):
    game = bleeding()
    game.do(Staunch("Foe"), ANN, physician=roll)
    assert len(losses(game, 15)) == tests
    assert [(each.level, each.bleeding) for each in game.fighter("Foe").stats.wounds] == [(3, tests == 3)]


@pytest.mark.parametrize(("rolls", "chances"), [([MF, MF, MF], [50, 60, 60]), ([MF, CF, MF], [50, 60, 50])])
def test_a_marginal_failure_helps_the_next_try(rolls, chances):
    game, seen = bleeding(), []
    for roll in rolls:
        seen.append(event(game.do(Staunch("Foe"), ANN, physician=roll), Checked).check.chance)
        losses(game)
    assert seen == chances


def test_between_tests_a_physician_has_one_try_and_so_has_a_wound():
    game = bleeding("thorax", "neck")
    game.bob("physician 50")
    game.do(Staunch("Foe", "neck"), ANN, physician=MF)
    game.refuses(NothingToDo, game.do, Staunch("Foe", "thorax"), ANN)
    game.refuses(NothingToDo, game.do, Staunch("Foe", "neck"), BOB)
    assert event(game.do(Staunch("Foe"), BOB, physician=CS), StaunchTried).location == "thorax"
    losses(game, 4)
    game.refuses(NothingToDo, game.do, Staunch("Foe"), ANN)
    losses(game, 1)
    assert event(game.do(Staunch("Foe"), BOB), StaunchTried).location == "neck"


def test_a_physician_whose_patient_bled_to_death_may_try_on_another():
    game = bleeding()
    game.do(Treat("Ann", "add", "S2", "left calf", bleeding=True))
    game.do(Staunch("Foe"), ANN, physician=MF)
    game.impose("dead")
    losses(game)
    assert event(game.do(Staunch(), ANN), StaunchTried).patient.name == "Ann"


def test_stopping_a_bleed_at_once_still_uses_the_try():
    game = bleeding("thorax", "neck")
    game.do(Staunch("Foe", "neck"), ANN, physician=CS)
    game.refuses(NothingToDo, game.do, Staunch("Foe"), ANN)


def test_who_cannot_staunch():
    game = bleeding()
    game.refuses(NothingToDo, game.do, Staunch(), ANN)
    game.impose("incapacitated", "Ann")
    game.refuses(Unable, game.do, Staunch("Foe"), ANN)


def test_only_the_gm_lets_time_pass_or_simply_stops_a_bleed():
    game = bleeding()
    for action in (PassTime(5), Treat("Foe", "staunch")):
        game.refuses(NotAllowed, game.do, action, ANN)
    game.do(Treat("Foe", "staunch"))
    assert (losses(game), game.health()) == ([], ["S3 thorax"])


def test_the_end_of_a_fight_says_who_is_still_bleeding_and_they_bleed_on():
    game = Duel()
    game.do(Treat("Ann", "add", "S3", "thorax", bleeding=True))
    assert event(game.do(End()), StillBleeding).who.name == "Ann"
    assert losses(game, rolls=[MS]) == [1]


def test_a_wounds_first_test_is_five_minutes_after_it():
    game = bleeding("neck")
    losses(game, 3)
    game.do(Treat("Foe", "add", "S3", "thorax", bleeding=True))
    entry = game.do(PassTime(10), blood_loss=[CS] * 9)
    assert [each.minute for each in timed_rolls(entry, "blood loss")] == [2, 7, 5, 10]


@pytest.mark.parametrize(("aspect", "bleeds"), [("fire", False), ("blunt", True)])
def test_fire_never_bleeds(aspect, bleeds):
    game = Duel()
    game.do(Harm("Foe", "25", aspect, "left thigh"), shock=CS)
    assert game.fighter("Foe").bleeding == bleeds


def test_blood_that_format_2_put_on_the_sheet_carries_on():
    game = bleeding(foe="fatigue 5")
    who = game.fighter("Foe").id
    old = [Shock(who, "70001", 7, 70001, steps=1), Clock(game.view().scene, 7)]
    game.state = Campaign.of(game.state.book, [*game.state.all_rows(), *old], 7)
    game.do(PassTime(5), blood_loss=MS, shock=[99] * 5)
    assert (game.fighter("Foe").state, game.fighter("Foe").stats.fatigue) == ("incapacitated", 10)


def test_a_player_who_runs_an_npc_physician_is_shown_the_roll_and_others_are_not():
    game = bleeding()
    game.npc("Leech")
    game.do(EditNpc("Leech", player=User(BOB.user, BOB.name)))
    roll = event(game.do(Staunch("Foe", character="Leech"), BOB), Checked)
    assert [Viewer.private(game.view(user)).events([roll]) for user in (BOB, ANN)] == [(roll,), ()]
