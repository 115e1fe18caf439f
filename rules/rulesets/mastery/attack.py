"""The attacker's side of a shot, a blow or a fall."""

import math
from enum import StrEnum

from rules.combat.sight import is_lying
from rules.engine.dice import Throw
from rules.engine.errors import Forbidden, Refusal
from rules.model.attack import AttackKind
from rules.model.catalogue import Kind
from rules.model.combatant import PINNED, PRONE, SLUNG
from rules.model.exchange import Arms, Attempt, Missile, Prepared
from rules.model.fighter import MeleeOption
from rules.model.kept import kept_for
from rules.model.terms import Terms, modifiers, terms
from rules.parsing.dice import read_throw
from rules.parsing.distance import number
from rules.parsing.names import choose, find
from rules.rulesets.mastery.facts import Blow
from rules.rulesets.mastery.fighter import MasteryFighter, WeaponMode
from rules.rulesets.mastery.injury import protection_at
from rules.rulesets.mastery.items import MasteryItem, figures
from rules.rulesets.mastery.modes import ASPECTS, FIST, FOOT, Mode
from rules.rulesets.mastery.rows import STUNNED
from rules.rulesets.mastery.stats import strength_impact


class Band(StrEnum):
    POINT_BLANK = "point blank"
    DIRECT = "direct"
    VOLLEY = "volley"


ZONE_DIE = {Band.POINT_BLANK: 6, Band.DIRECT: 8, Band.VOLLEY: 0}
POINT_BLANK_IMPACT = 2
PRONE_IN_MELEE = -20
ARMOURED_LIMB_IMPACT = 2
_LIMB_ENDS = {FIST: ("forearm", "hand"), FOOT: ("calf", "foot")}


def band_at(distance: float, base_range: int) -> Band:
    """Each band includes its own outer edge."""
    if distance <= base_range / 2:
        return Band.POINT_BLANK
    return Band.DIRECT if distance <= base_range else Band.VOLLEY


def bands(attacker: MasteryFighter, missile: Missile) -> list[tuple[str, float]]:
    weapon = figures(missile.weapon)
    base = missile.range_from(weapon.range)
    ends = (base / 2, *(base * step for step in range(1, weapon.volley + 1)))
    return [(band_at(end, base).value, end) for end in ends]


def _check_able(attempt: Attempt[MasteryFighter], skill: str, *, hands: int = 1, role: str = "") -> None:
    attacker = attempt.attacker
    if attacker.has(PINNED):
        attempt.forbid(Forbidden(f"{attacker.name} is pinned and cannot attack.", "pinned"))
    if why := attacker.why_crippled(skill, hands=hands, role=role):
        attempt.forbid(Forbidden(why, "grievous wound"))


def prepare_shot(attempt: Attempt[MasteryFighter], missile: Missile) -> Prepared:
    shooter, weapon = attempt.attacker, figures(missile.weapon)
    _check_able(attempt, weapon.tests)
    base = missile.range_from(weapon.range)
    if attempt.distance > (longest := base * weapon.volley):
        message = (
            f"{number(attempt.distance)} ft is out of reach: the {weapon.name} carries {longest:,} "
            "ft at most. "
            "Move closer."
        )
        attempt.forbid(Forbidden(message, "out of range"))

    band = Band.VOLLEY if attempt.lob else band_at(attempt.distance, base)
    if band is Band.VOLLEY and attempt.at:
        raise Refusal(
            f"A volley cannot be aimed, and the {weapon.name} shoots flat only to {base} ft. "
            "Leave out at, or move closer.",
            cause="too far to aim at a part",
        )
    skill = shooter.stats.terms(weapon.tests, floor=weapon.family == "crossbow")
    return Prepared(
        skill + modifiers(("heavy draw", _draw_penalty(shooter, weapon))),
        _missile(shooter, weapon, figures(missile.ammo), band, base),
        band.value,
        "" if band is Band.VOLLEY else _aimed_at(attempt),
        lob=band is Band.VOLLEY,
    )


def _draw_penalty(shooter: MasteryFighter, weapon: MasteryItem) -> int:
    over, settings = weapon.draw - shooter.pull(weapon) if weapon.family == "bow" else 0, shooter.settings
    return -settings.draw_penalty * math.ceil(over / settings.draw_step) if over > 0 else 0


def _aimed_at(attempt: Attempt[MasteryFighter]) -> str:
    held = None if attempt.anywhere else attempt.attacker.aim
    part = attempt.at or (held.at if held else "")
    if not part or attempt.target is None:
        return ""
    if exact := attempt.target.stats.body.aim_names.get(part):
        return exact
    advice = f"Name another with at: {', '.join(attempt.target.zone_names())}."
    return find(part, f"part of {attempt.target.name}", attempt.target.stats.body.aim_names, advice=advice)


def _missile(shooter: MasteryFighter, weapon: MasteryItem, head: MasteryItem, band: Band, base: int) -> Blow:
    impact = read_throw(head.impact)
    if weapon.kind is Kind.THROWN:
        force = "strength", strength_impact(shooter.stats["strength"]) - 1
    else:
        force = weapon.name, read_throw(weapon.impact or "0").bonus
    point_blank = POINT_BLANK_IMPACT if band is Band.POINT_BLANK else 0
    return Blow(
        die=Throw(impact.dice, impact.sides),
        bonus=modifiers((head.name, impact.bonus), force, ("point blank", point_blank)),
        aspect=head.aspect,
        pierces=head.pierces,
        bleeds=head.bleeds,
        zone_die=ZONE_DIE[band],
        family=weapon.family,
        durability=weapon.durability,
        base_range=base,
        stunned=shooter.state == STUNNED,
        poise=shooter.poise(weapon.name),
    )


@kept_for
def _strike_for(fighter: MasteryFighter, option: MeleeOption) -> WeaponMode:
    return next(
        each
        for each in fighter.strikes()
        if (each.weapon.name if each.weapon else "", each.mode.name) == (option.weapon, option.mode)
    )


def melee_terms(fighter: MasteryFighter, strike: WeaponMode, modifier: int) -> Terms:
    """Melee, or a natural attack's own skill, with one of the mode's modifiers."""
    weapon, mode = strike
    melee = fighter.stats.terms("melee", hands=mode.hands, role=mode.role)
    if mode.skill:
        melee = terms((mode.name.capitalize(), mode.skill)) + melee[1:]
    return melee + modifiers((weapon.name if weapon else mode.name, modifier))


def _armour_behind(fighter: MasteryFighter, mode: Mode) -> int:
    """What rigid armour on the end of the limb adds to a punch or a kick."""
    if not mode.limb:
        return 0
    stats = fighter.stats
    struck_with = (at for at in stats.body.locations.values() if at.bare in _LIMB_ENDS[mode.limb])
    is_rigid = any(protection_at(0, stats.layers(mode.aspect), at).rigid for at in struck_with)
    return ARMOURED_LIMB_IMPACT if is_rigid else 0


def melee_blow(fighter: MasteryFighter, strike: WeaponMode) -> Blow:
    return _blow(fighter, strike.weapon.name if strike.weapon else "", strike.mode)


@kept_for
def _blow(fighter: MasteryFighter, weapon: str, mode: Mode) -> Blow:
    strength = 0 if mode.skill else strength_impact(fighter.stats["strength"])
    return Blow(
        die=Throw(mode.impact.dice, mode.impact.sides),
        bonus=modifiers(
            (weapon or mode.name, mode.impact.bonus),
            ("strength", strength),
            ("rigid armour", _armour_behind(fighter, mode)),
        ),
        aspect=mode.aspect,
        pierces=mode.pierces,
        bleeds=mode.bleeds,
        zone_die=mode.zone_die,
        is_kick=mode.limb == FOOT,
        stunned=fighter.state == STUNNED,
        poise=fighter.poise(weapon if mode.hands else ""),
    )


def prepare_strike(attempt: Attempt[MasteryFighter], option: MeleeOption) -> Prepared:
    attacker, strike = attempt.attacker, _strike_for(attempt.attacker, option)
    _check_able(attempt, "melee", hands=strike.mode.hands, role=strike.mode.role)
    prone = modifiers((PRONE, PRONE_IN_MELEE if attacker.has(PRONE) else 0))
    skill = melee_terms(attacker, strike, strike.mode.attack)
    at, target = _aimed_at(attempt), attempt.target
    if at and target and strike.mode.limb == FOOT and target.stands_upright:
        body = target.stats.body
        if body.aims[at] is body.zones[0]:
            raise Refusal(
                f"A kick cannot reach the {at} while {target.name} is standing. Aim lower.",
                cause="too high for a kick",
            )
    return Prepared(skill + prone, melee_blow(attacker, strike), at=at)


def prepare_harm(target: MasteryFighter, impact: Throw, aspect: str, location: str) -> Blow:
    if not aspect:
        raise Refusal(
            "Say what sort of harm it is with the aspect option: blunt for a fall, edged, piercing or fire."
        )
    return Blow(
        die=Throw(impact.dice, impact.sides),
        bonus=modifiers(("given", impact.bonus)),
        aspect=choose(aspect, "aspect", ASPECTS),
        location=choose(location, "location", target.location_names()) if location else "",
    )


def target_terms(target: MasteryFighter, kind: AttackKind, band: str) -> Terms:
    if kind is AttackKind.SHOT and band != Band.POINT_BLANK and is_lying(target):
        return modifiers(("prone target", -target.settings.prone_target))
    return ()


def sling_shield(attacker: MasteryFighter, arms: Arms) -> None:
    """A weapon that needs both hands leaves none for it."""
    if not (attacker.stats.shields and attacker.settings.shield_slung) or attacker.has(SLUNG):
        return
    if isinstance(arms, Missile):
        two_handed = figures(arms.weapon).family in ("bow", "crossbow")
    else:
        two_handed = _strike_for(attacker, arms).mode.hands > 1
    if two_handed:
        attacker.gain(SLUNG)
