"""The events of an attack in `mastery`, and their words."""

from typing import Literal

from rules.engine.events import Event, Style, Upshot, Wording
from rules.model.combatant import Deed, Who
from rules.model.terms import Terms, terms_text
from rules.parsing.text import plural
from rules.rulesets.mastery.checks import CS, GRADES, Check, grade
from rules.rulesets.mastery.rows import DEAD, INJURIES, STATES, STUNNED, injury_name

GLANCING = "glancing blow"


class Checked(Event, frozen=True, tag="checked"):
    """The numbers of the test that the event before it came of."""

    style = Style.ASIDE

    check: Check

    def text(self, words: Wording) -> str:
        return self.check.text()


class AttackRolled(Event, frozen=True, tag="attack_rolled"):
    style = Style.SUM_GOES_ON

    roll: int
    level: int = 0
    stunned: bool = False
    counts_as: int | None = None
    """By a ruling, or against the unconscious."""

    def text(self, words: Wording) -> str:
        instead = "" if self.counts_as is None else f", which counts as a {GRADES[self.counts_as]}"
        return f"Rolled {self.roll}: {grade(self.level, stunned=self.stunned)}{instead}."

    def log_fields(self) -> dict[str, object]:
        return {"roll": self.roll}


class Defended(Deed, frozen=True, tag="defended"):
    style, shares_a_line = Style.PRELUDE, False

    kind: str
    passed: bool = False
    overcome: bool = False
    tied_at: int = 0
    """The level of success that both rolls had, if they had the same."""

    def text(self, words: Wording) -> str:
        """One that simply works is told by the attack's verdict."""
        if self.tied_at:
            return f"{self.brief()}."
        return "" if self.passed and not self.overcome else super().text(words)

    def predicate(self, words: Wording) -> str:
        return f"tries to {self.kind}{', but it is not enough' if self.passed else ' and fails'}"

    def brief(self) -> str:
        if not self.tied_at:
            return ""
        level = "is critical" if self.tied_at == CS else "succeeds"
        fares = "but loses" if self.overcome else "and wins"
        return f"{self.who.name}'s {self.kind} {level} too, {fares} the tie"

    def log_fields(self) -> dict[str, object]:
        return {"defence": self.kind}


class DefenceChecked(Checked, frozen=True, tag="defence_checked"):
    def log_fields(self) -> dict[str, object]:
        return {"defence_chance": self.check.chance, "defence_roll": self.check.roll}


Verdict = Literal[
    "fumble", "misfire", "stumble", "blocked", "dodged", "countered", "drifted", "nobody", "cover"
]
_VERDICTS = {"drifted": "drifts past", "nobody": "finds nobody", "cover": "strikes the cover"}

_SENTENCES = {
    "fumble": "{attacker} fumbles",
    "misfire": "{attacker} misfires",
    "stumble": "{attacker} stumbles",
    "blocked": "{victim} blocks {attacker}",
    "dodged": "{victim} dodges {attacker}",
    "countered": "{victim} beats {attacker} to the blow",
    "drifted": "{attacker} aims wide of {victim}",
    "nobody": "{attacker}'s shaft finds nobody",
    "cover": "{victim}'s cover stops {attacker}'s shot",
}


class Missed(Event, frozen=True, tag="missed"):
    how: Verdict

    def result(self) -> str:
        return _VERDICTS.get(self.how, self.how)

    def verdict(self, attacker: str, victim: str) -> str:
        return _SENTENCES[self.how].format(attacker=attacker, victim=victim)


class Found(Event, frozen=True, tag="volley_found"):
    style = Style.PRELUDE

    who: Who

    def text(self, words: Wording) -> str:
        return f"It comes down on {self.who.name}."

    def log_fields(self) -> dict[str, object]:
        return {"struck": self.who.name}


class EarnedAdvantage(Deed, frozen=True, tag="earned_advantage"):
    count: int

    def predicate(self, words: Wording) -> str:
        return f"earns {plural(self.count, 'Tactical Advantage')}"

    def brief(self) -> str:
        return "" if self.who.npc else f"{self.who.name} earns {plural(self.count, 'Tactical Advantage')}"


class Countered(Deed, frozen=True, tag="countered"):
    one_does = "would land a counterstrike, but their attacker has left"

    too_late: bool = False
    """The attacker had left the encounter, so there is no blow."""

    def text(self, words: Wording) -> str:
        """A blow that is struck tells its own story."""
        return super().text(words) if self.too_late else ""

    def brief(self) -> str:
        return "a counterstrike comes too late" if self.too_late else ""


class Struck(Event, frozen=True, tag="struck"):
    """What a hit visibly did."""

    location: str
    injury: int = 0
    glancing: bool = False
    bleeding: bool = False
    straw: bool = False

    @property
    def looks(self) -> str:
        return GLANCING if self.glancing else injury_name(self.injury)

    def result(self) -> str:
        if self.straw:
            return f"the {self.location}"
        if not (self.injury or self.glancing):
            return f"harmless blow to the {self.location}"
        return f"{self.looks} to the {self.location}{', bleeding' if self.bleeding else ''}"

    def verdict(self, attacker: str, victim: str) -> str:
        if not attacker:
            return f"{victim} takes a {self.result()}"
        hits = f"{attacker} hits {victim}'s {self.location}"
        if self.straw:
            return hits
        looks = self.looks.replace(" wound", "") if self.injury or self.glancing else "no wound"
        return f"{hits}: {looks}{', bleeding' if self.bleeding else ''}"

    def upshot(self) -> Upshot | None:
        if self.straw or not self.injury:
            return None
        return Upshot(f"takes a {injury_name(self.injury)}", f"each take a {injury_name(self.injury)}")

    def text(self, words: Wording) -> str:
        return f"On a man: {self.looks}." if self.straw else ""

    def severity(self) -> int:
        return self.injury

    def log_fields(self) -> dict[str, object]:
        return {
            "location": self.location,
            "injury": self.injury,
            "glancing": self.glancing,
            "bleeding": self.bleeding,
        }


class Impact(Event, frozen=True, tag="impact"):
    style = Style.SUM

    impact: int = 0

    def text(self, words: Wording) -> str:
        return f"Impact {self.impact}."

    def log_fields(self) -> dict[str, object]:
        return {"impact": self.impact}


class ImpactSum(Event, frozen=True, tag="impact_sum"):
    style = Style.ASIDE

    parts: Terms
    aspect: str
    pierces: int = 0

    def text(self, words: Wording) -> str:
        pierces = f", pierces {self.pierces}" if self.pierces else ""
        kind = f"{self.aspect}{pierces}"
        return f"{terms_text(self.parts)}; {kind}" if self.parts else kind


class Protected(Event, frozen=True, tag="protected"):
    style = Style.SUM_GOES_ON

    protection: int = 0
    effective: int = 0

    def text(self, words: Wording) -> str:
        return f"Protection {self.protection} leaves {self.effective}." if self.protection else ""

    def log_fields(self) -> dict[str, object]:
        return {"protection": self.protection}


class WoundCompounded(Event, frozen=True, tag="wound_compounded"):
    who: Who
    location: str
    level: int

    def text(self, words: Wording) -> str:
        return f"{self.who.name}'s older wound to the {self.location} worsens to {INJURIES[self.level]}."

    def brief(self) -> str:
        return f"a wound to the {self.location} worsens to {INJURIES[self.level]}"

    def upshot(self) -> Upshot:
        return Upshot(f"has a {injury_name(self.level)}", f"each have a {injury_name(self.level)}")

    def severity(self) -> int:
        return self.level


class Shocked(Deed, frozen=True, tag="shocked"):
    shares_a_line = False

    how: Literal["withstood", "too_slight", "waiting", "waived", "taken"]
    state: str = ""
    """With every shock before it."""
    as_before: bool = False

    def predicate(self, words: Wording) -> str:
        return {
            "withstood": "withstands the shock",
            "too_slight": "fails the shock test, but the blow is too slight to stun",
            "waiting": f"suffers shock: {self.state}",
            "waived": f"would be {self.state}, but is spared the shock by the GM",
            "taken": f"is still {self.state}" if self.as_before else f"is {self.state}",
        }[self.how]

    def brief(self) -> str:
        if self.how == "waiting":
            return f"shock to take: {self.state}"
        return self.state if self.how == "taken" else ""

    def upshot(self) -> Upshot | None:
        if self.as_before or self.how not in ("waiting", "taken"):
            return None
        verb = "" if self.state == STUNNED else "kills" if self.state == DEAD else "fells"
        return Upshot(f"is {self.state}", f"are {self.state}", verb)

    def severity(self) -> int:
        return 10 * (1 + STATES.index(self.state)) if self.how in ("waiting", "taken") else 0
