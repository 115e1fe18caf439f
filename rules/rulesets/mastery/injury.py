"""Where a hit lands and what it does there: pure stages, shared by real shots and the odds."""

from typing import NamedTuple

from rules.engine.dice import Dice
from rules.rulesets.mastery.bodies import Body, Location, Tier, Zone
from rules.rulesets.mastery.health import STATES, injury_name
from rules.rulesets.mastery.items import MasteryItem
from rules.shot import Missile

THRESHOLDS = (1, 5, 10, 15, 20)
GLANCING, GLANCE_UP_TO = "glancing blow", 4
_CUTTING = ("edged", "piercing")


class Cover(NamedTuple):
    natural: int = 0
    worn: int = 0
    rigid: bool = False


class Harm(NamedTuple):
    protection: int
    level: int
    glancing: bool = False
    bleeding: bool = False

    @property
    def looks(self) -> str:
        return GLANCING if self.glancing else injury_name(self.level)


def zone_at(body: Body, at: str, face: int) -> Zone | None:
    """The zone for a face of the zone die. An aimed shot walks down from its aim, and may walk off."""
    number = face + (body.aims[at].first - 1 if at else 0)
    return body.numbered[number - 1] if number <= len(body.numbered) else None


def location_in(zone: Zone, dice: Dice) -> Location:
    part = dice.pick("part", zone.parts, [each.weight for each in zone.parts])
    return dice.pick("location", part.locations, [each.weight for each in part.locations])


def cover_at(body: Body, armour: list[MasteryItem], at: Location, aspect: str) -> Cover:
    layers = [each for each in armour if at.bare in each.protected]
    return Cover(
        body.natural.get(aspect, 0),
        sum(getattr(each, aspect) for each in layers),
        any(each.rigid in ("yes", at.limb) for each in layers),
    )


def injury_level(effective: int, scale: int) -> int:
    return sum(effective * 100 >= threshold * scale for threshold in THRESHOLDS)


def bleeds(level: int, aspect: str, tier: Tier) -> bool:
    if level >= 5:
        return tier != "none"
    if level == 4:
        return aspect in _CUTTING and tier in ("high", "medium")
    return level == 3 and aspect == "edged" and tier == "high"


def harm(impact: int, missile: Missile, cover: Cover, scale: int, tier: Tier = "none", barb: int = 0) -> Harm:
    protection = cover.natural + cover.worn
    if missile.aspect == "piercing" and protection > 0:
        protection = max(0, protection - missile.pierces)
    effective = max(0, impact - protection)
    if cover.rigid and missile.aspect in _CUTTING and 1 <= effective <= GLANCE_UP_TO:
        return Harm(protection, 0, glancing=True)
    level = injury_level(effective, scale)
    judged = injury_level(effective + barb, scale) if missile.bleeds and level else level
    return Harm(protection, level, bleeding=bleeds(judged, missile.aspect, tier))


def shock_index(at: Location, done: Harm) -> int:
    return at.shock + done.level + done.glancing if done.level or done.glancing else 0


def needs_shock_test(index: int) -> bool:
    return 4 < index <= 10


def shock_state(index: int, level: int = 1) -> str:
    """A test's level moves the index: +2 for a Critical Failure, down to −1 for a Critical Success."""
    index += 1 - level
    return STATES[min(index, 10) - 7] if index >= 7 else ""
