import pytest

from data.catalogue import book
from rules.engine.errors import Forbidden, OutOfReach
from tests.support.duel import Duel
from tests.support.game import GM
from tests.support.mastery import MF, MS, chance_of, defence_chance, impact_of, protection_of

BEASTS = [name for name in book("mastery").bodies if name != "human"]


@pytest.mark.parametrize("beast", BEASTS)
def test_every_attack_of_every_beast_can_be_made(beast):
    game = Duel(template=beast)
    foe = game.fighter("Foe")
    assert foe.melee_options()
    for option in foe.melee_options():
        bite = game.strike("Straw Butt", GM, {"attack": 1}, character="Foe", weapon=option.mode)
        assert (bite.outcome, bite.declared.mode) == ("hit", option.mode)


def test_a_natural_attack_has_its_own_skill_and_adds_no_strength():
    game = Duel(template="crow", foe="fatigue 4, melee 90, strength 30")
    peck = game.strike("Straw Butt", GM, {"attack": 1, "impact": 6}, character="Foe", weapon="beak")
    assert (chance_of(peck), impact_of(peck)) == (40, 0)


def test_a_beast_counterstrikes_with_its_own_attack_and_never_blocks():
    game = Duel(template="crow", answers="counterstrike")
    strike = game.strike("Foe", dice={"attack": MF, "defence": MS})
    assert defence_chance(strike) == 40
    assert game.log[strike.entry].attacks[1].declared.mode == "talon"
    assert "block" not in strike.defenders[game.fighter("Foe").id].defences


def test_a_body_adds_to_reach():
    bodies = book("mastery").bodies
    beast = max(BEASTS, key=lambda name: bodies[name].attacks[0].length + bodies[name].reach)
    reach = max(5, bodies[beast].attacks[0].length + bodies[beast].reach)
    game = Duel(template=beast)
    game.place(Ann=0, Foe=reach + 1)
    game.refuses(OutOfReach, game.strike, "Ann", GM, character="Foe")
    game.place(Foe=reach)
    assert game.strike("Ann", GM, character="Foe").outcome == "pending"


def test_the_warhorses_shock():
    assert Duel(template="warhorse").fighter("Foe").stat("shock") == 75


def test_a_hide_on_the_sheet_replaces_the_bodys():
    assert protection_of(Duel(template="wolf", foe="hide 7").fire(dice={"attack": 1})) == 7


@pytest.mark.parametrize(
    ("beast", "wound", "attack", "chance"),
    [
        ("black bear", "G4 left hind leg", "bite", 65),
        ("black bear", "S2 left foreleg", "claw", 42),
        ("black bear", "S2 thorax", "claw", 52),
        ("boar", "S2 left hind leg", "kick", 38),
        ("boar", "S2 left hind leg", "tusk", 60),
    ],
)
def test_a_natural_attack_is_impaired_by_one_role(beast, wound, attack, chance):
    game = Duel(template=beast)
    game.wound("Foe", wound)
    assert chance_of(game.strike("Straw Butt", GM, character="Foe", weapon=attack)) == chance


def test_a_grievous_wound_in_that_role_stops_it():
    game = Duel(template="boar")
    game.wound("Foe", "G4 left hind leg")
    game.refuses(Forbidden, game.strike, "Straw Butt", GM, character="Foe", weapon="kick")
