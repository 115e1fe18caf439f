"""`bands`, as the Ruleset protocol asks for it."""

from rules.bands.attack import (
    attack,
    cannot_evade,
    check_ready,
    evasion,
    exposed,
    loosed,
    needs_ready,
    reach,
    standing,
    steady_aim,
    stretches,
)
from rules.bands.exchange import chance
from rules.bands.items import BandsItem
from rules.bands.land import land
from rules.bands.odds import prospect
from rules.bands.recovery import HAZARDS, comes_back, counts, mend_shafts, mend_weapon, recover
from rules.bands.setbacks import follow_up
from rules.bands.sheet import (
    STATS,
    TESTED,
    behind,
    can_rally,
    down,
    encounter_ends,
    heal,
    health,
    impose,
    rally,
    stat,
    test,
    wound,
)
from rules.book import Item
from rules.fighter import PRONE, UNAWARE, UNFOCUSED

name = "bands"
about = "five range bands and a Success Target, in metres"
unit = "m"
item: type[Item] = BandsItem
conditions: tuple[str, ...] = (PRONE, "pinned", UNAWARE, *UNFOCUSED)
standing_defences: tuple[str, ...] = ("ask", "best", "dodge", "ignore")
volleys = False
hazards: tuple[str, ...] = HAZARDS
grounds: tuple[str, ...] = ()
stats: tuple[str, ...] = STATS
tested: tuple[str, ...] = TESTED
