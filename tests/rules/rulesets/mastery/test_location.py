from collections import Counter

import pytest

from rules.actions.deeds.shoot import Shoot
from tests.support.duel import Duel, errors
from tests.support.mastery import (
    blow,
    verdict,
)

HUMAN = {
    "head": (
        1,
        {"skull": 500, "eye": 30, "nose": 30, "cheek": 120, "ear": 30, "mouth": 30, "jaw": 60, "neck": 200},
    ),
    "arms": (4, {"shoulder": 30, "upper arm": 30, "elbow": 10, "forearm": 20, "hand": 10}),
    "torso": (4, {"thorax": 40, "abdomen": 40, "pelvis": 20}),
    "legs": (6, {"thigh": 40, "knee": 10, "calf": 30, "foot": 20}),
}


def sure_hit(target):
    return Shoot(target=target, distance="150", roll=1, character="Ann")


def bare(shot):
    return blow(shot).location.removeprefix("left ").removeprefix("right ")


@pytest.mark.parametrize(
    ("at", "distance", "die", "face", "zone"),
    [
        ("head", 105, "d6", 1, "head"),
        ("head", 105, "d6", 2, "arms"),
        ("head", 105, "d6", 5, "arms"),
        ("head", 105, "d6", 6, "torso"),
        ("head", 106, "d8", 1, "head"),
        ("head", 106, "d8", 8, "torso"),
        ("neck", 106, "d8", 1, "head"),
        ("left forearm", 106, "d8", 4, "arms"),
        ("torso", 106, "d8", 4, "torso"),
        ("torso", 106, "d8", 5, "legs"),
        ("legs", 106, "d8", 6, "legs"),
        ("legs", 106, "d8", 7, None),
        (None, 105, "d15", 1, "head"),
        (None, 106, "d15", 9, "torso"),
        (None, 106, "d15", 15, "legs"),
    ],
)
def test_the_zone_die_walks_down_from_the_aim(at, distance, die, face, zone):
    shot = Duel().fire(distance, at=at, dice={"attack": 1, "zone": face})
    assert shot.dice[f"zone {die}"] == face
    assert bare(shot) in HUMAN[zone][1] if zone else (shot.outcome, verdict(shot)) == ("miss", "drifted")


@pytest.mark.parametrize(
    ("beast", "hits"), [(None, 8), ("warhorse", 8), ("stag", 8), ("wolf", 6), ("crow", 3)]
)
def test_an_aimed_shot_drifts_off_a_small_target(beast, hits):
    shots = [Duel(template=beast).fire(at="head", dice={"attack": 1, "zone": face}) for face in range(1, 9)]
    assert [shot.outcome for shot in shots] == ["hit"] * hits + ["miss"] * (8 - hits)


def test_an_unaimed_hit_never_drifts_off():
    shots = Duel(template="crow").sample(100, sure_hit("Foe"))
    assert {shot.outcome for shot in shots} == {"hit"}


def test_unaimed_hits_follow_the_weights():
    shots = list(Duel(seed=1).sample(4000, sure_hit("Straw Butt")))
    seen = Counter(map(bare, shots))
    for numbers, locations in HUMAN.values():
        for name, weight in locations.items():
            assert errors(seen[name], 4000, numbers / 15 * weight / sum(locations.values())) < 4, name
    sides = Counter(blow(shot).location.split()[0] for shot in shots)
    assert errors(sides["left"], sides["left"] + sides["right"], 0.5) < 4


def test_a_part_is_drawn_by_its_weight_within_the_zone():
    seen = Counter(map(bare, Duel(template="wolf", seed=2).sample(1500, sure_hit("Foe"))))
    for name, chance in {"head": 1 / 10, "neck": 1 / 15, "foreleg": 1 / 6, "tail": 1 / 6}.items():
        assert errors(seen[name], 1500, chance) < 4, name
