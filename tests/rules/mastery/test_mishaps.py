import pytest

from rules.actions.quiver import Repair
from tests.support.duel import Duel, results
from tests.support.game import ANN


@pytest.mark.parametrize(
    ("roll", "verdict"),
    [(70, "fumble"), (100, "fumble"), (65, "misfire"), (95, "misfire"), (99, ""), (60, "")],
)
def test_a_critical_failure_reads_by_its_last_digit(roll, verdict):
    assert Duel().fire(d100=roll).verdict == verdict


@pytest.mark.parametrize(
    ("stats", "roll", "drops"),
    [
        ("dexterity 10", 50, False),
        ("dexterity 10", 51, True),
        ("legerdemain 70", 70, False),
        ("legerdemain 70", 71, True),
    ],
)
def test_a_fumble_tests_the_better_of_dexterity_and_legerdemain(stats, roll, drops):
    game = Duel(stats=f"archery 60, {stats}")
    game.fire(d100=[70, roll])
    assert game.fighter("Ann").has("dropped", "Longbow 100") is drops


def test_a_dropped_weapon_is_picked_up_with_ready():
    game = Duel()
    game.fire(d100=[70, 99])
    game.refuses("dropped", game.fire)
    game.ready()
    assert game.fire(d100=1).outcome == "hit"


@pytest.mark.parametrize(
    ("weapon", "target", "d20", "damaged"),
    [
        ("Longbow 100", "Foe", 18, False),
        ("Longbow 100", "Foe", 19, True),
        ("Sling", "Foe", 18, True),
        ("Composite Bow 100", "Foe", 20, False),
        ("Longbow 100", "Straw Butt", 20, False),
    ],
)
def test_a_misfire_may_damage_a_launcher(weapon, target, d20, damaged):
    game = Duel(kit=f"{weapon}, 1 Standard Arrow")
    game.fire(target=target, d100=65, d20=d20)
    assert game.fighter("Ann").has("damaged", weapon) is damaged


def test_a_damaged_launcher_is_useless_until_an_hour_and_a_test_mend_it():
    game = Duel()
    game.fire(d100=65, d20=20)
    game.refuses("too little time", game.do, Repair(hours=0.9), ANN)
    game.do(Repair(), ANN, d100=31)
    game.refuses("damaged", game.fire)
    game.refuses("damaged", game.ready)
    assert "in 1 hour" in game.do(Repair(), ANN, d100=30).lines[0].text
    assert game.fire(d100=1).outcome == "hit"


@pytest.mark.parametrize(
    ("stats", "roll", "prone"),
    [
        ("agility 10", 50, False),
        ("agility 10", 51, True),
        ("acrobatics 70", 70, False),
        ("acrobatics 70", 71, True),
    ],
)
def test_a_throwers_misfire_risks_their_footing(stats, roll, prone):
    game = Duel(stats=f"throwing 60, {stats}", kit="1 Javelin")
    game.fire(40, d100=[65, roll], d20=20)
    assert [each.name for each in game.fighter("Ann").conditions] == ["prone"] * prone


@pytest.mark.parametrize(("roll", "condition"), [(90, "dropped"), (95, "prone")])
def test_a_defenders_critical_failure(roll, condition):
    game = Duel(template="bandit", answers="dodge")
    game.fire(d100=[61, roll, 99])
    assert [each.name for each in game.fighter("Foe").conditions] == [condition]


def test_a_beast_has_nothing_to_drop():
    shot = Duel(template="wolf", answers="dodge").fire(d100=[61, 90, 99])
    assert results(shot, "fumble") == ["fumbles, but has nothing to drop"]
