from collections import Counter
from random import Random

import pytest

from data.catalogue import book
from rules.engine.dice import Dice, Throw
from rules.rulesets.mastery.injury import location_in
from rules.rulesets.mastery.modes import Mode

MASTERY = book("mastery")


def test_every_animal_is_a_template_with_a_body_and_an_attack():
    human, *beasts = MASTERY.bodies
    assert (human, len(set(beasts) - {"wolf", "warhorse"})) == ("human", 91)
    for name in beasts:
        assert MASTERY.templates.get(name).sheet.body == name
        attacks = MASTERY.bodies[name].attacks
        assert {(mode.hands, mode.block, mode.skill > 0) for mode in attacks} == {(0, None, True)}


def test_the_wolfs_bite():
    assert MASTERY.bodies["wolf"].attacks == (
        Mode(
            "bite",
            Throw(1, 6),
            "piercing",
            zone_die=1,
            hands=0,
            block=None,
            pierces=1,
            skill=70,
            role="manipulator",
        ),
    )


@pytest.mark.parametrize("name", MASTERY.bodies)
def test_locations_follow_their_weights(name):
    body, rng, hits = MASTERY.bodies[name], Random(name), 600
    seen = Counter(location_in(rng.choice(body.numbered), Dice(rng)).name for _ in range(hits))
    for zone in body.zones:
        for part in zone.parts:
            share = zone.numbers / len(body.numbered) * part.weight / sum(each.weight for each in zone.parts)
            for at in part.locations:
                expected = hits * share * at.weight / sum(each.weight for each in part.locations)
                assert abs(seen[at.name] - expected) < 4 * expected**0.5 + 2, at.name
