"""`mastery`, as the Ruleset protocol asks for it."""

from rules.book import Item
from rules.fighter import PRONE, UNAWARE, UNFOCUSED
from rules.mastery.attack import (
    attack,
    cannot_evade,
    check_ready,
    evasion,
    exposed,
    loosed,
    needs_ready,
    reach,
    steady_aim,
    stretches,
)
from rules.mastery.health import (
    STATES,
    behind,
    can_rally,
    down,
    encounter_ends,
    heal,
    health,
    impose,
    rally,
    wound,
)
from rules.mastery.items import MasteryItem
from rules.mastery.land import land
from rules.mastery.odds import prospect
from rules.mastery.recovery import GROUNDS, HAZARDS, comes_back, counts, mend_shafts, mend_weapon, recover
from rules.mastery.sheet import ATTRIBUTES, SKILLS, STATS, stat, test
from rules.mastery.tests import chance
from rules.mastery.volley import standing
from rules.mastery.wounding import follow_up

name = "mastery"
about = "hit locations, wounds and shock, in feet"
unit = "ft"
item: type[Item] = MasteryItem
conditions: tuple[str, ...] = (PRONE, "pinned", UNAWARE, *STATES, *UNFOCUSED)
standing_defences: tuple[str, ...] = ("ask", "best", "block", "dodge", "ignore")
volleys = True
hazards: tuple[str, ...] = HAZARDS
grounds: tuple[str, ...] = GROUNDS
stats: tuple[str, ...] = STATS
tested: tuple[str, ...] = (*SKILLS, *ATTRIBUTES)
