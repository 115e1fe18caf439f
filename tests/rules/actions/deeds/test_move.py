import pytest

from rules.actions.deeds.advance import Closed, rounded
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.encounters.end import End
from rules.engine.errors import (
    NoDistance,
    Refusal,
    Unknown,
)
from rules.model.encounter import Point
from tests.support.game import ANN, event


def test_moving_to_a_name_ends_in_reach(game):
    game.place(Ann="0 0", Foe="40 30")
    assert event(game.do(MoveTo("foe"), ANN), Closed).foe.name == "Foe"
    reach = game.state.book.arms_length
    assert 0.8 * reach < game.fighter("Ann").distance_to(game.fighter("Foe")) <= reach


def test_a_group_fans_out_around_whom_it_closes_with(game):
    game.bandits(4, position="60")
    game.place(Ann=0)
    game.do(MoveTo("Ann", character="Gob"))
    spots = {game.fighter(f"Gob {n}").position for n in range(1, 5)}
    assert len(spots) == 4
    assert max(at.distance_to(Point()) for at in spots) <= game.state.book.arms_length


@pytest.mark.parametrize(
    ("starts", "next_to"),
    [
        (("80", "97"), ("Ann", "Foe")),
        (("80", "97", "85"), ("Ann", "Foe", "Foe")),
        (("97", "98"), ("Foe", "Foe")),
    ],
)
def test_a_group_that_is_shared_out_stays_with_the_foes_it_has_reached(game, starts, next_to):
    game.bandits(len(starts), position="60")
    game.place(Ann=0, Foe=97.5)
    for number, start in enumerate(starts, 1):
        game.do(MoveTo(start, character=f"Gob {number}"))
    game.do(MoveTo("Ann, Foe", character="Gob"))
    for number, foe in enumerate(next_to, 1):
        assert game.fighter(f"Gob {number}").distance_to(game.fighter(foe)) <= game.state.book.arms_length


@pytest.mark.parametrize(
    ("to", "refusal"), [("Foe", NoDistance), ("Ann", Refusal), ("Lurker", Unknown), ("Nobody", Unknown)]
)
def test_whom_nobody_can_close_with(game, to, refusal):
    game.npc("Lurker", hidden=True, position="10")
    game.refuses(refusal, game.do, MoveTo(to), ANN)


@pytest.mark.parametrize(
    ("action", "cover"), [(MoveTo("5"), ""), (TakeCover("none"), ""), (MoveTo("0"), "low"), (Evade(), "low")]
)
def test_cover_lasts_until_they_move_or_leave_it(game, action, cover):
    game.place(Ann=0)
    game.do(TakeCover("low"), ANN)
    game.do(action, ANN)
    assert game.fighter("Ann").cover == cover


def test_cover_ends_with_the_encounter(game):
    game.do(TakeCover("high"), ANN)
    game.do(End())
    assert game.fighter("Ann").cover == ""


@pytest.mark.parametrize(("length", "said"), [(0, 0), (0.02, 0.1), (1.26, 1.3), (4.5, 4.5), (23.8, 24)])
def test_a_length_is_rounded_but_never_to_nothing(length, said):
    assert rounded(length) == said
