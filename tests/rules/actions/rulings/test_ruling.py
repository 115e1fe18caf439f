import pytest

from rules.actions.effects.health import Treat
from rules.actions.effects.modifiers import SetModifier
from rules.actions.encounters.end import End
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.combat.events import StaysRight
from rules.combat.visibility import Viewer
from rules.engine.errors import (
    NothingToDo,
    Refusal,
    Unknown,
)
from rules.model.attack import Ruling
from rules.model.terms import total
from rules.rulesets.mastery.events import Struck
from rules.rulesets.mastery.rows import Shock
from tests.support.game import event, events
from tests.support.skirmish import HIT, MISS


@pytest.mark.parametrize("ruling", [{"modifier": -1}, {"damage": 2}, {"outcome": "hit"}])
def test_a_cleared_wound_stays_cleared_unless_it_is_ruled_worse(game, ruling):
    shot = game.fire(target="Bob", dice=HIT)
    game.do(Treat("Bob", "clear"))
    game.do(Rule(shot.entry, **ruling))
    assert game.wounds("Bob") == []
    assert events(game.now(shot), StaysRight)


def test_a_waived_shock_is_not_asked_again(mastery):
    shot = mastery.fire(target="Bob", dice=HIT)
    mastery.do(Rule(shot.entry, **mastery.kill_by_ruling()))
    mastery.answer("waive")
    mastery.do(Rule(shot.entry, modifier=5))
    assert (mastery.questions, mastery.fighter("Bob").state) == ([], "")


@pytest.mark.parametrize("take_back", [lambda entry: Rule(entry, outcome="miss"), UndoEntry])
def test_of_two_killing_shots_either_is_enough(game, take_back):
    game.brew(game.arrow, **({"damage": 99} if game.ruleset == "bands" else {"impact": "d6+99"}))
    first, _ = (game.fire(dice=HIT | {"shock": 100, "zone": 1}) for _ in range(2))
    state = game.fighter("Foe").down
    game.do(take_back(first.entry))
    assert game.fighter("Foe").down == state != ""


def test_another_target_does_not_keep_the_first_ones_modifier(game):
    game.do(SetModifier("wall", -30, target="Foe"))
    game.do(SetModifier("lit", 5, target="Bob"))
    shot = game.fire(dice=HIT)
    game.do(Rule(shot.entry, target="Bob"))
    assert [(total(each.terms), each.outcome) for each in (shot, game.now(shot))] == [
        (30, "miss"),
        (65, "hit"),
    ]


def test_a_miss_clears_the_ruled_blow_and_there_is_a_way_back_to_the_dice(game):
    shot = game.fire(dice=HIT)
    before = game.rows()
    for ruling in (game.kill_by_ruling(), {"outcome": "miss"}, {"outcome": "hit"}):
        game.do(Rule(shot.entry, **ruling))
    assert (game.now(shot).ruling, game.fighter("Foe").down) == (Ruling(outcome="hit"), "")
    game.do(Rule(shot.entry, outcome="dice"))
    assert (game.now(shot).ruling, game.now(shot).result, game.rows()) == (None, shot.result, before)
    game.refuses(NothingToDo, game.do, Rule(shot.entry, outcome="dice"))


def test_a_ruling_and_its_undo_leave_the_state_as_it_was(game):
    shot = game.fire(dice=HIT)
    game.do(End())
    before = game.rows()
    game.do(UndoEntry(game.do(Rule(shot.entry, target="Bob", **game.kill_by_ruling())).id))
    assert game.rows() == before


@pytest.mark.parametrize("attack", ["fire", "strike"])
def test_a_ruled_success_level_decides_the_outcome(game, attack):
    success, failure = (
        ("1 Hit", "failure") if game.ruleset == "bands" else ("marginal success", "marginal failure")
    )
    made = getattr(game, attack)(target="Foe", dice=MISS)
    for level, outcome in ((success, "hit"), (failure, "miss")):
        game.do(Rule(made.entry, level=level))
        assert game.now(made).outcome == outcome
    game.refuses(Unknown, game.do, Rule(made.entry, level="splendid"))


def test_a_location_with_more_after_it_is_not_half_read(mastery):
    mastery.refuses(Unknown, mastery.do, Rule(mastery.fire(dice=HIT).entry, location="left forearm S3"))


def test_harm_has_no_roll_to_rule_on(game):
    game.refuses(Refusal, game.do, Rule(game.do(game.harm("Foe", "3")).id, modifier=5), match="no roll")


def test_a_reason_reaches_the_players(game):
    shot = game.fire(dice=HIT)
    game.do(Rule(shot.entry, outcome="miss", reason="a gust"))
    assert Viewer.public(game.state).attack(game.now(shot)).ruling.reason == "a gust"


@pytest.mark.parametrize(("dice", "outcome", "modifier"), [(MISS, "hit", -5), (HIT, "miss", 5)])
def test_a_ruled_outcome_and_its_reason_outlast_a_ruling_on_the_roll(game, dice, outcome, modifier):
    shot = game.fire(dice=dice)
    game.do(Rule(shot.entry, outcome=outcome, reason="a gust"))
    for ruling in ({"modifier": modifier}, {"level": next(iter(game.state.book.levels))}):
        game.do(Rule(shot.entry, **ruling))
        assert (game.now(shot).outcome, game.now(shot).ruling.reason) == (outcome, "a gust")
    game.do(Rule(shot.entry, outcome="dice", modifier=modifier))
    assert (game.now(shot).outcome, game.now(shot).ruling) == (shot.outcome, Ruling(modifier=modifier))


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        ({"damage": 3}, "a gust"),
        ({"damage": 3, "reason": "a graze"}, "a graze"),
        ({"outcome": "miss"}, ""),
        ({"target": "Bob"}, ""),
    ],
)
def test_a_reason_lasts_until_it_is_replaced_or_its_ruling_is_overturned(game, ruling, reason):
    shot = game.fire(dice=MISS)
    game.do(Rule(shot.entry, outcome="hit", reason="a gust"))
    game.do(Rule(shot.entry, **ruling))
    assert game.now(shot).ruling.reason == reason


def test_a_ruled_location_is_dropped_for_a_body_without_it(mastery):
    mastery.npc("Man", position="300")
    mastery.npc("Wolf", template="wolf", position="312")
    mastery.place(Ann=0)
    shot = mastery.shoot("Man", dice={"attack": 56, "defence": 99, "scatter": 1, "direction": 12})
    mastery.do(Rule(shot.entry, location="left forearm"))
    mastery.do(Rule(shot.entry, modifier=-20), stray=1, scatter=[6, 6])
    now, wolf = mastery.now(shot), mastery.fighter("Wolf")
    assert (now.victim.name, now.outcome) == ("Wolf", "hit")
    assert event(now, Struck).location in wolf.location_names()


@pytest.mark.parametrize("ruling", [{"outcome": "miss"}, {"modifier": -90}])
def test_an_npcs_shot_can_be_ruled_on_after_the_encounter(game, ruling):
    game.bandits()
    (shot,) = game.fire_as("Gob", "Ann", {"impact": 6}, unaware=True, roll=22)
    game.do(End())
    assert game.wounds("Ann")
    game.do(Rule(shot.entry, **ruling))
    assert (game.wounds("Ann"), game.questions) == ([], [])


def test_a_shot_at_someone_who_has_left_can_still_be_ruled_on(game):
    shot = game.fire(dice=HIT)
    game.do(RemoveNpc("Foe"))
    game.do(Rule(shot.entry, damage=3))
    assert game.now(shot).outcome == "hit"
    game.do(Rule(shot.entry, outcome="miss"))
    assert game.now(shot).outcome == "miss"


def test_a_ruling_leaves_the_defender_their_own_fumble(mastery):
    mastery.bandits()
    (shot,) = mastery.fire_as("Gob", "Ann", {"attack": 91})
    mastery.answer("dodge", dice={"defence": 90, "defence_fumble": 99})
    mastery.do(Rule(shot.entry, outcome="miss"))
    assert mastery.fighter("Ann").has("dropped", mastery.bow)


def test_a_player_is_not_asked_to_take_shock_that_would_change_nothing(mastery):
    mastery.impose("unconscious", "Ann")
    mastery.bandits()
    (shot,) = mastery.fire_as("Gob", "Ann", {"shock": 99, "impact": 1}, roll=99)
    mastery.do(Rule(shot.entry, location="abdomen", damage=5), shock=99)
    assert [each.state for each in mastery.now(shot).result.effects if isinstance(each, Shock)] == ["stunned"]
    assert not mastery.questions
