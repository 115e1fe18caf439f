"""One encounter at one moment: who is in it, on which side, where they stand, and the walls."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from rules.model.campaign import Campaign
from rules.model.combatant import NEUTRAL, Combatant, Who
from rules.model.encounter import Point, Position, Presence
from rules.model.ground import Ground, WallCover, ground_of
from rules.model.terrain.squares import squares_apart


def are_foes(one: Who, other: Who) -> bool:
    sides = one.side_name, other.side_name
    return sides[0] != sides[1] and NEUTRAL not in sides


class Battlefield(NamedTuple):
    """It includes the hidden, and knows nothing of wounds."""

    characters: Mapping[int, Who]
    """All of the campaign's but the retired, here or not."""
    npcs: Mapping[int, Who]
    present: frozenset[int]
    positions: Mapping[int, Point]
    ground: Ground
    arms_length: float

    @property
    def members(self) -> list[Who]:
        """Everyone in the encounter: characters first, and each in the order that they were made."""
        ids = sorted(self.present.union(self.positions))
        return [people[who] for people in (self.characters, self.npcs) for who in ids if who in people]

    def distance(self, who: int, to: int | Point) -> float | None:
        """None unless both have a position."""
        here = self.positions.get(who)
        there = to if isinstance(to, Point) else self.positions.get(to)
        return self.gap(here, there) if here and there else None

    def gap(self, here: Point, there: Point) -> float:
        """Between two people. On a map, those in neighbouring squares are at arm's length, corners too."""
        if self.ground.one_to_a_square and squares_apart(here, there, self.ground.square) <= 1:
            level = min(self.arms_length, here.level_distance_to(there))
            return round(math.hypot(level, here.z - there.z), 6)
        return here.distance_to(there)

    def can_reach(self, here: Point, there: Point, reach: float) -> bool:
        """Whether it is near enough, with no wall between."""
        return self.gap(here, there) <= reach and self.ground.cover(here, there) != "full"

    def wall_cover(
        self, who: int, to: int | Point, *, shooter_prone: bool = False, target_prone: bool = False
    ) -> WallCover:
        """What walls hide of a target: "full" is no line of fire. Nothing, unless both are placed."""
        here = self.positions.get(who)
        there = to if isinstance(to, Point) else self.positions.get(to)
        if here is None or there is None:
            return ""
        return self.ground.cover(here, there, shooter_prone=shooter_prone, target_prone=target_prone)

    def within(self, radius: float, of: Point) -> list[Who]:
        """Nearest first."""
        gaps = sorted((gap, who) for who, at in self.positions.items() if (gap := self.gap(at, of)) <= radius)
        return [found for _, who in gaps if (found := self.characters.get(who) or self.npcs.get(who))]


def battlefield_of(campaign: Campaign, scene: int) -> Battlefield:
    return Battlefield(
        campaign.derive(Combatant, 0, _by_id),
        campaign.derive(Combatant, scene, _by_id),
        campaign.derive(Presence, scene, _ids),
        campaign.derive(Position, scene, _points),
        ground_of(campaign, scene),
        campaign.book.arms_length,
    )


def _by_id(rows: list[Combatant]) -> dict[int, Who]:
    return {each.id: each.seen_as() for each in rows if not each.retired}


def _ids(rows: list[Presence]) -> frozenset[int]:
    return frozenset([each.who for each in rows])


def _points(rows: list[Position]) -> dict[int, Point]:
    return {each.who: each.at for each in rows}
