from itertools import groupby

import pytest

from data.catalogue import book
from rules.model.settings import shown
from rules.registry import RULESETS
from tests.support.game import GM, Playthrough

MASTERY, BANDS = book("mastery"), book("bands")


def figures(item, *names):
    return tuple(getattr(item, name) for name in names)


def of_kind(source, kind):
    return {name: item for name, item in source.items.items() if item.kind == kind}


def test_launchers():
    ranges = (150, 180, 210, 240, 270, 300)
    expected = {
        "Sling": ("sling", "bullet", 180, 4, "", 0, 9),
        "Staff Sling": ("sling", "bullet", 240, 3, "", 0, 9),
    }
    for name, family, takes, draws, modifiers, durabilities in (
        (
            "Longbow",
            "bow",
            "arrow",
            (50, 75, 100, 125, 150, 175),
            (1, 2, 3, 4, 5, 6),
            (10, 10, 10, 11, 11, 11),
        ),
        (
            "Composite Bow",
            "bow",
            "arrow",
            (40, 60, 80, 100, 120, 140),
            (1, 2, 3, 4, 5, 6),
            (11, 11, 11, 12, 12, 12),
        ),
        ("Wooden Crossbow", "crossbow", "bolt", (0, 80, 120, 160), (0, 1, 2, 3), (0, 10, 10, 10)),
        (
            "Composite Crossbow",
            "crossbow",
            "bolt",
            (0, 0, 0, 0, 200, 300),
            (0, 0, 0, 0, 4, 6),
            (0, 0, 0, 0, 11, 12),
        ),
    ):
        for range_, draw, modifier, durability in zip(ranges, draws, modifiers, durabilities, strict=False):
            if draw:
                expected[f"{name} {draw}"] = (family, takes, range_, 4, f"+{modifier}", draw, durability)
    columns = ("family", "takes", "range", "volley", "impact", "draw", "durability")
    assert {name: figures(item, *columns) for name, item in of_kind(MASTERY, "launcher").items()} == expected


def test_thrown_weapons():
    columns = ("impact", "aspect", "bleeds", "range", "volley", "durability", "counted")
    assert {name: figures(item, *columns) for name, item in of_kind(MASTERY, "thrown").items()} == {
        "Javelin": ("d8+2", "piercing", False, 60, 2, 10, True),
        "Barbed Javelin": ("d8+3", "piercing", True, 60, 2, 10, True),
        "Spear": ("d8+5", "piercing", False, 40, 2, 11, True),
        "Throwing Axe": ("d8+4", "edged", False, 40, 2, 10, True),
        "Throwing Knife": ("d8+2", "piercing", False, 30, 2, 10, True),
        "Dart": ("d8+1", "piercing", False, 15, 2, 10, True),
        "Rock": ("d6", "blunt", False, 30, 2, 10, False),
    }


def test_every_head_comes_as_an_arrow_and_a_bolt():
    heads = {
        "Standard": ("d12", "piercing", 0, False),
        "Heavy Bodkin": ("d12", "piercing", 4, False),
        "Light Bodkin": ("d8", "piercing", 4, False),
        "Heavy Broad": ("d12", "piercing", 0, True),
        "Light Broad": ("d8", "piercing", 0, True),
        "Heavy Blunt": ("d6", "blunt", 0, False),
        "Light Blunt": ("d4", "blunt", 0, False),
    }
    expected = {
        f"{head} {shaft}": (shaft.lower(), *rest, True)
        for head, rest in heads.items()
        for shaft in ("Arrow", "Bolt")
    }
    expected["Sling Stone"] = ("bullet", "d10", "blunt", 0, False, False)
    expected["Lead Bullet"] = ("bullet", "d10", "blunt", 0, False, True)
    columns = ("type", "impact", "aspect", "pierces", "bleeds", "counted")
    assert {
        name: figures(item, *columns) for name, item in of_kind(MASTERY, "ammunition").items()
    } == expected


def test_shields_and_spanners():
    assert {name: item.block for name, item in of_kind(MASTERY, "shield").items()} == {
        "Buckler": 5,
        "Roundshield": 10,
        "Knight's Shield": 10,
        "Kite Shield": 15,
        "Tower Shield": 20,
    }
    spanners = {name: item.multiplier for name, item in of_kind(MASTERY, "spanner").items()}
    assert spanners == {"Belt and Claw": 3, "Lever": 5, "Windlass": 10}


def test_armour():
    materials = {
        "Cloth": (0, 1, 0, 1, "no"),
        "Leather": (1, 2, 1, 3, "no"),
        "Padded": (2, 2, 1, 2, "no"),
        "Quilted": (4, 3, 2, 3, "no"),
        "Gambeson": (6, 5, 4, 5, "torso"),
        "Boiled Leather": (4, 6, 5, 4, "yes"),
        "Scale": (4, 8, 5, 5, "yes"),
        "Mail": (2, 8, 7, 3, "yes"),
        "Plate": (6, 11, 9, 5, "yes"),
    }
    byrnie = {"shoulder", "upper arm", "thorax", "abdomen"}
    tunic = byrnie | {"elbow", "pelvis"}
    coat = tunic | {"forearm", "thigh"}
    articles = {
        "Cap": ({"skull"}, 0, {"Leather": 0, "Padded": 0}),
        "Cowl": ({"skull", "neck"}, 5, {"Mail": 0}),
        "Halfhelm": ({"skull", "ear", "nose", "cheek", "mouth", "jaw"}, 0, {"Boiled Leather": 0, "Plate": 0}),
        "Great Helm": ({"skull", "nose", "cheek", "ear", "mouth", "jaw", "neck"}, 10, {"Plate": 0}),
        "Tunic": (tunic, 0, {"Cloth": 0, "Leather": 0, "Padded": 0}),
        "Coat": (coat, 0, {"Quilted": 5, "Gambeson": 10}),
        "Byrnie": (byrnie, 0, {"Mail": 5, "Scale": 10}),
        "Hauberk": (coat, 0, {"Mail": 15}),
        "Cuirass": ({"thorax", "abdomen"}, 0, {"Boiled Leather": 5, "Plate": 5}),
        "Leggings": ({"thigh", "knee", "calf", "foot"}, 0, {"Mail": 10}),
        "Vambraces": ({"forearm"}, 0, {"Plate": 0}),
        "Greaves": ({"calf"}, 0, {"Plate": 5}),
    }
    columns = ("perception", "encumbrance", "blunt", "edged", "piercing", "fire", "rigid")
    locations = {at.bare for at in MASTERY.bodies["human"].locations.values()}
    also = {"Gambeson Coat": {"neck"}}
    assert {
        name: (set(item.covers.split("/")) & locations, *figures(item, *columns))
        for name, item in of_kind(MASTERY, "armour").items()
    } == {
        f"{material} {article}": (
            covers | also.get(f"{material} {article}", set()),
            perception,
            encumbrance,
            *materials[material],
        )
        for article, (covers, perception, made_in) in articles.items()
        for material, encumbrance in made_in.items()
    }


def sides(*parts):
    return [part for part in parts for _ in ("left", "right")]


HEAD = "head 3/5/medium, neck 2/5/high"
TAIL = "tail 1/1/none"
STAG = (
    [(1, "head", "head 4/5/medium, neck 6/5/high")],
    sides((1, "leg", "foreleg 1/2/low")),
    [(1, "torso", "flank 6/4/medium, abdomen 4/4/high")],
    [*sides((9, "leg", "quarter 5/3/medium, hind leg 4/2/low")), (2, "none", TAIL)],
)
FACE = (
    "skull 500/5/low, eye 15/5/medium, eye 15/5/medium, nose 30/5/medium, cheek 60/4/medium, "
    "cheek 60/4/medium, ear 15/4/medium, ear 15/4/medium, mouth 30/4/medium, jaw 60/4/medium, neck 200/5/high"
)
ARM = "shoulder 30/3/medium, upper arm 30/1/low, elbow 10/2/low, forearm 20/1/low, hand 10/2/none"
HUMAN = (
    [(1, "head", FACE)],
    sides((1, "arm", ARM)),
    [(1, "torso", "thorax 40/4/medium, abdomen 40/4/high, pelvis 20/4/medium")],
    sides((1, "leg", "thigh 40/3/medium, knee 10/2/low, calf 30/1/low, foot 20/2/none")),
)
WOLF = (
    [(10, "head", HEAD), *sides((5, "leg", "foreleg 1/2/low"))],
    [(1, "torso", "thorax 5/4/medium, abdomen 3/4/high, pelvis 2/4/medium")],
    [*sides((5, "leg", "hind leg 1/2/low")), (10, "none", TAIL)],
)
CROW = (
    [(10, "head", HEAD), (10, "leg", "wing 1/1/low")],
    [(1, "torso", "thorax 6/4/medium, abdomen 4/4/high")],
    [(10, "leg", "wing 1/1/low"), *sides((3, "leg", "leg 1/2/low")), (4, "none", TAIL)],
)


@pytest.mark.parametrize(
    ("name", "scale", "natural", "numbers", "parts"),
    [
        ("human", 100, [0, 0, 0, 0], [1, 4, 4, 6], HUMAN),
        ("wolf", 94, [3, 2, 1, 3], [2, 2, 2], WOLF),
        ("stag", 138, [3, 2, 1, 3], [2, 1, 4, 3], STAG),
        ("warhorse", 192, [6, 5, 3, 5], [4, 2, 8, 6], STAG),
        ("crow", 33, [-6, -7, -8, -6], [1, 1, 1], CROW),
    ],
)
def test_bodies(name, scale, natural, numbers, parts):
    """Each part is its weight, its limb, and its locations as weight/shock value/bleeding tier."""
    body = MASTERY.bodies[name]
    zones = {zone: len(list(run)) for zone, run in groupby(body.numbered)}

    def written(part):
        places = (f"{at.bare} {at.weight}/{at.shock}/{at.bleeding}" for at in part.locations)
        return part.weight, part.locations[0].limb, ", ".join(places)

    assert (body.scale, list(zones.values())) == (scale, numbers)
    assert [body.natural.get(aspect, 0) for aspect in ("blunt", "edged", "piercing", "fire")] == natural
    assert tuple([written(part) for part in zone.parts] for zone in zones) == parts


@pytest.mark.parametrize(
    ("name", "dodge", "shock"), [("wolf", 60, 40), ("stag", 56, 48), ("warhorse", 59, 75), ("crow", 64, 15)]
)
def test_beasts(name, dodge, shock):
    template = MASTERY.templates.get(name)
    assert (template.sheet.body, template.sheet.stats["dodge"], template.sheet.stats["shock"]) == (
        name,
        dodge,
        shock,
    )


def test_the_bands_starter_set():
    columns = ("range", "damage", "takes", "magazine", "firearm")
    assert {name: figures(item, *columns) for name, item in of_kind(BANDS, "launcher").items()} == {
        "Shortbow": (30, 4, "arrow", 0, False),
        "Longbow": (50, 5, "arrow", 0, False),
        "Crossbow": (40, 6, "bolt", 1, False),
        "Sling": (25, 3, "sling stone", 0, False),
        "Pistol": (15, 5, "pistol round", 8, True),
        "Shotgun": (10, 7, "shell", 2, True),
        "Rifle": (75, 7, "rifle round", 5, True),
    }
    assert {name: figures(item, "balance", "damage") for name, item in of_kind(BANDS, "thrown").items()} == {
        "Throwing Knife": ("balanced", 3),
        "Dart": ("balanced", 2),
        "Javelin": ("balanced", 5),
        "Knife": ("typical", 3),
        "Hand Axe": ("typical", 4),
        "Spear": ("typical", 5),
        "Heavy Rock": ("awkward", 5),
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_launcher_has_ammunition(ruleset):
    source = book(ruleset)
    takes = {item.takes for item in of_kind(source, "launcher").values()}
    assert takes == {item.type for item in of_kind(source, "ammunition").values()}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_default_is_a_value_that_a_gm_could_set(ruleset):
    for name, setting in book(ruleset).settings.items():
        assert setting.read(shown(setting.default)) == setting.default, name


@pytest.mark.parametrize(
    ("ruleset", "template"),
    [
        *(
            (ruleset, name)
            for ruleset in RULESETS
            for name in ("archer", "crossbowman", "slinger", "skirmisher")
        ),
        ("bands", "gunner"),
    ],
)
def test_a_template_is_ready_to_shoot_and_strong_enough_for_its_weapon(ruleset, template):
    game = Playthrough(ruleset)
    game.character(template=template)
    game.npc("Rival", template=template)
    for options in ({}, {"by": GM, "character": "Rival"}):
        shot = game.shoot("Straw Butt", dice={"attack": 1}, **options)
        assert shot.outcome == "hit"
        assert "heavy draw" not in [term.name for term in shot.terms]
