"""Every beast can be played."""

from data.catalogue import book
from rules.model.attack import Outcome
from tests.support.game import GM, Playthrough


def test_every_beast_can_attack_and_be_hit_where_it_was_aimed_at():
    beasts = [name for name in book("mastery").body_names if name != "human"]
    assert len(beasts) >= 91
    for name in beasts:
        game = Playthrough()
        game.character()
        game.npc("Beast", template=name)
        body = game.fighter("Beast").stats.body

        strike = game.strike("Straw Butt", by=GM, character="Beast")
        assert strike.declared.mode in [mode.name for mode in body.attacks], name
        for zone in body.zones:
            game.npc(zone.name, template=name)
            dice = {"attack": 11, "zone": 1}
            shot = game.shoot(
                zone.name, distance="60", at=zone.name, unaware=True, by=GM, character="Ann", dice=dice
            )
            assert shot.outcome is Outcome.HIT, (name, zone.name)
            struck = next(
                fields["location"]
                for each in shot.result.events
                if "location" in (fields := each.log_fields())
            )
            assert struck in [at.name for part in zone.parts for at in part.locations], (name, zone.name)
