"""Undo puts back what was there."""

from rules.actions.action import final_kinds
from rules.actions.rulings.undo import UndoEntry
from rules.engine.rows import Undo
from rules.model.questions import Question
from tests.support.states import branch, differences


def test_an_action_and_its_undo_leave_no_trace(plays):
    undone = []
    for play in plays:
        for before, action, _, entry in play.steps(150):
            if entry.kind not in final_kinds():
                trial = branch(play.game)
                trial.do(UndoEntry(entry.id))
                assert differences(before, trial.state) == [], (action, differences(before, trial.state))
                assert trial.log[entry.id].void
                assert all(trial.now(attack) == attack for attack in entry.amended)
                undone.append(entry.kind)
    assert len(undone) > 100
    assert undone.count("ruling") >= 5


def test_undoing_a_whole_game_leaves_it_as_it_began(plays):
    """Oldest first, so that each undo must find everything that leans on it. Requests are never undone."""
    undone = 0
    for play in plays:
        game, start = play.game, play.game.state
        play.spare = start.last_entry
        played = tuple(step.entry.id for step in play.steps(120) if step.entry.kind not in final_kinds())
        for number in played:
            if not game.log[number].void:
                game.do(UndoEntry(number, along=played))
                undone += 1
        for old, new in differences(start, game.state):
            row = old or new
            assert row.undo is Undo.IF_UNTOUCHED or (isinstance(row, Question) and not row.about_attack), (
                old,
                new,
            )
    assert undone > 20
