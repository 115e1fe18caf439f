"""How far someone may go in a turn, and where that takes them. Nothing here changes the game."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.combat import room, sight
from rules.combat.blocking import Passage, passage_to, passage_towards, straight_towards
from rules.combat.turns import RUN, has_acted
from rules.engine.errors import NoDistance, NothingToDo, Unable
from rules.model.combatant import PINNED, PRONE, Who
from rules.model.encounter import Point, Stride
from rules.model.fighter import Fighter
from rules.model.ruleset import Pace, ruleset_of
from rules.model.terrain.squares import squares_apart
from rules.model.terrain.way import Way

_SLACK = 0.001
"""Less than this is no movement at all."""


class Allowance(NamedTuple):
    """What is left of this round's movement."""

    walk: float
    """What leaves time to act."""
    run: float
    """What takes the turn. It is no more than `walk` for someone who cannot run."""
    climb: float = 0

    def most(self, *, run: bool) -> float:
        return self.run if run else self.walk


class Route(NamedTuple):
    end: Point
    length: float
    left: float = 0
    """How much further there is to go."""
    climb: float = 0
    """The height that a test must gain for them to get there."""
    climb_left: float = 0
    """The height that is still to be climbed afterwards."""
    crowded: bool = False
    """Whether they stop short only because someone stands at the end."""
    blocked_by: Who | None = None
    """The foe who will stop them short, now or in a later turn, by holding the only way."""


def pace_of(fighter: Fighter) -> Pace:
    return ruleset_of(fighter.game).pace(fighter)


def moved(fighter: Fighter) -> float:
    """So far in this round."""
    game = fighter.game
    stride = game.get(Stride, game.scene, fighter.id)
    return stride.length if stride and stride.round == game.turn.round else 0


def must_crawl(fighter: Fighter, pace: Pace | None = None) -> bool:
    return (pace or pace_of(fighter)).lamed or bool(fighter.has(PRONE))


def allowance(fighter: Fighter) -> Allowance:
    pace, spent, acted = pace_of(fighter), moved(fighter), has_acted(fighter)
    if must_crawl(fighter, pace):
        crawl = max(0, min(pace.move, fighter.game.battlefield.ground.sizes.step) - spent)
        return Allowance(crawl, crawl)
    walk = max(0, pace.move / 2 - spent)
    # A climb takes the turn, so no more than a step to its foot comes first.
    may_climb = pace.climbs and not acted and spent <= fighter.game.battlefield.ground.sizes.step
    may_run = pace.runs and acted in ("", RUN)
    return Allowance(
        walk,
        max(0, 2 * pace.move - spent) if may_run else walk,
        pace.move / 2 if may_climb else 0,
    )


def turns_to_strike(fighter: Fighter, route: Route) -> int:
    """Counting this one, which goes on the route, and the one in which they charge."""
    pace = pace_of(fighter)
    fastest = 2 * pace.move if pace.runs else pace.move / 2
    if pace.lamed:
        fastest = min(fastest, fighter.game.battlefield.ground.sizes.step)
    charge = min(fastest, pace.move / 2)
    climbs = math.ceil(route.climb_left / max(pace.move / 2, _SLACK) - _SLACK)
    on_foot = max(0, route.left - route.climb_left - charge - _SLACK)
    return 2 + climbs + math.ceil(on_foot / max(fastest, _SLACK))


def climbs_down(mover: Fighter, route: Route) -> bool:
    drop = need_position(mover).z - route.end.z
    return drop > mover.game.battlefield.ground.sizes.step and not pace_of(mover).flies


def need_free_to_move(fighter: Fighter) -> None:
    fighter.need_able()
    if fighter.has(PINNED):
        raise Unable(f"{fighter.name} is pinned, and cannot move.", cause=PINNED)


def need_to_move(fighter: Fighter) -> Point:
    """Returns where they stand."""
    need_free_to_move(fighter)
    return need_position(fighter)


def need_able_to_rise(fighter: Fighter) -> None:
    if why := fighter.down or fighter.first_of(PINNED):
        raise Unable(f"{fighter.name} is {why}, and cannot get up.", cause=why)
    if pace_of(fighter).lamed:
        raise Unable(f"{fighter.name} has a grievous leg wound, and cannot get up.", cause="grievous wound")


def need_apart(mover: Fighter, other: Fighter) -> None:
    if is_next_to(mover, other):
        raise NothingToDo(f"{mover.name} is next to {other.name} already.", cause="next to them")


def need_position(fighter: Fighter) -> Point:
    if (at := fighter.position) is None:
        raise NoDistance(f"{fighter.name} has no position yet. Give one with /move.", cause="no position")
    return at


def route_towards(mover: Fighter, other: Fighter, *, run: bool) -> Route:
    """As far as the allowance goes, and no nearer than arm's length."""
    need_to_move(mover)
    need_position(other)
    need_apart(mover, other)
    ground, found = mover.game.battlefield.ground, passage_towards(mover, other)
    way = found.way if found else None
    most, last_step = allowance(mover).most(run=run), 1.5 * ground.square * ground.one_to_a_square
    arrives = way and not way.climb and way.length <= most + last_step
    if way and arrives and (ground.one_to_a_square or room.is_taken(mover, way.end)):
        # They take the free place beside the other that is nearest to where the way comes in.
        for spot in room.spots_to_strike_from(mover, other, way.after(way.length - last_step)):
            if length := length_to(mover, spot, most):
                return Route(spot, length)
    return _follow(mover, found, other.name, run=run)


def route_to(mover: Fighter, place: Point, *, run: bool) -> Route:
    here, ground = need_to_move(mover), mover.game.battlefield.ground
    place = room.settled(mover, place)
    if here.distance_to(place) < _SLACK:
        raise NothingToDo(f"{mover.name} is there already.", cause="there already")
    return _follow(mover, passage_to(mover, place), ground.name(place), run=run)


def route_away(mover: Fighter, other: Fighter, *, run: bool) -> Route:
    """Straight away, or as near to that as the walls allow."""
    here, threat, ground = need_to_move(mover), need_position(other), mover.game.battlefield.ground
    length, heading = allowance(mover).most(run=run), math.atan2(here.y - threat.y, here.x - threat.x)
    turns = (0, 1, -1, 2, -2) if ground.mapped else (0,)
    ends = (room.step_from(here, heading + turn * math.pi / 4, length) for turn in turns)
    end = max((straight_towards(mover, each) for each in ends), key=threat.distance_to)
    if length and end.distance_to(threat) - here.distance_to(threat) < min(length, ground.square) / 4:
        raise NothingToDo(f"{mover.name} has nowhere to go from {other.name}.", cause="cornered")
    return _follow(mover, passage_to(mover, end), "safety", run=run)


def _follow(mover: Fighter, found: Passage | None, goal: str, *, run: bool) -> Route:
    if found is None:
        raise Unable(f"{mover.name} has no way to {goal}: walls or shut doors bar it.", cause="no way there")
    way, block = found
    left, level = allowance(mover), way.before_climb
    field = mover.game.battlefield
    at_the_foot = field.ground.square if field.ground.one_to_a_square else field.arms_length
    is_held_below = block and block.after <= level.length
    if way.climb and run and left.climb and level.length <= at_the_foot and not is_held_below:
        return _climb(mover, way, left.climb)
    part = level.up_to(left.most(run=run))
    if block and block.after <= part.length:
        part = part.up_to(block.after - field.ground.sizes.clearance)
    if stop := _stop_on(mover, part, left.most(run=run)):
        end, length = stop
        short = round(end.distance_to(way.end), 3)
        still = short and max(round(way.length - length, 3), short)
        crowded = part.end == way.end and room.is_taken(mover, way.end)
        return Route(
            end, length, still, climb_left=way.climb, crowded=crowded, blocked_by=block.by if block else None
        )
    if block:
        raise Unable(f"{block.by.name} blocks {mover.name}'s way to {goal}.", cause="blocked by a foe")
    if way.climb and level.length <= at_the_foot:
        raise Unable(
            f"Only a climb leads to {goal}, and {mover.name} cannot make one now.", cause="must climb"
        )
    if part.length > _SLACK and room.is_taken(mover, part.end):
        raise Unable(f"Others stand in {mover.name}'s way.", cause="no room")
    raise Unable(f"{mover.name} has too little movement left this turn.", cause="no movement left")


def _climb(mover: Fighter, way: Way, most: float) -> Route:
    """From the foot of the way's first climb."""
    level = way.before_climb
    leg = way.legs[len(level.legs)]
    gained = min(leg.climb, most)
    end = room.settled(mover, leg.to) if gained == leg.climb else level.end.but(z=level.end.z + gained)
    if room.is_taken(mover, end):
        raise Unable(f"Someone stands where {mover.name} would climb up.", cause="no room")
    length = level.length + gained
    still = 0 if end == way.end else max(0, way.length - length)
    return Route(end, length, still, gained, way.climb - gained)


def _stop_on(mover: Fighter, way: Way, most: float) -> tuple[Point, float] | None:
    """The furthest free place to stop along a way, and how far it is. On a map that is a square's middle."""
    ground = mover.game.battlefield.ground
    step = ground.square / 2 if ground.one_to_a_square else mover.game.book.arms_length * room.SHARE / 2
    parts = (way.up_to(way.length - back * step) for back in range(math.ceil((way.length - _SLACK) / step)))
    for part in parts:
        if not ground.one_to_a_square:
            if part.length > _SLACK and not room.is_taken(mover, part.end):
                return part.end, part.length
            continue
        for spot in room.squares_near(mover, part.end, way.start):
            if length := length_to(mover, spot, most):
                return spot, length
    # A passage can be too narrow to hold the middle of any square.
    is_narrow = room.settled(mover, way.end) == way.end and squares_apart(way.start, way.end, ground.square)
    return (way.end, way.length) if is_narrow and not room.is_taken(mover, way.end) else None


def length_to(mover: Fighter, spot: Point, most: float) -> float | None:
    """None unless they can get there with that much movement, and no climb."""
    if need_position(mover).level_distance_to(spot) > most + _SLACK:
        return None
    found = passage_to(mover, spot)
    if found is None or found.block or found.way.climb or found.way.length > most + _SLACK:
        return None
    return found.way.length


def spot_beside(mover: Fighter, other: Fighter) -> Point:
    """For someone who is simply put there: the free place nearest to the other, on the mover's side."""
    there = need_position(other)
    here = mover.position or there.shifted(-1, 0)
    if is_next_to(mover, other):
        return here
    return next(room.spots_round(mover, other, here, rings=12), there)


def is_next_to(fighter: Fighter, other: Fighter) -> bool:
    field = fighter.game.battlefield
    gap = field.distance(fighter.id, other.id)
    if gap is None or gap > fighter.game.book.arms_length:
        return False
    return field.wall_cover(fighter.id, other.id, target_prone=sight.is_lying(other)) != "full"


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
