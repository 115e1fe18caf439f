"""Where a hit lands and what it does there: pure stages that real attacks and the odds share."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.dice import Dice
from rules.rulesets.mastery.bodies import Body, Location, Tier, Zone
from rules.rulesets.mastery.checks import MS
from rules.rulesets.mastery.facts import Blow, Layer
from rules.rulesets.mastery.rows import STATES, State

THRESHOLDS = (1, 5, 10, 15, 20)
GLANCE_UP_TO = 4
BEHIND_COVER = {"": (), "low": ("leg",), "high": ("leg", "torso")}
_CUTTING = ("edged", "piercing")


class Protection(NamedTuple):
    hide: int = 0
    worn: int = 0
    rigid: bool = False


class Harm(NamedTuple):
    protection: int
    level: int
    glancing: bool = False
    bleeding: bool = False


def zone_faces(body: Body, blow: Blow, at: str, *, upright: bool) -> tuple[Zone | None, ...]:
    """The zone for each face of the zone die. An aimed attack walks down from its aim, and may walk off."""
    if at:
        on_the_body = body.numbered[body.aims[at].first - 1 :][: blow.zone_die]
        return (*on_the_body, *[None] * (blow.zone_die - len(on_the_body)))
    return body.numbered[body.zones[0].numbers :] if blow.is_kick and upright else body.numbered


def location_in(zone: Zone, dice: Dice) -> Location:
    part = dice.pick("part", zone.parts, [each.weight for each in zone.parts])
    return dice.pick("location", part.locations, [each.weight for each in part.locations])


def protection_at(hide: int, layers: tuple[Layer, ...], at: Location) -> Protection:
    over = [each for each in layers if at.bare in each.covers.split("/")]
    return Protection(
        hide, sum([each.protection for each in over]), any(each.rigid in ("yes", at.limb) for each in over)
    )


@lru_cache(maxsize=256)
def is_armoured(body: Body, layers: tuple[Layer, ...], enough: int) -> bool:
    return any(protection_at(0, layers, at).worn >= enough for at in body.locations.values())


def injury_level(effective: int, scale: int) -> int:
    return sum([effective * 100 >= threshold * scale for threshold in THRESHOLDS])


def bleeds(level: int, aspect: str, tier: Tier) -> bool:
    if aspect == "fire":
        return False
    if level >= 5:
        return tier != "none"
    if level == 4:
        return aspect in _CUTTING and tier in ("high", "medium")
    return level == 3 and aspect == "edged" and tier == "high"


def harm(
    impact: int, blow: Blow, against: Protection, scale: int, tier: Tier = "none", barb: int = 0
) -> Harm:
    protection = against.hide + against.worn
    if blow.aspect == "piercing" and protection > 0:
        protection = max(0, protection - blow.pierces)
    effective = max(0, impact - protection)
    if against.rigid and blow.aspect in _CUTTING and 1 <= effective <= GLANCE_UP_TO:
        return Harm(protection, 0, glancing=True)
    level = injury_level(effective, scale)
    judged = injury_level(effective + barb, scale) if blow.bleeds and level else level
    return Harm(protection, level, bleeding=bleeds(judged, blow.aspect, tier))


def shock_index(at: Location, done: Harm) -> int:
    if done.glancing:
        return at.shock + 1
    return at.shock + done.level if done.level else 0


def needs_shock_test(index: int) -> bool:
    return 4 < index <= 10


def shock_state(index: int, level: int = MS) -> State | None:
    """A test's level moves the index: +2 for a Critical Failure, down to −1 for a Critical Success."""
    index += MS - level
    return STATES[min(index, 10) - 7] if index >= 7 else None
