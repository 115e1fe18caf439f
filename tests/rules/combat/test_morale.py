"""Morale: what calls a test, what it leaves, and what takes it back."""

import pytest

from rules.actions.deeds.advance import Went
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Harm, Treat
from rules.actions.effects.time import PassTime
from rules.actions.people.npcs import EditNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.actions.tactics.turn import StayedPut
from rules.actions.turns.order import NextTurn
from rules.actions.turns.taking_part import LeftFight
from rules.combat.field import has_fled
from rules.combat.morale import MoraleNow
from rules.combat.visibility import Viewer
from rules.engine.errors import NotInTheseRules, Unable
from rules.model.morale import defence_of, morale_of
from tests.support.fights import Field, both_rulesets
from tests.support.game import ANN, Playthrough, events

CS, MS, MF, CF_5, CF_0 = 5, 1, 98, 95, 100


def band(ruleset="mastery", count=4, **settings):
    table = Playthrough(ruleset, **settings)
    table.character()
    table.npc("Thug", template="thug", count=count, stats="initiative 50")
    return table


def morale(table, name="Thug 1"):
    return morale_of(table.fighter(name))


def wound(table, roll, amount="S2"):
    return table.do(Treat("Thug 1", "add", amount, "thorax"), morale=roll)


def fell(table, names, **dice):
    is_mastery = table.state.book.name == "mastery"
    return table.do(ImposeCondition("dead", character=names) if is_mastery else Harm(names, "50"), **dice)


@pytest.mark.parametrize(
    ("roll", "state"),
    [(CS, "brave"), (MS, "steady"), (MF, "withdrawing"), (CF_5, "routed"), (CF_0, "catatonic")],
)
def test_a_serious_wound_calls_one_initiative_test(roll, state):
    table = band()
    wound(table, roll)
    assert morale(table) == state
    assert not events(wound(table, MF, "M1"), MoraleNow)


def test_only_the_worst_state_counts():
    table = band()
    tests = [table.do(EditNpc("Thug 1", morale="test"), morale=roll) for roll in (CF_5, CS, MF)]
    assert [told.still for each in tests for told in events(each, MoraleNow)] == [False, True, True]
    assert morale(table) == "routed"


@pytest.mark.parametrize(("minutes", "state"), [(4, "brave"), (5, "withdrawing")])
def test_the_brave_have_20_more_for_five_minutes(minutes, state):
    table = band()
    table.do(EditNpc("Thug 1", morale="brave"))
    table.do(PassTime(minutes))
    table.do(EditNpc("Thug 1", morale="test"), morale=69)
    assert morale(table) == state


def test_a_wounds_test_waits_until_its_shock_has_passed():
    table = band()
    table.do(ImposeCondition("stunned", character="Thug 1"))
    assert not events(wound(table, MF), MoraleNow)
    table.do(ImposeCondition("stunned", off=True, character="Thug 1"), morale=MF)
    assert morale(table) == "withdrawing"


def test_characters_and_the_hidden_are_not_tested():
    table = band()
    table.npc("Lurker", hidden=True)
    assert not events(table.do(Treat("Ann, Lurker", "add", "S3", "thorax")), MoraleNow)


@both_rulesets
def test_half_is_counted_afresh_from_the_survivors(ruleset):
    table = band(ruleset, 8)
    tested = [len(events(fell(table, f"Thug {n}"), MoraleNow)) for n in range(8, 1, -1)]
    assert tested == [0, 0, 0, 4, 0, 2, 1]


@both_rulesets
def test_those_who_leave_mid_fight_are_losses_and_those_removed_before_it_are_not(ruleset):
    table = band(ruleset, 8)
    assert not events(table.do(RemoveNpc("Thug 5, Thug 6, Thug 7, Thug 8")), MoraleNow)
    table.do(NextTurn())
    assert len(events(table.do(RemoveNpc("Thug 3, Thug 4")), MoraleNow)) == 2


@both_rulesets
def test_it_stays_when_a_later_loss_is_undone_though_a_comrade_is_back(ruleset):
    table = band(ruleset)
    table.do(ImposeCondition("surrendered", character="Thug 3, Thug 4"), morale=[MF, MF])
    table.do(ImposeCondition("surrendered", character="Thug 3, Thug 4", off=True))
    table.do(UndoEntry(fell(table, "Thug 2").id))
    assert morale(table) == "withdrawing"


@both_rulesets
def test_it_goes_when_an_earlier_loss_is_undone(ruleset):
    table = band(ruleset)
    first = fell(table, "Thug 4")
    fell(table, "Thug 3", morale=[MF, MF])
    assert morale(table) == "withdrawing"
    table.do(UndoEntry(first.id))
    assert morale(table) == "steady"


@pytest.mark.parametrize("ruling", [{"outcome": "miss"}, {"damage": 3}])
def test_it_goes_when_a_ruling_takes_the_wound_away_or_lessens_it(ruling):
    table = band()
    entry = table.do(Harm("Thug 1", "10", "edged", "thorax"), shock=5, morale=MF)
    assert morale(table) == "withdrawing"
    assert events(table.do(Rule(entry.id, **ruling)), MoraleNow)[0].state == "steady"


def test_healing_does_not_steady_them():
    table = band()
    wound(table, MF)
    table.do(Treat("Thug 1", "heal", "1"))
    assert morale(table) == "withdrawing"


@pytest.mark.parametrize(
    ("rally", "test", "state"),
    [(CS, MF, "steady"), (MS, MS, "steady"), (MS, MF, "routed"), (MF, MS, "routed")],
)
def test_a_rally_is_a_command_test_once_a_round(rally, test, state):
    table = band()
    table.npc("Chief", stats="command 60")
    table.do(NextTurn())
    table.do(EditNpc("Thug 1", morale="routed"))
    table.do(EditNpc("Chief", morale="rally"), rally=rally, morale=test)
    assert morale(table) == state
    table.do(EditNpc("Thug 2", morale="routed"))
    table.refuses(Unable, table.do, EditNpc("Chief", morale="rally"), match="once a round")


def test_bands_has_no_test_and_its_rally_needs_no_roll():
    table = band("bands")
    table.refuses(NotInTheseRules, table.do, EditNpc("Thug", morale="test"))
    table.do(EditNpc("Thug 1", morale="routed"))
    assert not table.do(EditNpc("Thug 2", morale="rally")).rolled
    assert morale(table) == "steady"


def test_the_catatonic_stand_undefended_until_a_test_sets_them_running():
    field = Field("mastery", "thug", 6)
    field.do(EditNpc("Foe", morale="catatonic"))
    assert defence_of(field.fighter("Foe")) == "best"
    assert events(field.act(), StayedPut)
    assert defence_of(field.fighter("Foe")) == "ignore"
    assert events(field.act(morale=MF), StayedPut)
    assert events(field.act(morale=MS), Went)[0].gait == "run"


@both_rulesets
def test_the_withdrawing_fall_back_shooting_and_then_leave(ruleset):
    field = Field(ruleset, "bandit", 8)
    foe = field.fighter("Foe").id
    field.do(EditNpc("Foe", morale="withdrawing"))
    first, second, third = (field.act() for _ in range(3))
    assert (events(first, Went)[0].gait, len(first.attacks)) == ("move", 1)
    assert events(second, Went)[0].gait == "run"
    assert events(third, LeftFight)
    assert has_fled(field.view(), foe)


@both_rulesets
def test_players_are_told_nothing_even_where_numbers_are_open(ruleset):
    table = band(ruleset, open_npcs="on")
    entry = fell(table, "Thug 3, Thug 4", morale=[MF, MF])
    viewer = Viewer.private(table.view(ANN))
    assert events(entry, MoraleNow)
    assert not events(viewer.entry(entry), MoraleNow)
    assert viewer.sheet(table.fighter("Thug 1")).fighter.morale is None
    assert viewer.entry(table.do(EditNpc("Thug", morale="routed"))) is None
