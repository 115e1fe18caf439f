import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.effects.health import Treat
from rules.actions.people.npcs import EditNpc
from rules.engine.errors import NotInTheseRules, OutOfReach, TooClose, Unable, Unknown
from rules.model.ammunition import Tally
from rules.model.terms import Term
from tests.support.bands import chance, damage
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM

ONE_HIT = {"attack": 40}


@pytest.mark.parametrize(
    ("kit", "weapon", "taken"),
    [
        ("", None, 1),
        ("Shortbow", None, 1),
        ("Club", None, 3),
        ("Sword", None, 5),
        ("Sword, Club", None, 5),
        ("Sword, Club", "club", 3),
        ("Sword", "fists", 1),
        ("1 Hand Axe", None, 4),
    ],
)
def test_a_strike_is_melee_with_no_band_and_the_weapons_damage(kit, weapon, taken):
    blow = Duel("bands", kit=kit).strike("Foe", weapon=weapon, dice=ONE_HIT)
    assert (blow.terms, blow.declared.band, damage(blow)) == ((Term("Melee", 40),), "", taken)


@pytest.mark.parametrize(("template", "taken"), [("wolf", 3), ("stag", 4), ("warhorse", 5)])
def test_a_beast_strikes_with_what_it_has(template, taken):
    game = Duel("bands", template=template, foe="melee 40")
    assert damage(game.strike("Ann", GM, ONE_HIT, character="Foe", unaware=True)) == taken


@pytest.mark.parametrize(("defence", "taken"), [(41, 4), (40, 3), (20, None)])
def test_it_goes_through_the_house_exchange(defence, taken):
    game = Duel("bands", "melee 60", "Sword", foe="armour 3", answers="best")
    assert damage(game.strike("Foe", dice={"attack": 40, "defence": defence})) == taken


def test_a_throw_within_a_metre_offers_the_strike_and_the_weapon_is_not_spent():
    game = Duel("bands", kit="Sword, 1 Spear")
    step = game.refuses(TooClose, game.fire, 1, modifier=5, unaware=True).steps[0]
    (blow,) = game.do(step.actions[0], ANN, **ONE_HIT).attacks
    assert (blow.declared.kind, blow.declared.weapon, damage(blow)) == ("strike", "Spear", 5)
    assert (chance(blow), blow.declared.unaware, game.tally("Ann", "Spear")) == (45, True, Tally(1))


def test_a_weapon_that_has_been_thrown_cannot_strike():
    game = Duel("bands", kit="1 Spear")
    game.fire(5, dice={"attack": 98})
    game.refuses(Unknown, game.strike, "Foe", weapon="Spear")
    assert damage(game.strike("Foe", dice=ONE_HIT)) == 1


def test_reach_is_a_metre_and_the_refusal_offers_to_close():
    game = Duel("bands")
    game.place(Ann=0, Foe=1.1)
    for action in game.refuses(OutOfReach, game.strike, "Foe").steps[0].actions:
        entry = game.do(action, ANN, **ONE_HIT)
    assert (entry.attacks[0].outcome, entry.attacks[0].declared.range.distance) == ("hit", 1)


def test_there_is_no_part_to_strike_at():
    game = Duel("bands")
    game.refuses(NotInTheseRules, game.strike, "Foe", at="head")


def test_cover_evasion_and_aim_do_nothing_in_melee():
    game = Duel("bands")
    game.do(TakeCover("high", "Foe"))
    game.do(Evade(character="Foe"))
    game.do(TakeAim(ap=3), ANN)
    assert chance(game.strike("Foe")) == 40
    assert game.fighter("Ann").aim is None


@pytest.mark.parametrize(("kit", "strain"), [("Sword", ["strained weapon"]), ("", [])])
def test_a_complication_in_melee_strikes_no_bystander_and_spends_nothing(kit, strain):
    game = Duel("bands", kit=kit)
    game.npc("Baker")
    game.place(Ann=0, Foe=1, Baker="1 1")
    game.strike("Foe", dice={"attack": 33})
    options = ["lose footing", "exposed position", *strain, "damaged cover", "own words"]
    assert [list(each.options) for each in game.questions] == [options]


def test_a_strained_sword_is_ten_worse_until_ready():
    game = Duel("bands", kit="Shortbow, 2 Arrow, Sword")
    game.strike("Foe", dice={"attack": 88})
    game.answer("strained weapon")
    assert chance(game.strike("Foe", dice={"attack": 98})) == 30
    game.ready()
    assert chance(game.strike("Foe")) == 40


@pytest.mark.parametrize(("call", "health"), [("success", 5), ("failure", 12)])
def test_a_called_strike_rolls_nothing(call, health):
    game = Duel("bands", "melee 55", "Sword", exchange="called")
    game.bob()
    blow = game.strike("Bob")
    assert (blow.outcome, chance(blow)) == ("pending", 55)
    if game.answer(call, ANN).outcome == "hit":
        game.answer("enter damage", text="7")
    assert (game.now(blow).dice, game.questions, game.health("Bob")) == ({}, [], [f"health {health}/12"])


def test_a_player_defends_against_a_strike():
    game = Duel("bands", template="thug")
    game.bob()
    assert game.strike("Bob", GM, ONE_HIT, character="Foe").outcome == "pending"
    assert game.answer("defend", BOB, {"defence": 40}).outcome == "miss"


@pytest.mark.parametrize(
    ("at", "change", "threatened"),
    [
        (1, None, True),
        (1.1, None, False),
        (1, Treat("Foe", "add", "12"), False),
        (1, EditNpc("Foe", hidden=True), False),
    ],
)
def test_a_foe_in_reach_who_is_not_down_threatens(at, change, threatened):
    game = Duel("bands")
    game.bob()
    game.place(Ann=0, Bob=-1, Foe=at)
    if change:
        game.do(change)
    if threatened:
        game.refuses(Unable, game.do, TakeAim(ap=1), ANN, match="threatened")
    else:
        game.do(TakeAim(ap=1), ANN)
        assert game.fighter("Ann").aim.ap == 1


def test_a_held_aim_is_lost_to_a_foe_who_has_closed():
    game = Duel("bands")
    game.place(Ann=0, Foe=20)
    game.do(TakeAim(ap=3), ANN)
    game.do(MoveTo("Ann", character="Foe"))
    game.place(Foe=20)
    assert game.fighter("Ann").aim is None
    assert not any(term.name.startswith("aim") for term in game.fire(None).terms)
