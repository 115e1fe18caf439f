import pytest

from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.rolls import DiceRolled, Roll, SkillTest
from rules.combat.events import Noted
from rules.combat.visibility import Viewer
from rules.engine.errors import MustAnswer, Refusal
from tests.support.game import ANN, event
from tests.support.skirmish import HIT


@pytest.mark.parametrize(
    ("dice", "faces", "value"), [("2d6 + d4 - 1", [6, 2, 3], 10), ("d20", [17], 17), ("3 - d6", [5], -2)]
)
def test_a_roll_is_a_sum(game, dice, faces, value):
    rolled = event(game.do(Roll(dice), ANN, roll=faces), DiceRolled)
    assert [face for part in rolled.parts for face in part.faces] == faces
    assert sum(part.value for part in rolled.parts) == value


@pytest.mark.parametrize("dice", ["", "sword", "d0", "21d6", "d101", "2d6 +", "+".join(["d6"] * 500)])
def test_bad_dice_are_refused(mastery, dice):
    mastery.refuses(Refusal, mastery.do, Roll(dice), ANN)


@pytest.mark.parametrize("private", [False, True])
def test_a_private_roll_and_its_note_stay_out_of_the_public_log(game, private):
    seen = Viewer.public(game.state).entry(game.do(Roll("d6", "luck", private), ANN))
    assert ([type(each) for each in seen.events] if seen else []) == ([] if private else [DiceRolled, Noted])


def test_a_player_cannot_take_a_roll_back(game):
    rolled = game.do(Roll("d6"), ANN)
    game.do(UndoEntry(rolled.id), ANN)
    assert not game.log[rolled.id].void


def test_a_waiting_shock_is_taken_before_a_test(mastery):
    shot = mastery.fire(target="Bob", dice=HIT)
    mastery.do(Rule(shot.entry, **mastery.kill_by_ruling()))
    mastery.refuses(MustAnswer, mastery.do, SkillTest("will", character="Bob"))
    mastery.answer("waive")
    assert mastery.do(SkillTest("will", character="Bob")).kind == "test"
