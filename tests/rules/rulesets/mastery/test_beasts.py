"""Every beast can be played."""

import pytest

from data.catalogue import book
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.model.attack import Outcome
from rules.model.combatant import DROPPED
from tests.support.game import GM, Playthrough


def test_every_beast_can_attack_and_be_hit_where_it_was_aimed_at():
    beasts = [name for name in book("mastery").bodies if name != "human"]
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


@pytest.mark.parametrize(("mode", "dropped"), [("rake d8 edged skill 60", False), ("cut d8 edged", True)])
@pytest.mark.parametrize("has_struck", [False, True])
def test_a_natural_attack_from_homebrew_cannot_be_dropped(mode, dropped, has_struck):
    game = Playthrough()
    game.character()
    game.do(Brew((ItemRow({"name": "Talon", "kind": "melee", "strikes": mode}),)))
    game.npc("Troll", gear="Talon", stats="dodge 50")
    if has_struck:
        game.strike("Straw Butt", by=GM, character="Troll", dice={"attack": 11})
    game.shoot("Troll", distance="60", dice={"attack": 71, "defence": 100, "defence_fumble": 99})
    assert game.fighter("Troll").has(DROPPED, "Talon") == dropped
