import math
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from rules.engine.errors import Refusal
from rules.model.encounter import Point
from rules.model.ground import Ground
from rules.model.maps import Door, Grid, Wall
from rules.model.terrain import level
from rules.model.terrain.index import distance_from

GRID = Grid(20, 20, 5)


def across(height=0, kind="", **more):
    """A wall from the top of the map to the bottom, 50 ft from its left edge."""
    return Ground("ft", GRID, [Wall(50, 0, 50, 100, height, kind, **more)])


@pytest.mark.parametrize(
    ("ground", "shooter", "target", "cover"),
    [
        (across(), "A5", "K5", "full"),
        (across(), "A5", "J5", ""),
        (across(kind="window"), "A5", "K5", ""),
        (across(kind="door"), "A5", "K5", "full"),
        (across(kind="door", open=True), "A5", "K5", ""),
        (across(3), "A5", "K5", "low"),
        (across(3), "K5", "A5", ""),
        (across(4.5), "A5", "K5", "high"),
        (across(4.5), "A5 40", "L5", ""),
        (across(10), "A5", "K5", "full"),
        (across(23), "A5", "K5 20", "low"),
        (across(23), "K5 20", "A5", ""),
        (across(23), "K5 20", "J5", ""),
        (across(23), "J5", "K5 20", "full"),
        (across(23), "M5 20", "J5", "full"),
        (across(23), "A5", "M5", "full"),
        (across(20), "I5", "K5 20", "high"),
        (across(), "A5", "50 22.5", ""),
        (across(), "50 22.5", "A5", ""),
        (Ground("m", None, [Wall(15, 0, 15, 30, 0.9)]), "A5", "K5", "low"),
        (Ground("m", None, [Wall(15, 0, 15, 30, 1.35)]), "A5", "K5", "high"),
    ],
)
def test_cover(ground, shooter, target, cover):
    assert ground.cover(ground.read(shooter), ground.read(target)) == cover


def test_someone_prone_behind_a_low_wall_neither_sees_nor_is_seen():
    ground = across(3)
    far, behind = ground.read("A5"), ground.read("K5")
    assert ground.cover(far, behind, target_prone=True) == "full"
    assert ground.cover(behind, far, shooter_prone=True) == "full"


@pytest.mark.parametrize(
    ("ground", "start", "end", "length", "climb", "drop"),
    [
        (Ground("ft"), "0", "30 40", 50, 0, 0),
        (Ground("ft"), "0", "30 40 5", 50, 0, 0),
        (Ground("ft"), "0", "30 40 12", 62, 12, 0),
        (across(3), "I5", "L5", 25, 0, 0),
        (across(4.5), "I5", "L5", 25, 0, 0),
        (across(kind="door", open=True), "I5", "L5", 15, 0, 0),
        (across(20), "I5", "L5", 35, 20, 0),
        (across(23), "J5", "K5 20", 22.5, 20, 0),
        (across(23), "K5 20", "J5", 22.5, 0, 20),
        (across(23), "K5 20", "M5", 31.25 + 1.25, 0, 20),
        (across(23), "K5 20", "K9 20", 20, 0, 0),
    ],
)
def test_a_way(ground, start, end, length, climb, drop):
    way = ground.way(ground.read(start), ground.read(end))
    assert (way.length, way.climb, way.drop, way.end) == (length, climb, drop, ground.read(end))


@pytest.mark.parametrize("kind", ["", "door", "window"])
def test_there_is_no_way_past_a_wall_from_edge_to_edge(kind):
    assert across(kind=kind).way(Point(10, 10), Point(90, 10)) is None


def test_a_wall_with_a_way_round_is_not_climbed():
    way = Ground("ft", GRID, [Wall(50, 0, 50, 60, 10)]).way(Point(40, 10), Point(60, 10))
    assert not way.climb
    assert way.length == pytest.approx(2 * math.hypot(10, 50), abs=4)


def test_nobody_stops_part_of_the_way_up_or_in_a_wall():
    ground = across(23)
    way = ground.way(ground.read("H5"), ground.read("K5 20"))
    assert way.after(25) == way.before_climb.end == Point(48.75, 22.5)
    assert way.after(32).z == 20
    assert across().way(Point(10, 10), Point(50, 10)).end == Point(48.75, 10)


def test_a_walk_along_a_rampart_follows_it_round_the_corner():
    ground = Ground("ft", GRID, [Wall(20, 20, 80, 20, 23), Wall(80, 20, 80, 80, 23)])
    way = ground.way(ground.read("E5 20"), ground.read("P15 20"))
    assert 100 < way.length <= 105
    assert not way.climb
    assert ground.name(ground.as_far_as(ground.read("E5 20"), ground.read("E15"))) == "E6, 20 ft up"


def test_between_two_ramparts_one_goes_down_and_up_again():
    ground = Ground("ft", GRID, [Wall(20, 20, 80, 20, 23), Wall(20, 80, 80, 80, 23)])
    way = ground.way(ground.read("H5 20"), ground.read("H16 20"))
    assert (way.drop, way.climb) == (20, 20)


def test_a_flier_climbs_nothing():
    way = across(20).way(Point(40, 10), Point(60, 10), flying=True)
    assert (way.length, way.climb, way.end) == (60, 0, Point(60, 10))


def test_closing_stops_within_reach_and_short_of_a_low_wall():
    ground = across(3)
    way = ground.way_to_reach(ground.read("E5"), ground.read("K5"), 5)
    assert way.length == pytest.approx(25, abs=0.001)
    assert way.end.distance_to(ground.read("K5")) <= 5


@pytest.mark.parametrize(
    ("end", "stop"),
    [(Point(90, 10), Point(48.75, 10)), (Point(-30, 10), Point(1.25, 10)), (Point(9, 9),) * 2],
)
def test_going_straight_stops_short_of_walls_and_the_edge(end, stop):
    assert across(3).as_far_as(Point(10, 10), end) == stop


def test_shelter_is_behind_the_wall():
    ground = Ground("ft", GRID, [Wall(50, 20, 50, 40, 4.5)])
    spots = ground.sheltered_spots(ground.read("K10"), ground.read("A6"), 25)
    assert ground.name(spots[0]) == "K8"
    assert all(ground.cover(ground.read("A6"), spot) for spot in spots)


@pytest.mark.parametrize(
    ("at", "beside"), [("J5", True), ("K5", True), ("I5", False), ("K4", False), ("K5 20", False)]
)
def test_who_is_beside_a_door(at, beside):
    ground = Ground("ft", GRID, [Wall(50, 20, 70, 20)], [Door(1, 2, Wall(50, 20, 50, 25, kind="door"))])
    assert bool(ground.doors_beside(ground.read(at))) == beside


@pytest.mark.parametrize(
    ("typed", "at", "name"),
    [
        ("C4", Point(12.5, 17.5), "C4"),
        ("c4 20", Point(12.5, 17.5, 20), "C4, 20 ft up"),
        ("C4, 20 ft up", Point(12.5, 17.5, 20), "C4, 20 ft up"),
        ("AA1", Point(132.5, 2.5), "AA1"),
        ("120 15 20", Point(120, 15, 20), "Y4, 20 ft up"),
        ("40 5 1 yards", Point(120, 15, 3), "Y4, 3 ft up"),
        ("120", Point(120), "Y1"),
    ],
)
def test_a_position_on_a_map(typed, at, name):
    ground = Ground("ft", Grid(30, 10, 5))
    assert ground.read(typed) == at
    assert ground.name(at) == name


def test_open_ground_names_a_place_by_its_numbers():
    assert Ground("ft").name(Point(120, 15, 20)) == "(120, 15) ft, 20 ft up"


@pytest.mark.parametrize(
    ("typed", "why"), [("U1", "A1 to T20"), ("-5", "off the map"), ("C4 -5", "negative")]
)
def test_a_position_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        across().read(typed)


def random_ground(rng, count):
    walls = []
    for _ in range(count):
        x, y = rng.randrange(0, 101, 5), rng.randrange(0, 101, 5)
        dx, dy = rng.choice(
            [(rng.randint(1, 6) * 5, 0), (0, rng.randint(1, 6) * 5), (rng.randint(-20, 20), 15)]
        )
        walls.append(
            Wall(x, y, x + dx, y + dy, rng.choice([0, 0, 3, 4.5, 10, 23]), rng.choice(["", "", "window"]))
        )
    return Ground("ft", GRID, walls)


def random_point(rng, heights=(0,)):
    return Point(rng.randrange(20) * 5 + 2.53, rng.randrange(20) * 5 + 2.41, rng.choice(heights))


def crossing(start, end, wall):
    """How far along a line it meets a wall, in exact arithmetic."""
    ax, ay, bx, by, cx, cy, dx, dy = (
        Fraction(str(each)) for each in (start.x, start.y, end.x, end.y, wall.x1, wall.y1, wall.x2, wall.y2)
    )
    turn = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if not turn:
        return None
    along = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / turn
    on_wall = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / turn
    return along if 0 <= along <= 1 and 0 <= on_wall <= 1 else None


def is_parapet_of(archer, wall):
    return wall.height == archer.z + 3 and distance_from(wall, (archer.x, archer.y)) <= 5


@pytest.mark.parametrize("seed", range(10))
def test_cover_agrees_with_trying_every_line_against_every_wall(seed):
    rng = Random(seed)
    ground = random_ground(rng, rng.randint(1, 20))
    for _ in range(40):
        shooter, target = random_point(rng, (0, 0, 20)), random_point(rng, (0, 0, 20))
        shooter_prone, target_prone = rng.random() < 0.2, rng.random() < 0.2
        eye = shooter.z + (1 if shooter_prone else 5)
        crossed = [(crossing(shooter, target, wall), wall) for wall in ground.walls if wall.kind != "window"]
        if shooter.z and not shooter_prone:
            crossed = [(along, wall) for along, wall in crossed if not is_parapet_of(shooter, wall)]
        stopped = sum(
            any(
                along is not None and eye + (target.z + part - eye) * along < (wall.height or math.inf)
                for along, wall in crossed
            )
            for part in ((1, 1, 1) if target_prone else (1.5, 4, 5.5))
        )
        found = ground.cover(shooter, target, shooter_prone=shooter_prone, target_prone=target_prone)
        assert found == ["", "low", "high", "full"][stopped]


@pytest.mark.parametrize("few_corners", [0, 1000], ids=["square by square", "corner to corner"])
@pytest.mark.parametrize("seed", range(8))
def test_no_way_goes_through_a_wall_or_off_the_map(seed, few_corners, monkeypatch):
    monkeypatch.setattr(level, "FEW_CORNERS", few_corners)
    rng = Random(seed)
    ground = random_ground(rng, rng.randint(5, 30))
    ways = [ground.way(random_point(rng), random_point(rng)) for _ in range(8)]
    assert any(ways)
    for way in filter(None, ways):
        assert way.length >= way.start.distance_to(way.end) - 1e-5
        for (start, end), leg in zip(
            pairwise([way.start, *(leg.to for leg in way.legs)]), way.legs, strict=True
        ):
            assert ground.on_map(end)
            for wall in (wall for wall in ground.walls if crossing(start, end, wall) is not None):
                assert wall.height
                assert leg.whole
                assert leg.length >= 10
                assert wall.height <= max(4.5, leg.climb)
        assert not ground.in_wall(way.after(rng.uniform(0, way.length)))


@pytest.mark.parametrize("seed", range(4))
def test_the_search_for_large_maps_finds_nearly_the_shortest_way(seed, monkeypatch):
    rng = Random(seed)
    walls = [wall.but(height=0) for wall in random_ground(rng, 15).walls]
    ends = [(random_point(rng), random_point(rng)) for _ in range(8)]
    ground = Ground("ft", GRID, walls)
    exact = [ground.way(*each) for each in ends]
    monkeypatch.setattr(level, "FEW_CORNERS", 0)
    ground = Ground("ft", GRID, walls)
    for shortest, found in zip(exact, (ground.way(*each) for each in ends), strict=True):
        assert (shortest is None) == (found is None)
        assert found is None or shortest.length - 2 <= found.length <= 1.1 * shortest.length
