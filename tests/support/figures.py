"""Maps and charts to draw, from the usual to the largest."""

from dataclasses import replace
from math import dist
from random import Random

from rules.combat.figures import Chart, Map, Marker, Shaft, Stretch


def ranks(group, count, x, y=0, abreast=5, **state):
    return tuple(
        Marker(f"{group} {n + 1}", x + n // abreast * 5, y + n % abreast * 5, True, group=group, **state)
        for n in range(count)
    )


def volley(shafts, spread, foes, origin=(0, 0), mark=(610, 10)):
    rng = Random(shafts)
    falls = [(rng.gauss(mark[0], spread), rng.gauss(mark[1], spread)) for _ in range(shafts)]
    struck = [next((foe for foe in foes if dist((foe.x, foe.y), fall) < 2), None) for fall in falls]
    markers = [replace(foe, hits=struck.count(foe), down=struck.count(foe) > 1) for foe in foes]
    fallen = tuple(Shaft(*fall, foe is not None) for fall, foe in zip(falls, struck, strict=True))
    return Map("ft", (*markers, Marker("Aria", *origin, False)), fallen, mark, origin)


def scattered(count, span, seed=1):
    rng = Random(seed)
    places = [(rng.uniform(-span, span), rng.uniform(-span, span)) for _ in range(count)]
    return Map("ft", tuple(Marker(f"N{n}".ljust(64, "w"), *at, n >= 5) for n, at in enumerate(places)))


def stretches(*rows):
    return tuple(Stretch(*row) for row in rows)


PARTY = (
    Marker("Aria", 0, 0, False, active=True),
    Marker("Bram", 0, 0, False),
    Marker("Zoë", 30, 0, False, down=True),
    Marker("Dagmar", 10, 15, False, cover="high"),
)
MASTERY = stretches(
    ("point blank", 105, 0.95),
    ("direct", 210, 0.65),
    *(("volley", 210 + 126 * n, 0.3 / n**2) for n in range(1, 6)),
)
BANDS = stretches(
    ("close quarters", 1, 0.4),
    ("close", 8, 1),
    ("short", 15, 0.7),
    ("medium", 30, 0.55),
    ("long", 60, 0.3),
    ("extreme", 90, 0.05),
)
MAPS = {
    "three": Map(
        "ft",
        (PARTY[0], Marker("Bram", 15, 0, False, cover="low"), Marker("Troll", 90, 0, True, cover="high")),
    ),
    "thirty": Map(
        "ft",
        (
            *PARTY,
            *ranks("Levy", 15, 60, -10),
            *ranks("Archer", 10, 100, cover="low"),
            Marker("Chief", 85, -20, True),
        ),
    ),
    "far": Map("ft", (*PARTY, *ranks("Bandit", 25, 300), Marker("Scout", 420, 0, True, hidden=True))),
    "close": Map(
        "ft", (*PARTY, *ranks("Gob", 12, 20, 5, abreast=4), *ranks("Lurker", 2, 5, -10, hidden=True))
    ),
    "two hundred": Map(
        "ft",
        (
            *PARTY,
            *(
                marker
                for n, group in enumerate(("Levy", "Pike", "Archer", "Orc", "Wolf", "Guard", "Knight"))
                for marker in ranks(group, 28, 80 + n // 3 * 60, n % 3 * 45 - 60, abreast=7)
            ),
        ),
    ),
    "one place": Map("ft", (*PARTY[:2], *(replace(orc, x=0, y=0) for orc in ranks("Orc", 198, 0)))),
    "scattered": scattered(200, 1e5),
    "foreign": Map("m", (Marker("Лучник", 0, 0, False), Marker("🏹", 20, 0, False), *ranks("盗賊", 4, 60))),
    "empty": Map("m", ()),
    "volley": volley(100, 16, ranks("Levy", 30, 600)),
    "largest volley": volley(500, 25, ranks("Levy", 199, 580, -20, abreast=14), (200, 400)),
    "underfoot": volley(1, 0, (), (610, 10)),
}
CHARTS = {
    "mastery": Chart("ft", MASTERY, 210),
    "bands": Chart("m", BANDS, 22.5),
    "touching": Chart("m", BANDS, 0),
    "beyond": Chart("m", BANDS, 120),
    "fine": Chart(
        "ft", MASTERY[:2] + stretches(*(("volley", 210 + 21 * n, 0.4 / n) for n in range(1, 31))), 840
    ),
}
