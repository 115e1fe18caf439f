"""An attack's exact chances: each stage of a real one, enumerated and combined."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rules.engine.dice import Throw
from rules.model.prospect import Prospect
from rules.model.terms import total
from rules.rulesets.mastery import injury, opposed, volley, wounding
from rules.rulesets.mastery.bodies import Location
from rules.rulesets.mastery.checks import MF, Level
from rules.rulesets.mastery.contest import defence_sides, strikes_the_senseless
from rules.rulesets.mastery.events import GLANCING
from rules.rulesets.mastery.facts import IGNORE, Blow, MasteryExchange
from rules.rulesets.mastery.opposed import Side
from rules.rulesets.mastery.rows import INJURIES, SERIOUS, WORST, injury_name

_WOUNDS = tuple(map(injury_name, range(len(INJURIES))))


def _contest(exchange: MasteryExchange, defence: str, *, blind: bool) -> tuple[float, str, dict[str, Side]]:
    """The chance of getting past the defence, the defence that is made, and those that are open."""
    defender = exchange.defender
    sides = {} if blind else defence_sides(exchange)
    attack = Side.of(exchange.attack.terms, stunned=exchange.facts.stunned)
    made = {
        stray: opposed.defence_made(defence or defender.standing, attack, sides, stray=stray)
        for stray in (False, True)
    }
    return (
        1.0 if strikes_the_senseless(exchange) else _lands(exchange, attack, sides, made),
        made[False],
        sides,
    )


def hit_chance(exchange: MasteryExchange, *, blind: bool) -> float:
    lands = _contest(exchange, "", blind=blind)[0]
    if not (exchange.declared.at or exchange.defender.cover):
        return lands
    return lands * sum(
        chance for at, chance in _locations(exchange) if not wounding.is_behind_cover(exchange, at)
    )


def prospect(exchange: MasteryExchange, defence: str, *, blind: bool) -> Prospect:
    defender = exchange.defender
    lands, made, sides = _contest(exchange, defence, blind=blind)

    protections: dict[injury.Protection, float] = defaultdict(float)
    for at, chance in _locations(exchange):
        if not wounding.is_behind_cover(exchange, at):
            protections[
                injury.Protection() if blind else injury.protection_at(defender.hide, defender.layers, at)
            ] += chance
    scale = wounding.victims_body(exchange).scale if blind else defender.scale
    results = dict.fromkeys((GLANCING, *_WOUNDS), 0.0)
    for protection, struck in protections.items():
        for name, rolled in _injuries(exchange.facts, protection, scale).items():
            results[name] += lands * struck * rolled

    serious = sum(results[name] for name in _WOUNDS[SERIOUS:])
    open_to_them = (*sides, IGNORE) if sides else ()
    return Prospect(
        sum(results.values()),
        results,
        serious,
        "serious or worse",
        made,
        open_to_them,
        _caveats(exchange),
    )


def _caveats(exchange: MasteryExchange) -> tuple[str, ...]:
    found = []
    if exchange.facts.stunned:
        found.append(f"{exchange.attacker.name} is stunned, so the roll is a level worse. That is counted.")
    if (cover := exchange.defender.cover) and not (exchange.is_strike or exchange.declared.lob):
        found.append(
            f"{exchange.victim.name} is in {cover} cover, which stops hits on what it hides. That is counted."
        )
    return tuple(found)


def _lands(exchange: MasteryExchange, attack: Side, sides: dict[str, Side], made: dict[bool, str]) -> float:
    """The chance of getting past the defence."""
    is_volley = exchange.declared.lob is not None
    finds = _finding_chances(exchange) if is_volley else dict.fromkeys(Level, 1.0)
    found = 0.0
    for level in Level:
        kind = made[is_volley and level == MF]
        found += (
            opposed.landing_chances(attack, kind, sides.get(kind), strays=is_volley).get(level, 0)
            * finds[level]
        )
    return found


@lru_cache(maxsize=8)
def _spread(throw: Throw) -> list[tuple[int, float]]:
    """One card weighs a dozen attacks with the same dice, which may be 20d100."""
    return list(throw.spread().items())


def _injuries(blow: Blow, protection: injury.Protection, scale: int) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)
    bonus, totals = total(blow.bonus), iter(_spread(blow.die))
    for rolled, chance in totals:
        done = injury.harm(max(0, rolled + bonus), blow, protection, scale)
        found[GLANCING if done.glancing else _WOUNDS[done.level]] += chance
        if done.level == WORST:
            # No harder blow can do worse.
            found[_WOUNDS[WORST]] += sum(rest for _, rest in totals)
    return found


def _locations(exchange: MasteryExchange) -> Iterator[tuple[Location, float]]:
    faces = wounding.zone_faces(exchange, wounding.victims_body(exchange))
    for zone in filter(None, faces):
        for part in zone.parts:
            share = part.weight / sum(each.weight for each in zone.parts) / len(faces)
            weights = sum(each.weight for each in part.locations)
            yield from ((at, share * at.weight / weights) for at in part.locations)


def _finding_chances(exchange: MasteryExchange) -> dict[Level, float]:
    """For each level of the attack, the chance that the shaft comes down on the target."""
    settings, target, lob = exchange.settings, exchange.victim.id, exchange.declared.lob
    assert lob is not None
    radius = settings.volley_radius
    # Only a neighbour can take a shaft that would have found the target; the unseen are left out.
    near = [
        each
        for each in exchange.crowd
        if each.at
        and each.at.distance_to(lob.mark) <= 2 * radius + 1
        and each.who.id != exchange.attacker.id
        and (exchange.game.gm or not each.who.hidden)
    ]
    # For someone alone on the mark, one direction is like another.
    is_alone = [(each.who.id, each.at) for each in near] == [(target, lob.mark)]
    hours = [volley.CLOCK] if is_alone else range(1, volley.CLOCK + 1)

    def finds(steps: int, hour: int) -> bool:
        whom = volley.nearest(near, volley.fall(exchange, steps, hour), radius, target)
        return bool(whom) and whom[0].id == target

    found, by_steps = dict.fromkeys(Level, 0.0), dict[int, float]()
    for level in Level:
        scatter = volley.scatter(settings, level)
        for steps, chance in _spread(scatter) if scatter else ():
            if steps <= radius and steps not in by_steps:
                by_steps[steps] = sum(finds(steps, hour) for hour in hours) / len(hours)
            found[level] += chance * by_steps.get(steps, 0)
    found[Level.MARGINAL_FAILURE] *= settings.stray_chance / 6
    return found
