import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.strike import Strike
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Treat
from rules.actions.effects.modifiers import SetModifier
from rules.actions.gear.quiver import Give, Restock
from rules.actions.people.characters import EditCharacter, UseCharacter
from rules.actions.people.sheets import Equip, SetDefence
from rules.actions.table.testing import SkillTest
from rules.combat.events import PassedOver
from rules.engine.errors import (
    NotAllowed,
)
from tests.support.game import ANN, BOB, events
from tests.support.skirmish import Skirmish


def commands(game):
    """Each acts for or on whoever it is given."""
    aim = {"ap": 1} if game.ruleset == "bands" else {"at": "legs"}
    wound = ("3",) if game.ruleset == "bands" else ("S2", "thorax")
    return {
        "aim": lambda who: TakeAim(**aim, character=who),
        "condition": lambda who: ImposeCondition("prone", character=who),
        "cover": lambda who: TakeCover("low", who),
        "defence": lambda who: SetDefence("best", who),
        "edit": lambda who: EditCharacter("melee 33", character=who),
        "equip": lambda who: Equip("Mace", who),
        "evade": lambda who: Evade(character=who),
        "give": lambda who: Give(who, game.arrow, 1, "Foe"),
        "harm": lambda who: game.harm(who, "1"),
        "modifier": lambda who: SetModifier("fog", -5, target=who),
        "move": lambda who: MoveTo("30", character=who),
        "restock": lambda who: Restock("add", game.arrow, 1, character=who),
        "strike": lambda who: Strike(target="Foe", character=who),
        "test": lambda who: SkillTest("strength", character=who),
        "wound": lambda who: Treat(who, "add", *wound),
    }


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize(
    ("typed", "names"),
    [("party", {"Ann", "Bob"}), ("Gob", {"Gob 1", "Gob 2"}), ("Bob, Gob 2, bob", {"Bob", "Gob 2"})],
)
def test_a_command_takes_a_list_a_group_or_the_party_as_one_entry(ruleset, typed, names):
    game = Skirmish(ruleset)
    game.bandits(2)
    ids = {game.fighter(name).id: name for name in ("Ann", "Bob", "Gob 1", "Gob 2")}
    state = game.state
    for command, action in commands(game).items():
        game.state = state
        entry = game.do(action(typed), attack=[98, 98])
        assert {ids[who] for who in entry.involves if who in ids} == names, command
        assert not events(entry, PassedOver), command


@pytest.mark.parametrize("typed", ["party", "Ann, Bob", "Ann, Foe"])
def test_a_player_cannot_act_for_others_through_a_list(typed):
    game = Skirmish("bands")
    game.refuses(NotAllowed, game.do, Evade(character=typed), ANN)


def test_the_party_is_each_players_active_character_unless_busy_elsewhere():
    game = Skirmish("bands")
    game.character("Wat")
    game.do(UseCharacter("Wat"), ANN)
    game.do(MoveTo("0"), BOB._replace(channel=11))
    assert [each.who.name for each in game.do(Evade(character="party")).events] == ["Wat"]
