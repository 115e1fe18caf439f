import pytest

from rules.actions.effects.health import ShakeItOff, Treat
from rules.actions.encounters.end import End
from rules.engine.errors import (
    NotAllowed,
    NothingToDo,
    Unable,
)
from rules.rulesets.mastery.events import Checked, Shocked
from rules.rulesets.mastery.injury import needs_shock_test, shock_state
from rules.rulesets.mastery.mishaps import Fumbled, Mishap, Stumbled
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM, event, events
from tests.support.mastery import (
    blow,
    hit_on,
    protection_of,
    shock_of,
)

# Rolls against a chance of 50.
CS, MS, MF, CF = 10, 11, 61, 65


def armed(head=None, **options):
    """A duel in which the impact is just what a d40 shows."""
    game = Duel(**{"foe": "shock 50"} | options)
    game.brew("Longbow 100", impact="+0")
    game.brew("Standard Arrow", impact="d40", **(head or {}))
    return game


def strike(game, where, impact, test=CS, target="Foe", shock=None):
    """`test` is the roll of whichever test the wound calls for."""
    tests = {"shock": shock or test, "wound_fumble": test, "wound_stumble": test}
    shot = game.fire(target=target, dice=hit_on(where, impact=impact, **tests))
    assert blow(shot).location.endswith(where)
    return shot


@pytest.mark.parametrize(
    ("impact", "level"),
    [(1, 1), (4, 1), (5, 2), (9, 2), (10, 3), (14, 3), (15, 4), (19, 4), (20, 5), (40, 5)],
)
def test_injury_levels(impact, level):
    game = armed()
    assert blow(strike(game, "calf", impact)).injury == level
    assert [wound.level for wound in game.fighter("Foe").stats.wounds] == [level]


@pytest.mark.parametrize(
    ("beast", "impact", "protection", "level"),
    [
        ("wolf", 1, 1, 0),
        ("wolf", 2, 1, 1),
        ("wolf", 19, 1, 4),
        ("wolf", 20, 1, 5),
        ("stag", 2, 1, 0),
        ("stag", 7, 1, 1),
        ("stag", 8, 1, 2),
        ("warhorse", 12, 3, 1),
        ("warhorse", 13, 3, 2),
        ("crow", 1, -8, 5),
    ],
)
def test_a_beasts_hide_and_scale(beast, impact, protection, level):
    shot = armed(template=beast).fire(dice={"attack": 1, "impact": impact})
    assert (protection_of(shot), blow(shot).injury) == (protection, level)


@pytest.mark.parametrize(
    ("wears", "head", "where", "protection"),
    [
        ("Mail Hauberk, Padded Tunic, Plate Cuirass", {}, "thorax", 17),
        ("Mail Hauberk, Padded Tunic, Plate Cuirass", {}, "shoulder", 8),
        ("Mail Hauberk, Padded Tunic, Plate Cuirass", {}, "hand", 0),
        ("Mail Hauberk, Mail Byrnie, Scale Byrnie", {}, "thorax", 12),
        ("Mail Hauberk", {"aspect": "edged"}, "thorax", 8),
        ("Mail Hauberk", {"aspect": "blunt"}, "thorax", 2),
        ("Mail Hauberk", {"aspect": "fire"}, "thorax", 3),
        ("Mail Hauberk", {"pierces": 4}, "thorax", 3),
        ("Leather Tunic", {"pierces": 4}, "thorax", 0),
        ("Mail Hauberk", {"pierces": 4, "aspect": "edged"}, "thorax", 8),
    ],
)
def test_protection_is_every_layer_there_against_the_aspect(wears, head, where, protection):
    game = armed(head, wears=wears)
    shot = strike(game, where, protection + 5)
    assert (protection_of(shot), blow(shot).injury) == (protection, 2)


def test_piercing_leaves_negative_protection_as_it_is():
    assert protection_of(armed({"pierces": 4}, template="crow").fire(dice={"attack": 1})) == -8


@pytest.mark.parametrize(
    ("wears", "aspect", "where", "impact", "glancing", "level"),
    [
        ("Mail Byrnie", "piercing", "thorax", 7, False, 0),
        ("Mail Byrnie", "piercing", "thorax", 8, True, 0),
        ("Mail Byrnie", "piercing", "thorax", 11, True, 0),
        ("Mail Byrnie", "piercing", "thorax", 12, False, 2),
        ("Mail Byrnie", "edged", "thorax", 9, True, 0),
        ("Mail Byrnie", "blunt", "thorax", 3, False, 1),
        ("Quilted Coat", "piercing", "thorax", 3, False, 1),
        ("Gambeson Coat", "piercing", "thorax", 5, True, 0),
        ("Gambeson Coat", "piercing", "shoulder", 5, False, 1),
    ],
)
def test_glancing_blows(wears, aspect, where, impact, glancing, level):
    game = armed({"aspect": aspect}, wears=wears)
    done = blow(strike(game, where, impact))
    assert (done.glancing, done.injury, len(game.fighter("Foe").stats.wounds)) == (
        glancing,
        level,
        bool(level),
    )


def test_a_glance_adds_one_to_the_shock_index_and_ten_to_the_test():
    shot = strike(armed(wears="Mail Byrnie"), "thorax", 8, CF)
    assert (event(shot, Checked).check.chance, shock_of(shot)) == (60, "stunned")


@pytest.mark.parametrize(
    ("head", "where", "impact", "bleeding"),
    [
        ({"aspect": "edged"}, "abdomen", 9, False),
        ({"aspect": "edged"}, "abdomen", 10, True),
        ({"aspect": "edged"}, "thorax", 14, False),
        ({"aspect": "edged"}, "thorax", 15, True),
        ({}, "abdomen", 14, False),
        ({}, "abdomen", 15, True),
        ({}, "thorax", 15, True),
        ({}, "calf", 19, False),
        ({}, "calf", 20, True),
        ({}, "hand", 40, False),
        ({"aspect": "blunt"}, "abdomen", 19, False),
        ({"aspect": "blunt"}, "calf", 20, True),
        ({"bleeds": "yes"}, "thorax", 9, False),
        ({"bleeds": "yes"}, "thorax", 10, True),
    ],
)
def test_bleeding(head, where, impact, bleeding):
    game = armed(head)
    assert blow(strike(game, where, impact)).bleeding is bleeding
    assert [wound.bleeding for wound in game.fighter("Foe").stats.wounds] == [bleeding]


def test_a_head_that_bleeds_must_wound_first():
    game = armed({"bleeds": "yes"}, wears="Leather Tunic", bleeds_impact=20)
    assert [blow(strike(game, "thorax", impact)).bleeding for impact in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("where", "impact", "roll", "state"),
    [
        ("thorax", 1, CF, "stunned"),
        ("thorax", 1, MF, ""),
        ("thorax", 10, CS, ""),
        ("thorax", 10, MS, "stunned"),
        ("thorax", 10, MF, "incapacitated"),
        ("thorax", 10, CF, "unconscious"),
        ("skull", 20, CS, "unconscious"),
        ("skull", 20, MS, "dead"),
        ("skull", 20, CF, "dead"),
    ],
)
def test_shock_is_applied_to_an_npc(where, impact, roll, state):
    game = armed()
    assert shock_of(strike(game, where, impact, roll)) == state
    assert game.fighter("Foe").state == state
    assert ("prone" in game.health()) is (state in ("incapacitated", "unconscious"))


@pytest.mark.parametrize(
    ("wears", "where", "impact"), [(None, "shoulder", 1), ("Plate Halfhelm", "skull", 9)]
)
def test_no_shock_test_at_index_four_or_without_a_wound(wears, where, impact):
    assert events(strike(armed(wears=wears), where, impact, CF), (Checked, Shocked)) == []


def test_a_shock_index_over_ten_kills_without_a_test():
    assert (needs_shock_test(10), needs_shock_test(11), shock_state(11)) == (True, False, "dead")


def test_only_fatigue_comes_off_the_shock_test():
    game = armed(foe="shock 50, fatigue 5, encumbrance 20")
    game.wound("Foe", "S3 skull")
    game.impose("prone")
    assert event(strike(game, "thorax", 1), Checked).check.chance == 45


@pytest.mark.parametrize(
    ("rolls", "state"),
    [
        ([MS, MS], "incapacitated"),
        ([MF, MF], "unconscious"),
        ([MS, MS, MS], "incapacitated"),
        ([MS, MS, MF], "unconscious"),
        ([MF, MS], "incapacitated"),
        ([MS, MF], "incapacitated"),
        ([CF, CF], "unconscious"),
        ([CF, CS], "unconscious"),
    ],
)
def test_shock_only_worsens_and_stacks(rolls, state):
    game = armed()
    for roll in rolls:
        strike(game, "thorax", 10, roll)
        # Or the next blow would compound this wound, and shock the more.
        game.do(Treat("Foe", "heal", location="thorax"))
    assert game.health()[0] == state


@pytest.mark.parametrize("presser", [BOB, GM])
def test_shock_is_offered_to_a_player(presser):
    game = armed()
    game.bob("shock 50", answers="ignore")
    strike(game, "thorax", 10, MS, target="Bob")
    assert game.health("Bob") == ["shock to take: stunned", "S3 thorax"]
    game.refuses(NotAllowed, game.answer, "take shock", ANN)
    game.answer("take shock", presser)
    assert game.health("Bob") == ["stunned", "S3 thorax"]


def test_the_dead_shake_nothing_off_and_the_incapacitated_cannot_act():
    game = Duel()
    game.impose("dead")
    game.impose("incapacitated", "Ann")
    game.refuses(NothingToDo, game.do, ShakeItOff(character="Foe"))
    game.refuses(Unable, game.fire)


@pytest.mark.parametrize(("state", "after"), [("stunned", []), ("unconscious", ["unconscious", "prone"])])
def test_only_being_stunned_passes_with_the_encounter(state, after):
    game = Duel()
    game.impose(state, "Ann")
    game.do(End())
    assert game.health("Ann") == after


@pytest.mark.parametrize(
    ("where", "impact", "roll", "mishap"),
    [
        ("upper arm", 4, MF, []),
        ("upper arm", 5, MS, [(Fumbled, False)]),
        ("upper arm", 14, MF, [(Fumbled, True)]),
        ("upper arm", 15, MS, [(Fumbled, True)]),
        ("calf", 5, MS, [(Stumbled, False)]),
        ("calf", 14, MF, [(Stumbled, True)]),
        ("calf", 15, MS, [(Stumbled, True)]),
        ("thorax", 5, MF, []),
    ],
)
def test_a_wounded_limb_may_give(where, impact, roll, mishap):
    game = armed(wears="Longbow 50")
    shot, foe = strike(game, where, impact, roll, shock=CS), game.fighter("Foe")
    assert [(type(each), each.failed) for each in events(shot, Mishap)] == mishap
    assert foe.has("prone") is (mishap == [(Stumbled, True)])
    assert foe.has("dropped", "Longbow 50") is (mishap == [(Fumbled, True)])
