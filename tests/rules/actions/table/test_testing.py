import pytest

from rules.actions.effects.conditions import SetCondition
from rules.actions.people.characters import EditCharacter
from rules.actions.rulings.ruling import Rule
from rules.actions.table.testing import SkillTest
from rules.combat import wording
from rules.combat.visibility import Viewer
from rules.engine.errors import MustAnswer, NotAllowed, OverLimit, Refusal, Unable
from tests.support.game import ANN, GM, Playthrough
from tests.support.skirmish import HIT

CS, MS, MF, CF = 10, 11, 91, 90


def table(ruleset="mastery", stats="stealth 50, awareness 50, climbing 50", **guard):
    game = Playthrough(ruleset)
    game.character(stats=stats)
    game.npc("Guard", stats=stats, **guard)
    return game


def told(game, entry):
    """What the channel reads."""
    seen = Viewer.public(game.state).entry(entry)
    return [line.text for line in wording.lines(seen.events, game.state.wording)] if seen else []


@pytest.mark.parametrize(
    ("sneak", "states"),
    [
        (CS, ("aware", "confused", "unaware", "unaware")),
        (MS, ("aware", "aware", "confused", "unaware")),
        (MF, ("aware", "aware", "confused", "confused")),
        (CF, ("aware", "aware", "aware", "confused")),
    ],
)
def test_stealth_against_awareness_reads_the_same_whoever_asks(sneak, states):
    game = table()
    for watcher, state in zip((CS, MS, MF, CF), states, strict=True):
        sneaked = game.do(SkillTest("stealth", against="Guard"), ANN, test=[sneak, watcher])
        watched = game.do(SkillTest("awareness", character="Guard", against="Ann"), test=[watcher, sneak])
        assert told(game, sneaked)[0] == told(game, watched)[0]
        assert told(game, sneaked)[0].startswith(f"Guard is {state} ")


@pytest.mark.parametrize(
    ("ruleset", "skill", "rolls", "verdict"),
    [
        ("mastery", "climbing", [CS, MS], "Ann beats Guard."),
        ("mastery", "climbing", [MF, MS], "Ann loses to Guard."),
        ("mastery", "climbing", [MS, 49], "Ann ties with Guard."),
        ("mastery", "climbing", [MF, CF], "Ann fails, and so does Guard: nobody wins."),
        ("bands", "climbing", [30, 31], "Ann beats Guard."),
        ("bands", "climbing", [41, 50], "Ann ties with Guard."),
        ("bands", "climbing", [51, 50], "Ann loses to Guard."),
        ("bands", "climbing", [51, 99], "Ann fails, and so does Guard: nobody wins."),
    ],
)
def test_the_winner_succeeds_and_has_the_higher_level(ruleset, skill, rolls, verdict):
    game = table(ruleset)
    assert told(game, game.do(SkillTest(skill, character="Ann", against="Guard"), test=rolls))[0] == verdict


def test_one_roll_stands_against_a_whole_group_and_the_modifier_is_the_testers_alone():
    game = table(count=3)
    entry = game.do(SkillTest("climbing", 20, against="Guard", their_skill="STR"), ANN, test=[61, 61, 62, CS])
    assert told(game, entry)[:2] == ["Each of Guard 1–2 loses to Ann.", "Guard 3 beats Ann."]
    assert "Guard 1 tests strength and fails." in told(game, entry)


def test_the_hidden_among_the_watchers_leave_no_trace():
    game = table()
    game.npc("Lurker", hidden=True)
    alone, both = (
        game.do(SkillTest("stealth", character="Ann", against=against), test=[MS, MF, CS])
        for against in ("Guard", "Guard, Lurker")
    )
    assert told(game, both) == told(game, alone) != []


def test_the_fallen_oppose_nobody():
    game = table()
    game.npc("Lurker", hidden=True)
    game.do(SetCondition("unconscious", character="Guard"))
    game.refuses(Unable, game.do, SkillTest("stealth", against="Guard"), ANN)
    assert told(game, game.do(SkillTest("stealth", character="Ann", against="Guard, Lurker"))) == []


@pytest.mark.parametrize("guards", ["climbing 5", "tatting 5"])
def test_a_player_cannot_find_out_an_npcs_own_skills(guards):
    game = table(stats=guards)
    game.do(EditCharacter("tatting 30"), ANN)
    game.refuses(NotAllowed, game.do, SkillTest("tatting", against="Guard"), ANN)
    asked = SkillTest("will", against="Guard", their_skill="tattin")
    assert "tatting" not in str(game.refuses(Refusal, game.do, asked, ANN))


@pytest.mark.parametrize(
    ("options", "by", "kind"),
    [
        ({"against": "Ann"}, ANN, Refusal),
        ({"against": "Straw Butt"}, ANN, Refusal),
        ({"their_skill": "will"}, ANN, Refusal),
        ({"private": True}, ANN, NotAllowed),
        ({"character": "Guard", "against": "Mob"}, GM, OverLimit),
    ],
)
def test_refusals(options, by, kind):
    game = table(count=23)
    game.npc("Mob", count=22)
    game.refuses(kind, game.do, SkillTest("will", **options), by)


def test_a_waiting_shock_is_taken_before_a_test(mastery):
    shot = mastery.fire(target="Bob", dice=HIT)
    mastery.do(Rule(shot.entry, **mastery.kill_by_ruling()))
    mastery.refuses(MustAnswer, mastery.do, SkillTest("will", character="Bob"))
    mastery.answer("waive")
    assert mastery.do(SkillTest("will", character="Bob")).kind == "test"
