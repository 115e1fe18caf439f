"""How far someone may go in a turn, and where that takes them. Nothing here changes the game."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from rules.combat.turns import RUN, has_acted
from rules.engine.errors import NoDistance, NothingToDo, Unable
from rules.model.combatant import PINNED, PRONE
from rules.model.encounter import Point, Stride
from rules.model.fighter import Fighter
from rules.model.ruleset import ruleset_of
from rules.model.terrain.way import Way

_ROOM = 0.7
"""The share of an arm's length that is kept between people."""
_SLACK = 0.001
"""Less than this is no movement at all."""


class Allowance(NamedTuple):
    """What is left of this round's movement."""

    walk: float
    """What leaves time to act."""
    run: float
    """What takes the turn. It is no more than `walk` for someone who cannot run."""
    climb: float = 0


class Route(NamedTuple):
    end: Point
    length: float
    left: float = 0
    """How much further there is to go."""
    climb: float = 0
    """The height that a test must gain for them to get there."""


def moved(fighter: Fighter) -> float:
    """So far in this round."""
    game = fighter.game
    stride = game.get(Stride, game.scene, fighter.id)
    return stride.length if stride and stride.round == game.turn.round else 0


def allowance(fighter: Fighter) -> Allowance:
    pace, spent, acted = ruleset_of(fighter.game).pace(fighter), moved(fighter), has_acted(fighter)
    if pace.lamed or fighter.has(PRONE):
        crawl = max(0, min(pace.move, fighter.game.battlefield.ground.sizes.step) - spent)
        return Allowance(crawl, crawl)
    walk = max(0, pace.move / 2 - spent)
    may_run = pace.runs and acted in ("", RUN)
    return Allowance(
        walk,
        max(0, 2 * pace.move - spent) if may_run else walk,
        pace.move / 2 if pace.climbs and not acted else 0,
    )


def turns_to_strike(fighter: Fighter, route: Route) -> int:
    """Counting this one, which goes on the route, and the one in which they charge."""
    pace = ruleset_of(fighter.game).pace(fighter)
    fastest = 2 * pace.move if pace.runs else pace.move / 2
    if pace.lamed:
        fastest = min(fastest, fighter.game.battlefield.ground.sizes.step)
    charge = min(fastest, pace.move / 2)
    return 2 + math.ceil(max(0, route.left - charge - _SLACK) / max(fastest, _SLACK))


def need_to_move(fighter: Fighter) -> Point:
    """Returns where they stand."""
    fighter.need_able()
    if fighter.has(PINNED):
        raise Unable(f"{fighter.name} is pinned, and cannot move.", cause=PINNED)
    return need_position(fighter)


def need_position(fighter: Fighter) -> Point:
    if (at := fighter.position) is None:
        raise NoDistance(f"{fighter.name} has no position yet. Give one with /move.", cause="no position")
    return at


def route_towards(mover: Fighter, other: Fighter, *, run: bool) -> Route:
    """As far as the allowance goes, and no nearer than arm's length."""
    here, there, game = need_to_move(mover), need_position(other), mover.game
    ground, flies = game.battlefield.ground, ruleset_of(game).pace(mover).flies
    way = ground.way_to_reach(
        here, there, game.book.arms_length, flying=flies, is_taken=partial(is_taken, mover)
    )
    if way and not way.legs:
        raise NothingToDo(f"{mover.name} is next to {other.name} already.", cause="next to them")
    route = _follow(mover, way, other.name, run=run)
    if not (route.left or route.climb) and is_taken(mover, route.end):
        # Someone else has the near side, so they go round to a free one.
        left = allowance(mover)
        for spot in _spots_round(mover, there, route.end, rings=1):
            round_it = ground.way(here, spot, flying=flies)
            if round_it and not round_it.climb and round_it.length <= (left.run if run else left.walk):
                return Route(spot, round_it.length)
    return _stopping_clear(mover, way, route)


def route_to(mover: Fighter, place: Point, *, run: bool) -> Route:
    here, ground = need_to_move(mover), mover.game.battlefield.ground
    if here.distance_to(place) < _SLACK:
        raise NothingToDo(f"{mover.name} is there already.", cause="there already")
    way = ground.way(here, place, flying=ruleset_of(mover.game).pace(mover).flies)
    return _stopping_clear(mover, way, _follow(mover, way, ground.name(place), run=run))


def route_away(mover: Fighter, other: Fighter, *, run: bool) -> Route:
    """Straight away, or as near to that as the walls allow."""
    here, threat, ground = need_to_move(mover), need_position(other), mover.game.battlefield.ground
    left, heading = allowance(mover), math.atan2(here.y - threat.y, here.x - threat.x)
    length = left.run if run else left.walk
    turns = (0, 1, -1, 2, -2) if ground.mapped else (0,)
    ends = (ground.as_far_as(here, _step(here, heading + turn * math.pi / 4, length)) for turn in turns)
    end = max(ends, key=threat.distance_to)
    if length and end.distance_to(threat) - here.distance_to(threat) < min(length, ground.square) / 4:
        raise NothingToDo(f"{mover.name} has nowhere to go from {other.name}.", cause="cornered")
    way = ground.way(here, end)
    return _stopping_clear(mover, way, _follow(mover, way, "safety", run=run))


def _follow(mover: Fighter, way: Way | None, goal: str, *, run: bool) -> Route:
    if way is None:
        raise Unable(f"{mover.name} has no way to {goal}: walls or shut doors bar it.", cause="no way there")
    left, level = allowance(mover), way.before_climb
    if way.climb and run and left.climb and level.length <= mover.game.book.arms_length:
        leg = way.legs[len(level.legs)]
        gained = min(leg.climb, left.climb)
        end = leg.to if gained == leg.climb else level.end.but(z=level.end.z + gained)
        return Route(end, level.length + gained, max(0, way.length - level.length - gained), gained)
    part = level.up_to(left.run if run else left.walk)
    if part.length < _SLACK:
        if way.climb and level.length < _SLACK:
            raise Unable(
                f"Only a climb leads to {goal}, and {mover.name} cannot make one now.", cause="must climb"
            )
        raise Unable(f"{mover.name} has too little movement left this turn.", cause="no movement left")
    return Route(part.end, part.length, round(way.length - part.length, 3))


def _stopping_clear(mover: Fighter, way: Way | None, route: Route) -> Route:
    """The route, cut short if it would end on top of someone."""
    assert way is not None
    if not is_taken(mover, route.end):
        return route
    if route.climb:
        raise Unable(f"Someone stands where {mover.name} would climb up.", cause="no room")
    step, whole = mover.game.book.arms_length * _ROOM / 2, route.length + route.left
    for back in range(1, math.ceil(route.length / step)):
        part = way.up_to(route.length - back * step)
        if part.length > _SLACK and not is_taken(mover, part.end):
            return Route(part.end, part.length, whole - part.length)
    raise Unable(f"Others stand in {mover.name}'s way.", cause="no room")


def is_taken(mover: Fighter, at: Point) -> bool:
    """The hidden take no room, or the gap that others left round them would give them away."""
    near = mover.game.battlefield.within(mover.game.book.arms_length * _ROOM, at)
    return any(who.id != mover.id and not who.hidden for who in near)


def spot_beside(mover: Fighter, other: Fighter) -> Point:
    """For someone who is simply put there: the free place nearest to the other, on the mover's side."""
    there = need_position(other)
    here = mover.position or there.shifted(-1, 0)
    if mover.position and here.distance_to(there) <= mover.game.book.arms_length:
        return here
    return next(_spots_round(mover, there, here, rings=12), there)


def _spots_round(mover: Fighter, there: Point, coming_from: Point, *, rings: int) -> Iterator[Point]:
    """Free places with a line to the middle, the nearest ring first and the near side of each first."""
    ground, reach = mover.game.battlefield.ground, mover.game.book.arms_length
    facing = math.atan2(coming_from.y - there.y, coming_from.x - there.x)
    for ring in islice(count(1), rings):
        for n in range(8 * ring):
            angle = facing + (n + 1) // 2 * (-1) ** n * math.tau / (8 * ring)
            spot = _step(there, angle, ring * reach)
            if spot.distance_to(there) > ring * reach:
                # Rounding must not leave them just out of reach.
                spot = _step(there, angle, ring * reach - _SLACK / 10)
            is_open = ground.on_map(spot) and not ground.in_wall(spot) and ground.cover(spot, there) != "full"
            if is_open and not is_taken(mover, spot):
                yield spot


def _step(start: Point, angle: float, length: float) -> Point:
    return start.shifted(length * math.cos(angle), length * math.sin(angle))


def is_next_to(fighter: Fighter, other: Fighter) -> bool:
    field = fighter.game.battlefield
    gap = field.distance(fighter.id, other.id)
    if gap is None or gap > fighter.game.book.arms_length:
        return False
    return field.wall_cover(fighter.id, other.id) != "full"


def share_out(
    movers: Sequence[Fighter], targets: Sequence[Fighter], others: Sequence[Fighter] = ()
) -> dict[Fighter, Fighter]:
    """Whom each goes for. Those who are fighting a target, or one of the others, stay with them."""
    found, taken = {}, Counter[Fighter]()
    for mover in movers:
        beside = [each for each in (*targets, *others) if is_next_to(mover, each)]
        if beside:
            found[mover] = min(beside, key=lambda each: (each not in targets, taken[each]))
            taken[found[mover]] += 1
    for mover in movers:
        if mover not in found:
            found[mover] = min(targets, key=lambda each: (taken[each], mover.distance_to(each) or 0))
            taken[found[mover]] += 1
    return {mover: found[mover] for mover in movers}
