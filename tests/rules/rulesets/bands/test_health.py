import pytest

from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.effects.health import Harm, Treat
from rules.actions.effects.time import PassTime
from rules.actions.rulings.ruling import Rule
from rules.actions.table.testing import SkillTest
from rules.engine.errors import NotAllowed, NothingToDo, NotInTheseRules, Refusal
from rules.rulesets.bands.events import Checked, WentDown
from tests.support.bands import damage
from tests.support.duel import Duel
from tests.support.game import ANN, event, events


@pytest.mark.parametrize("exchange", ["rolled", "called"])
@pytest.mark.parametrize(("impact", "taken"), [("7", 5), ("1", 0), ("2d6", 7), ("2d6+3", 10), ("d6-9", 0)])
def test_harm_is_damage_less_armour_with_no_defence(exchange, impact, taken):
    game = Duel("bands", foe="armour 2, passive_defense 5", answers="best", exchange=exchange)
    (fall,) = game.do(Harm("Foe", impact), impact=[4, 5]).attacks
    assert (damage(fall), game.health(), game.questions) == (taken, [f"health {12 - taken}/12"], [])


def test_harm_can_put_someone_down_and_be_ruled_on():
    game = Duel("bands")
    entry = game.do(Harm("Ann", "12"))
    assert events(entry.attacks[0], WentDown)
    game.do(Rule(entry.id, damage=3))
    assert game.health("Ann") == ["health 9/12"]
    game.do(Rule(entry.id, outcome="miss"))
    assert game.health("Ann") == ["health 12/12"]


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (Harm("Ann", "3", aspect="fire"), NotInTheseRules),
        (Harm("Ann", "3", location="skull"), NotInTheseRules),
        (Harm("Ann", "-3"), Refusal),
        (Treat("Ann", "heal", location="thorax"), NotInTheseRules),
        (Treat("Ann", "clear", location="thorax"), NotInTheseRules),
        (Treat("Ann", "add", "3", bleeding=True), NotInTheseRules),
        (Treat("Ann", "staunch"), NotInTheseRules),
        (Treat("Foe", "heal"), NothingToDo),
        (Staunch(character="Ann"), NotInTheseRules),
        (TreatWounds(character="Ann"), NotInTheseRules),
        (Treat("Ann", "add", "3", aspect="fire"), NotInTheseRules),
        (SkillTest("health", character="Ann"), Refusal),
    ],
)
def test_what_these_rules_lack_is_refused(action, refusal):
    game = Duel("bands")
    game.do(Treat("Ann", "add", "3"))
    game.refuses(refusal, game.do, action)


def test_only_a_gm_deals_harm():
    game = Duel("bands")
    game.refuses(NotAllowed, game.do, Harm("Ann", "3"), ANN)


@pytest.mark.parametrize(
    ("wounds", "amount", "health"), [((3, 4), "5", 10), ((3,), "9", 12), ((30,), "2", 2)]
)
def test_healing_counts_up_from_the_health_that_shows(wounds, amount, health):
    game = Duel("bands")
    for each in wounds:
        game.do(Treat("Foe", "add", str(each)))
    game.do(Treat("Foe", "heal", amount))
    assert game.health() == [f"health {health}/12"]


@pytest.mark.parametrize(("roll", "hits"), [(56, 0), (55, 1), (35, 3)])
def test_a_test_scores_hits(roll, hits):
    entry = Duel("bands").do(SkillTest("athletics", 5), ANN, test=roll)
    assert event(entry, Checked).hits == hits


@pytest.mark.parametrize(
    ("length", "health"),
    [
        ({"hours": 7}, 2),
        ({"hours": 8}, 4),
        ({"days": 1}, 4),
        ({"days": 1, "hours": 8}, 6),
        ({"days": 365}, 12),
    ],
)
def test_each_night_gives_back_health(length, health):
    game = Duel("bands")
    game.do(Treat("Ann", "add", "10"))
    game.do(PassTime(**length))
    assert game.fighter("Ann").health_left == health


def test_a_character_who_is_down_rests_up_from_nothing_and_an_npc_stays_down():
    game = Duel("bands")
    game.do(Treat("Ann, Foe", "add", "40"))
    game.do(PassTime(days=2))
    assert [game.fighter(name).health_left for name in ("Ann", "Foe")] == [4, 0]


@pytest.mark.parametrize(("damage", "left"), [(1, 0), (4, 0), (9, 5)])
def test_what_was_not_rested_off_stands_when_a_wound_is_ruled_on(damage, left):
    game = Duel("bands")
    harm = game.do(Harm("Ann", "4"))
    game.do(PassTime(days=2))
    game.do(Rule(harm.id, damage=damage))
    assert game.fighter("Ann").damage_taken == left


@pytest.mark.parametrize("hours", [[48], [8] * 6, [1] * 48, [7, 26, 15]])
def test_two_days_are_two_nights_however_they_are_let_pass(hours):
    game = Duel("bands")
    game.do(Treat("Ann", "add", "10"))
    for each in hours:
        game.do(PassTime(hours=each))
    assert game.fighter("Ann").health_left == 6


def test_a_fresh_wound_is_followed_by_a_whole_night():
    game = Duel("bands")
    for hours, health in ((8, 10), (7, 6), (1, 2), (8, 2)):
        game.do(Treat("Ann", "add", "4"))
        game.do(PassTime(hours=hours))
        assert game.fighter("Ann").health_left == health


@pytest.mark.parametrize("healing", [PassTime(days=2), Treat("Ann", "heal", "4")])
@pytest.mark.parametrize("ruled", [0, 1])
def test_what_healed_a_wound_that_is_ruled_away_heals_the_others_that_were_there(healing, ruled):
    game = Duel("bands")
    harms = [game.do(Harm("Ann", "4")), game.do(Harm("Ann", "3"))]
    game.do(healing)
    game.do(Harm("Ann", "5"))
    for outcome, taken in (("miss", 5), ("dice", 8)):
        game.do(Rule(harms[ruled].id, outcome=outcome))
        assert game.fighter("Ann").damage_taken == taken
