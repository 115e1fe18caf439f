"""What is kept from one action to the next is what would be worked out afresh."""

from rules.combat import roster
from rules.model.battlefield import Battlefield, battlefield_of
from rules.model.campaign import Campaign, Scene
from rules.model.game import BATTLEFIELDS, LINE_UP, Game, the_bot


def comparable(answer):
    """A stat block, or the ground, is known by what it was made from."""
    if isinstance(answer, Battlefield):
        return answer._replace(ground=(answer.ground.grid, answer.ground.walls, answer.ground.doors))
    return (answer.wounds, answer.fatigue, answer.gear, answer.body) if hasattr(answer, "wounds") else answer


def kept_and_fresh(state, rng):
    afresh = Campaign.of(state.book, state.all_rows(), state.last_entry)

    def game_in(scene):
        row = afresh.get(Scene, 0, scene)
        return row and Game(afresh, the_bot(row.channel), rng).in_scene(scene)

    by_combatant = state.kept.copy()
    for scene, battlefield in by_combatant.pop(BATTLEFIELDS, {}).items():
        yield battlefield, battlefield_of(afresh, scene)
    for (work_out, scene, inputs), answer in by_combatant.pop(LINE_UP, {}).items():
        if game := game_in(scene):
            yield answer, work_out(game, *inputs)
    for who, by_scene in by_combatant.items():
        for scene, work_out, answer in (
            (scene, *each) for scene, answers in by_scene.items() for each in answers.items()
        ):
            game = game_in(scene)
            fighter = game and roster.by_id(game, who)
            if fighter and work_out.__name__ == "_answers_with_inputs":
                yield from ((each, key[0](fighter, *key[1])) for key, each in answer.items())
            elif fighter:
                yield answer, work_out(fighter)


def test_no_kept_answer_is_stale(plays):
    checked = 0
    for play in plays:
        for number, step in enumerate(play.steps(100)):
            for kept, fresh in kept_and_fresh(play.game.state, play.game.dice) if number % 4 == 0 else ():
                assert comparable(kept) == comparable(fresh), step.action
                checked += 1
    assert checked
