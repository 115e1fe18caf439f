"""The events of `bands`, and their words."""

from rules.combat.events import Weighed
from rules.engine import sums
from rules.engine.events import Event, Style, Upshot, Wording
from rules.model.combatant import Deed, Who
from rules.model.terms import Terms, sum_text, terms_text, total
from rules.parsing.text import listed, plural
from rules.rulesets.bands.hits import grade

LOOKS = ("no harm done", "light wound", "serious wound", "grievous wound")


class ToBeCalled(Weighed, frozen=True, tag="to_be_called"):
    needed_to_answer = True

    def result(self) -> str:
        return f"Success Target {self.chance}"


class Scored(Event, frozen=True, tag="scored"):
    style = Style.SUM_GOES_ON

    roll: int | None = None
    """None if the table called it."""
    hits: int = 0

    def text(self, words: Wording) -> str:
        if self.roll is None:
            return f"Called a {'success' if self.hits else 'failure'}."
        return f"Rolled {self.roll}: {grade(self.hits)}."

    def log_fields(self) -> dict[str, object]:
        return {"roll": self.roll}


class Complicated(Event, frozen=True, tag="complicated"):
    complication: bool = False

    def text(self, words: Wording) -> str:
        return "There is a Complication." if self.complication else ""

    def brief(self) -> str:
        return "a Complication" if self.complication else ""

    def log_fields(self) -> dict[str, object]:
        return {"complication": self.complication}


class Uncalled(Event, frozen=True, tag="uncalled"):
    """The roll or the damage was never given."""

    sentence = "A GM can still settle it with a ruling."

    hit: bool = False

    def result(self) -> str:
        return "the damage was never entered" if self.hit else "the roll was never called"


class Drawn(Event, frozen=True, tag="drawn"):
    style = Style.PRELUDE

    among: tuple[Who, ...]
    """Those in sight."""
    drawn: Who | None = None
    """None if it is someone unseen."""

    def text(self, words: Wording) -> str:
        among = listed((who.name for who in self.among), most=8)
        return f"Collateral: drawn among {among}" + (
            f", the shot goes to {self.drawn.name}." if self.drawn else "."
        )


class Defended(Deed, frozen=True, tag="bands_defended"):
    style, shares_a_line = Style.PRELUDE, False

    passed: bool = False
    overcome: bool = False

    def text(self, words: Wording) -> str:
        """One that works is told by the attack's verdict."""
        return "" if self.passed and not self.overcome else super().text(words)

    def predicate(self, words: Wording) -> str:
        return "tries to defend, but it is not enough" if self.passed else "tries to defend and fails"

    def log_fields(self) -> dict[str, object]:
        return {"defence": "defend"}


class Checked(Event, frozen=True, tag="bands_checked"):
    """The numbers of the test that the event before it came of."""

    style = Style.ASIDE

    terms: Terms
    roll: int
    hits: int = 0

    def text(self, words: Wording) -> str:
        return f"{sum_text(self.terms)}, rolled {self.roll}: {grade(self.hits)}"


class DefenceChecked(Checked, frozen=True, tag="bands_defence_checked"):
    def log_fields(self) -> dict[str, object]:
        return {"defence_chance": total(self.terms), "defence_roll": self.roll}


class PassivelyDefended(Event, frozen=True, tag="passively_defended"):
    style = Style.SUM

    cancelled: int

    def text(self, words: Wording) -> str:
        return f"Passive Defense cancels {plural(self.cancelled, 'Hit')}."


class Stopped(Event, frozen=True, tag="stopped"):
    passively: bool = False

    def result(self) -> str:
        return "stopped by Passive Defense" if self.passively else "defended"

    def verdict(self, attacker: str, victim: str) -> str:
        return (
            f"{victim}'s Passive Defense stops {attacker}"
            if self.passively
            else f"{victim} fends off {attacker}"
        )


class Hurt(Event, frozen=True, tag="hurt"):
    """How the damage looks, as an index into LOOKS."""

    looks: int = 0

    def result(self) -> str:
        return LOOKS[self.looks]

    def verdict(self, attacker: str, victim: str) -> str:
        if attacker:
            return f"{attacker} hits {victim}: {self.result()}"
        return f"{victim} takes a {self.result()}" if self.looks else f"{victim} is unhurt"

    def upshot(self) -> Upshot | None:
        return Upshot(f"takes a {self.result()}", f"each take a {self.result()}") if self.looks else None

    def severity(self) -> int:
        return self.looks


class Damaged(Event, frozen=True, tag="damaged"):
    """It is what is left after armour, so it is one of the victim's numbers."""

    style = Style.SUM

    damage: int = 0

    def text(self, words: Wording) -> str:
        return f"Damage {self.damage}."

    def brief(self) -> str:
        return f"{self.damage} damage"

    def log_fields(self) -> dict[str, object]:
        return {"damage": self.damage}


class Unharmed(Event, frozen=True, tag="unharmed"):
    def log_fields(self) -> dict[str, object]:
        return {"damage": 0}


class DamageSum(Event, frozen=True, tag="damage_sum"):
    style = Style.ASIDE

    parts: Terms

    def text(self, words: Wording) -> str:
        return terms_text(self.parts)


class DamageRolled(Event, frozen=True, tag="damage_rolled"):
    """The dice that a table which calls its own rolls entered as the damage."""

    parts: sums.Sum

    def text(self, words: Wording) -> str:
        return f"The damage roll is {sums.sum_text(self.parts)}."


class WentDown(Deed, frozen=True, tag="went_down"):
    one_does = "goes down"

    def brief(self) -> str:
        return "down"

    def upshot(self) -> Upshot:
        return Upshot("goes down", "go down", "fells")

    def severity(self) -> int:
        return 10


class HealthLeft(Deed, frozen=True, tag="health_left"):
    left: int = 0

    def predicate(self, words: Wording) -> str:
        return f"is left with {self.left} health"


class HealthNow(Deed, frozen=True, tag="health_now"):
    """In place of what a blow left, when wounds or healing between it and a ruling make that untrue."""

    shares_a_line = False

    left: int = 0

    def predicate(self, words: Wording) -> str:
        return f"has {self.left} health, counting what has happened since"
