"""Which tactics someone has."""

from rules.model.catalogue import Kind
from rules.model.fighter import Fighter
from rules.model.kept import kept
from rules.model.tactics import Tactic


@kept
def can_shoot(fighter: Fighter) -> bool:
    return bool(fighter.gear(Kind.LAUNCHER))


@kept
def tactic_of(fighter: Fighter) -> Tactic:
    """The one on their sheet, or else what their body and gear suggest."""
    if fighter.sheet.tactics:
        return Tactic(fighter.sheet.tactics)
    if fighter.is_timid:
        return Tactic.FLEE
    return Tactic.ARCHER if can_shoot(fighter) else Tactic.FIGHTER
