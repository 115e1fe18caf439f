"""Readying, range and the attacker's side of a shot."""

import math
from enum import StrEnum

from rules.combat.figures import Stretch
from rules.engine.dice import Throw
from rules.engine.errors import Refusal
from rules.model.catalogue import Item, Kind
from rules.model.fighter import PRONE, SLUNG, Fighter
from rules.model.game import Game
from rules.parsing.dice import read_throw
from rules.parsing.distance import number
from rules.parsing.names import find
from rules.ruleset import Attack, Attempt
from rules.rulesets.mastery import health, sheet
from rules.rulesets.mastery.items import MasteryItem, figures
from rules.shot import Missile, Term, terms, total


class Band(StrEnum):
    POINT_BLANK = "point blank"
    DIRECT = "direct"
    VOLLEY = "volley"


ZONE_DIE = {Band.POINT_BLANK.value: 6, Band.DIRECT.value: 8}
POINT_BLANK_IMPACT = 2


def band_at(distance: float, base_range: int) -> Band:
    """Each band includes its own outer edge."""
    if distance <= base_range / 2:
        return Band.POINT_BLANK
    return Band.DIRECT if distance <= base_range else Band.VOLLEY


def strength_impact(strength: int) -> int:
    return (strength - 10) // 2 if strength >= 5 else 2 * strength - 12


def weapon_skill(fighter: Fighter, weapon: MasteryItem) -> int:
    if weapon.family == "crossbow":
        return sheet.untrained_floor(fighter, "archery")
    return sheet.stat(fighter, weapon.tests)


def pull(fighter: Fighter, weapon: MasteryItem) -> int:
    return sheet.stat(fighter, "strength") * fighter.game.number("pull_per_strength") + weapon_skill(
        fighter, weapon
    )


def draw_penalty(fighter: Fighter, weapon: MasteryItem) -> int:
    over = weapon.draw - pull(fighter, weapon) if weapon.family == "bow" else 0
    if over <= 0:
        return 0
    return -fighter.game.number("draw_penalty") * math.ceil(over / fighter.game.number("draw_step"))


def needs_ready(game: Game, weapon: Item) -> bool:
    return bool(weapon.magazine) or game.setting("readiness") == "strict"


def check_ready(fighter: Fighter, weapon: Item) -> None:
    crossbow = figures(weapon)
    if crossbow.family == "crossbow":
        spanner = max((figures(each).multiplier for each in fighter.gear(Kind.SPANNER)), default=1)
        if crossbow.draw > (strength := pull(fighter, crossbow) * spanner):
            raise Refusal(
                f"{fighter.name} cannot span the {weapon.name}: it draws {crossbow.draw} lb and they pull "
                f"{strength}. Equip a Belt and Claw, Lever or Windlass with /character equip."
            )


def steady_aim(game: Game) -> tuple[int, int]:
    return (game.number("aim_bonus"), game.number("aim_ap")) if game.setting("steady_aim") else (0, 0)


def cannot_evade(fighter: Fighter) -> str:
    why = health.state(fighter) or next((name for name in ("pinned", PRONE) if fighter.has(name)), "")
    return f"{fighter.name} is {why} and cannot evade." if why else sheet.crippled(fighter, "dodge")


def evasion(fighter: Fighter) -> Term:
    dodge = total(
        terms(("dodge", sheet.stat(fighter, "dodge")), *sheet.burdens(fighter, "dodge", helm=False))
    )
    index = max(0, dodge // 10)
    acrobatics = fighter.game.number("evasion_acrobatics") * sheet.index(fighter, "acrobatics")
    return Term("evading", -(5 * index + acrobatics) if index else 0)


def reach(fighter: Fighter, weapon: Item) -> int:
    return figures(weapon).range


def attack(attempt: Attempt) -> Attack:
    shooter, weapon = attempt.shooter, figures(attempt.weapon)
    if attempt.targets > 1:
        raise Refusal(
            "These rules have no Multi-Target Fire. Leave out also, and shoot once for each target."
        )
    if why := sheet.crippled(shooter, weapon.tests):
        attempt.forbid(why)
    if attempt.distance > (longest := weapon.range * weapon.volley):
        attempt.forbid(
            f"{number(attempt.distance)} ft is out of reach: the {weapon.name} carries "
            f"{longest:,} ft at most. "
            "Move closer."
        )
    band = Band.VOLLEY if attempt.lob else band_at(attempt.distance, weapon.range)
    return Attack(
        band.value,
        sheet.skill_terms(
            shooter,
            weapon.tests,
            ("heavy draw", draw_penalty(shooter, weapon)),
            level=weapon_skill(shooter, weapon),
        ),
        _missile(attempt, band),
        at=_aimed_at(attempt, band),
        lob=band is Band.VOLLEY,
        stunned=health.state(shooter) == health.STUNNED,
    )


def _aimed_at(attempt: Attempt, band: Band) -> str:
    held = attempt.shooter.aim
    if band is Band.VOLLEY:
        if attempt.at:
            raise Refusal(
                f"A volley cannot be aimed, and the {attempt.weapon.name} shoots flat only to "
                f"{figures(attempt.weapon).range} ft. Leave out at, or move closer."
            )
        return ""
    part = attempt.at or (held.at if held else "")
    if not part:
        return ""
    assert attempt.target is not None
    body = attempt.target.body
    advice = f"Name another with at: {', '.join(zone.name for zone in body.zones)}."
    return find(part, f"part of {attempt.target.name}", body.aim_names, advice=advice)


def _missile(attempt: Attempt, band: Band) -> Missile:
    weapon, head = figures(attempt.weapon), figures(attempt.ammo)
    dice, sides, own = read_throw(head.impact)
    if weapon.kind is Kind.THROWN:
        force = "strength", strength_impact(sheet.stat(attempt.shooter, "strength")) - 1
    else:
        force = weapon.name, read_throw(weapon.impact or "0").bonus
    bonus = ((head.name, own), force, ("point blank", POINT_BLANK_IMPACT * (band is Band.POINT_BLANK)))
    return Missile(
        die=Throw(dice, sides),
        bonus=tuple([Term(*term) for term in bonus if term[1]]),
        family=weapon.family,
        aspect=head.aspect,
        pierces=head.pierces,
        bleeds=head.bleeds,
        durability=weapon.durability,
        reach=weapon.range,
    )


def exposed(attempt: Attempt) -> list[Fighter]:
    """A flat shot strikes its target or nobody, and a volley looks at positions when it lands."""
    return []


def loosed(attempt: Attempt) -> None:
    shooter = attempt.shooter
    two_handed = figures(attempt.weapon).family in ("bow", "crossbow")
    if (
        two_handed
        and shooter.gear(Kind.SHIELD)
        and shooter.game.setting("shield_slung")
        and not shooter.has(SLUNG)
    ):
        shooter.gain(SLUNG)


def stretches(attempt: Attempt) -> list[Stretch]:
    weapon = figures(attempt.weapon)
    limits = (weapon.range / 2, *(weapon.range * step for step in range(1, weapon.volley + 1)))
    return [Stretch(band_at(limit, weapon.range).value, limit, 0) for limit in limits]
