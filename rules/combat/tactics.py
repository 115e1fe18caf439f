"""Which tactics someone has."""

from rules.combat.movement import must_crawl
from rules.model.catalogue import Item, Kind
from rules.model.fighter import Fighter
from rules.model.kept import kept
from rules.model.tactics import Tactic


@kept
def can_shoot(fighter: Fighter) -> bool:
    return bool(fighter.gear(Kind.LAUNCHER))


def has_the_footing_for(fighter: Fighter, weapon: Item) -> bool:
    """Tactics shoot from the ground only with what is loaded, as a crossbow is. The rules allow more."""
    return bool(weapon.magazine) or not must_crawl(fighter)


@kept
def tactic_of(fighter: Fighter) -> Tactic:
    """The one on their sheet, or else what their body and gear suggest."""
    if fighter.sheet.tactics:
        return Tactic(fighter.sheet.tactics)
    if fighter.is_timid:
        return Tactic.FLEE
    return Tactic.ARCHER if can_shoot(fighter) else Tactic.FIGHTER
