"""What a physician can do for a wound: staunch it, and treat it."""

from rules.engine.errors import NothingToDo, Unable
from rules.engine.events import Event, Wording
from rules.model.care import Care, NotBeside, Try
from rules.model.combatant import Who, sees, with_numbers_of
from rules.model.terms import Terms, modifiers
from rules.parsing.distance import number
from rules.rulesets.mastery import bleeding, healing, testing, treatment
from rules.rulesets.mastery.checks import CF, CS, MF, MS, Check, chance, level_of
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import DEAD, GRIEVOUS, INJURIES, STUNNED, Staunching, Wound, severity

SECOND_TRY_BONUS, ON_A_BEAST = 10, -10

_STAUNCHED = {
    CF: "the bleeding goes on",
    MF: f"the bleeding goes on, but the next try has +{SECOND_TRY_BONUS}",
    MS: "it will stop after the next test for blood loss",
    CS: "it stops now",
}
_TREATMENT = {"blunt": (30, 10, 0), "edged": (20, 10, 0), "piercing": (10, 0, -10), "fire": (20, 10, 0)}
"""The modifier for a minor, a serious and a grievous wound."""
_IF_UNKNOWN = "edged"


def _whose(physician: Who, patient: Who) -> str:
    return "their own" if patient.id == physician.id else f"{patient.name}'s"


class StaunchTried(Event, frozen=True, tag="staunch_tried"):
    heading = "Staunch"

    physician: Who
    patient: Who
    location: str
    level: int = 0

    def text(self, words: Wording) -> str:
        whose = _whose(self.physician, self.patient)
        return f"{self.physician.name} works on {whose} {self.location}: {_STAUNCHED[self.level]}."


class TreatmentTried(Event, frozen=True, tag="treatment_tried"):
    heading = "Treatment"

    physician: Who
    patient: Who
    location: str
    injury: int
    rate: int
    passed: bool = False
    bleeds: bool = False

    def text(self, words: Wording) -> str:
        wound = f"{_whose(self.physician, self.patient)} {INJURIES[self.injury]} {self.location}"
        if self.rate == healing.HEALED_AT_ONCE:
            return f"{self.physician.name} treats {wound}: it is healed."
        how = "" if self.passed else " badly"
        bleeds = ", and it bleeds" if self.bleeds else ""
        return f"{self.physician.name} treats {wound}{how}: Healing Rate {self.rate}{bleeds}."


def _chance_to_pass(physician: MasteryFighter, terms: Terms) -> int:
    against, stunned = chance(terms), physician.state == STUNNED
    return sum(level_of(roll, against, stunned=stunned) >= MS for roll in range(1, against + 1))


class _PhysiciansCare(Care[MasteryFighter]):
    """What staunching and treating share: a Physician test, made beside a living patient."""

    def _wounds(self, physician: MasteryFighter, patient: MasteryFighter, location: str) -> list[Wound]:
        """Those that are open to a try, the worst first. Refuses if there are none."""
        raise NotImplementedError

    def _modifiers(self, patient: MasteryFighter, wound: Wound) -> Terms:
        raise NotImplementedError

    def _result(
        self, physician: MasteryFighter, patient: MasteryFighter, wound: Wound, check: Check
    ) -> Event:
        """Apply the test to the wound, and say what came of it."""
        raise NotImplementedError

    def _may_bleed(self, wound: Wound) -> bool:
        return False

    def _terms(self, patient: MasteryFighter, wound: Wound) -> Terms:
        return self._modifiers(patient, wound) + modifiers(("beast", ON_A_BEAST if patient.is_beast else 0))

    def tries(
        self,
        physician: MasteryFighter,
        patient: MasteryFighter,
        location: str,
        modifier: Terms,
        *,
        from_afar: bool = False,
    ) -> list[Try]:
        if patient.state == DEAD:
            raise NothingToDo(f"{patient.name} is dead.")
        wounds = self._wounds(physician, patient, location)
        if why := physician.why_crippled("physician"):
            raise Unable(why)
        distance = None if from_afar else physician.distance_to(patient)
        if distance is not None and distance > max(physician.stat("reach"), patient.stat("reach")):
            raise NotBeside(
                f"{physician.name} is {number(distance)} ft from {patient.name}, and must be beside them."
            )
        skill = physician.stats.terms("physician") + modifier
        return [
            Try(
                physician=physician.who,
                patient=patient.who,
                wound=each.cause,
                name=each.name,
                chance=_chance_to_pass(physician, skill + self._terms(patient, each)),
                is_surgery=self._may_bleed(each),
            )
            for each in wounds
        ]

    def make(self, physician: MasteryFighter, patient: MasteryFighter, wound: str, modifier: Terms) -> None:
        game, found = physician.game, next(each for each in patient.wounds if each.cause == wound)
        check = testing.roll(physician, "physician", self._terms(patient, found) + modifier)
        audience = sees(physician.who, patient.who)
        game.emit(self._result(physician, patient, found, check), to=audience)
        numbers = with_numbers_of(Checked(check), physician.who)
        game.emit(numbers, to=min(audience, numbers.audience))


class Staunch(_PhysiciansCare):
    """Between two tests for blood loss a physician has one try, and a wound has one."""

    def is_needed(self, patient: MasteryFighter) -> bool:
        return patient.bleeding

    @staticmethod
    def _work(patient: MasteryFighter, wound: Wound) -> Staunching:
        found = patient.game.get(Staunching, patient.id, wound.cause)
        return found or Staunching(patient.id, wound.cause, follows=wound.bleeding_as_origin)

    def _wounds(self, physician: MasteryFighter, patient: MasteryFighter, location: str) -> list[Wound]:
        wounds = treatment.wounds_at(patient, location, bleeding=True)
        untried = [each for each in wounds if not self._work(patient, each).tried_by]
        wait = f"The next try comes after {bleeding.INTERVAL} minutes, which a GM lets pass with /gm time."
        if not untried:
            raise NothingToDo(f"{patient.name}'s bleeding has been worked on already. {wait}")
        if any(each.tried_by == physician.id for each in physician.game.every(Staunching)):
            raise NothingToDo(f"{physician.name} has had their try. {wait}")
        return untried

    def _modifiers(self, patient: MasteryFighter, wound: Wound) -> Terms:
        return modifiers(("last try", SECOND_TRY_BONUS if self._work(patient, wound).bonus else 0))

    def _result(
        self, physician: MasteryFighter, patient: MasteryFighter, wound: Wound, check: Check
    ) -> Event:
        work, level = self._work(patient, wound), check.level
        if level == CS:
            treatment.stop(patient, wound)
        patient.game.put(work.but(tried_by=physician.id, bonus=level == MF, stopping=level == MS))
        return StaunchTried(physician.who, patient.who, wound.location, level)


class Treatment(_PhysiciansCare):
    """A wound has one try, once it has stopped bleeding."""

    def is_needed(self, patient: MasteryFighter) -> bool:
        return patient.state != DEAD and any(not (each.rate or each.bleeding) for each in patient.wounds)

    def _wounds(self, physician: MasteryFighter, patient: MasteryFighter, location: str) -> list[Wound]:
        untreated = [each for each in treatment.wounds_at(patient, location) if not each.rate]
        if not untreated:
            raise NothingToDo(f"{patient.name} has been treated already, and a wound has only one try.")
        if all(each.bleeding for each in untreated):
            raise NothingToDo(f"{patient.name}'s {untreated[0].location} is bleeding. /staunch it first.")
        return [each for each in untreated if not each.bleeding]

    def _modifiers(self, patient: MasteryFighter, wound: Wound) -> Terms:
        aspect = wound.aspect if wound.aspect in _TREATMENT else _IF_UNKNOWN
        return modifiers((f"{INJURIES[wound.level]} {aspect}", _TREATMENT[aspect][severity(wound.level)]))

    def _may_bleed(self, wound: Wound) -> bool:
        return wound.level >= GRIEVOUS and wound.aspect != "fire"

    def _result(
        self, physician: MasteryFighter, patient: MasteryFighter, wound: Wound, check: Check
    ) -> Event:
        game, rate = patient.game, healing.rate_after_treatment(wound.level, check.level)
        bleeds = self._may_bleed(wound) and not check.passed
        if rate == healing.HEALED_AT_ONCE:
            treatment.remove(patient, wound)
        else:
            stored = treatment.as_stored(patient, wound)
            game.put(stored.but(rate=rate, clean=check.passed, bleeding=bleeds, reopened=bleeds))
        if bleeds:
            game.put(patient.course_of(wound).but(bled_minutes=0))
            game.drop(game.get(Staunching, patient.id, wound.cause))
        return TreatmentTried(
            physician.who, patient.who, wound.location, wound.level, rate, check.passed, bleeds
        )
