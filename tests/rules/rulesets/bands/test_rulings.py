"""What a ruling, or someone leaving, does to an attack's Complication and to a called attack."""

import pytest

from rules.actions.effects.health import Treat
from rules.actions.encounters.end import End
from rules.actions.gear.bench import Repair
from rules.actions.gear.recover import Recover
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.ruling import Rule
from rules.combat.visibility import Viewer
from rules.engine.errors import NothingToDo, Refusal, Unready
from rules.model.ammunition import Tally
from rules.rulesets.bands.events import Drawn, Stopped, Uncalled
from tests.support.bands import damage, left, scored
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, event

COMPLICATED = {"attack": 44}


@pytest.mark.parametrize(
    ("kit", "setback", "remedy"),
    [
        (None, "broken string", lambda game: game.do(Repair(), ANN)),
        (None, "drop ammunition", Duel.gather),
        (None, "strained weapon", Duel.ready),
        (None, "lose footing", lambda game: game.impose("prone", "Ann", off=True)),
        ("Pistol, 20 Pistol Round", "jam", Duel.ready),
        ("Pistol, 20 Pistol Round", "run dry", Duel.ready),
    ],
)
def test_a_setback_that_was_put_right_stays_right(kit, setback, remedy):
    game = Duel("bands", kit=kit)
    if kit:
        game.ready()
    game.bob(answers="ignore")
    shot = game.fire(10, "Bob", dice=COMPLICATED)
    game.answer(setback)
    remedy(game)
    quiver = game.state.quiver(shot.attacker.id)
    game.do(Rule(shot.entry, damage=2))
    assert (game.fighter("Ann").conditions, game.state.quiver(shot.attacker.id)) == ((), quiver)
    assert (game.health("Bob"), game.questions) == (["health 10/12"], [])


def test_a_draw_stands_when_another_of_the_crowd_leaves():
    game = Duel("bands")
    game.bob()
    game.npc("Peasant")
    game.fire(crowd="Bob, Peasant", dice=COMPLICATED)
    game.answer("collateral", dice={"collateral": 2})
    game.do(RemoveNpc("Peasant"))
    shot = game.answer("defend", BOB, {"defence": 100})
    assert (shot.victim.name, damage(shot), game.health()) == ("Bob", 5, ["health 12/12"])


def test_whoever_left_before_the_draw_is_not_in_it():
    game = Duel("bands")
    game.npc("Peasant", count=2)
    game.fire(crowd="Peasant", dice=COMPLICATED)
    game.do(RemoveNpc("Peasant 1"))
    shot = game.answer("collateral", dice={"collateral": 2})
    assert [who.name for who in event(shot, Drawn).among] == ["Foe", "Peasant 2"]
    assert shot.victim.name == "Peasant 2"


def test_players_cannot_count_the_hidden_in_a_draw():
    game = Duel("bands", open_npcs="on")
    game.npc("Baker")
    game.npc("Lurker", hidden=True)
    game.place(Ann=0, Foe=20, Baker=10, Lurker=12)
    game.fire(None, dice=COMPLICATED)
    seen = Viewer.public(game.state).attack(game.answer("collateral", dice={"collateral": 1}))
    (drawn,) = (each for each in seen.events if isinstance(each, Drawn))
    assert list(seen.dice) == ["attack d100"]
    assert [who.name for who in drawn.among] == ["Foe", "Baker"]


def test_the_fallen_do_not_crowd_a_line_of_fire():
    game = Duel("bands")
    game.npc("Baker")
    game.place(Ann=0, Foe=20, Baker=10)
    game.do(Treat("Baker", "add", "12"))
    assert game.fire(None, dice=COMPLICATED).result.waiting == "setback"


@pytest.mark.parametrize("leave", [RemoveNpc("Foe"), End()])
def test_a_called_hit_whose_damage_never_came_says_so(leave):
    game = Duel("bands", exchange="called")
    shot = game.fire()
    game.answer("success", ANN)
    game.do(leave)
    shot = game.now(shot)
    assert (shot.outcome, damage(shot), event(shot, Uncalled).hit, game.questions) == ("hit", None, True, [])


def test_a_gun_with_no_magazine_runs_dry_too():
    game = Duel("bands", kit="")
    game.brew("Musket", kind="launcher", takes="shell", range=30, firearm="yes")
    game.give("Musket, 5 Shell")
    game.fire(dice={"attack": 88})
    game.answer("run dry")
    game.refuses(Unready, game.fire)
    game.ready()
    assert left(game.fire()) == 3


def test_a_lodged_javelin_is_neither_picked_up_nor_found():
    game = Duel("bands", kit="2 Javelin")
    game.fire(dice={"attack": 88})
    game.answer("lodged")
    game.fire(dice={"attack": 98})
    game.do(Recover(item="Javelin", character="Ann"))
    game.refuses(NothingToDo, game.do, Recover(item="Javelin", character="Ann"))
    game.gather()
    assert game.tally("Ann", "Javelin") == Tally(1)


def test_the_count_follows_dropped_ammunition():
    game = Duel("bands", kit="Shortbow, 10 Arrow")
    game.fire(dice={"attack": 88})
    assert left(game.answer("drop ammunition", dice={"dropped": 3})) == 6


def test_own_words_cannot_be_blank():
    game = Duel("bands")
    game.fire(dice={"attack": 88})
    game.refuses(Refusal, game.answer, "own words", text="   ")


def test_a_shot_that_passive_defense_stops_says_so():
    game = Duel("bands", foe="passive_defense 1", answers="best")
    assert event(game.fire(dice={"attack": 60, "defence": 100}), Stopped).passively


@pytest.mark.parametrize(
    ("level", "hits", "taken"), [("failure", 0, None), ("1 hit", 1, 4), ("4 Hits", 4, 7)]
)
@pytest.mark.parametrize("roll", [10, 98])
def test_a_ruling_sets_the_hits(roll, level, hits, taken):
    game = Duel("bands")
    shot = game.fire(dice={"attack": roll})
    game.do(Rule(shot.entry, level=level))
    shot = game.now(shot)
    assert (scored(shot).roll, scored(shot).hits, damage(shot)) == (roll, hits, taken)
    assert game.health() == [f"health {12 - (taken or 0)}/12"]
