"""`mastery`: its vocabulary, and which module answers each part of the Ruleset."""

from collections.abc import Iterable, Mapping

from rules.model.book import Files
from rules.model.catalogue import Item
from rules.model.part import Evading
from rules.model.parts import (
    Aspects,
    Bleeding,
    Bodies,
    Crowds,
    Fletching,
    Healing,
    Locations,
    Rallying,
    States,
    SteadyAim,
    Tests,
    Treatment,
    Volleys,
    Wounds,
)
from rules.model.portable import Template
from rules.model.prospect import ExactOdds
from rules.model.questions import DEFENCE
from rules.model.ruleset import Ruleset
from rules.rulesets.mastery import (
    attack,
    contest,
    defence,
    fletching,
    morale,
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
from rules.rulesets.mastery.bestiary import Bestiary
from rules.rulesets.mastery.checks import GRADES
from rules.rulesets.mastery.facts import MasteryExchange
from rules.rulesets.mastery.fighter import MasteryFighter, bodies_of, settings_of
from rules.rulesets.mastery.items import MasteryItem
from rules.rulesets.mastery.modes import ASPECTS
from rules.rulesets.mastery.pace import pace
from rules.rulesets.mastery.rows import STATES
from rules.rulesets.mastery.settings import MasterySettings
from rules.rulesets.mastery.skills import ABBREVIATIONS, ATTRIBUTES, SKILLS
from rules.rulesets.mastery.states import ShockAffliction, imposed_state
from rules.rulesets.mastery.stats import OTHER_STATS


class Mastery(Ruleset[MasteryFighter, MasteryExchange]):
    name = "mastery"
    about = "hit locations, wounds and shock, in feet"
    item = MasteryItem
    fighter = MasteryFighter
    settings_type = MasterySettings

    stats = (*ATTRIBUTES, *SKILLS, *OTHER_STATS)
    abbreviations = ABBREVIATIONS
    own_skills = True

    asks = (DEFENCE, wounding.SHOCK)
    defences = {name: name for name in ("ask", "best", "block", "dodge", "counterstrike", "ignore")}
    levels = {name: level for level, name in GRADES.items()}
    hazards = recovery.HAZARDS
    grounds = recovery.GROUNDS

    parts = (
        Locations(MasteryFighter.zone_names, MasteryFighter.aim_names, MasteryFighter.location_names),
        Volleys(radius=lambda campaign: settings_of(campaign).volley_radius),
        Crowds(volley.exposed),
        Evading(MasteryFighter.evasion_penalty, MasteryFighter.why_not_evade),
        SteadyAim(
            bonus=lambda campaign: settings_of(campaign).aim_bonus,
            most=lambda campaign: settings_of(campaign).aim_ap,
            setting="steady_aim",
            when_off="Name a body part with at. Aiming for AP is a house rule here, and a GM turns it on "
            "with the setting steady_aim.",
        ),
        Bodies(bodies_of, MasteryFighter.body_lines),
        Aspects(ASPECTS),
        ExactOdds(odds.prospect, odds.hit_chance, attack.bands),
        Wounds(attack.prepare_harm, treatment.add, treatment.heal, treatment.clear),
        Bleeding(treatment.stop_bleeding, physician.Staunch()),
        Treatment(physician.Treatment()),
        States(STATES, ShockAffliction, imposed_state),
        Rallying(MasteryFighter.can_rally, retests.shake_it_off),
        Healing(
            passing_time.pass_time, passing_time.progress, MasteryFighter.waits_on_time, retests.could_die
        ),
        morale.RULES,
        Tests((*SKILLS, *ATTRIBUTES), testing.test, testing.verdict, testing.OPPOSED_BY),
        Fletching(fletching.MAKES, fletching.make, fletching.mend_shafts, fletching.mend_weapon),
    )

    def __init__(
        self,
        items: Iterable[Item],
        templates: Iterable[Template],
        help_topics: Mapping[str, str],
        files: Files,
    ) -> None:
        self.bodies = Bestiary(files)
        super().__init__(items, [*templates, *self.bodies.templates()], help_topics, files)

    pace = staticmethod(pace)
    prepare_shot = staticmethod(attack.prepare_shot)
    prepare_strike = staticmethod(attack.prepare_strike)
    target_terms = staticmethod(attack.target_terms)
    used = staticmethod(attack.sling_shield)

    describe_defender = staticmethod(defence.describe)
    can_answer_with = staticmethod(defence.can_answer_with)
    means_of_answer = staticmethod(defence.means_of_answer)
    contest = staticmethod(contest.contest)
    injure = staticmethod(wounding.injure)

    turn_ends = staticmethod(retests.turn_ends)
    encounter_ends = staticmethod(retests.encounter_ends)

    recover = staticmethod(recovery.recover)
