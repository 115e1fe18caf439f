import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.strike import Strike
from rules.actions.people.sheets import Unequip
from rules.combat.events import Undefended
from rules.engine.errors import Forbidden, NotAllowed, OutOfReach, Unready
from rules.model.ammunition import Tally
from rules.rulesets.mastery.mishaps import BlockTested, Fumbled, Mishap, Stumbled
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM, event, events
from tests.support.mastery import (
    CF,
    CS,
    MF,
    MS,
    advantages,
    blow,
    chance_of,
    defence_chance,
    hit_on,
    impact_of,
    terms_of,
    verdict,
)

LEVELS = (CF, MF, MS, CS)
MISS = {"attack": 99}
# A row for each level of the attack and a column for each of the defence, from CF to CS.
# A: the attack lands. D: the defender's counterstrike lands. B: both land. t: a tiebreak decides.
TABLES = {
    "block": ("....", "....", "AA..", "AAA."),
    "dodge": ("....", "....", "AAt.", "AAAt"),
    "counterstrike": ("..DD", "..DD", "AABD", "AABB"),
    "ignore": ("....", "....", "AAAA", "AAAA"),
}


def melee(stats="", kit="Broadsword", **options):
    return Duel(stats=f"melee 60, {stats}", kit=kit, **{"foe": "melee 60, dodge 60"} | options)


def two_handed(kit="", **options):
    game = melee(kit=kit, **options)
    game.brew("Greatsword", kind="melee", strikes="cut d10+6 edged hands 2 length 6")
    game.give("Greatsword")
    return game


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("attack", range(4))
@pytest.mark.parametrize("defence", range(4))
def test_every_defence_at_every_pair_of_levels(kind, attack, defence):
    cell = TABLES[kind][attack][defence]
    for attacker_wins_ties in (True, False):
        game = melee(wears="Club", answers=kind)
        tie = {"attacker_tiebreak": 9 if attacker_wins_ties else 1, "defender_tiebreak": 5}
        game.strike("Foe", dice={"attack": LEVELS[attack], "defence": LEVELS[defence]} | tie)
        assert bool(game.fighter("Foe").stats.wounds) is (
            cell in "AB" or (cell == "t" and attacker_wins_ties)
        )
        assert bool(game.fighter("Ann").stats.wounds) is (cell in "DB")


@pytest.mark.parametrize(("roll", "earned"), [(CS, [("Ann", 1)]), (MS, []), (MF, []), (CF, [])])
@pytest.mark.parametrize("options", [{"answers": "ignore"}, {"answers": "dodge"}], ids=["ignore", "unaware"])
@pytest.mark.parametrize("attack", [Duel.fire, Duel.strike])
def test_a_critical_success_against_no_defence_earns_an_advantage(attack, options, roll, earned):
    game = melee("archery 60", "Longbow 100, 1 Standard Arrow", **options)
    made = attack(game, target="Foe", unaware=options["answers"] != "ignore", dice={"attack": roll})
    assert advantages(made) == earned


@pytest.mark.parametrize(
    ("stats", "kit", "wounds", "condition", "chance"),
    [
        ("", "", [], None, 60),
        ("fatigue 5, encumbrance 10", "Mail Byrnie", [], None, 40),
        ("", "Plate Great Helm", [], None, 60),
        ("", "", ["M1 left foot"], None, 55),
        ("", "", ["S2 thorax"], None, 50),
        ("", "", ["G4 left hand"], None, 60),
        ("", "", ["G4 left hand", "S2 right hand"], None, 50),
        ("", "", [], "prone", 40),
    ],
)
def test_what_a_strike_tests(stats, kit, wounds, condition, chance):
    game = melee(stats, f"Broadsword, {kit}")
    game.wound("Ann", *wounds)
    if condition:
        game.impose(condition, "Ann")
    assert chance_of(game.strike("Foe", dice=MISS)) == chance


def test_a_modes_attack_modifier_counts_and_the_targets_evading_or_lying_prone_does_not():
    game = melee(kit="")
    game.brew("Flail", kind="melee", strikes="crush d6 blunt attack -15")
    game.give("Flail")
    game.do(Evade(character="Foe"))
    assert terms_of(game.strike("Foe", dice=MISS)) == {"Melee": 60, "Flail": -15}
    game.impose("prone")
    assert chance_of(game.strike("Foe", dice=MISS)) == 45


@pytest.mark.parametrize(
    ("wears", "kind", "prone", "chance"),
    [
        ("Broadsword", "block", False, 56),
        ("Broadsword", "block", True, 36),
        ("Handaxe", "block", False, 46),
        ("Longknife", "block", False, 61),
        ("Handaxe, Kite Shield", "block", False, 71),
        ("Handaxe", "counterstrike", False, 40),
        ("Longknife", "counterstrike", True, 35),
        (None, "counterstrike", False, 50),
        (None, "dodge", True, 26),
    ],
)
def test_what_each_defence_tests(wears, kind, prone, chance):
    game = melee(foe="melee 50, dodge 40, acrobatics 39", wears=wears, answers=kind, prone_defence=0)
    if prone:
        game.impose("prone")
    assert defence_chance(game.strike("Foe", dice=MISS)) == chance


@pytest.mark.parametrize(
    ("kit", "distance", "wounds", "options"),
    [
        ("", 5, [], "dodge counterstrike ignore"),
        ("Club", 5, [], "block dodge counterstrike ignore"),
        ("Club", 9, [], "block dodge ignore"),
        ("Pike", 9, [], "block dodge counterstrike ignore"),
        ("Club", 5, ["G4 left hand"], "block dodge counterstrike ignore"),
        ("Club", 5, ["G4 left hand", "G4 right hand"], "dodge counterstrike ignore"),
    ],
)
def test_the_defences_open_against_a_pike(kit, distance, wounds, options):
    game = melee(kit="Pike")
    game.bob(kit=kit)
    game.wound("Bob", *wounds)
    game.place(Ann=0, Bob=distance)
    assert (game.strike("Bob").dice, game.questions[0].options) == ({}, tuple(options.split()))


@pytest.mark.parametrize(("wears", "is_shield"), [("Club", False), ("Club, Buckler", True)])
def test_a_tied_block_names_what_may_break(wears, is_shield):
    strike = melee(wears=wears, answers="block").strike("Foe", dice={"attack": MS, "defence": MS})
    assert event(strike, BlockTested).is_shield is is_shield


@pytest.mark.parametrize(
    ("state", "roll", "outcome", "earned"),
    [
        ("incapacitated", MS, "hit", []),
        ("incapacitated", MF, "miss", []),
        ("unconscious", MF, "hit", [("Ann", 1)]),
        ("unconscious", CF, "hit", [("Ann", 1)]),
    ],
)
def test_the_incapacitated_only_ignore_and_the_unconscious_are_always_hit(state, roll, outcome, earned):
    game = melee(wears="Club", answers="block")
    game.impose(state)
    strike = game.strike("Foe", dice=hit_on("thorax", attack=roll))
    assert (strike.outcome, advantages(strike), events(strike, Mishap)) == (outcome, earned, [])
    assert [each.why for each in events(strike, Undefended)] == ([state] if outcome == "hit" else [])


@pytest.mark.parametrize(("weapon", "reach"), [("punch", 5), ("Dagger", 5), ("Spear", 7), ("Pike", 9)])
def test_reach_is_the_modes_length_and_never_under_five_feet(weapon, reach):
    game = melee(kit="Dagger, Pike, 1 Spear")
    assert game.strike("Foe", weapon=weapon, dice=MISS).declared.range is None
    game.place(Ann=0, Foe=reach)
    assert game.strike("Foe", weapon=weapon, dice=MISS).declared.range.distance == reach
    game.place(Foe=reach + 0.5)
    game.refuses(OutOfReach, game.strike, "Foe", weapon=weapon)


def test_a_strike_out_of_reach_offers_to_close():
    game = melee()
    game.place(Ann=0, Foe=30)
    close, strike = game.refuses(OutOfReach, game.strike, "Foe").steps[0].actions
    assert (type(close), type(strike)) == (MoveTo, Strike)
    game.do(close, ANN)
    assert game.do(strike, ANN, attack=1).attacks[0].outcome == "hit"


@pytest.mark.parametrize(
    ("wounds", "weapon", "chance"),
    [
        (["S2 left hand"], "Greatsword", 50),
        (["G4 left hand"], "Greatsword", None),
        (["G4 left hand"], "Club", 60),
        (["G4 left hand"], "punch", 60),
        (["G4 left hand", "G5 right elbow"], "Club", None),
        (["G4 left hand", "G5 right elbow"], "punch", None),
        (["G4 left hand", "G5 right elbow"], "kick", 60),
        (["G4 left thigh"], "kick", None),
    ],
)
def test_a_mode_needs_as_many_usable_arms_as_it_has_hands(wounds, weapon, chance):
    game = two_handed("Club")
    game.wound("Ann", *wounds)
    if chance is None:
        game.refuses(Forbidden, game.strike, "Foe", weapon=weapon)
    else:
        assert chance_of(game.strike("Foe", weapon=weapon, dice=MISS)) == chance


@pytest.mark.parametrize(("weapon", "slung"), [("Greatsword", True), ("Club", False)])
def test_a_two_handed_mode_slings_a_shield(weapon, slung):
    game = two_handed("Club, Buckler")
    game.strike("Foe", weapon=weapon, dice=MISS)
    assert game.fighter("Ann").has("shield slung") is slung


def test_striking_takes_the_weapon_in_hand_and_a_kick_leaves_it_there():
    game = melee(kit="Longbow 100, Dagger, Club")
    assert game.fighter("Ann").in_hand == "Longbow 100"
    for weapon in ("Club", "kick"):
        game.strike("Foe", weapon=weapon, dice=MISS)
        assert game.fighter("Ann").in_hand == "Club"
    game.do(Unequip("Club"), ANN)
    assert game.fighter("Ann").in_hand == "Longbow 100"


@pytest.mark.parametrize(
    ("strength", "bonus"), [(1, -10), (4, -4), (5, -3), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1), (18, 4)]
)
def test_the_whole_strength_modifier_adds_to_a_blow(strength, bonus):
    assert (
        impact_of(melee(f"strength {strength}").strike("Foe", dice={"attack": 1, "impact": 9})) == 12 + bonus
    )


@pytest.mark.parametrize(
    ("options", "impact", "aspect", "zone_die"),
    [
        ({}, "d10+3", "edged", 6),
        ({"mode": "impale"}, "d8+1", "piercing", 6),
        ({"weapon": "punch"}, "d6-3", "blunt", 4),
        ({"weapon": "kick"}, "d6-2", "blunt", 4),
        ({"weapon": "Longbow 100"}, "d6+0", "blunt", 8),
        ({"weapon": "Javelin"}, "d8+3", "piercing", 8),
        ({"weapon": "Roundshield"}, "d6+1", "blunt", 6),
    ],
)
def test_each_mode_has_its_own_blow_and_spends_nothing(options, impact, aspect, zone_die):
    game = melee(kit="Longbow 100, Broadsword, Roundshield, 1 Javelin")
    strike = game.strike("Foe", at="arms", dice={"attack": 1, "impact": 5, "zone": 1}, **options)
    assert {f"impact {impact[:-2]}", f"zone d{zone_die}"} <= set(strike.dice)
    assert (impact_of(strike), strike.declared.facts.aspect) == (5 + int(impact[-2:]), aspect)
    assert game.tally("Ann", "Javelin") == Tally(1)


@pytest.mark.parametrize(
    ("at", "face", "location"),
    [
        ("head", 1, "skull"),
        ("head", 2, "shoulder"),
        ("torso", 5, "thigh"),
        ("legs", 7, None),
        (None, 9, "thorax"),
    ],
)
def test_the_zone_die_counts_on_from_the_aim(at, face, location):
    strike = melee(kit="Staff").strike("Foe", at=at, dice={"attack": 1, "zone": face, "location": 1})
    assert blow(strike).location.endswith(location) if location else verdict(strike) == "drifted"


def test_a_held_aim_serves_a_strike_once():
    game = melee()
    game.do(TakeAim(at="head"), ANN)
    assert [game.strike("Foe", dice=MISS).declared.at for _ in range(2)] == ["head", ""]


@pytest.mark.parametrize(("roll", "kind", "condition"), [(80, Fumbled, "dropped"), (85, Stumbled, "prone")])
@pytest.mark.parametrize(("side", "name"), [("attack", "Ann"), ("defence", "Foe")])
@pytest.mark.parametrize(("test", "failed"), [(45, False), (46, True)])
def test_a_critical_failure_calls_a_test_for_either_side(roll, kind, condition, side, name, test, failed):
    game = melee("fatigue 5", foe="melee 60, fatigue 5", wears="Club", answers="block")
    dice = {"attack": MF, "defence": MF, side: roll, f"{side}_fumble": test, f"{side}_stumble": test}
    mishap = event(game.strike("Foe", dice=dice), Mishap)
    assert (type(mishap), mishap.who.name, mishap.failed) == (kind, name, failed)
    assert [each.name for each in game.fighter(name).conditions] == ([condition] if failed else [])


def test_a_dropped_sword_neither_strikes_nor_blocks_until_it_is_picked_up():
    game = melee(wears="Club")
    game.strike("Foe", dice={"attack": 80, "attack_fumble": 99})
    game.refuses(Unready, game.strike, "Foe", weapon="Broadsword")
    game.strike("Ann", GM, character="Foe")
    assert "block" not in game.questions[0].options
    game.answer("ignore", ANN, MISS)
    game.ready()
    assert game.strike("Foe", dice=MISS).declared.weapon == "Broadsword"


@pytest.mark.parametrize("attack", [Duel.fire, Duel.strike])
def test_the_pinned_attack_only_if_a_gm_allows_it(attack):
    game = melee("archery 60", "Longbow 100, 1 Standard Arrow")
    game.impose("pinned", "Ann")
    assert game.refuses(Forbidden, attack, game, target="Foe").rule == "pinned"
    game.refuses(NotAllowed, attack, game, target="Foe", allow=True)
    assert attack(game, target="Foe", by=GM, character="Ann", allow=True, dice={"attack": 1}).outcome == "hit"


def test_a_player_answers_a_strike_before_any_die_is_rolled():
    game = melee()
    game.bob("melee 60", "Club")
    assert game.strike("Bob").outcome == "pending"
    assert verdict(game.answer("block", BOB, {"attack": MS, "defence": MS})) == "blocked"
