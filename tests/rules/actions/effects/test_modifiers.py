from rules.actions.effects.modifiers import SetModifier
from rules.engine.errors import Refusal
from rules.model.terms import Term
from tests.support.game import BOB, GM
from tests.support.skirmish import MISS


def test_a_list_of_nobody_is_refused(game):
    game.refuses(Refusal, game.do, SetModifier("fog", -5, shooter=","), match="names nobody")


def test_a_standing_modifier_on_the_party_counts_for_shots_and_strikes(game):
    game.do(SetModifier("blessed", 5, shooter="party"))
    attacks = (
        game.fire(dice=MISS),
        game.strike("Foe", BOB, MISS),
        game.strike("Bob", GM, MISS, character="Foe"),
    )
    assert [Term("blessed", 5) in each.terms for each in attacks] == [True, True, False]
