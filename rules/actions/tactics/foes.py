"""What someone can tell of their foes by looking: where they are, what they carry, how hurt they seem."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.actions.offers.offer import code
from rules.combat import roster, sight
from rules.combat.declaration import last_shot
from rules.model.battlefield import are_foes
from rules.model.encounter import Stride
from rules.model.fighter import Fighter
from rules.model.kept import kept

FOES_WEIGHED = 6
"""How many of the nearest foes one choice looks at."""
_AS_IF_FURTHER = {"": 1.0, "low": 1.5, "high": 2.5}
"""By cover: how much further off a target in the open could be, and be as good."""
_EVADING, _HURT, _ALREADY_ATTACKED = 1.5, 0.7, 0.6


class Foe(NamedTuple):
    fighter: Fighter
    gap: float | None
    """By positions, or else by the last shot between the two. None if nothing says."""

    def is_within(self, distance: float) -> bool:
        return self.gap is not None and self.gap <= distance


def foes_of(fighter: Fighter) -> list[Foe]:
    foes = (each for each in roster.present(fighter.game) if are_foes(fighter.who, each.who))
    return nearest_of(fighter, foes)


def nearest_of(fighter: Fighter, people: Iterable[Fighter]) -> list[Foe]:
    """The nearest who are still in the fight, nearest first. Never anyone hidden."""
    found = [Foe(each, _gap(fighter, each.id)) for each in people if not (each.who.hidden or each.out)]
    return sorted(found, key=lambda foe: math.inf if foe.gap is None else foe.gap)[:FOES_WEIGHED]


def _gap(fighter: Fighter, other: int) -> float | None:
    game = fighter.game
    if (gap := game.battlefield.distance(fighter.id, other)) is not None:
        return gap
    for shooter, target in (fighter.id, other), (other, fighter.id):
        if last := last_shot(game, shooter, target):
            return last.distance
    return None


def next_to(fighter: Fighter, foes: list[Foe]) -> list[Foe]:
    reach = fighter.game.book.arms_length
    return [foe for foe in foes if foe.is_within(reach) and sight.has_a_line(fighter, foe.fighter)]


def best_marks(fighter: Fighter, foes: list[Foe]) -> list[Foe]:
    """Those whom they have a line of fire to, the most tempting first."""
    waiting = Counter(each.declared.target.id for each in fighter.game.draft.attacks if each.result.waiting)
    weighed = []
    for foe in foes:
        target, walls = foe.fighter, sight.wall_cover(fighter, foe.fighter)
        if walls != "full":
            as_far_as = (foe.gap or 1) * max(_AS_IF_FURTHER[walls], _AS_IF_FURTHER[target.cover])
            as_far_as *= (_EVADING if target.evading else 1) * (_HURT if looks_hurt(target) else 1)
            as_far_as *= 1 + _ALREADY_ATTACKED * waiting[target.id]
            weighed.append((foe.gap is None, as_far_as, foe))
    return [foe for *_, foe in sorted(weighed, key=lambda each: each[:2])]


def aim_at(foe: Fighter, *, in_cover: bool = False) -> str:
    """The code of the part that is worth aiming at, if any is."""
    zone = foe.usual_aim(in_cover=in_cover)
    return code(zone) if zone else ""


@kept
def looks_hurt(fighter: Fighter) -> bool:
    return bool(fighter.health(numbers=False))


def has_stood_still(fighter: Fighter) -> bool:
    """For the whole of the last round, and so far in this."""
    game = fighter.game
    stride = game.get(Stride, game.scene, fighter.id)
    return (stride.round if stride else 0) < game.turn.round - 1


def friends_near(fighter: Fighter, foe: Fighter, radius: float) -> int:
    """How many who are not this fighter's foes stand that near to the foe."""
    game, at = fighter.game, foe.position
    near = game.battlefield.within(radius, at) if at else []
    others = (who for who in near if who.id != fighter.id and not who.hidden)
    return sum(not are_foes(fighter.who, who) and not roster.known(game, who.id).out for who in others)
