"""How someone fights when the rules choose for them."""

from enum import StrEnum

from rules.engine.rows import Row, Undo
from rules.engine.stored import Id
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


class Away(Placed, frozen=True, tag="away"):
    """Their player has left them to their tactics, until the player is back or the encounter ends."""

    undo = Undo.IF_UNTOUCHED


class AutomaticRun(Row, frozen=True, tag="automatic_run"):
    """The turns that have played themselves, one after another, up to the turn that this entry began."""

    undo, group_by, passing = Undo.NEVER, "scene", True

    scene: Id
    turn: Id
    turns: int = 0
    unattended: bool = False
    """Whether someone has asked for it to go on though no player has a turn to come."""
    paused: bool = False
    """Whether that turn waits for a person, as it does after an undo."""
