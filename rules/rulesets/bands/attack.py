"""Range Bands, and each side of an attack as it is made."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rules.combat import sight
from rules.engine.dice import Throw
from rules.engine.errors import Forbidden, Refusal, TooClose
from rules.model.attack import AttackKind, Bystander, Lob, Shelter
from rules.model.catalogue import Kind
from rules.model.combatant import PRONE, STRAINED
from rules.model.encounter import Point, Position
from rules.model.exchange import Attempt, Missile, Prepared
from rules.model.fighter import MeleeOption
from rules.model.morale import defence_of
from rules.model.terms import Terms, modifiers, terms
from rules.parsing.names import Names
from rules.rulesets.bands.facts import BandsExchange, Defender, Family, Weapon
from rules.rulesets.bands.fighter import FISTS, BandsFighter
from rules.rulesets.bands.items import BandsItem, figures
from rules.rulesets.bands.stats import TESTED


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


def band_at(distance: float, range_: int) -> Band | None:
    return next((band for band in BANDS if math.ceil(distance) <= band.limit(range_)), None)


def bands(attacker: BandsFighter, missile: Missile) -> list[tuple[str, float]]:
    range_ = max(1, missile.range_from(attacker.base_range(missile.weapon)))
    found: list[tuple[str, float]] = [("close quarters", CLOSE_QUARTERS)]
    for band in BANDS:
        if band.limit(range_) > found[-1][1]:
            found.append((band.name, band.limit(range_)))
    return found


def _strain(attacker: BandsFighter, weapon: str) -> tuple[str, int]:
    return STRAINED, -attacker.settings.strain_penalty if weapon and attacker.has(STRAINED, weapon) else 0


def _skill(attacker: BandsFighter, named: str, usual: str) -> tuple[str, int]:
    """The weapon's own skill if the sheet has it, and otherwise the usual one."""
    skills = Names.of((*attacker.sheet.stats, *TESTED)) if named else None
    skill = (skills and skills.get(named)) or usual
    return skill.capitalize(), attacker.stat(skill)


def _dice_of(throw: Throw) -> Throw | None:
    return throw.but(bonus=0) if throw.dice else None


def _weapon(family: Family, weapon: BandsItem, ammo: BandsItem | None = None) -> Weapon:
    own, die = (weapon.name, weapon.throw.bonus), _dice_of(weapon.throw)
    damage = modifiers(own) if die else terms(own)
    if ammo is None:
        return Weapon(family=family, damage=damage, die=die, pierces=weapon.pierces)
    return Weapon(
        family=family,
        damage=damage + modifiers((ammo.name, ammo.throw.bonus)),
        die=die,
        ammo_die=_dice_of(ammo.throw),
        pierces=weapon.pierces + ammo.pierces,
    )


def _band(attempt: Attempt[BandsFighter], missile: Missile) -> Band:
    shooter, weapon = attempt.attacker, missile.weapon
    range_ = missile.range_from(shooter.base_range(weapon))
    if range_ < 1:
        attempt.forbid(
            Forbidden(f"The {weapon.name} is too heavy or awkward for {shooter.name} to throw.", "too heavy")
        )
    band = band_at(attempt.distance, range_)
    if band is None:
        message = (
            f"{math.ceil(attempt.distance):,} m is past Extreme Range: the {weapon.name} reaches "
            f"{BANDS[-1].limit(range_):,} m. Move closer."
        )
        attempt.forbid(Forbidden(message, "out of range"))
    if attempt.distance <= CLOSE_QUARTERS and weapon.kind is Kind.THROWN:
        message = f"Within 1 m the {weapon.name} cannot be thrown. Make a melee attack with it instead."
        attempt.forbid(TooClose(message, "too close"))
    return band or BANDS[-1]


def prepare_shot(attempt: Attempt[BandsFighter], missile: Missile) -> Prepared:
    shooter, weapon, settings = attempt.attacker, figures(missile.weapon), attempt.attacker.settings
    if attempt.targets > settings.multi_targets:
        raise Refusal(
            f"Multi-Target Fire takes {settings.multi_targets} targets at most, and that is "
            f"{attempt.targets}."
        )
    if attempt.targets > max(1, weapon.magazine):
        raise Refusal(
            f"The {weapon.name} does not hold {attempt.targets} rounds, so it cannot fire at that "
            "many targets."
        )

    band, thrown = _band(attempt, missile), weapon.kind is Kind.THROWN
    sum_of = terms(
        _skill(shooter, weapon.skill, "athletics" if thrown else "ranged"),
        (f"{band.name} range", band.modifier),
        ("close quarters", CLOSE_QUARTERS_PENALTY if attempt.distance <= CLOSE_QUARTERS else 0),
        (f"{attempt.targets} targets", -settings.multi_penalty * (attempt.targets - 1)),
        _strain(shooter, weapon.name),
    )
    facts = _weapon(weapon.family, weapon, None if thrown else figures(missile.ammo))
    return Prepared(sum_of, facts.but(has_magazine=bool(weapon.magazine)), band.name)


def prepare_strike(attempt: Attempt[BandsFighter], option: MeleeOption) -> Prepared:
    attacker = attempt.attacker
    if not option.weapon:
        fists = Weapon(family="melee", damage=terms((FISTS, attacker.settings.fist_damage)))
        return Prepared(terms(("Melee", attacker.stat("melee"))), fists)
    weapon = figures(attacker.game.items[option.weapon])
    # A thrown weapon's skill is for throwing it.
    skill = _skill(attacker, weapon.skill if weapon.kind is Kind.MELEE else "", "melee")
    return Prepared(terms(skill, _strain(attacker, weapon.name)), _weapon("melee", weapon))


def prepare_harm(target: BandsFighter, impact: Throw, aspect: str, location: str) -> Weapon:
    return Weapon(family="harm", damage=modifiers(("given", impact.bonus)), die=_dice_of(impact))


def target_terms(target: BandsFighter, kind: AttackKind, band: str) -> Terms:
    if kind is not AttackKind.SHOT:
        return ()
    settings = target.settings
    return modifiers(
        ("prone target", -settings.prone_target if band != BANDS[0].name and target.has(PRONE) else 0),
    )


def cover_terms(target: BandsFighter, shelter: Shelter) -> Terms:
    settings = target.settings
    return modifiers(
        (shelter.name, -(settings.low_cover if shelter.height == "low" else settings.high_cover))
    )


def describe_defender(target: BandsFighter, exchange: BandsExchange) -> Defender:
    prone = -exchange.settings.prone_defence if target.has(PRONE) else 0
    return Defender(
        standing=defence_of(target),
        helpless=target.helpless,
        defense=terms(("Defense", target.stat("defense")), (PRONE, prone)),
        passive=target.stat("passive_defense"),
        armour=target.armour,
        health=target.stat("health"),
        health_left=target.health_left,
    )


def exposed(
    attempt: Attempt[BandsFighter], named: Sequence[BandsFighter], lob: Lob | None
) -> tuple[Bystander, ...]:
    """Those who are named, and those whom positions put in the line of fire."""
    assert attempt.target is not None
    crowd = {each.id: each.who for each in (*named, *_in_the_line(attempt.attacker, attempt.target))}
    return tuple(
        [Bystander(who) for who in crowd.values() if who.id not in (attempt.attacker.id, attempt.target.id)]
    )


def _off_the_line(start: Point, end: Point, at: Point) -> float:
    dx, dy = end.x - start.x, end.y - start.y
    along = min(1, max(0, ((at.x - start.x) * dx + (at.y - start.y) * dy) / (dx * dx + dy * dy or 1)))
    return at.distance_to(start.towards(end, along))


def _in_the_line(shooter: BandsFighter, target: BandsFighter) -> list[BandsFighter]:
    """The fallen lie under it, and those behind a wall are safe from it."""
    game, start, end = shooter.game, shooter.position, target.position
    if end is None:
        return []
    width, radius = shooter.settings.line_width, shooter.settings.crowd_radius
    # Most of a large encounter is nowhere near: a box around the line rules them out cheaply.
    margin, first = max(width, radius), start or end
    left, right = min(first.x, end.x) - margin, max(first.x, end.x) + margin
    low, high = min(first.y, end.y) - margin, max(first.y, end.y) + margin
    near = [
        fighter
        for each in game.rows(Position, game.scene)
        if low <= each.at.y <= high
        and left <= each.at.x <= right
        and each.who not in (shooter.id, target.id)
        and (each.at.distance_to(end) <= radius or (start and _off_the_line(start, end, each.at) <= width))
        and (fighter := BandsFighter.find(game, each.who))
        and not fighter.down
        and sight.has_a_line(shooter, fighter)
    ]
    # A shot that waited on a line which looks clear would give the hidden away.
    return near if any(not each.who.hidden for each in near) else []
