"""A fighter's tactics: close with the nearest foe, and strike."""

import math
from collections.abc import Iterator

from rules.actions.offers import arms, single
from rules.actions.offers.attacks import number_to_roll
from rules.actions.offers.offer import Choice, Offer, Option, code
from rules.actions.tactics import ways
from rules.actions.tactics.foes import Foe, aim_at, friends_near, looks_hurt
from rules.combat import movement, sight
from rules.combat.doors import is_slow_to_search, way_to
from rules.combat.equipment import tally
from rules.combat.tactics import has_the_footing_for
from rules.combat.weapons import is_out_of_use
from rules.engine.errors import NoDistance
from rules.model.catalogue import Kind
from rules.model.combatant import DROPPED
from rules.model.fighter import Fighter, MeleeOption

_WORTH_A_THROW = 25
"""The least chance for which anyone gives up a weapon, and a turn of closing."""
_WAYS_FOUND = 3
"""To how many of the nearest foes the way round the walls is measured, unless the map is large."""


def fight(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    yield from pick_up(fighter)
    yield from strike(fighter, foes)
    for foe in _easiest_to_reach(fighter, foes):
        yield from _go_for(fighter, foe)
    # Nobody can be reached.
    for foe in foes:
        yield from _throw(fighter, foe, last_one_too=True)


def pick_up(fighter: Fighter) -> Iterator[Offer]:
    """A dropped weapon, unless they have another."""
    weapons = [each.name for each in fighter.gear(Kind.MELEE)]
    if weapons and all(fighter.has(DROPPED, name) for name in weapons):
        yield single.offer_of(fighter, Choice(Option.READY, code(weapons[0])))


def strike(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    """At whoever is in reach, the hurt first, with the hardest blow that they can deal."""
    longest = max((blow.reach for blow in fighter.melee_options()), default=0)
    near = [foe for foe in foes if (foe.gap or 0) <= longest]
    blows = _hardest_first(fighter) if near else []
    for foe in sorted(near, key=lambda foe: (foe.gap is None, not looks_hurt(foe.fighter))):
        if blows and (foe.gap or 0) <= blows[0].reach and sight.has_a_line(fighter, foe.fighter):
            for blow in blows:
                way, targets = arms.melee_code(blow), (foe.fighter.id,)
                yield single.offer_of(fighter, Choice(Option.STRIKE, way, aim_at(foe.fighter), targets))


def _hardest_first(fighter: Fighter) -> list[MeleeOption]:
    """Of what they have to hand. Among equals, the usual."""
    thrown = [each.name for each in fighter.thrown_weapons() if not _has_one(fighter, each.name)]
    blows = (each for each in arms.blows(fighter) if each.weapon not in thrown)
    return sorted(blows, key=lambda each: (is_out_of_use(fighter, each.weapon), -each.force))


def _has_one(fighter: Fighter, weapon: str) -> bool:
    """Someone whose thrown weapons are not counted is taken to carry one of each."""
    return fighter.counts(weapon) or not tally(fighter, weapon).on_field


def _easiest_to_reach(fighter: Fighter, foes: list[Foe]) -> list[Foe]:
    """The nearest. Among those about as near, whoever has fewest on them."""
    game, ground = fighter.game, fighter.game.battlefield.ground
    near, arms_length = foes[:_WAYS_FOUND], game.book.arms_length
    compares_ways = ground.walls and not is_slow_to_search(ground)

    def length(foe: Foe) -> float:
        way = way_to(fighter, foe.fighter) if compares_ways else None
        return way.length if way else math.inf if foe.gap is None else foe.gap

    def effort(foe: Foe) -> float:
        return length(foe) + arms_length * min(2, friends_near(fighter, foe.fighter, arms_length))

    return [*sorted(near, key=effort), *foes[_WAYS_FOUND:]]


def _go_for(fighter: Fighter, foe: Foe) -> Iterator[Offer]:
    target = foe.fighter
    if fighter.distance_to(target) is None:
        refusal = NoDistance(f"{fighter.name} or {target.name} has no position.", cause="no position")
        yield Offer(Choice(Option.APPROACH, targets=(target.id,)), fighter, obstacle=refusal)
        return
    yield from ways.through_a_door(fighter, target)
    if foe.is_within(movement.allowance(fighter).walk + fighter.game.book.arms_length):
        yield charge(fighter, target)
    yield from _throw(fighter, foe)
    for option in Option.RUN, Option.APPROACH:
        yield single.offer_of(fighter, Choice(option, targets=(target.id,)))


def charge(fighter: Fighter, target: Fighter) -> Offer:
    way = next(map(arms.melee_code, _hardest_first(fighter)), "")
    return single.offer_of(fighter, Choice(Option.CHARGE, way, aim_at(target), (target.id,)))


def _throw(fighter: Fighter, foe: Foe, *, last_one_too: bool = False) -> Iterator[Offer]:
    """At a foe in easy range whom they might well hit, or else only if nothing is left to try."""
    for weapon in fighter.thrown_weapons():
        if not has_the_footing_for(fighter, weapon):
            continue
        if last_one_too or (_has_one(fighter, weapon.name) and foe.is_within(fighter.base_range(weapon))):
            way = code(weapon.name, weapon.name)
            throw = single.offer_of(fighter, Choice(Option.SHOOT, way, targets=(foe.fighter.id,)))
            throw = single.at_distance(throw, foe.gap) if throw.blank else throw
            if last_one_too or (number_to_roll(throw) or 0) >= _WORTH_A_THROW:
                yield throw
