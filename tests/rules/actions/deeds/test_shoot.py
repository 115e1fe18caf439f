import pytest

from rules.actions.deeds.asking import AskedToAllow
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.encounters.end import End
from rules.actions.people.characters import UseCharacter
from rules.actions.people.npcs import EditNpc, RevealNpc
from rules.combat.events import Noted, PassedOver, Remark, Remarked
from rules.combat.questions import Applied
from rules.combat.visibility import Viewer
from rules.engine.errors import (
    Forbidden,
    MustAnswer,
    Reason,
    Refusal,
    Unready,
)
from rules.model.terms import Term
from tests.support.game import ANN, event, events
from tests.support.skirmish import MISS, Skirmish, pairs


@pytest.mark.parametrize(
    ("target", "victims"),
    [("party", ["Ann", "Bob", "Ann"]), ("Bob, Foe", ["Bob", "Foe", "Bob"]), ("Foe", ["Foe"] * 3)],
)
def test_a_group_shares_out_its_targets(game, target, victims):
    game.bandits(3)
    assert [each.victim.name for each in game.fire_as("Gob", target)] == victims


def test_one_who_cannot_shoot_takes_no_share_of_the_targets(game):
    game.bandits(3)
    game.do(EditNpc("Gob 2", gear="none"))
    attacks = game.fire_as("Gob", "Bob, Foe")
    assert pairs(attacks) == [("Gob 1", "Bob"), ("Gob 3", "Foe")]
    assert event(game.log[attacks[0].entry], PassedOver).reason is Reason.NO_WEAPON


def test_the_fallen_are_no_share_of_the_targets(game):
    game.bandits(2)
    game.fell("Ann")
    assert pairs(game.fire_as("Gob", "party")) == [("Gob 1", "Bob"), ("Gob 2", "Bob")]


def test_nobody_is_given_themselves_as_their_share(game):
    game.bandits(2)
    assert pairs(game.fire_as("Gob", "Gob")) == [("Gob 1", "Gob 2"), ("Gob 2", "Gob 1")]


def test_one_shooter_has_one_target(game):
    game.refuses(Refusal, game.fire, target="Foe, Bob", match="one target")


def test_multi_target_fire_takes_a_group():
    game = Skirmish("bands")
    game.give("Pistol, 8 Pistol Round")
    game.ready()
    game.bandits(2)
    attacks = game.fire_as("Ann", "Foe", also="Gob at 5")
    found = [(each.victim.name, each.declared.range.distance) for each in attacks]
    assert found == [("Foe", 20), ("Gob 1", 5), ("Gob 2", 5)]


def test_a_volley_looses_every_shaft_though_one_archer_cannot(mastery):
    mastery.bandits(3)
    mastery.fell("Gob 2")
    assert len(mastery.fire_as("Gob", "Foe", lob=True, shafts=30)) == 30


def test_ready_and_shoot_is_for_the_character_who_was_refused(game):
    game.give(f"{game.crossbow}, 2 {game.bolt}")
    step = game.refuses(Unready, game.fire).steps[0]
    game.character("Wat")
    game.do(UseCharacter("Wat"), ANN)
    _, entry = (game.do(each, ANN, **MISS) for each in step.actions)
    assert (entry.attacks[0].attacker.name, entry.attacks[0].declared.weapon) == ("Ann", game.crossbow)


def test_a_second_request_replaces_the_first_and_its_claims_stay_the_players(game):
    for distance in (2000, 3000):
        (step,) = game.refuses(Forbidden, game.fire, distance, modifier=30, unaware=True).steps
        asked = event(game.do(step.actions[0], ANN), AskedToAllow)
    assert (asked.modifier, asked.unaware) == (30, True)
    assert [each.request["distance"] for each in game.questions] == ["3000"]
    game.answer("allow", dice=MISS)
    (shot,) = game.log[game.state.last_entry].attacks
    assert shot.declared.modifier == (Term("declared modifier", 30),)
    assert {each.remark for each in events(shot, Remarked)} == {Remark.ALLOWED, Remark.UNAWARE_DECLARED}


def test_a_hidden_shooters_note_reaches_the_table(game):
    game.bandits(hidden=True)
    (shot,) = game.fire_as("Gob", "Bob", note="a twig snaps")
    seen = Viewer.public(game.state).attack(shot)
    assert [each.note for each in seen.events if isinstance(each, Noted)] == ["a twig snaps"]
    assert "Gob" not in repr(seen)


def test_a_partly_revealed_group_gives_no_sign_of_the_rest(game):
    game.bandits(3, hidden=True)
    game.do(RevealNpc("Gob 2"))
    entry = game.log[game.fire_as("Gob", "Bob")[0].entry]
    seen = Viewer.public(game.state).entry(entry)
    assert [each.attacker.name for each in seen.attacks] == ["Gob 2", "Someone unseen", "Someone unseen"]
    assert "Gob 1" not in repr(seen)


def test_the_first_shot_spends_the_commonest_arrows(game):
    game.give("3 Heavy Bodkin Arrow" if game.ruleset == "mastery" else "3 Barbed Arrow")
    assert game.fire(dice=MISS).declared.ammo == game.arrow


def test_nobody_acts_while_their_shock_waits_and_the_end_says_what_it_applied(mastery):
    mastery.do(mastery.harm("Ann", "99", location="skull"))
    for action in (Shoot(target="Foe", distance="20"), Strike(target="Foe"), MoveTo("5"), Evade(), Ready()):
        assert mastery.refuses(MustAnswer, mastery.do, action, ANN).question == mastery.questions[0].id
    assert event(mastery.do(End()), Applied).state == "dead"
