from rules.actions.people.characters import Retire, UseCharacter
from rules.combat.events import AmmunitionLeft
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from tests.support.game import ANN, BOB, event


def test_nobody_comes_out_of_retirement_into_a_name_that_is_taken(game):
    game.do(Retire(), ANN)
    game.character("Ann", by=BOB)
    game.refuses(Refusal, game.do, UseCharacter("An"), ANN, match="Someone else is called Ann")


def test_the_retired_are_limited_too(game, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_EVER", 2)
    game.do(Retire(), ANN)
    game.refuses(OverLimit, game.character, "Wat")


def test_an_npcs_template_gives_a_character_something_to_shoot(game):
    game.character("Wat", "bandit")
    assert event(game.fire_as("Wat")[0], AmmunitionLeft).left == 11
