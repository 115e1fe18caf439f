"""`mastery`: its vocabulary, and which module answers each part of the Ruleset."""

from collections.abc import Iterable, Mapping

from rules.model.attack import AttackKind
from rules.model.campaign import Campaign
from rules.model.catalogue import Item
from rules.model.combatant import UNFOCUSED
from rules.model.game import Game
from rules.model.portable import Template
from rules.model.questions import DEFENCE
from rules.model.ruleset import Ruleset
from rules.model.terms import Terms
from rules.rulesets.mastery import (
    attack,
    contest,
    defence,
    fletching,
    odds,
    passing_time,
    physician,
    recovery,
    retests,
    testing,
    treatment,
    volley,
    wounding,
)
from rules.rulesets.mastery.bodies import Body
from rules.rulesets.mastery.checks import GRADES
from rules.rulesets.mastery.facts import MasteryExchange
from rules.rulesets.mastery.fighter import MasteryFighter, settings_of
from rules.rulesets.mastery.items import MasteryItem
from rules.rulesets.mastery.modes import ASPECTS
from rules.rulesets.mastery.pace import pace
from rules.rulesets.mastery.rows import STATES
from rules.rulesets.mastery.settings import MasterySettings
from rules.rulesets.mastery.skills import ABBREVIATIONS, ATTRIBUTES, SKILLS
from rules.rulesets.mastery.stats import OTHER_STATS


class Mastery(Ruleset[MasteryFighter, MasteryExchange]):
    name = "mastery"
    about = "hit locations, wounds and shock, in feet"
    item = MasteryItem
    fighter = MasteryFighter
    settings_type = MasterySettings

    stats = (*ATTRIBUTES, *SKILLS, *OTHER_STATS)
    tested = (*SKILLS, *ATTRIBUTES)
    abbreviations = ABBREVIATIONS
    own_skills = True
    opposed_by = testing.OPPOSED_BY

    asks = (DEFENCE, wounding.SHOCK)
    defences = {name: name for name in ("ask", "best", "block", "dodge", "counterstrike", "ignore")}
    levels = {name: level for level, name in GRADES.items()}
    aspects = ASPECTS
    volleys = True
    fletched = ("arrow", "bolt")
    hazards = recovery.HAZARDS
    grounds = recovery.GROUNDS

    def __init__(
        self,
        items: Iterable[Item],
        templates: Iterable[Template],
        help_topics: Mapping[str, str],
        bodies: Mapping[str, Body],
    ) -> None:
        super().__init__(items, templates, help_topics)
        self.bodies = bodies

    @property
    def body_names(self) -> Iterable[str]:
        return self.bodies

    def conditions(self, campaign: Campaign) -> tuple[str, ...]:
        return (
            *super().conditions(campaign),
            *STATES,
            *(UNFOCUSED if settings_of(campaign).steady_aim else ()),
        )

    def target_terms(self, target: MasteryFighter, kind: AttackKind, band: str) -> Terms:
        return super().target_terms(target, kind, band) + attack.target_terms(target, kind, band)

    def stands_on_mark(self, game: Game) -> float:
        return settings_of(game).volley_radius

    pace = staticmethod(pace)
    hit_chance = staticmethod(odds.hit_chance)
    prepare_shot = staticmethod(attack.prepare_shot)
    prepare_strike = staticmethod(attack.prepare_strike)
    prepare_harm = staticmethod(attack.prepare_harm)
    exposed = staticmethod(volley.exposed)
    used = staticmethod(attack.sling_shield)

    describe_defender = staticmethod(defence.describe)
    means_of_answer = staticmethod(defence.means_of_answer)
    contest = staticmethod(contest.contest)
    injure = staticmethod(wounding.injure)
    prospect = staticmethod(odds.prospect)
    bands = staticmethod(attack.bands)

    test = staticmethod(testing.test)
    verdict = staticmethod(testing.verdict)
    wound = staticmethod(treatment.add)
    heal = staticmethod(treatment.heal)
    clear = staticmethod(treatment.clear)
    stop_bleeding = staticmethod(treatment.stop_bleeding)
    staunching = physician.Staunch()
    treating = physician.Treatment()
    pass_time = staticmethod(passing_time.pass_time)
    progress = staticmethod(passing_time.progress)
    rally = staticmethod(retests.shake_it_off)
    turn_ends = staticmethod(retests.turn_ends)
    encounter_ends = staticmethod(retests.encounter_ends)

    recover = staticmethod(recovery.recover)
    mend_shafts = staticmethod(fletching.mend_shafts)
    mend_weapon = staticmethod(fletching.mend_weapon)
    make = staticmethod(fletching.make)
