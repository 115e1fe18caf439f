"""`mastery`, as the Ruleset protocol asks for it."""

from rules.model.catalogue import Item
from rules.model.fighter import PRONE, UNAWARE, UNFOCUSED
from rules.rulesets.mastery.attack import (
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
from rules.rulesets.mastery.health import (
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
from rules.rulesets.mastery.items import MasteryItem
from rules.rulesets.mastery.land import land
from rules.rulesets.mastery.odds import prospect
from rules.rulesets.mastery.recovery import (
    GROUNDS,
    HAZARDS,
    comes_back,
    counts,
    mend_shafts,
    mend_weapon,
    recover,
)
from rules.rulesets.mastery.sheet import STATS, stat, test
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS
from rules.rulesets.mastery.tests import chance
from rules.rulesets.mastery.volley import standing
from rules.rulesets.mastery.wounding import follow_up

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
