"""Where a lobbed shaft comes down, and whom it finds there."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from rules.combat.events import ShaftFell
from rules.engine.dice import Throw
from rules.engine.errors import NotInTheseRules
from rules.engine.events import EVERYONE
from rules.model.attack import Bystander, Lob, Outcome
from rules.model.combatant import Who, sees
from rules.model.encounter import Point, Position
from rules.model.exchange import Attempt
from rules.parsing.dice import read_throw
from rules.rulesets.mastery.checks import CS, MF, MS
from rules.rulesets.mastery.events import Found, Missed
from rules.rulesets.mastery.facts import MasteryExchange
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.settings import MasterySettings

CLOCK = 12


@cache
def _squares() -> list[tuple[int, int]]:
    """Squares around the mark, nearest first: enough for the largest encounter and party together."""
    around = range(-14, 15)
    return sorted(((x, y) for x in around for y in around), key=lambda at: (math.hypot(*at), at))


def exposed(
    attempt: Attempt[MasteryFighter], named: Sequence[MasteryFighter], lob: Lob | None
) -> tuple[Bystander, ...]:
    """Who stands where under a volley: by position, or else on a grid around the mark."""
    game, target = attempt.attacker.game, attempt.target
    if lob is None:
        if named:
            raise NotInTheseRules(
                "A flat shot strikes its target or nobody. A crowd is for a volley; leave it out."
            )
        return ()
    found = {}
    ground = game.battlefield.ground
    for each in game.rows(Position, game.scene) if lob.mapped else ():
        if ground.roofed and ground.cover(lob.origin, each.at) == "full":
            continue
        if combatant := game.combatant(each.who, game.scene):
            found[each.who] = Bystander(combatant.seen_as(), each.at)
    if target:
        found.setdefault(target.id, Bystander(target.who, lob.mark))
    # The hidden take the outermost squares, so that no gap in the grid tells of them.
    unplaced = sorted((each.who for each in named if each.id not in found), key=lambda who: who.hidden)
    grid = attempt.attacker.settings.crowd_grid
    for who, (x, y) in zip(unplaced, _squares()[1 if target else 0 :], strict=False):
        found[who.id] = Bystander(who, lob.mark.shifted(x * grid, y * grid))
    return tuple(found.values())


def scatter(settings: MasterySettings, level: int) -> Throw | None:
    """On a Critical Failure nothing lands."""
    dice = {CS: settings.scatter_critical, MS: settings.scatter_success, MF: settings.scatter_failure}
    return read_throw(dice[level]) if level in dice else None


def fall(exchange: MasteryExchange, steps: int, hour: int) -> Point:
    """12 o'clock is long and 6 is short, as the shooter sees it."""
    lob, range_ = exchange.declared.lob, exchange.declared.range
    assert lob is not None
    assert range_ is not None
    feet = max(0, steps) * max(1, math.ceil(range_.distance / max(1, exchange.facts.base_range)))
    bearing = math.atan2(lob.mark.y - lob.origin.y, lob.mark.x - lob.origin.x) - hour * math.tau / CLOCK
    return lob.mark.shifted(feet * math.cos(bearing), feet * math.sin(bearing))


def nearest(crowd: Iterable[Bystander], fell: Point, radius: int, target: int) -> list[Who]:
    """Those whom a shaft could find, nearest first. The target is first among equals."""
    x, y = fell.x, fell.y
    close = [
        (round(at.level_distance_to(fell), 4), each.who.id != target, each.who.id, each.who)
        for each in crowd
        if (at := each.at) and abs(at.x - x) <= radius + 1 and abs(at.y - y) <= radius + 1
    ]
    return [who for gap, _, _, who in sorted(close, key=lambda each: each[:3]) if gap <= radius]


def come_down(exchange: MasteryExchange, level: int) -> bool:
    """Whether it finds anyone, who is then its victim."""
    declared, settings, dice = exchange.declared, exchange.settings, exchange.dice
    throw = scatter(settings, level)
    if exchange.ruling.target or throw is None:
        return throw is not None

    assert declared.lob is not None
    fell = fall(exchange, throw.roll(dice, "scatter"), dice.roll("direction", CLOCK))
    can_find = level != MF or dice.roll("stray", 6) <= settings.stray_chance
    near = nearest(exchange.crowd, fell, settings.volley_radius, declared.target.id) if can_find else []
    found = next((who for who in near if who.id != exchange.attacker.id and exchange.can_strike(who)), None)
    is_ruled_a_hit = exchange.ruling.outcome is Outcome.HIT
    if found or not is_ruled_a_hit:
        off = round(fell.distance_to(declared.lob.mark))
        exchange.emit(ShaftFell(fell, off, level == MF), to=sees(declared.target))
    if (found is None or found.hidden) and not is_ruled_a_hit:
        # For anyone who can see them, a later event says what came of finding the hidden.
        exchange.emit(Missed("nobody"), to=EVERYONE)
    if found:
        exchange.victim = found
        exchange.emit(Found(found), to=sees(found))
    return found is not None
