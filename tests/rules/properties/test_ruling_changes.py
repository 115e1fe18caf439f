"""A ruling changes only what it names, however long after the attack it is made."""

from collections import Counter
from contextlib import suppress

from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.engine.errors import Refusal
from rules.model.attack import Outcome
from rules.model.encounter import Presence
from rules.model.parts import (
    Locations,
)
from rules.model.questions import DEFENCE, Question
from rules.model.terms import total
from tests.support.game import GM
from tests.support.states import branch, differences


def moments(plays):
    """After each action, an attack from any time before."""
    for play in plays:
        for _ in play.steps(150):
            entries = [entry for entry in play.game.log.values() if not entry.void]
            attacks = [each for entry in entries for each in entry.attacks if not each.withdrawn]
            # One that waits on a defence has not landed, and so goes by how its target is now.
            last = play.game.state.last_entry
            attacks = [each for each in attacks if each.result.waiting != DEFENCE.name or each.entry == last]
            if attacks:
                yield play, play.rng.choice(attacks)


def changes(before, after):
    """A question that still waits offers whatever is open now, so new options are no change."""
    return [
        (old, new)
        for old, new in differences(before, after)
        if not (isinstance(old, Question) and new and old.but(options=new.options) == new)
    ]


def on(attack, **options):
    return Rule(attack.entry, attack.number + 1, **options)


def what_is_so_already(attack):
    """Each option of a ruling, with the value that the attack has now."""
    ruling = attack.ruling
    if attack.outcome is not Outcome.PENDING:
        yield "outcome", attack.outcome.value
    ruled = ruling.modifier if ruling else None
    yield "modifier", total(attack.declared.modifier) if ruled is None else ruled
    if attack.victim.id and not (attack.declared.lob and attack.outcome is Outcome.MISS):
        yield "target", attack.victim.id
    logged = {name: value for event in attack.result.events for name, value in event.log_fields().items()}
    if logged.get("location"):
        yield "location", logged["location"]
    if attack.outcome is Outcome.HIT and (damage := logged.get("impact", logged.get("damage"))) is not None:
        yield "damage", damage


def test_a_ruling_that_changes_nothing_leaves_every_row_as_it_was(plays):
    made, has_locations = Counter(), False
    for play, attack in moments(plays):
        has_locations = bool(play.game.state.part(Locations))
        for option, value in what_is_so_already(attack):
            trial = branch(play.game)
            with suppress(Refusal):
                trial.do(on(attack, **{option: value}))
                assert changes(play.game.state, trial.state) == [], (option, value, attack)
                assert trial.now(attack).outcome is attack.outcome, (option, value, attack)
                made[option] += 1
    assert min(made["outcome"], made["modifier"], made["target"]) > 40
    assert made["location"] > 10 or not has_locations


def rulings(plays):
    """A random one at each moment, made on a copy of the game."""
    for play, attack in moments(plays):
        trial = branch(play.game)
        rule = play.picker(GM).rule().but(entry=attack.entry, shot=attack.number + 1)
        try:
            entry = trial.do(rule)
        except Refusal:
            continue
        yield play.game, trial, attack, rule, entry


def test_a_ruling_and_its_undo_leave_every_row_as_it_was(plays):
    changed = 0
    for game, trial, attack, rule, entry in rulings(plays):
        changed += bool(entry.changes or entry.moves)
        trial.do(UndoEntry(entry.id))
        assert differences(game.state, trial.state) == [], rule
        assert trial.now(attack) == attack
    assert changed > 20


def test_a_ruling_and_then_back_to_the_dice_leave_every_row_as_it_was(plays):
    changed = 0
    for game, trial, attack, rule, entry in rulings(plays):
        if attack.ruling is None and trial.now(attack).ruling:
            changed += bool(entry.changes or entry.moves)
            trial.do(on(attack, outcome="dice"))
            # Whoever was named as its target has joined the encounter, as they would for any attack.
            left = [each for each in changes(game.state, trial.state) if not isinstance(each[1], Presence)]
            assert left == [], (rule, attack)
            assert trial.now(attack).outcome is attack.outcome
    assert changed > 15


def test_a_ruling_keeps_the_dice_and_made_twice_does_nothing_more(plays):
    kept = 0
    for _, trial, attack, rule, _ in rulings(plays):
        ruled, state = trial.now(attack), trial.state
        assert attack.dice.items() <= ruled.dice.items(), rule
        assert ruled.replies[: len(attack.replies)] == attack.replies, rule
        kept += len(attack.dice) + len(attack.replies)
        if rule.outcome != "dice":
            trial.do(rule)
            assert (trial.now(attack).dice, trial.now(attack).outcome) == (ruled.dice, ruled.outcome), rule
            assert differences(state, trial.state) == [], (rule, attack)
    assert kept > 20
