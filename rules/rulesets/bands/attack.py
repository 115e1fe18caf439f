"""Range Bands and the attacker's side of a shot."""

import math
from typing import NamedTuple

from rules.combat import roster
from rules.combat.figures import Stretch
from rules.engine.errors import Refusal
from rules.model.catalogue import Item, Kind
from rules.model.fighter import PRONE, STRAINED, Fighter
from rules.model.game import Game
from rules.parsing.distance import Point, between
from rules.rows import Position
from rules.ruleset import Attack, Attempt
from rules.rulesets.bands import sheet
from rules.rulesets.bands.items import figures
from rules.shot import Missile, Shot, Term, terms


class Band(NamedTuple):
    name: str
    quarters: int
    """Its limit, in quarters of the Range."""
    modifier: int

    def limit(self, range_: int) -> int:
        return math.ceil(range_ * self.quarters / 4)


BANDS = (
    Band("close", 1, 20),
    Band("short", 2, 10),
    Band("medium", 4, 0),
    Band("long", 8, -10),
    Band("extreme", 12, -20),
)
CLOSE_QUARTERS, CLOSE_QUARTERS_PENALTY = 1, -20
AIM_BONUS, AIM_AP = 5, 3
_BALANCE = {"balanced": 0, "typical": -5, "awkward": -10}


def band_at(distance: float, range_: int) -> Band | None:
    return next((band for band in BANDS if math.ceil(distance) <= band.limit(range_)), None)


def reach(fighter: Fighter, weapon: Item) -> int:
    entry = figures(weapon)
    return entry.range or sheet.stat(fighter, "strength") + _BALANCE[entry.balance]


def needs_ready(game: Game, weapon: Item) -> bool:
    return bool(weapon.magazine)


def check_ready(fighter: Fighter, weapon: Item) -> None:
    """Anyone who can act can load."""


def steady_aim(game: Game) -> tuple[int, int]:
    return AIM_BONUS, AIM_AP


def cannot_evade(fighter: Fighter) -> str:
    if not fighter.game.setting("evasion"):
        return "Evading is a house rule in bands, and it is off. A GM can turn on evasion with /gm settings."
    why = sheet.down(fighter) or next((name for name in ("pinned", PRONE) if fighter.has(name)), "")
    return why and f"{fighter.name} is {why} and cannot evade."


def evasion(fighter: Fighter) -> Term:
    return Term(
        "evading (house rule)", -fighter.game.number("evasion_step") * (sheet.stat(fighter, "defense") // 10)
    )


def attack(attempt: Attempt) -> Attack:
    shooter, weapon = attempt.shooter, figures(attempt.weapon)
    game, range_, thrown = shooter.game, reach(shooter, weapon), weapon.kind is Kind.THROWN
    if attempt.at:
        raise Refusal("These rules have no hit locations. Leave out at; /aim with ap gives +5 for each AP.")
    if attempt.targets > (most := game.number("multi_targets")):
        raise Refusal(f"Multi-Target Fire takes {most} targets at most, and that is {attempt.targets}.")
    if attempt.targets > max(1, weapon.magazine):
        raise Refusal(
            f"The {weapon.name} does not hold {attempt.targets} rounds, so it cannot fire at that "
            "many targets."
        )
    if range_ < 1:
        attempt.forbid(f"The {weapon.name} is too heavy or awkward for {shooter.name} to throw.")
    band = band_at(attempt.distance, range_)
    if band is None:
        attempt.forbid(
            f"{math.ceil(attempt.distance):,} m is past Extreme Range: the {weapon.name} reaches "
            f"{BANDS[-1].limit(range_):,} m. Move closer."
        )
        band = BANDS[-1]
    close = attempt.distance <= CLOSE_QUARTERS
    if close and thrown:
        attempt.forbid(f"Within 1 m the {weapon.name} cannot be thrown. Make a melee attack with it instead.")
    skill = "athletics" if thrown else "ranged"
    head = 0 if thrown else figures(attempt.ammo).damage
    return Attack(
        band.name,
        terms(
            (skill.capitalize(), sheet.stat(shooter, skill)),
            (f"{band.name} range", band.modifier),
            ("close quarters", CLOSE_QUARTERS_PENALTY * close),
            (f"{attempt.targets} targets", -game.number("multi_penalty") * (attempt.targets - 1)),
            (STRAINED, -game.number("strain_penalty") * shooter.has(STRAINED, weapon.name)),
        ),
        Missile(
            bonus=terms((weapon.name, weapon.damage), (attempt.ammo.name, head)),
            family=weapon.family,
            reach=range_,
        ),
    )


def _off_the_line(start: Point, end: Point, at: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return between(at, (start[0] + along * dx, start[1] + along * dy))


def exposed(attempt: Attempt) -> list[Fighter]:
    assert attempt.target is not None
    game, start, end = attempt.shooter.game, attempt.shooter.position, attempt.target.position
    if end is None:
        return []
    width, radius = game.number("line_width"), game.number("crowd_radius")
    # Most of a large encounter is nowhere near: a box around the line rules them out cheaply.
    margin, ends = max(width, radius), (start or end, end)
    (left, right), (low, high) = (
        (min(axis) - margin, max(axis) + margin) for axis in zip(*ends, strict=True)
    )
    near = [
        roster.known(game, each.who)
        for each in game.rows(Position, game.scene)
        if low <= each.at[1] <= high
        and left <= each.at[0] <= right
        and each.who not in (attempt.shooter.id, attempt.target.id)
        and (between(each.at, end) <= radius or (start and _off_the_line(start, end, each.at) <= width))
    ]
    # A shot that waited on a line which looks clear would give the hidden away.
    return near if any(not each.who.hidden for each in near) else []


def loosed(attempt: Attempt) -> None:
    """Shooting changes nothing more about the shooter."""


def standing(game: Game, shot: Shot) -> dict[int, Point]:
    """Nothing is lobbed in these rules."""
    return {}


def stretches(attempt: Attempt) -> list[Stretch]:
    range_ = max(1, reach(attempt.shooter, attempt.weapon))
    found = [Stretch("close quarters", CLOSE_QUARTERS, 0)]
    for band in BANDS:
        if band.limit(range_) > found[-1].until:
            found.append(Stretch(band.name, band.limit(range_), 0))
    return found
