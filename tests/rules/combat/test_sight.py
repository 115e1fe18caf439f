import pytest

from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.shoot import Shoot
from rules.actions.maps.doors import OpenDoor
from rules.actions.maps.layout import ClearMap, LoadMap
from rules.actions.maps.walls import DrawWall
from rules.actions.rulings.ruling import Rule
from rules.combat.sight import NoLineOfFire
from rules.engine.errors import Refusal
from rules.engine.stored import encode
from rules.model.attack import Shelter
from rules.model.maps import Grid, Wall
from tests.support.bands import chance
from tests.support.duel import Duel
from tests.support.game import ANN, GM


def behind(height, ruleset="bands"):
    """Foe stands right behind a wall, ten squares from Ann."""
    game = Duel(ruleset)
    game.place(Ann="A5", Foe="K5")
    game.do(DrawWall("K1", "K10", height))
    return game


@pytest.mark.parametrize(
    ("wall", "taken", "shelter", "expected"),
    [
        ("low", None, Shelter("low", wall=True), 60),
        ("high", None, Shelter("high", wall=True), 50),
        ("low", "high", Shelter("high"), 50),
        ("high", "low", Shelter("high", wall=True), 50),
        ("window", "low", Shelter("low"), 60),
        ("window", None, None, 70),
    ],
)
def test_the_better_cover_counts(wall, taken, shelter, expected):
    game = behind(wall)
    if taken:
        game.do(TakeCover(taken, "Foe"))
    shot = game.fire(None)
    assert (shot.declared.shelter_of(shot.victim.id), chance(shot)) == (shelter, expected)


def test_a_shot_that_the_gm_allows_through_a_wall_meets_high_cover():
    assert chance(behind("full").fire(None, by=GM, character="Ann", allow=True)) == 50


def test_a_typed_distance_takes_no_shot_through_a_wall():
    with pytest.raises(NoLineOfFire):
        behind("full").fire(10)


def test_a_late_ruling_uses_the_ground_as_it_was():
    game = behind("high")
    game.npc("Baker")
    game.place(Baker="K7")
    shot = game.fire(None, dice={"attack": 95})
    game.do(ClearMap())
    game.place(Baker="B5")
    game.do(Rule(shot.entry, target="Baker"), defence=100)
    assert chance(game.now(shot)) == 50


def test_nobody_behind_a_wall_crowds_a_shot():
    game = Duel("bands")
    game.npc("Baker")
    game.place(Ann="A5", Foe="K5", Baker="K6")
    assert [each.who.name for each in game.fire(None, dice={"attack": 1}).declared.crowd] == ["Baker"]
    game.do(DrawWall("A6", "N6"))
    assert not game.fire(None).declared.crowd


def test_a_group_shoots_at_those_whom_it_can_see():
    game = behind("full")
    game.npc("Baker")
    game.place(Baker="E9")
    game.bob(kit="Shortbow, 20 Arrow")
    game.place(Bob="A9")
    shots = game.do(Shoot(target="Foe, Baker", character="Ann, Bob")).attacks
    assert [each.declared.target.name for each in shots] == ["Baker", "Baker"]


def test_a_door_is_opened_only_from_beside_it():
    game = behind("full")
    game.do(DrawWall("K5", "K6", "door"))
    (door,) = game.view(GM).battlefield.ground.doors
    with pytest.raises(Refusal, match="not beside"):
        game.do(OpenDoor(door.id, True), ANN)
    game.do(OpenDoor(door.id, True, "Foe"))
    assert chance(game.fire(None)) == 70
    game.do(OpenDoor(door.id, False, "Foe"))
    with pytest.raises(NoLineOfFire):
        game.fire(None)


def test_changing_one_wall_of_thousands_makes_a_small_entry():
    game = Duel()
    walls = [Wall(x * 10, y * 10, x * 10 + 5, y * 10) for x in range(70) for y in range(70)]
    game.do(LoadMap(Grid(200, 200, 5), tuple(walls)))
    assert len(encode(game.do(DrawWall("C3", "D3", "door")))) < 5000
