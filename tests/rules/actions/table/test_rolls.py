import msgspec
import pytest

from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.rolls import DiceRolled, Roll, RollRepeated
from rules.combat.events import Noted
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.engine.sums import total
from tests.support.game import ANN, event, events


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("2d6 + d4 - 1", [6, 2, 3], "2d6 (6, 2) + d4 (3) − 1 = 10"),
        ("D20", [17], "d20 (17) = 17"),
        ("2 d 6", [1, 2], "2d6 (1, 2) = 3"),
        ("d% − 5", [70], "d100 (70) − 5 = 65"),
        ("3 - d6", [5], "3 − d6 (5) = −2"),
        ("-d4+10", [3], "− d4 (3) + 10 = 7"),
        ("4d6kh3", [2, 6, 2, 5], "4d6kh3 (2, 6, 5; dropped 2) = 13"),
        ("4d6 k3", [2, 6, 1, 5], "4d6kh3 (2, 6, 5; dropped 1) = 13"),
        ("2d20KL1", [19, 4], "2d20kl1 (4; dropped 19) = 4"),
        ("2d20kh+5", [19, 4], "2d20kh1 (19; dropped 4) + 5 = 24"),
        ("4d6dl1", [3, 1, 4, 6], "4d6dl1 (3, 4, 6; dropped 1) = 13"),
        ("3d6dh2", [3, 1, 4], "3d6dh2 (1; dropped 3, 4) = 1"),
        ("3d6!", [6, 2, 3, 6, 1], "3d6! (6, 2, 3, 6, 1) = 18"),
        ("2d6!kh2", [6, 2, 3], "2d6!kh2 (6, 3; dropped 2) = 9"),
        ("(2d6+1)*2", [3, 4], "(2d6 (3, 4) + 1) × 2 = 16"),
        ("1+2d6*2", [3, 4], "1 + 2d6 (3, 4) × 2 = 15"),
        ("20-(d6-1)x3", [4], "20 − (d6 (4) − 1) × 3 = 11"),
        ("10-d6/2", [5], "10 − d6 (5) ÷ 2 = 8"),
        ("1d20+5 perception", [12], "d20 (12) + 5 = 17 (perception)"),
        ("1d20+5 damage", [12], "d20 (12) + 5 = 17 (damage)"),
        ("1d20 Kick the door, DC 15", [12], "d20 (12) = 12 (Kick the door, DC 15)"),
        ("d8 # two-handed", [2], "d8 (2) = 2 (two-handed)"),
        ("d8[fire]", [2], "d8 (2) = 2 (fire)"),
    ],
)
def test_a_roll_shows_each_die_and_its_total(mastery, dice, faces, told):
    rolled = event(mastery.do(Roll(dice), ANN, roll=faces), DiceRolled)
    assert rolled.text(mastery.state.wording) == f"Ann rolls {told}."


def test_a_repeat_rolls_afresh_each_time(game):
    entry = game.do(Roll("3#2d6"), ANN, roll=[1, 2, 3, 4, 5, 6])
    assert event(entry, RollRepeated).title() == "Rolled 3, 7, 11"
    assert [total(each.parts) for each in events(entry, DiceRolled)] == [3, 7, 11]


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        *[
            (text, "not a sum")
            for text in ("", "sword", "5", "2d6 +", "d6 7", "d6++1", "(d6", "d6)", "()", "4d6r1", "3d6!!")
        ],
        *[(text, "not a sum") for text in ("d20 + str", "3d6 !", "d20>15", "6#", "2#2#", "d6*-1")],
        *[(text, "only a label") for text in ("d20 adv", "d6 d4", "4d6 r1", "d20 luck +5", "d8 fire + d6")],
        ("d0", "sides must be from 1 to 100"),
        ("d101", "sides must be from 1 to 100"),
        ("11d6 + (10d4)", "dice must be from 1 to 20, not 21"),
        ("d6 + 1000", "not 1,000"),
        ("21#d6", "rolls must be from 1 to 20"),
        ("0#d6", "rolls must be from 1 to 20"),
        ("4d6kh5", "kept must be from 1 to 4"),
        ("4d6dl4", "dropped must be from 0 to 3"),
        ("d1!", "2 sides"),
        ("d6/0", "divided only"),
        ("d6/d6", "divided only"),
        ("(" * 100 + "d6" + ")" * 100, "20 parts"),
        ("d6" + "*999" * 10, "total must be"),
        ("d6 " + "x" * 65, "label can be 64"),
        ("d6+" * 200, "300 characters"),
    ],
)
def test_a_bad_roll_names_the_cause(mastery, dice, cause):
    mastery.refuses(Refusal, mastery.do, Roll(dice), ANN, match=cause)


def test_dice_do_not_explode_for_ever(mastery):
    mastery.refuses(Refusal, mastery.do, Roll("d6!"), ANN, roll=[6] * 500, match="explode 100 times")


def test_a_roll_stored_in_format_2_still_reads(mastery):
    parts = '[{"throw":{"dice":2,"sides":6},"faces":[3,5]},{"throw":{"bonus":1},"subtracted":true}]'
    rolled = msgspec.json.decode(f'{{"event":"dice_rolled","person":1,"parts":{parts}}}', type=DiceRolled)
    assert rolled.text(mastery.state.wording).endswith("rolls 2d6 (3, 5) − 1 = 7.")


@pytest.mark.parametrize("private", [False, True])
def test_a_private_roll_and_its_note_stay_out_of_the_public_log(game, private):
    seen = Viewer.public(game.state).entry(game.do(Roll("d6", "luck", private), ANN))
    assert ([type(each) for each in seen.events] if seen else []) == ([] if private else [DiceRolled, Noted])


def test_a_player_cannot_take_a_roll_back(game):
    rolled = game.do(Roll("d6"), ANN)
    game.do(UndoEntry(rolled.id), ANN)
    assert not game.log[rolled.id].void
