import pytest

from rules.actions.encounters.end import End
from rules.actions.people.characters import EditCharacter
from rules.actions.people.npcs import EditNpc
from rules.combat.events import Undefended
from rules.rulesets.mastery.events import Countered, Defended
from rules.rulesets.mastery.mishaps import BlockTested
from tests.support.duel import Duel
from tests.support.game import BOB, GM, event, events
from tests.support.mastery import (
    advantages,
    defence_chance,
    defence_of,
    hit_on,
    verdict,
)

# Rolls against 60, for each success level.
CS, MS, MF, CF = 10, 11, 61, 65
GRAZE = hit_on("hand", impact=1)
BOB_STATS = "melee 60, dodge 60"


def contest(kind, attack, defence, stats=BOB_STATS, **dice):
    """Bob answers a shot from within his reach. His Buckler makes a block 65."""
    game = Duel()
    game.bob(stats, "Buckler")
    game.fire(5, "Bob")
    return game.answer(kind, BOB, {"attack": attack, "defence": defence, "misfire": 1} | dice)


@pytest.mark.parametrize(
    ("attack", "defence", "lands_past"),
    [
        (CS, CS + 10, "counterstrike"),
        (CS + 10, CS, "counterstrike dodge"),
        (CS, MS, "block counterstrike dodge"),
        (CS, 71, "block counterstrike dodge"),
        (MS, CS, ""),
        (MS, MS + 1, "counterstrike"),
        (MS + 1, MS, "counterstrike dodge"),
        (MS, 71, "block counterstrike dodge"),
        (MS, 75, "block counterstrike dodge"),
        (MF, MS, ""),
        (72, 71, ""),
        (MF, 75, ""),
        (85, 75, ""),
    ],
)
def test_which_defences_an_attack_gets_past(attack, defence, lands_past):
    kinds = ("block", "counterstrike", "dodge")
    assert [kind for kind in kinds if contest(kind, attack, defence).outcome == "hit"] == lands_past.split()


@pytest.mark.parametrize(("attack", "outcome"), [(CS, "hit"), (MS, "hit"), (MF, "miss"), (CF, "miss")])
def test_ignoring_a_shot_rolls_nothing(attack, outcome):
    shot = contest("ignore", attack, 1)
    assert (shot.outcome, events(shot, Defended)) == (outcome, [])


@pytest.mark.parametrize(
    ("dodge", "d10s", "outcome"),
    [(59, [1, 9], "hit"), (61, [9, 1], "miss"), (60, [4, 4, 6, 5], "hit"), (60, [4, 4, 5, 6], "miss")],
)
def test_a_dodge_tied_on_the_roll_goes_to_mastery_and_then_d10s(dodge, d10s, outcome):
    assert (
        contest(
            "dodge", MS, MS, f"dodge {dodge}", attacker_tiebreak=d10s[::2], defender_tiebreak=d10s[1::2]
        ).outcome
        == outcome
    )


@pytest.mark.parametrize(("attack", "defence", "check"), [(MS, MS, True), (MS, CS, False), (MF, 71, False)])
def test_only_a_tied_block_calls_for_a_breakage_check(attack, defence, check):
    assert bool(events(contest("block", attack, defence), BlockTested)) is check


@pytest.mark.parametrize(("attack", "defence", "lands"), [(CS, MS, True), (MF, MS, True), (MS, MF, False)])
def test_a_successful_counterstrike_lands_too(attack, defence, lands):
    assert bool(events(contest("counterstrike", attack, defence), Countered)) is lands


@pytest.mark.parametrize(
    ("attack", "defence", "earned"),
    [
        (CS, MS, []),
        (CS, MF, [("Ann", 1)]),
        (CS, CF, [("Ann", 2)]),
        (MS, CF, [("Ann", 1)]),
        (MF, CF, []),
        (MF, CS, [("Bob", 1)]),
        (CF, CS, [("Bob", 2)]),
    ],
)
def test_tactical_advantages(attack, defence, earned):
    assert advantages(contest("dodge", attack, defence)) == earned


@pytest.mark.parametrize(
    ("kind", "prone", "chance"),
    [
        ("block", False, 56),
        ("block", True, 36),
        ("dodge", False, 46),
        ("dodge", True, 26),
        ("counterstrike", False, 35),
        ("counterstrike", True, 15),
    ],
)
def test_what_each_defence_tests(kind, prone, chance):
    game = Duel()
    game.bob("melee 40, dodge 45, acrobatics 39, fatigue 5", "Kite Shield")
    game.fire(5, "Bob")
    if prone:
        game.impose("prone", "Bob")
    assert defence_chance(game.answer(kind, BOB)) == chance


@pytest.mark.parametrize(
    ("stats", "kit", "distance", "wounds", "options"),
    [
        (None, "", 200, [], "dodge ignore"),
        (None, "Buckler", 6, [], "block dodge ignore"),
        (None, "Buckler", 5, [], "block dodge counterstrike ignore"),
        ("reach 10", "", 10, [], "dodge counterstrike ignore"),
        (None, "Buckler", 5, ["G4 left hand"], "block dodge counterstrike ignore"),
        (None, "Buckler", 6, ["G4 left hand", "G4 right hand"], "dodge ignore"),
    ],
)
def test_the_defences_open_to_a_target_who_is_asked_before_any_roll(stats, kit, distance, wounds, options):
    game = Duel()
    game.bob(stats, kit)
    game.wound("Bob", *wounds)
    shot = game.fire(distance, "Bob")
    assert (shot.outcome, shot.dice) == ("pending", {})
    assert [question.options for question in game.questions] == [tuple(options.split())]


@pytest.mark.parametrize("why", ["unaware", "pinned", "incapacitated", "unconscious"])
def test_a_helpless_target_makes_no_defence(why):
    game = Duel(foe="dodge 95", answers="best")
    game.impose(why)
    shot = game.fire(dice={"attack": MS})
    assert (shot.outcome, events(shot, Defended), event(shot, Undefended).why) == ("hit", [], why)


def test_a_shot_that_is_not_seen_coming_is_unopposed():
    game = Duel(foe="dodge 95", answers="best")
    game.npc("Lurker", template="bandit", hidden=True)
    assert event(game.fire(unaware=True, dice=GRAZE), Undefended).why == "unaware"
    assert event(game.fire(by=GM, character="Lurker", dice=GRAZE), Undefended).why == "unaware"
    assert defence_of(game.fire(dice={"attack": 99})) == "dodge"


def test_a_waiting_shot_lands_undefended_on_a_target_who_has_gone_down():
    game = Duel()
    game.bob("dodge 95")
    game.fire(target="Bob")
    game.impose("incapacitated", "Bob")
    shot = game.answer("dodge", BOB, {"attack": MS})
    assert (shot.outcome, events(shot, Defended), event(shot, Undefended).why) == ("hit", [], "incapacitated")


@pytest.mark.parametrize(
    ("foe", "wears", "standing", "made"),
    [
        ("melee 20, dodge 70", "Buckler", "best", "dodge"),
        ("melee 70, dodge 50", "Buckler", "best", "block"),
        # A block wins its ties: against 60, one of 55 lets 32% through and a dodge of 70 about 37%.
        ("melee 50, dodge 70", "Buckler", "best", "block"),
        ("melee 95, dodge 5", None, "best", "dodge"),
        ("melee 95, dodge 5", None, "block", "dodge"),
        ("melee 95, dodge 5", "Buckler", "dodge", "dodge"),
        ("melee 5, dodge 95", "Buckler", "block", "block"),
        ("dodge 95", None, "ignore", "ignore"),
    ],
)
def test_standing_defences(foe, wears, standing, made):
    assert defence_of(Duel(foe=foe, wears=wears, answers=standing).fire(5)) == made


def test_ending_the_encounter_answers_with_the_best_defence():
    game = Duel()
    game.bob("melee 90, dodge 10", "Buckler")
    shot = game.fire(5, "Bob")
    game.do(End())
    assert defence_of(game.now(shot)) == "block"


@pytest.mark.parametrize(
    ("kit", "setting", "slung"),
    [
        ("Longbow 100, 5 Standard Arrow", "on", True),
        ("Longbow 100, 5 Standard Arrow", "off", False),
        ("1 Javelin", "on", False),
    ],
)
def test_a_shield_is_slung_after_a_bowshot_until_it_is_readied(kit, setting, slung):
    game = Duel(kit=f"{kit}, Buckler", template="bandit", shield_slung=setting)
    game.fire(50, dice={"attack": MF})

    def can_block():
        game.fire(50, "Ann", GM, character="Foe")
        options = game.questions[0].options
        game.answer("ignore", dice={"attack": 99, "defence": 1})
        return "block" in options

    assert can_block() is not slung
    if slung:
        game.ready(weapon="Buckler")
        assert can_block()


@pytest.mark.parametrize(("roll", "outcome"), [(CS, "hit"), (MS, "miss"), (MF, "miss")])
def test_a_stunned_shooter_is_a_level_worse_but_has_no_new_mishaps(roll, outcome):
    game = Duel()
    game.impose("stunned", "Ann")
    shot = game.fire(dice={"attack": roll})
    assert (shot.outcome, verdict(shot)) == (outcome, "")


@pytest.mark.parametrize(("setting", "outcome"), [("on", "hit"), ("off", "miss")])
def test_a_stunned_defender_is_a_level_worse(setting, outcome):
    game = Duel(foe="melee 60", wears="Buckler", stunned_defence=setting)
    game.do(EditNpc(character="Foe", defence="block"))
    game.impose("stunned")
    assert game.fire(dice={"attack": MS, "defence": MS}).outcome == outcome


def test_the_defender_is_read_as_they_are_when_the_shot_lands():
    game = Duel()
    game.bob("dodge 60")
    game.fire(target="Bob")
    game.do(EditCharacter(stats="fatigue 15"), BOB)
    assert defence_chance(game.answer("dodge", BOB)) == 45
