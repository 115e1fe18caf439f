"""Maps and charts to draw, from the usual to the largest."""

from itertools import count as counting
from math import dist
from random import Random

from rules.combat.figures import Chart, Forecast, Map, Marker, Risk, Shaft, Stretch
from rules.model.combatant import Who
from rules.model.encounter import Point
from rules.model.maps import Grid, Layout, Wall

_ids = counting(1)


def marker(name, x, y=0, z=0, npc=False, hidden=False, group="", side="", **state):
    return Marker(Who(next(_ids), name, npc, hidden, group, side), Point(x, y, z), **state)


def ranks(group, count, x, y=0, abreast=5, apart=5, **state):
    places = ((x + n // abreast * apart, y + n % abreast * apart) for n in range(count))
    return tuple(
        marker(f"{group} {n}", *at, npc=True, group=group, **state) for n, at in enumerate(places, 1)
    )


def volley(shafts, spread, foes, origin=(0, 0), mark=(610, 10)):
    rng = Random(shafts)
    falls = [(rng.gauss(mark[0], spread), rng.gauss(mark[1], spread)) for _ in range(shafts)]
    struck = [next((foe for foe in foes if dist((foe.at.x, foe.at.y), fall) < 2), None) for fall in falls]
    markers = [foe._replace(hits=struck.count(foe), down=struck.count(foe) > 1) for foe in foes]
    fallen = tuple(Shaft(*fall, foe is not None) for fall, foe in zip(falls, struck, strict=True))
    return Map("ft", (*markers, marker("Aria", *origin)), fallen, mark, origin)


def scattered(count, span, seed=1):
    rng = Random(seed)
    places = [(rng.uniform(-span, span), rng.uniform(-span, span)) for _ in range(count)]
    return Map("ft", tuple(marker(f"N{n}".ljust(64, "w"), *at, npc=n >= 5) for n, at in enumerate(places)))


def stretches(*rows):
    return tuple(Stretch(*row) for row in rows)


PARTY = (
    marker("Aria", 0),
    marker("Bram", 0),
    marker("Zoë", 30, down=True),
    marker("Dagmar", 10, 15, cover="high"),
)
FORT = (
    Wall(50, 10, 50, 40, 20),
    Wall(50, 40, 50, 50, kind="door"),
    Wall(50, 50, 50, 80, 20),
    Wall(20, 10, 50, 10),
    Wall(20, 10, 20, 15, kind="window"),
    Wall(20, 15, 20, 20, kind="door", open=True),
    Wall(80, 60, 80, 70, 3),
)
SIEGE = (
    marker("Aria", 47.5, 22.5, 20),
    marker("Bram", 42.5, 47.5),
    *ranks("Raider", 8, 52.5, 17.5, abreast=4),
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
        "ft", (PARTY[0], marker("Bram", 15, cover="low"), marker("Troll", 90, npc=True, cover="high"))
    ),
    "melee": Map(
        "ft",
        (
            marker("Aldith", 0),
            marker("Brand", 300, 10),
            marker("Bryn", 296, 13, down=True),
            *ranks("Bandit", 3, 304, 6, apart=3),
            *ranks("Wolf", 2, 297, 5, abreast=1, apart=3),
            marker("Miller", 200, 30, npc=True, side="neutral"),
            marker("Owlbear", 310, 12, npc=True, side="wild"),
        ),
    ),
    "thirty": Map(
        "ft",
        (
            *PARTY,
            *ranks("Levy", 15, 60, -10),
            *ranks("Archer", 10, 100, cover="low"),
            marker("Chief", 85, -20, npc=True),
        ),
    ),
    "far": Map("ft", (*PARTY, *ranks("Bandit", 25, 300), marker("Scout", 420, npc=True, hidden=True))),
    "two hundred": Map(
        "ft",
        (
            *PARTY,
            *(
                each
                for n, group in enumerate(("Levy", "Pike", "Archer", "Orc", "Wolf", "Guard", "Knight"))
                for each in ranks(group, 28, 80 + n // 3 * 60, n % 3 * 45 - 60, abreast=7)
            ),
        ),
    ),
    "one place": Map("ft", (*PARTY[:2], *ranks("Orc", 198, 0, apart=0))),
    "scattered": scattered(200, 1e5),
    "foreign": Map("m", (marker("Лучник", 0), marker("🏹", 20), *ranks("盗賊", 4, 60))),
    "empty": Map("m"),
    "volley": volley(100, 16, ranks("Levy", 30, 600)),
    "largest volley": volley(500, 25, ranks("Levy", 199, 580, -20, abreast=14), (200, 400)),
    "underfoot": volley(1, 0, (), (610, 10)),
    "siege": Map("ft", SIEGE, layout=Layout(Grid(30, 20, 5), FORT)),
    "walls alone": Map("ft", SIEGE, layout=Layout(None, FORT)),
    "all the walls": Map("ft", SIEGE, layout=Layout(None, FORT), whole=True),
    "off the map": Map("ft", (marker("Aria", -900, -900),), layout=Layout(Grid(30, 20, 5), FORT)),
    "largest ground": Map("ft", SIEGE, layout=Layout(Grid(200, 200, 5), FORT), whole=True),
    "one square": Map("m", layout=Layout(Grid(1, 1, 1.5))),
}
FORECASTS = {
    "forecast": Forecast(
        240,
        (0, 0, 0.05, 0.2, 0.41, 0.58, 0.66, 0.71),
        (0, 0, 0, 0.02, 0.08, 0.15, 0.21, 0.24),
        (Risk("Aldith", 0.31, 0.04), Risk("Brand the Unready of Wessex", 0.62, 0.18), Risk("Cyn", 0, 0)),
    ),
    "one round": Forecast(1, (1,), (0,), ()),
    "long forecast": Forecast(
        999,
        tuple(n / 200 for n in range(100)),
        (0.5,) * 100,
        tuple(Risk(f"N{n}", n / 30, 0) for n in range(30)),
    ),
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
