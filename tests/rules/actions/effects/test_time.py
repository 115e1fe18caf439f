import pytest

from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Harm
from rules.actions.effects.time import PassTime, TimePassed, TimeStoodStill
from rules.actions.people.npcs import AddNpc
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import SetOrder
from rules.combat.visibility import Viewer
from tests.support.game import ANN, GM, event, events
from tests.support.states import differences

ELSEWHERE = GM._replace(channel=11)


def test_there_is_one_clock_for_every_channel(game):
    game.do(PassTime(hours=20))
    assert event(game.do(PassTime(days=2, hours=5), ELSEWHERE), TimePassed).day == 4


@pytest.mark.parametrize(("minutes", "prone"), [(59, True), (60, False), (7 * 24 * 60, False)])
def test_nobody_who_can_rise_is_still_prone_an_hour_later(game, minutes, prone):
    for name in ("prone", "pinned"):
        game.impose(name, "Bob")
    game.impose("prone", "Ann, Foe")
    game.do(PassTime(minutes), ELSEWHERE)
    assert [game.fighter(name).has("prone") for name in ("Ann", "Foe", "Bob")] == [prone, prone, True]


def test_those_in_a_running_fight_elsewhere_are_left_out(game):
    game.do(game.harm("Ann, Foe", "4", location="left calf"))
    game.do(SetOrder("Ann, Foe"))
    entry = game.do(PassTime(days=300), ELSEWHERE)
    assert "Ann" in [each.who.name for each in events(entry, TimeStoodStill)]
    assert [each.row.tag() for each in entry.changes] == ["clock"]


def test_weeks_can_be_undone(game):
    game.do(game.harm("Ann, Foe", "7", location="left calf"))
    before = game.state
    entry = game.do(PassTime(days=21))
    assert len(entry.changes) > 1
    game.do(UndoEntry(entry.id))
    assert differences(before, game.state) == []


def test_what_a_gm_has_prepared_is_neither_woken_nor_named(mastery):
    mastery.do(AddNpc("Troll"), ELSEWHERE)
    mastery.do(ImposeCondition("unconscious", character="Troll"), ELSEWHERE)
    mastery.do(ImposeCondition("prone", character="Troll, Ann"), ELSEWHERE)
    mastery.do(Harm("Ann", "3", "blunt", "left calf"))
    troll = [row for row in mastery.state.all_rows() if row.tag() in ("shock", "condition")]
    mastery.do(PassTime(days=1))
    assert [row for row in mastery.state.all_rows() if row in troll] == troll

    entry = mastery.do(PassTime(days=1), ELSEWHERE)
    assert "Troll" in repr(entry.events)
    assert "Troll" not in repr(Viewer.private(mastery.view(ANN)).entry(entry))


@pytest.mark.parametrize("minutes", [1, 59, 60])
def test_a_shock_that_waits_is_taken_before_time_passes(mastery, minutes):
    mastery.do(Harm("Ann", "7", "blunt", "skull"), shock=1)
    assert mastery.questions
    mastery.do(PassTime(minutes))
    assert not mastery.questions
