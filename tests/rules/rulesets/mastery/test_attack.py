import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.shoot import Shoot
from rules.actions.effects.modifiers import SetModifier
from rules.actions.encounters.end import End
from rules.actions.people.characters import EditCharacter
from rules.actions.people.sheets import Unequip
from rules.actions.table.campaign import ChangeSetting
from rules.engine.errors import (
    Forbidden,
    NoAmmunition,
    NothingToDo,
    NotInTheseRules,
    NoWeapon,
    Refusal,
    Unable,
    Unknown,
    Unready,
)
from rules.model.ammunition import Tally
from rules.model.attack import Measured
from rules.model.terms import total
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM
from tests.support.mastery import (
    chance_of,
    hit_on,
    impact_of,
    protection_of,
    terms_of,
)

CROSSBOW = "Wooden Crossbow 80, 5 Standard Bolt"


@pytest.mark.parametrize(
    ("kit", "distance", "band"),
    [
        (None, 1, "point blank"),
        (None, 105, "point blank"),
        (None, 105.5, "direct"),
        (None, 106, "direct"),
        (None, 210, "direct"),
        (None, 211, "volley"),
        (None, 840, "volley"),
        (None, 841, None),
        ("1 Javelin", 30, "point blank"),
        ("1 Javelin", 60, "direct"),
        ("1 Javelin", 61, "volley"),
        ("1 Javelin", 120, "volley"),
        ("1 Javelin", 121, None),
        ("1 Dart", 7, "point blank"),
        ("1 Dart", 8, "direct"),
        ("Staff Sling", 720, "volley"),
        ("Staff Sling", 721, None),
    ],
)
def test_range_bands_leave_the_test_alone(kit, distance, band):
    game = Duel(kit=kit)
    if band is None:
        assert game.refuses(Forbidden, game.fire, distance).rule == "out of range"
    else:
        shot = game.fire(distance)
        assert (shot.declared.band, chance_of(shot)) == (band, 60)


@pytest.mark.parametrize(("kit", "chance"), [(None, 61), ("1 Spear", 52), ("Sling", 43)])
def test_the_weapon_decides_the_skill(kit, chance):
    assert chance_of(Duel(stats="archery 61, throwing 52, sling 43", kit=kit).fire(30)) == chance


@pytest.mark.parametrize(("roll", "outcome"), [(59, "hit"), (60, "hit"), (61, "miss"), (100, "miss")])
def test_a_shot_spends_one_arrow_whatever_the_roll(roll, outcome):
    game = Duel()
    assert game.fire(dice={"attack": roll}).outcome == outcome
    assert game.tally("Ann", "Standard Arrow") == Tally(199, on_field=1)


def test_a_thrown_weapon_is_its_own_missile():
    game = Duel(kit="1 Spear")
    assert game.fire(20, dice={"attack": 61}).declared.ammo == "Spear"
    game.refuses(NoAmmunition, game.fire, 20)


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"ammo": "Standard Bolt"}, Refusal, "takes only arrow"),
        ({"weapon": "Sling", "ammo": "Standard Arrow"}, Refusal, "takes only bullet"),
        ({"weapon": "Roundshield"}, NoWeapon, "not a missile weapon"),
        ({"also": "Straw Butt"}, NotInTheseRules, "no Multi-Target Fire"),
        ({"at": "wing"}, Unknown, "part of Foe"),
    ],
)
def test_a_refused_shot_spends_nothing_and_keeps_the_aim(options, kind, cause):
    game = Duel(kit="Longbow 100, Sling, Roundshield, 5 Standard Arrow, 5 Standard Bolt")
    game.do(TakeAim(at="head"), ANN)
    game.refuses(kind, game.fire, match=cause, **options)
    assert game.fire().declared.at == "head"
    assert game.fire().declared.at == ""


def test_a_crossbow_is_spanned_before_every_shot():
    game = Duel(kit=CROSSBOW)
    for left in (4, 3):
        assert [type(each) for each in game.refuses(Unready, game.fire).steps[0].actions] == [Ready, Shoot]
        game.ready()
        assert game.tally("Ann", "Standard Bolt") == Tally(left, loaded=1, on_field=4 - left)
        game.fire(dice={"attack": 61})


@pytest.mark.parametrize("kit", [None, "Sling", "2 Javelin"])
def test_strict_readiness_asks_it_of_every_weapon(kit):
    game = Duel(kit=kit, readiness="strict")
    game.refuses(Unready, game.fire, 50)
    game.ready()
    game.fire(50, dice={"attack": 61})
    game.refuses(Unready, game.fire, 50)


@pytest.mark.parametrize(
    ("stats", "chance"),
    [("", 30), ("archery 29", 30), ("archery 31", 31), ("perception 15, dexterity 12", 42)],
)
def test_a_crossbow_tests_at_least_three_times_the_skill_base(stats, chance):
    game = Duel(stats=stats, kit=CROSSBOW)
    game.ready()
    assert chance_of(game.fire()) == chance


@pytest.mark.parametrize(
    ("stats", "penalty"),
    [
        ("archery 50", 0),
        ("archery 49", -5),
        ("archery 45", -5),
        ("archery 44", -10),
        ("strength 6, archery 50", -20),
    ],
)
def test_a_bow_takes_five_for_each_started_five_pounds_above_pull(stats, penalty):
    assert terms_of(Duel(stats=stats).fire()).get("heavy draw", 0) == penalty


@pytest.mark.parametrize(
    ("stats", "kit", "spans"),
    [
        ("", "Wooden Crossbow 80", True),
        ("strength 9, archery 34", "Wooden Crossbow 80", False),
        ("", "Wooden Crossbow 120", False),
        ("archery 50", "Composite Crossbow 300, Belt and Claw", True),
        ("archery 49", "Composite Crossbow 300, Belt and Claw", False),
        ("strength 6", "Composite Crossbow 300, Lever", True),
        ("strength 5", "Composite Crossbow 300, Lever", False),
        ("strength 1", "Composite Crossbow 300, Lever, Windlass", True),
    ],
)
def test_a_crossbow_above_pull_needs_a_spanner(stats, kit, spans):
    game = Duel(stats=stats, kit=f"{kit}, 1 Standard Bolt")
    if spans:
        game.ready()
        assert "heavy draw" not in terms_of(game.fire())
    else:
        game.refuses(Unable, game.ready)


def test_anyone_can_shoot_a_crossbow_that_is_spanned():
    game = Duel(stats="", kit="Composite Crossbow 300, Windlass, 2 Standard Bolt")
    game.ready()
    game.do(Unequip(item="Windlass"), ANN)
    assert chance_of(game.fire(dice={"attack": 61})) == 30
    game.refuses(Unable, game.ready)


@pytest.mark.parametrize(
    ("kit", "strength", "distance", "die", "bonus"),
    [
        (None, 10, 105, 12, 5),
        (None, 10, 106, 12, 3),
        (None, 20, 106, 12, 3),
        ("Longbow 50, 1 Light Blunt Arrow", 10, 100, 4, 1),
        (CROSSBOW, 20, 100, 12, 1),
        ("Sling", 20, 100, 10, 0),
        ("1 Javelin", 10, 30, 8, 3),
        ("1 Javelin", 10, 31, 8, 1),
        ("1 Javelin", 11, 31, 8, 1),
        ("1 Javelin", 12, 31, 8, 2),
        ("1 Javelin", 18, 31, 8, 5),
        ("1 Javelin", 9, 31, 8, 0),
        ("1 Spear", 5, 31, 8, 1),
        ("1 Spear", 4, 31, 8, 0),
        ("1 Spear", 3, 31, 8, -2),
    ],
)
def test_impact(kit, strength, distance, die, bonus):
    game = Duel(stats=f"strength {strength}, archery 90, throwing 60, sling 60", kit=kit)
    if kit == CROSSBOW:
        game.ready()
    shot = game.fire(distance, dice={"attack": 1, "impact": 4})
    assert impact_of(shot) == 4 + bonus
    assert shot.dice[f"impact d{die}"] == 4


def test_a_projectiles_own_modifier_adds_to_the_launchers():
    game = Duel()
    game.brew("Standard Arrow", impact="d12+2")
    assert impact_of(game.fire(dice={"attack": 1, "impact": 4})) == 9


@pytest.mark.parametrize(
    ("foe", "wears", "wounds", "penalty"),
    [
        ("dodge 59", None, [], -25),
        ("dodge 60", None, [], -30),
        ("dodge 60, fatigue 10", None, [], -25),
        ("dodge 60, encumbrance 5", "Mail Hauberk", [], -20),
        ("dodge 60", None, ["S2 left calf"], -25),
        ("dodge 60", "Plate Great Helm", [], -30),
        ("dodge 59, acrobatics 39", None, [], -31),
        ("dodge 30, acrobatics 50, fatigue 21", None, [], 0),
        ("dodge 20, fatigue 30", "Mail Hauberk", [], 0),
    ],
)
def test_evasion_is_five_times_the_effective_dodge_index(foe, wears, wounds, penalty):
    game = Duel(foe=foe, wears=wears)
    game.wound("Foe", *wounds)
    game.do(Evade(character="Foe"))
    assert [chance_of(game.fire(dice={"attack": 99})) for _ in range(2)] == [60 + penalty] * 2


@pytest.mark.parametrize(
    "deed",
    [
        lambda game: game.do(Evade(stop=True), ANN),
        lambda game: game.do(TakeAim(at="head"), ANN),
        lambda game: game.do(Ready(), ANN),
        lambda game: game.fire(dice={"attack": 61}),
        lambda game: game.do(End()),
        lambda game: (game.impose("unconscious", "Ann"), game.impose("unconscious", "Ann", off=True)),
    ],
    ids=["stop", "aim", "ready", "shoot", "end", "going down"],
)
def test_evasion_ends(deed):
    game = Duel()
    game.do(Evade(), ANN)
    assert game.fighter("Ann").evading
    deed(game)
    assert not game.fighter("Ann").evading


@pytest.mark.parametrize("condition", ["pinned", "prone", "stunned", "incapacitated"])
def test_who_cannot_evade(condition):
    game = Duel()
    game.impose(condition)
    game.refuses(Unable, game.do, Evade(character="Foe"), match=condition)


def test_aiming_for_ap_is_borrowed_only_by_the_setting():
    game = Duel()
    game.refuses(NotInTheseRules, game.do, TakeAim(ap=1), ANN)
    game.do(ChangeSetting(name="steady_aim", value="on"))
    game.do(TakeAim(ap=3), ANN)
    game.refuses(NothingToDo, game.do, TakeAim(ap=1), ANN)
    assert [chance_of(game.fire(dice={"attack": 99})) for _ in range(2)] == [75, 60]


def test_the_attackers_side_is_fixed_when_the_shot_is_loosed():
    game = Duel()
    game.bob()
    game.do(SetModifier(name="fog", value=-20))
    shot = game.fire(target="Bob")
    game.do(SetModifier(name="fog", value=0))
    game.do(EditCharacter(stats="archery 10"), ANN)
    game.do(Evade(), BOB)
    game.impose("stunned", "Ann")
    game.give("Plate Cuirass", "Bob")
    landed = game.answer("ignore", BOB, hit_on("thorax", attack=39, impact=1))
    assert (shot.outcome, landed.outcome) == ("pending", "hit")
    assert (total(landed.terms), protection_of(landed)) == (40, 9)


def test_distance_follows_from_positions_unless_it_is_declared():
    game = Duel()
    game.place(Ann="10 10", Foe="100 130")
    assert [
        (shot.declared.range.distance, shot.declared.range.measured)
        for shot in (game.fire(None, dice={"attack": 61}), game.fire(90, dice={"attack": 61}))
    ] == [
        (150, Measured.POSITIONS),
        (90, Measured.DECLARED),
    ]


def test_a_group_shoots_as_one_entry_each_from_their_own_place():
    game = Duel()
    game.npc("Bandit", template="bandit", count=3, position="120")
    game.place(Foe=0)
    shots = game.log[game.fire(None, by=GM, character="Bandit", dice={"attack": [99] * 3}).entry].attacks
    assert [(shot.attacker.name, round(shot.declared.range.distance, 1)) for shot in shots] == [
        ("Bandit 1", 120),
        ("Bandit 2", 120.1),
        ("Bandit 3", 120.1),
    ]
