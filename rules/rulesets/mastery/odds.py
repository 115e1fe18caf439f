"""A shot's exact chances: each stage of a real shot, enumerated and combined."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rules import landing
from rules.combat.roster import known
from rules.engine.dice import Throw
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.ruleset import Prospect
from rules.rulesets.mastery import contest, injury, sheet, volley, wounding
from rules.rulesets.mastery.contest import IGNORE, Side
from rules.rulesets.mastery.health import INJURIES, injury_name
from rules.rulesets.mastery.tests import Level
from rules.shot import Defence, Missile, Shot, total

_WOUNDS = tuple(map(injury_name, range(len(INJURIES))))


def prospect(game: Game, shot: Shot, *, blind: bool) -> Prospect:
    target = known(game, shot.target.id)
    choice = landing.standing_defence(shot, target)
    finds = _finding_chances(game, shot) if shot.lob else None
    lands = 0.0
    defences = [
        Defence(kind=IGNORE) if blind else contest.choose_defence(shot, target, choice, stray=stray)
        for stray in (False, True)
    ]
    for level in Level:
        defence = defences[level == Level.MARGINAL_FAILURE]
        side = Side.of(defence.test) if defence.test else None
        past = contest.landing_chances(Side.of(shot.attack), defence.kind, side, strays=bool(shot.lob))
        lands += past.get(level, 0) * (1 if finds is None else finds[level])

    results = dict.fromkeys((injury.GLANCING, *_WOUNDS), 0.0)
    for cover, struck in _covers(shot, target, blind=blind).items():
        for name, rolled in _injuries(shot.missile, cover, target.body.scale).items():
            results[name] += lands * struck * rolled
    chooses = landing.has_a_say(shot, target) and not blind
    askable = tuple(contest.open_defences(shot, target)) if chooses else ()
    serious = sum(results[name] for name in _WOUNDS[sheet.SERIOUS :])
    return Prospect(sum(results.values()), results, serious, "serious or worse", defences[0].kind, askable)


@lru_cache(maxsize=8)
def _spread(throw: Throw) -> list[tuple[int, float]]:
    """Lowest first. One card weighs a dozen shots with the same dice, which may be 20d100."""
    return sorted(throw.spread().items())


def _injuries(missile: Missile, cover: injury.Cover, scale: int) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)
    bonus, totals = total(missile.bonus), iter(_spread(missile.die))
    for rolled, chance in totals:
        looks = injury.harm(max(0, rolled + bonus), missile, cover, scale).looks
        found[looks] += chance
        if looks == _WOUNDS[-1]:
            # No harder blow can do worse.
            found[looks] += sum(rest for _, rest in totals)
    return found


def _locations(shot: Shot, target: Fighter) -> Iterator[tuple[str, float]]:
    faces = wounding.zone_die(shot, target)
    for face in range(1, faces + 1):
        zone = injury.zone_at(target.body, shot.at, face)
        for part in zone.parts if zone else ():
            assert zone is not None
            share = part.weight / sum(each.weight for each in zone.parts) / faces
            weights = sum(each.weight for each in part.locations)
            yield from ((at.name, share * at.weight / weights) for at in part.locations)


def _covers(shot: Shot, target: Fighter, *, blind: bool) -> dict[injury.Cover, float]:
    body, armour = target.body, sheet.worn(target)
    covers = {
        name: injury.cover_at(body, armour, at, shot.missile.aspect) for name, at in body.locations.items()
    }
    found: dict[injury.Cover, float] = defaultdict(float)
    for name, chance in _locations(shot, target):
        found[injury.Cover() if blind else covers[name]] += chance
    return found


def _finding_chances(game: Game, shot: Shot) -> dict[int, float]:
    """For each level of the attack, the chance that the shaft comes down on the target."""
    radius, target = game.number("volley_radius"), shot.target.id
    everyone = volley.standing(game, shot)
    alone = {target: everyone[target]}
    # Only a neighbour can take a shaft that would have found the target; the unseen are left out.
    near = {
        who: at
        for who, at in everyone.items()
        if volley.nearest(alone, at, 2 * radius + 1, target) and (game.gm or not known(game, who).who.hidden)
    }
    found: dict[int, float] = defaultdict(float)
    for level in Level:
        scatter = volley.scatter(game, level)
        for steps, chance in _spread(scatter) if scatter else ():
            if steps <= radius:
                falls = (volley.fall(shot, steps, hour) for hour in range(1, volley.CLOCK + 1))
                found[level] += (
                    chance
                    * sum(volley.nearest(near, at, radius, target) == target for at in falls)
                    / volley.CLOCK
                )
    found[Level.MARGINAL_FAILURE] *= game.number("stray_chance") / 6
    return found
