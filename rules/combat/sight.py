"""Line of fire, and cover: the better of what the walls give and what /cover does."""

from rules.combat import roster
from rules.engine.errors import Forbidden
from rules.model.attack import Shelter
from rules.model.combatant import PRONE
from rules.model.encounter import Cover, Point
from rules.model.exchange import Attempt
from rules.model.fighter import Fighter
from rules.model.ground import WallCover

NO_LINE_OF_FIRE = "no line of fire"


class NoLineOfFire(Forbidden):
    """A wall or a shut door is in the way of a shot or a blow."""

    def __init__(self, message: str) -> None:
        super().__init__(message, NO_LINE_OF_FIRE)


def is_lying(fighter: Fighter) -> bool:
    return bool(fighter.has(PRONE) or fighter.down)


def wall_cover(attacker: Fighter, target: Fighter | Point) -> WallCover:
    field = attacker.game.battlefield
    if not field.ground.walls:
        return ""
    if isinstance(target, Point):
        return field.wall_cover(attacker.id, target, shooter_prone=is_lying(attacker))
    return field.wall_cover(
        attacker.id, target.id, shooter_prone=is_lying(attacker), target_prone=is_lying(target)
    )


def has_a_line(attacker: Fighter, target: Fighter | Point) -> bool:
    return wall_cover(attacker, target) != "full"


def need_a_line(attempt: Attempt[Fighter], target: Fighter | Point | None, *, lobbed: bool = False) -> None:
    attacker = attempt.attacker
    if target is None or has_a_line(attacker, target):
        return
    mark = attacker.game.battlefield.ground.name(target) if isinstance(target, Point) else target.name
    why = (
        "a wall is in the way, and the roof stops a volley"
        if lobbed
        else "a wall or a shut door is in the way"
    )
    attempt.forbid(NoLineOfFire(f"{attacker.name} has {NO_LINE_OF_FIRE} to {mark}: {why}."))


def shelter(shooter: Fighter, target: Fighter) -> Shelter | None:
    """Someone with no line of fire to them has high cover, should the GM allow the shot."""
    walls, taken = wall_cover(shooter, target), target.cover
    if walls in ("high", "full"):
        return Shelter("high", wall=True)
    if taken == "high":
        return Shelter("high")
    return Shelter("low", wall=bool(walls)) if walls or taken else None


def shelters_of_everyone(shooter: Fighter) -> dict[int, Shelter]:
    game, field = shooter.game, shooter.game.battlefield
    may_have_cover = {each.who for each in game.rows(Cover, game.scene)}
    if field.ground.walls:
        may_have_cover.update(field.positions)
    others = (roster.by_id(game, who) for who in sorted(may_have_cover - {shooter.id}))
    return {each.id: found for each in others if each and (found := shelter(shooter, each))}
