import pytest

from rules.actions.gear.bench import Mended, Repair
from rules.engine.errors import (
    NoWeapon,
    Refusal,
    Unready,
)
from rules.rulesets.mastery.mishaps import Mishap
from tests.support.duel import Duel
from tests.support.game import ANN, event, events
from tests.support.mastery import (
    verdict,
)


@pytest.mark.parametrize(
    ("roll", "how"),
    [(70, "fumble"), (100, "fumble"), (65, "misfire"), (95, "misfire"), (99, ""), (60, "")],
)
def test_a_critical_failure_reads_by_its_last_digit(roll, how):
    assert verdict(Duel().fire(dice={"attack": roll})) == how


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
    game.fire(dice={"attack": 70, "attack_fumble": roll})
    assert game.fighter("Ann").has("dropped", "Longbow 100") is drops


def test_a_dropped_weapon_is_picked_up_with_ready():
    game = Duel()
    game.fire(dice={"attack": 70, "attack_fumble": 99})
    game.refuses(Unready, game.fire)
    game.ready()
    assert game.fire(dice={"attack": 1}).outcome == "hit"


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
    game.fire(target=target, dice={"attack": 65, "misfire": d20})
    assert game.fighter("Ann").has("damaged", weapon) is damaged


def test_a_damaged_launcher_is_useless_until_an_hour_and_a_test_mend_it():
    game = Duel()
    game.fire(dice={"attack": 65, "misfire": 20})
    game.refuses(Refusal, game.do, Repair(hours=0.9), ANN)
    game.do(Repair(), ANN, bench=31)
    game.refuses(NoWeapon, game.fire)
    game.refuses(NoWeapon, game.ready)
    assert event(game.do(Repair(), ANN, bench=30), Mended).minutes == 60
    assert game.fire(dice={"attack": 1}).outcome == "hit"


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
    game.fire(40, dice={"attack": 65, "attack_stumble": roll, "misfire": 20})
    assert [each.name for each in game.fighter("Ann").conditions] == (["prone"] if prone else [])


@pytest.mark.parametrize(("roll", "condition"), [(90, "dropped"), (95, "prone")])
def test_a_defenders_critical_failure(roll, condition):
    game = Duel(template="bandit", answers="dodge")
    game.fire(dice={"attack": 61, "defence": roll, "defence_fumble": 99, "defence_stumble": 99})
    assert [each.name for each in game.fighter("Foe").conditions] == [condition]


def test_a_beast_has_nothing_to_drop():
    shot = Duel(template="wolf", answers="dodge").fire(
        dice={"attack": 61, "defence": 90, "defence_fumble": 99}
    )
    assert (events(shot, Mishap), shot.result.effects) == ([], ())
