import pytest

from rules.actions.gear.bench import Make
from rules.engine.errors import Refusal, Unable
from rules.model.ammunition import Tally
from rules.rulesets.mastery.fletching import Made
from tests.support.duel import Duel
from tests.support.game import ANN, event

ARROW = "Standard Arrow"
CS, MS, MF, CF = 5, 1, 99, 100


@pytest.mark.parametrize(
    ("stats", "roll", "value", "hours"),
    [
        ("fletching 39", CF, 1, 30),
        ("fletching 39", MF, 2, 20),
        ("fletching 39", MS, 3, 20),
        ("fletching 39", CS, 4, 20),
        ("fletching 29", CS, 3, 20),
        ("fletching 50", CF, 3, 30),
        ("fletching 50", MS, 5, 18),
        ("fletching 50, fatigue 30", MS, 5, 18),
        ("fletching 60", CS, 7, 14),
        ("fletching 90", CS, 10, 14),
    ],
)
def test_the_success_value_decides_the_dozen_and_its_time(stats, roll, value, hours):
    game = Duel(stats=stats, kit="")
    made = event(game.do(Make(ARROW), ANN, bench=roll), Made)
    assert (made.value, made.minutes) == (value, hours * 60)
    assert game.tally("Ann", ARROW) == (Tally(12) if value >= 3 else Tally(damaged=12))


@pytest.mark.parametrize(
    ("item", "hours", "pence"),
    [
        (ARROW, 20, 2),
        ("Light Broad Arrow", 20, 2),
        ("Heavy Bodkin Arrow", 25, 3),
        ("Standard Bolt", 20, 3),
        ("Heavy Blunt Bolt", 25, 3),
    ],
)
def test_time_and_materials(item, hours, pence):
    made = event(Duel(stats="fletching 40").do(Make(item), ANN, bench=MS), Made)
    assert (made.minutes, made.pence) == (hours * 60, pence)


def test_each_dozen_has_its_own_test():
    game = Duel(stats="fletching 30", kit="")
    game.do(Make(ARROW, 3), ANN, bench=[MS, MF, CS])
    assert game.tally("Ann", ARROW) == Tally(24, damaged=12)


@pytest.mark.parametrize(
    ("stats", "item", "kind"),
    [("", ARROW, Unable), ("fletching 50", "Lead Bullet", Refusal), ("fletching 50", "Javelin", Refusal)],
)
def test_what_cannot_be_made(stats, item, kind):
    game = Duel(stats=stats)
    game.refuses(kind, game.do, Make(item), ANN)
