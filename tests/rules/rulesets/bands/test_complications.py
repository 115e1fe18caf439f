from collections import Counter

import pytest

from rules.actions.deeds.shoot import Shoot
from rules.actions.gear.bench import Repair
from rules.actions.people.npcs import EditNpc
from rules.actions.rulings.answer import ResolveAll
from rules.engine.errors import (
    NotAllowed,
    NoWeapon,
    Unready,
)
from rules.engine.events import EVERYONE
from rules.model.ammunition import Tally
from rules.model.terms import total
from rules.rulesets.bands.events import Complicated, DefenceChecked
from rules.rulesets.bands.setbacks import SetBack
from tests.support.bands import chance, damage, scored
from tests.support.duel import Duel, errors
from tests.support.game import ANN, BOB, GM, event, events

SUCCESS, FAILURE, MISS = 44, 88, 98
PISTOL = "Pistol, 20 Pistol Round"
ANY = ("drop ammunition", "lose footing", "exposed position", "strained weapon", "damaged cover", "own words")


def crowded(**options):
    game = Duel("bands", **options)
    game.npc("Baker", stats="passive_defense 1, defense 30")
    game.bob()
    return game


def suffer(setback, kit=None, dice=None, **more):
    game = Duel("bands", kit=kit)
    if kit == PISTOL:
        game.ready()
    game.fire(10, dice={"attack": FAILURE})
    return game, game.answer(setback, dice=dice, **more)


@pytest.mark.parametrize(
    ("roll", "outcome", "asked"), [(SUCCESS, "hit", 1), (FAILURE, "miss", 1), (43, "hit", 0)]
)
def test_with_nobody_in_the_way_a_complication_only_asks_for_a_setback(roll, outcome, asked):
    game = Duel("bands")
    shot = game.fire(dice={"attack": roll})
    assert (shot.outcome, event(shot, Complicated).complication) == (outcome, bool(asked))
    assert [question.ask for question in game.questions] == ["setback"] * asked


def test_a_crowded_success_waits_for_the_gm_before_anyone_defends():
    game = crowded(answers="best", foe="passive_defense 9")
    shot = game.fire(crowd="Baker", dice={"attack": SUCCESS})
    assert (shot.outcome, list(shot.dice)) == ("pending", ["attack d100"])
    assert [question.options for question in game.questions] == [("setback", "collateral")]
    game.refuses(NotAllowed, game.answer, "collateral", ANN)


def test_the_gm_may_choose_a_setback_instead_and_the_bot_never_picks_collateral():
    for choose in (lambda game: game.answer("setback"), lambda game: game.do(ResolveAll())):
        game = crowded()
        shot = game.fire(crowd="Baker, Bob", dice={"attack": SUCCESS})
        choose(game)
        shot = game.now(shot)
        assert (shot.victim.name, damage(shot), list(shot.dice)) == ("Foe", 5, ["attack d100"])
        assert shot.result.waiting == "setback" or events(shot, SetBack)


@pytest.mark.parametrize(
    ("condition", "defence", "taken"), [(None, 31, 6), (None, 30, 5), ("unaware", 1, 6), ("pinned", 1, 6)]
)
def test_collateral_sends_the_same_roll_to_someone_who_defends_if_they_can(condition, defence, taken):
    game = crowded()
    if condition:
        game.impose(condition, "Baker")
    game.fire(crowd="Baker, Bob", dice={"attack": 22}, unaware=True)
    shot = game.answer("collateral", dice={"collateral": 2, "defence": defence})
    assert (shot.victim.name, scored(shot).roll, scored(shot).hits, damage(shot)) == (
        "Baker",
        22,
        4,
        taken,
    )
    assert (game.health(), game.questions, game.tally("Ann", "Arrow").serviceable) == (
        ["health 12/12"],
        [],
        199,
    )


def test_an_ally_drawn_is_asked_for_their_defence():
    game = crowded()
    game.fire(crowd="Baker, Bob", dice={"attack": SUCCESS})
    assert game.answer("collateral", dice={"collateral": 3}).result.waiting == "defence"
    shot = game.answer("passive", BOB)
    assert (shot.victim.name, damage(shot)) == ("Bob", 5)


def test_the_target_drawn_is_struck_and_the_shooter_has_a_setback():
    game = crowded()
    game.fire(crowd="Baker, Bob", dice={"attack": SUCCESS})
    shot = game.answer("collateral", dice={"collateral": 1})
    assert (shot.victim.name, damage(shot), shot.result.waiting) == ("Foe", 5, "setback")


def test_the_collateral_draw_is_even_and_includes_the_target():
    game = crowded(seed=6)
    game.npc("Child")
    game.fire(crowd="Baker, Bob, Child, Foe, Ann", dice={"attack": SUCCESS})
    state, log, drawn = game.state, dict(game.log), Counter()
    for _ in range(1200):
        drawn[game.answer("collateral").victim.name] += 1
        game.state, game.log = state, dict(log)
    assert set(drawn) == {"Foe", "Baker", "Bob", "Child"}
    assert max(errors(count, 1200, 1 / 4) for count in drawn.values()) < 3.5


def test_a_failed_attack_never_strikes_a_bystander():
    shots = crowded(seed=7).sample(1000, Shoot(target="Foe", distance="20", crowd="Baker, Bob"), ANN)
    failed = [shot for shot in shots if not scored(shot).hits]
    assert {
        (shot.outcome, shot.victim.name, event(shot, Complicated).complication, shot.result.waiting)
        for shot in failed
    } == {
        ("miss", "Foe", False, ""),
        ("miss", "Foe", True, "setback"),
    }


@pytest.mark.parametrize(
    ("at", "exposed"),
    [("10 1", True), ("10 1.1", False), ("22", True), ("22.1", False), ("20 -2", True), ("-5", False)],
)
def test_positions_crowd_a_line_of_fire(at, exposed):
    game = crowded()
    game.place(Ann=0, Foe=20, Baker=at)
    assert game.fire(None, dice={"attack": SUCCESS}).result.waiting == (
        "complication" if exposed else "setback"
    )


def test_the_hidden_are_in_the_draw_but_do_not_crowd_a_line_alone():
    game = crowded()
    game.npc("Lurker", position="10", hidden=True)
    game.place(Ann=0, Foe=20)
    assert game.fire(None, dice={"attack": SUCCESS}).result.waiting == "setback"
    game.place(Baker=5)
    assert {each.who.name for each in game.fire(None, dice={"attack": SUCCESS}).declared.crowd} == {
        "Baker",
        "Lurker",
    }


@pytest.mark.parametrize(
    ("kit", "own"),
    [
        (PISTOL, ("jam", "overheat", "foul", "run dry")),
        (None, ("broken string", "lost arrow")),
        ("2 Spear", ("lodged",)),
    ],
)
def test_setbacks_suit_the_weapon_and_are_the_gms(kit, own):
    game = Duel("bands", kit=kit)
    if kit == PISTOL:
        game.ready()
    game.fire(10, dice={"attack": FAILURE})
    assert game.questions[0].options == (*own, *ANY)
    game.refuses(NotAllowed, game.answer, own[0], ANN)


@pytest.mark.parametrize(("setback", "loaded"), [("jam", 7), ("overheat", 7), ("foul", 7), ("run dry", 0)])
def test_a_firearms_setbacks_need_ready(setback, loaded):
    game, _ = suffer(setback, PISTOL)
    assert game.tally("Ann", "Pistol Round") == Tally(19 - loaded, loaded)
    game.refuses(Unready, game.fire)
    game.ready()
    assert game.fire(10, dice={"attack": 60}).outcome == "hit"


def test_a_broken_string_needs_repair():
    game, _ = suffer("broken string")
    game.refuses(NoWeapon, game.fire)
    game.do(Repair(), ANN)
    assert game.fire(dice={"attack": 60}).outcome == "hit"


@pytest.mark.parametrize(
    ("setback", "kit", "item"), [("lost arrow", "Shortbow, 2 Arrow", "Arrow"), ("lodged", "2 Spear", "Spear")]
)
def test_what_is_lost_or_lodged_is_not_recovered(setback, kit, item):
    game, _ = suffer(setback, kit)
    game.fire(10, dice={"attack": MISS})
    game.gather()
    assert game.tally("Ann", item) == Tally(item == "Spear", 0, 0, 0)


@pytest.mark.parametrize(("held", "dropped"), [(10, 3), (2, 1)])
def test_dropped_ammunition_lies_on_the_field_until_it_is_gathered(held, dropped):
    game, _ = suffer("drop ammunition", f"Shortbow, {held} Arrow", {"dropped": 3})
    assert game.tally("Ann", "Arrow") == Tally(held - 1 - dropped, 0, 0, 1 + dropped)
    game.gather()
    assert game.tally("Ann", "Arrow") == Tally(held - 1, 0, 0, 0)


def test_lost_footing_is_twenty_off_defense():
    game, _ = suffer("lose footing")
    game.do(EditNpc(character="Foe", gear="Shortbow"))
    game.fire(target="Ann", by=GM, character="Foe", dice={"attack": 1})
    assert total(event(game.answer("defend", ANN), DefenceChecked).terms) == 20


def test_an_exposed_position_reveals_a_hidden_shooter():
    game = Duel("bands")
    game.npc("Lurker", template="bandit", hidden=True)
    game.fire(by=GM, character="Lurker", dice={"attack": FAILURE})
    game.answer("exposed position")
    assert not game.fighter("Lurker").who.hidden


def test_a_strained_weapon_is_ten_worse_until_ready():
    game, _ = suffer("strained weapon")
    assert [chance(game.fire(dice={"attack": MISS})) for _ in range(2)] == [50, 50]
    game.ready()
    assert chance(game.fire()) == 60


@pytest.mark.parametrize(("setback", "text"), [("damaged cover", ""), ("own words", "a wasp")])
def test_setbacks_that_are_only_told(setback, text):
    game, shot = suffer(setback, text=text)
    told = event(shot, SetBack)
    assert (told.setback, told.words, told.audience) == (setback, text, EVERYONE)
    assert game.fighter("Ann").conditions == ()


@pytest.mark.parametrize(("target", "secret"), [("Foe", False), ("Prowler", True)])
def test_a_setback_between_two_hidden_npcs_is_secret(target, secret):
    game = Duel("bands")
    for name in ("Lurker", "Prowler"):
        game.npc(name, template="bandit", hidden=True)
    game.fire(target=target, by=GM, character="Lurker", dice={"attack": FAILURE})
    assert [question.secret for question in game.questions] == [secret]


def test_an_npc_who_never_runs_out_drops_ammunition_too():
    game = Duel("bands")
    game.npc("Gob", template="bandit", stats="ranged 50")
    game.fire(10, "Foe", GM, {"attack": FAILURE}, character="Gob")
    game.answer("drop ammunition", dice={"dropped": 3})
    assert game.tally("Gob", "Arrow").on_field == 1 + 3


@pytest.mark.parametrize(("number", "told"), [(2, "2 × Arrow"), (0, "some ammunition")])
def test_what_was_dropped_is_told_with_or_without_its_number(number, told):
    _, shot = suffer("drop ammunition")
    assert event(shot, SetBack).but(number=number).brief() == f"Ann drops {told} onto the field"
