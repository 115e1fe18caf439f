"""Any action is done or refused, and leaves rows and entries that agree and can be stored."""

from rules import storage
from rules.actions.action import Action
from rules.engine.stored import encode
from rules.model.campaign import Scene
from rules.model.combatant import BUTT, Combatant
from rules.model.log import full_address
from rules.model.questions import Question
from tests.support.game import as_read_back
from tests.support.random_actions import ACTIONS, NOT_PLAYED, ONLY_AS_A_NEXT_STEP
from tests.support.random_play import RandomPlay


def test_random_play_gets_through_every_kind_of_action():
    unplayed = set(ACTIONS) | ONLY_AS_A_NEXT_STEP
    assert unplayed == set(storage.kinds_of(Action)) - NOT_PLAYED
    for seed in range(60):
        unplayed -= {type(step.action) for step in RandomPlay("mastery", seed).steps(400)}
        if not unplayed:
            break
    assert unplayed == set()


def test_nothing_is_left_pointing_at_what_is_gone(plays):
    waited = caused = 0
    for play in plays:
        game, kinds = play.game, set()
        for step in play.steps(140):
            owners = {0, BUTT, *(each.id for kind in (Combatant, Scene) for each in game.state.every(kind))}
            live = {each.id: each for entry in game.log.values() if not entry.void for each in entry.attacks}
            effects = [row for each in live.values() for row in each.result.effects]
            kinds |= {type(row) for row in effects}
            for row in game.state.all_rows():
                assert row.about in owners, (step.action, row)
                if type(row) in kinds and "." in row.cause:
                    assert full_address(row) in map(full_address, effects), (step.action, row)
                    caused += 1
            asked = {each.id for each in game.state.every(Question) if each.about_attack}
            waiting = {f"{each.id}.{each.result.waiting}" for each in live.values() if each.result.waiting}
            assert asked == waiting, step.action
            waited += len(asked)
    assert waited
    assert caused


def test_everything_stored_reads_back_the_same(plays, monkeypatch):
    entries = []
    monkeypatch.setattr("tests.support.game.encode", lambda entry: entries.append(entry) or encode(entry))
    for play in plays:
        for step in play.steps(140):
            assert as_read_back(step.action) == step.action
            rows = [*play.game.state.all_rows()]
            assert storage.read_rows(encode(rows)) == rows, step.action
    assert len(entries) > 150
    for entry in entries:
        assert storage.read_entry(encode(entry)) == entry
