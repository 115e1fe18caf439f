"""`bands`: its vocabulary, and which module answers each part of the Ruleset."""

from rules.model.morale import MoraleRules, by_group
from rules.model.part import Evading
from rules.model.parts import (
    Crowds,
    Healing,
    MultiTargetFire,
    SteadyAim,
    Tests,
    Wounds,
)
from rules.model.prospect import ExactOdds
from rules.model.questions import DEFENCE
from rules.model.ruleset import Pace, Ruleset
from rules.rulesets.bands import attack, contest, health, odds, recovery, setbacks, testing
from rules.rulesets.bands.facts import EVADING, BandsExchange
from rules.rulesets.bands.fighter import AIM_AP, AIM_BONUS, BandsFighter
from rules.rulesets.bands.items import BandsItem
from rules.rulesets.bands.settings import BandsSettings
from rules.rulesets.bands.stats import ABBREVIATIONS, STATS, TESTED


class Bands(Ruleset[BandsFighter, BandsExchange]):
    name = "bands"
    about = "five range bands and a Success Target, in metres"
    unit = "m"
    arms_length = 1
    item = BandsItem
    fighter = BandsFighter
    settings_type = BandsSettings

    stats = STATS
    abbreviations = ABBREVIATIONS
    own_skills = True

    asks = (DEFENCE, contest.CALLED, contest.COMPLICATION, contest.DAMAGE, setbacks.SETBACK)
    defences = {"ask": "ask", "best": "best", "dodge": "best", "ignore": "ignore"}
    levels = {"failure": 0, "1 Hit": 1} | {f"{hits} Hits": hits for hits in range(2, 11)}
    hazards = recovery.HAZARDS

    parts = (
        Crowds(attack.exposed),
        MultiTargetFire(),
        Evading(
            BandsFighter.evasion_penalty,
            BandsFighter.why_not_evade,
            label=EVADING,
            setting="evasion",
            when_off="Evading is a house rule in bands, and it is off. A GM can turn on evasion with "
            "/gm settings.",
        ),
        SteadyAim(bonus=lambda campaign: AIM_BONUS, most=lambda campaign: AIM_AP),
        ExactOdds(odds.prospect, odds.hit_chance, attack.bands),
        Wounds(attack.prepare_harm, health.wound, health.heal, health.clear),
        Healing(health.rest, health.progress),
        MoraleRules[BandsFighter](comrades=by_group),
        Tests(TESTED, testing.test),
    )

    def pace(self, fighter: BandsFighter) -> Pace:
        return Pace(fighter.stat("move"), flies=bool(fighter.stat("flies")), climbs_with="athletics")

    prepare_shot = staticmethod(attack.prepare_shot)
    prepare_strike = staticmethod(attack.prepare_strike)
    target_terms = staticmethod(attack.target_terms)
    cover_terms = staticmethod(attack.cover_terms)
    comes_back = staticmethod(recovery.comes_back)

    describe_defender = staticmethod(attack.describe_defender)
    injure = staticmethod(contest.injure)
    aftermath = staticmethod(contest.aftermath)
    amended = staticmethod(health.amended)
    contest = staticmethod(contest.contest)

    recover = staticmethod(recovery.recover)
