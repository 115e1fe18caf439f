import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.effects.health import Treat
from rules.actions.table.campaign import ChangeSetting
from rules.combat.events import Undefended
from rules.engine.errors import NotAllowed, Refusal, Unable
from rules.rulesets.bands.events import DefenceChecked
from rules.rulesets.bands.hits import is_complication
from tests.support.bands import chance, damage, left, scored
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM, event, events


def test_the_default_sheet():
    game = Duel("bands")
    assert {name: game.fighter("Foe").stat(name) for name in game.state.book.stats} == {
        "strength": 15,
        "ranged": 40,
        "melee": 40,
        "athletics": 40,
        "defense": 40,
        "passive_defense": 0,
        "armour": 0,
        "health": 12,
        "initiative": 0,
        "move": 12,
        "flies": 0,
    }


@pytest.mark.parametrize(
    ("skill", "roll", "hits"),
    [
        (60, 61, 0),
        (60, 60, 1),
        (60, 51, 1),
        (60, 50, 2),
        (60, 1, 6),
        (0, 1, 1),
        (0, 2, 0),
        (120, 99, 3),
        (120, 100, 0),
    ],
)
def test_hits(skill, roll, hits):
    assert scored(Duel("bands", f"ranged {skill}").fire(dice={"attack": roll})).hits == hits


def test_doubles_are_complications():
    assert list(filter(is_complication, range(1, 101))) == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]


@pytest.mark.parametrize(
    ("foe", "answers", "rolls", "taken"),
    [
        (None, "ignore", [60], 4),
        (None, "ignore", [40], 6),
        ("armour 2", "ignore", [40], 4),
        ("armour 9", "ignore", [40], 0),
        ("passive_defense 2", "ignore", [40], 4),
        ("passive_defense 3", "ignore", [40], None),
        (None, "best", [40, 41], 6),
        (None, "best", [40, 40], 5),
        ("passive_defense 1", "best", [40, 40], 4),
        ("passive_defense 1", "best", [40, 30], None),
    ],
)
def test_defence_cancels_hits_and_what_is_left_does_damage(foe, answers, rolls, taken):
    game = Duel("bands", foe=foe, answers=answers)
    shot = game.fire(dice={"attack": rolls[0], "defence": rolls[1:]})
    assert (shot.outcome, damage(shot)) == ("miss" if taken is None else "hit", taken)
    assert game.health() == [f"health {12 - (taken or 0)}/12"]


def test_at_no_health_they_are_down():
    game = Duel("bands", foe="health 8", wears="Shortbow")
    game.fire(dice={"attack": 60})
    assert game.health() == ["health 4/8"]
    game.fire(dice={"attack": 60})
    game.refuses(Unable, game.fire, target="Ann", by=GM, character="Foe")


@pytest.mark.parametrize("why", ["unaware", "pinned"])
def test_the_helpless_have_only_passive_defense(why):
    game = Duel("bands", foe="defense 99, passive_defense 1", answers="best")
    game.impose(why)
    shot = game.fire(dice={"attack": 40})
    assert (events(shot, DefenceChecked), event(shot, Undefended).why, damage(shot)) == ([], why, 5)


@pytest.mark.parametrize(("answer", "outcome"), [("defend", "miss"), ("passive", "hit")])
def test_a_player_chooses_their_defence(answer, outcome):
    game = Duel("bands")
    game.bob()
    assert game.fire(target="Bob", dice={"attack": 60}).outcome == "pending"
    assert game.answer(answer, BOB, {"defence": 40}).outcome == outcome


def test_a_waiting_shot_lands_undefended_on_a_target_who_has_gone_down():
    game = Duel("bands")
    game.bob("defense 99")
    game.fire(target="Bob", dice={"attack": 60})
    game.do(Treat("Bob", "add", "12"))
    shot = game.answer("defend", BOB)
    assert (shot.outcome, events(shot, DefenceChecked), event(shot, Undefended).why) == ("hit", [], "down")


@pytest.mark.parametrize(
    ("call", "outcome", "setback"),
    [
        ("success", "hit", False),
        ("failure", "miss", False),
        ("success with Complication", "hit", True),
        ("failure with Complication", "miss", True),
    ],
)
def test_a_called_exchange_rolls_nothing(call, outcome, setback):
    game = Duel("bands", exchange="called", answers="best", foe="armour 3")
    game.do(TakeAim(ap=1), ANN)
    shot = game.fire(8)
    assert (shot.outcome, chance(shot), left(shot)) == ("pending", 85, 199)
    game.refuses(NotAllowed, game.answer, call, BOB)
    shot = game.answer(call, ANN)
    if outcome == "hit":
        game.refuses(NotAllowed, game.answer, "enter damage", ANN, text="5")
        shot = game.answer("enter damage", text="5")
    assert (shot.outcome, shot.dice, bool(game.questions)) == (outcome, {}, setback)
    assert game.health() == [f"health {7 if outcome == 'hit' else 12}/12"]


def test_collateral_fire_still_runs_in_a_called_exchange():
    game = Duel("bands", exchange="called")
    game.npc("Baker")
    game.fire(crowd="Baker")
    game.answer("success with Complication", ANN)
    game.answer("collateral", dice={"collateral": 2})
    game.answer("enter damage", text="5")
    assert (game.health(), game.health("Baker")) == (["health 12/12"], ["health 7/12"])


def test_a_roll_by_hand_does_not_bring_the_house_exchange_back():
    game = Duel("bands", exchange="called", player_rolls="on")
    game.refuses(Refusal, game.fire, roll=12, match="Leave out roll")


def test_a_shot_stays_in_the_exchange_that_it_began_in():
    game = Duel("bands")
    game.bob()
    game.fire(target="Bob", dice={"attack": 60})
    game.do(ChangeSetting(name="exchange", value="called"))
    assert damage(game.answer("passive", BOB)) == 4
