"""Events that attacks in any ruleset share."""

from enum import StrEnum
from typing import Any

from rules.engine import limits
from rules.engine.errors import Reason
from rules.engine.events import Event, Style, Upshot, Wording
from rules.model.combatant import Deed, Who, sees
from rules.model.encounter import Point
from rules.model.exchange import Exchange
from rules.model.terms import Terms, sum_text
from rules.parsing.text import signed, span


class Weighed(Event, frozen=True, tag="weighed"):
    """The attacker's sum, and the number that it comes to."""

    style = Style.SUM

    terms: Terms
    chance: int

    def text(self, words: Wording) -> str:
        return f"{sum_text(self.terms, self.chance)}."

    def log_fields(self) -> dict[str, object]:
        return {"chance": self.chance}


class EvasionCounted(Deed, frozen=True, tag="evasion_counted"):
    """That the target's evasion counted, for those who may not see the attacker's sum."""

    style = Style.PRELUDE

    penalty: int

    def predicate(self, words: Wording) -> str:
        return f"is evading: {signed(self.penalty)} to hit"

    def of_several(self, words: Wording) -> str:
        return f"are evading: {signed(self.penalty)} to hit"


def tell_evasion(exchange: Exchange[Any, Any, Any], term: str) -> None:
    """`term` is the name that evasion has in the attacker's sum, which is secret if it is an NPC's."""
    if exchange.attacker.npc:
        for each in exchange.attack.terms:
            if each.name == term:
                exchange.emit(EvasionCounted(exchange.victim, each.value), to=sees(exchange.victim))


class Undefended(Deed, frozen=True, tag="undefended"):
    style = Style.PRELUDE

    why: str = ""
    """The state that allowed no defence; none if it was their choice."""

    def predicate(self, words: Wording) -> str:
        return f"is {self.why}, and has no defence" if self.why else "makes no active defence"


class ShaftFell(Event, frozen=True, tag="shaft_fell"):
    style = Style.PRELUDE

    at: Point
    from_mark: int
    stray: bool = False

    def text(self, words: Wording) -> str:
        where = f"{self.from_mark} {words.unit} from the mark" if self.from_mark else "right on the mark"
        return f"{'A stray' if self.stray else 'The'} shaft falls {where}."


class Noted(Event, frozen=True, tag="noted"):
    style = Style.QUOTE

    note: str

    def text(self, words: Wording) -> str:
        return self.note

    def log_fields(self) -> dict[str, object]:
        return {"note": self.note}


class Remark(StrEnum):
    ROLLED_BY_HAND = "rolled_by_hand"
    UNAWARE_DECLARED = "unaware_declared"
    AIM_GIVEN_UP = "aim_given_up"
    ALLOWED = "allowed"
    AFTER_OWN_SHOT = "after_own_shot"
    RETURNS = "returns"


_REMARKS = {
    Remark.ROLLED_BY_HAND: "rolled by hand",
    Remark.UNAWARE_DECLARED: "unaware: declared",
    Remark.AIM_GIVEN_UP: "aim given up",
    Remark.ALLOWED: "allowed by the GM",
    Remark.AFTER_OWN_SHOT: "straight after their own shot",
    Remark.RETURNS: "it returns to the hand",
}


class Remarked(Event, frozen=True, tag="remarked"):
    """Something that the table may want to know, or to question."""

    style = Style.REMARK

    remark: Remark

    def text(self, words: Wording) -> str:
        return _REMARKS[self.remark]


class SecondAction(Event, frozen=True, tag="second_action"):
    style = Style.REMARK

    round: int

    def text(self, words: Wording) -> str:
        return f"second action in round {self.round}"


class NotRepeated(Event, frozen=True, tag="not_repeated"):
    """What was typed for the earlier attack, and does not carry over to this one."""

    style = Style.REMARK

    modifier: int = 0
    distance: bool = False
    unaware: bool = False

    def text(self, words: Wording) -> str:
        dropped = []
        if self.modifier:
            dropped.append(f"the {signed(self.modifier)} modifier")
        if self.distance:
            dropped.append("the typed distance, since someone has moved")
        if self.unaware:
            dropped.append("unaware")
        return f"not repeated: {'; '.join(dropped)}"


class AmmunitionLeft(Event, frozen=True, tag="ammunition_left"):
    """A card puts the last of these in its footer."""

    item: str
    left: int
    in_magazine: int | None = None


class Followed(Deed, frozen=True, tag="followed"):
    """A ruling has taken away or brought back what came of the attack later, and so changed their state."""

    shares_a_line = False

    now: str = ""
    """Why they are down, if they are."""

    def predicate(self, words: Wording) -> str:
        return f"is {self.now}, counting what has happened since" if self.now else "is no longer down"

    def upshot(self) -> Upshot | None:
        return Upshot(f"is {self.now}", f"are {self.now}") if self.now else None

    def severity(self) -> int:
        """Above all that the blow itself did, which it has overtaken."""
        return limits.NUMBER if self.now else 0


class CountsFromNow(Event, frozen=True, tag="counts_from_now"):
    """Harm that a ruling adds long after its blow. Playing that time over would deny it all care."""

    minutes: int

    def text(self, words: Wording) -> str:
        return f"The blow was {span(self.minutes)} ago, and what this adds counts from now."


class StaysRight(Event, frozen=True, tag="stays_right"):
    """An effect of the attack that has been healed, mended or cleared since."""

    who: Who
    what: str

    def text(self, words: Wording) -> str:
        return f"Put right since, and it stays so: {self.who.name}'s {self.what}."


class StaysTreated(Event, frozen=True, tag="stays_treated"):
    """An effect of the attack that has been changed since, such as a wound that was staunched."""

    who: Who
    what: str

    def text(self, words: Wording) -> str:
        return f"Treated since, and it stays so: {self.who.name}'s {self.what}."


_REASONS = {
    Reason.OTHER: "it is not open to them. Act for them alone to see why",
    Reason.UNABLE: "they are in no state for it",
    Reason.WAITING: "a question waits on them",
    Reason.NO_WEAPON: "no weapon for it",
    Reason.NO_AMMUNITION: "out of ammunition",
    Reason.UNREADY: "their weapon is not ready",
    Reason.FORBIDDEN: "the rules refuse it",
    Reason.NO_DISTANCE: "no distance is known",
    Reason.NOTHING_TO_DO: "there is no need",
}


class PassedOver(Deed, frozen=True, tag="passed_over"):
    reason: Reason
    cause: str = ""

    def predicate(self, words: Wording) -> str:
        return f"is passed over: {self.cause or _REASONS[self.reason]}"

    def of_several(self, words: Wording) -> str:
        return f"are passed over: {self.cause or _REASONS[self.reason]}"
