"""How someone fights when the rules choose for them."""

from enum import StrEnum

from rules.model.encounter import Placed


class Tactic(StrEnum):
    ARCHER = "archer"
    FIGHTER = "fighter"
    HOLD = "hold"
    FLEE = "flee"


class Retreat(Placed, frozen=True, tag="retreat"):
    """Someone has given ground for this many turns in a row, the last of them in this round."""

    round: int
    turns: int
