"""Setting a forecast up, playing its fights and adding them up."""

from random import Random

import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.encounters.save import SaveEncounter
from rules.actions.forecast.fight import Ending, Fought, fight_once
from rules.actions.forecast.setup import set_up
from rules.actions.forecast.summary import likely_range, summarise
from rules.actions.turns.order import NextTurn
from rules.combat.figures import Risk
from rules.engine.errors import NotAllowed
from rules.engine.stored import encode
from rules.model.combatant import Who
from tests.support.game import ANN, BOB, GM, Playthrough

BOTH = pytest.mark.parametrize("ruleset", ["mastery", "bands"])


def two_archers(ruleset):
    table = Playthrough(ruleset)
    table.character("Ann", by=ANN)
    table.character("Bob", by=BOB)
    table.do(MoveTo("0", character="party"))
    return table


def forecast(table, fights, name=None, by=GM):
    setup, assumed = set_up(table.view(by), name, table.log)
    rng = Random(0)
    return summarise(
        [fight_once(setup, rng) for _ in range(fights)], assumed.characters, can_die=assumed.can_die
    ), assumed


def names(people):
    return [each.name for each in people]


@pytest.mark.parametrize(("ruleset", "near", "far"), [("mastery", "5", "400"), ("bands", "1", "60")])
def test_a_longer_approach_favours_the_archers(ruleset, near, far):
    found = []
    for position in (near, far):
        table = two_archers(ruleset)
        table.npc("Raider", template="raider", count=3, position=position)
        found.append(forecast(table, 80)[0])
    assert found[1].likely[0] > found[0].wins
    assert found[0].likely[1] < found[1].wins


@BOTH
def test_every_fight_begins_from_the_same_state(ruleset):
    table = two_archers(ruleset)
    table.npc(template="bandit", count=2, position="20")
    before = table.rows()
    setup, _ = set_up(table.view(), None, {})
    start = sorted(map(encode, setup.campaign.all_rows()))
    assert fight_once(setup, Random(3)) == fight_once(setup, Random(3))
    assert (table.rows(), sorted(map(encode, setup.campaign.all_rows()))) == (before, start)


@BOTH
def test_a_fight_that_runs_out_of_time_counts_for_nothing(ruleset):
    table = two_archers(ruleset)
    table.npc(template="bandit", position="20")
    assert fight_once(set_up(table.view(), None, {})[0], Random(0), lambda: True) is None


def test_allies_fight_and_are_no_characters_and_whoever_is_dead_stays_so():
    table = two_archers("mastery")
    table.npc("Friend", template="knight", position="0 20", side="party")
    table.npc("Thug", template="thug", position="30")
    table.do(ImposeCondition("dead", character="Bob"))
    summary, assumed = forecast(table, 5)
    assert (names(assumed.characters), names(assumed.fighters)) == (["Ann", "Bob"], ["Ann", "Friend", "Thug"])
    assert summary.figure.risks[1] == Risk("Bob", 1, 1)


def test_a_fight_in_which_nobody_does_anything_is_a_stand_off():
    table = two_archers("bands")
    table.npc("Guard", template="thug", position="20")
    for name in ("Ann", "Bob", "Guard"):
        table.do(ImposeCondition("unaware", character=name))
    summary, _ = forecast(table, 2)
    assert (summary.stand_offs, summary.wins, summary.figure.lost[-1], summary.spent) == (1, 0, 0, {})


def test_where_a_gm_prepares_it_takes_the_party_though_they_are_in_a_fight_elsewhere():
    table, preparing = two_archers("mastery"), GM._replace(channel=11)
    table.npc("Guard", template="guard", position="20")
    table.do(SaveEncounter("Gate"))
    table.do(NextTurn())
    _, assumed = forecast(table, 1, "Gate", by=preparing)
    assert (names(assumed.fighters), assumed.placed) == (["Ann", "Bob", "Guard"], [])


def test_it_is_for_gms():
    with pytest.raises(NotAllowed):
        set_up(two_archers("bands").view(ANN), None, {})


@pytest.mark.parametrize(
    ("share", "fights", "likely"),
    [
        (0.5, 100, (0.4038, 0.5962)),
        (0.5, 1000, (0.4691, 0.5309)),
        (1, 200, (0.9812, 1)),
        (1, 3, (0.4385, 1)),
        (0, 10, (0, 0.2775)),
    ],
)
def test_the_likely_range_is_wilsons_interval(share, fights, likely):
    assert likely_range(share, fights) == pytest.approx(likely, abs=0.0001)


def test_the_summary_of_four_fights():
    nobody, ann = frozenset(), frozenset([7])
    fights = [
        Fought(Ending.WON, 1, nobody, nobody, {"Arrow": 2}),
        Fought(Ending.WON, 3, ann, nobody, {"Arrow": 4, "Bolt": 8}),
        Fought(Ending.LOST, 2, ann, ann, {}),
        Fought(Ending.STAND_OFF, 4, nobody, nobody, {}),
    ]
    summary = summarise(fights, [Who(7, "Ann")], can_die=True)
    assert (summary.figure.won, summary.figure.lost) == ((0.25, 0.25, 0.5, 0.5), (0, 0.25, 0.25, 0.25))
    assert summary.figure.risks == (Risk("Ann", 0.5, 0.25),)
    assert (summary.stand_offs, summary.usual_rounds) == (0.25, (1, 3, 4))
    assert list(summary.spent.items()) == [("Bolt", 2), ("Arrow", 1.5)]
