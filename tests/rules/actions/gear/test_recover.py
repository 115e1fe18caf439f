from rules.actions.deeds.move import MoveTo
from rules.actions.encounters.end import End
from rules.actions.gear.recover import Recover
from rules.actions.turns.order import NextTurn
from rules.combat.events import PassedOver
from rules.engine.errors import (
    Unable,
)
from tests.support.game import ANN, BOB, event
from tests.support.skirmish import MISS


def test_a_group_picks_its_weapons_up(game):
    game.npc("Gob", gear="1 Javelin", count=3)
    game.fire_as("Gob 1, Gob 2", "Foe")
    entry = game.do(Recover(item="Javelin", character="Gob"))
    assert [game.tally(f"Gob {n}", "Javelin").on_field for n in (1, 2)] == [0, 0]
    assert event(entry, PassedOver).who.name == "Gob 3"


def test_one_button_serves_all_of_a_players_characters(game):
    game.character("Wat")
    for name in ("Ann", "Wat"):
        game.fire_as(name, "Foe")
    game.do(End())
    game.do(Recover(all_mine=True), ANN)
    assert [game.tally(name, game.arrow).on_field for name in ("Ann", "Wat")] == [0, 0]


def test_those_who_are_down_do_not_search(game):
    game.character("Wat", by=BOB)
    for name in ("Ann", "Wat"):
        game.fire_as(name, "Foe")
    game.fell("Ann")
    game.refuses(Unable, game.do, Recover(), ANN)
    game.do(End(searchers=(game.fighter("Ann").id,)))
    game.refuses(Unable, game.do, Recover(), ANN)
    assert event(game.do(Recover(everyone=True)), PassedOver).who.name == "Ann"
    assert [game.tally(name, game.arrow).on_field for name in ("Ann", "Wat")] == [1, 0]


def test_an_old_field_is_not_searched_in_the_middle_of_the_next_fight(game):
    game.fire(dice=MISS)
    game.do(End(keep="all"))
    game.do(MoveTo("0"), ANN)
    game.do(NextTurn())
    game.refuses(Unable, game.do, Recover(), ANN, match="in a fight")
