"""`bands`, as the Ruleset protocol asks for it."""

from rules.model.catalogue import Item
from rules.model.fighter import PRONE, UNAWARE, UNFOCUSED
from rules.rulesets.bands.attack import (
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
from rules.rulesets.bands.exchange import chance
from rules.rulesets.bands.items import BandsItem
from rules.rulesets.bands.land import land
from rules.rulesets.bands.odds import prospect
from rules.rulesets.bands.recovery import HAZARDS, comes_back, counts, mend_shafts, mend_weapon, recover
from rules.rulesets.bands.setbacks import follow_up
from rules.rulesets.bands.sheet import (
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
