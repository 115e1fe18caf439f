import pytest

from rules.actions.deeds.placing import TakeCover
from tests.support.duel import Duel
from tests.support.mastery import MS, chance_of, hit_on, verdict


def covered(height, **options):
    game = Duel(**options)
    game.do(TakeCover(height, "Foe"))
    return game


@pytest.mark.parametrize(("height", "hidden"), [("low", ["calf"]), ("high", ["thorax", "calf"])])
@pytest.mark.parametrize("where", ["skull", "hand", "thorax", "calf"])
def test_a_hit_on_what_cover_hides_strikes_the_cover(height, hidden, where):
    game = covered(height)
    shot = game.fire(dice=hit_on(where))
    assert (shot.outcome, verdict(shot)) == (("miss", "cover") if where in hidden else ("hit", ""))
    assert (chance_of(shot), shot.shaft.rest) == (60, "timber" if where in hidden else "flesh")
    assert bool(game.health()) is (where not in hidden)


def test_cover_does_nothing_against_a_volley_or_a_blow():
    game = covered("high")
    assert game.fire(300, dice=hit_on("calf", attack=MS, scatter=1)).outcome == "hit"
    assert game.strike("Foe", dice=hit_on("calf")).outcome == "hit"


@pytest.mark.parametrize(
    "leave", [lambda game: game.place(Foe=90), lambda game: game.do(TakeCover("none", "Foe"))]
)
def test_cover_lasts_until_they_move_or_leave_it(leave):
    game = covered("low")
    game.place(Foe=100)
    assert [game.fire(dice=hit_on("calf")).outcome for _ in range(2)] == ["miss", "miss"]
    leave(game)
    assert game.fire(dice=hit_on("calf")).outcome == "hit"


@pytest.mark.parametrize("condition", ["prone", "incapacitated", "unconscious"])
@pytest.mark.parametrize(("distance", "chance"), [(105, 60), (106, 50), (300, 50)])
def test_someone_on_the_ground_is_harder_to_shoot_beyond_point_blank(condition, distance, chance):
    game = Duel()
    game.impose(condition)
    assert chance_of(game.fire(distance)) == chance


def test_a_prone_shooter_has_no_penalty():
    game = Duel()
    game.impose("prone", "Ann")
    assert chance_of(game.fire()) == 60


@pytest.mark.parametrize(("before", "after", "outcome"), [(None, "high", "hit"), ("high", "none", "miss")])
def test_cover_is_as_it_was_when_the_arrow_was_loosed(before, after, outcome):
    game = Duel()
    game.bob()
    if before:
        game.do(TakeCover(before, "Bob"))
    assert game.fire(target="Bob", dice=hit_on("calf")).outcome == "pending"
    game.do(TakeCover(after, "Bob"))
    assert game.answer("ignore", dice=hit_on("calf")).outcome == outcome
