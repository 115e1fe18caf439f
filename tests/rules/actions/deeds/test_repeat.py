import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.repeat import AttackAgain
from rules.actions.people.characters import UseCharacter
from rules.actions.people.npcs import EditNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.campaign import User
from rules.combat.events import AmmunitionLeft, NotRepeated
from rules.engine.errors import (
    Gone,
    NotAllowed,
    Stale,
)
from tests.support.game import ANN, BOB, GM, event
from tests.support.skirmish import MISS


def again(game, attack, by=ANN, **options):
    return game.do(AttackAgain(attack.entry, **options), by, **MISS).attacks[0]


def test_a_group_s_attack_is_not_repeated_once_its_first_attacker_has_gone(game):
    game.npc("Bandit", template="bandit", count=2)
    shot = game.fire(10, target="Ann", by=GM, character="Bandit", dice=MISS)
    game.do(RemoveNpc("Bandit 1"))
    with pytest.raises(Gone):
        again(game, shot, GM)


def test_a_typed_distance_is_kept_and_a_modifier_is_dropped_aloud(game):
    game.place(Ann=0, Foe=9)
    shot = again(game, game.fire(20, modifier=-20, dice=MISS))
    assert (shot.declared.range.distance, shot.declared.modifier) == (20, ())
    assert (event(shot, NotRepeated).modifier, event(shot, NotRepeated).distance) == (-20, False)


@pytest.mark.parametrize("mover", ["Ann", "Foe"])
def test_a_typed_distance_ends_when_either_side_moves(game, mover):
    game.place(Ann=0, Foe=10)
    first = game.fire(20, dice=MISS)
    game.place(**{mover: 5})
    shot = again(game, first)
    assert (shot.declared.range.distance, event(shot, NotRepeated).distance) == (5, True)


def test_a_new_aim_goes_before_the_old_cards_part(mastery):
    first = mastery.fire(at="head", dice=MISS)
    mastery.do(TakeAim(at="legs"), ANN)
    assert again(mastery, first).declared.at == "legs"


def test_it_is_for_the_character_who_made_it_and_works_once(game):
    first = game.fire(dice=MISS)
    game.character("Wat")
    game.do(UseCharacter("Wat"), ANN)
    game.refuses(NotAllowed, again, game, first, BOB)
    assert again(game, first).attacker.name == "Ann"
    game.refuses(Stale, again, game, first)


def test_undoing_a_repeat_gives_the_button_back(game):
    first = game.fire(dice=MISS)
    game.do(UndoEntry(again(game, first).entry))
    assert event(again(game, first), AmmunitionLeft).left == 198


def test_a_strike_is_repeated_with_its_own_weapon(game):
    game.give("Club, Dagger")
    first = game.strike("Foe", weapon="Dagger", dice=MISS)
    game.strike("Bob", weapon="Club", dice=MISS)
    blow = again(game, first).declared
    assert (blow.kind, blow.weapon, blow.mode) == ("strike", "Dagger", first.declared.mode)


def test_a_player_repeats_the_attack_of_an_npc_while_they_run_them(game):
    game.bandits(name="Guide")
    game.do(EditNpc("Guide", player=User(BOB.user, BOB.name)))
    second = again(game, game.fire(20, "Straw Butt", BOB, MISS, character="Guide"), BOB)
    assert second.attacker.name == "Guide"
    game.refuses(NotAllowed, again, game, second, ANN)
    game.do(EditNpc("Guide", player=User(GM.user, GM.name)))
    game.refuses(NotAllowed, again, game, second, BOB)
