"""Setting and lifting a condition by name."""

from typing import Generic, TypeVar

from rules.model.fighter import Fighter

F = TypeVar("F", bound=Fighter)


class Affliction(Generic[F]):
    """One condition on one combatant, who may or may not suffer it. A ruleset's own states extend it."""

    def __init__(self, fighter: F, name: str) -> None:
        self.fighter, self.name = fighter, name

    @property
    def is_suffered(self) -> bool:
        return self.fighter.has(self.name)

    @property
    def worse(self) -> str:
        """The state that they are in, if this is a milder one of its kind."""
        return ""

    @property
    def is_as_bad_as_what_waits(self) -> bool:
        """Whether they suffer it, and no harm that waits on their answer could make it worse."""
        return False

    @property
    def only_gm_lifts(self) -> bool:
        return any(each.imposed for each in self.fighter.conditions if each.name == self.name)

    def outlasts(self, entry: int) -> bool:
        """Whether they would still suffer it once the rounds that an entry set ran out. 0 is no entry."""
        return any(each.name == self.name and (each.cause or not entry) for each in self.fighter.conditions)

    def impose(self) -> None:
        self.fighter.gain(self.name, imposed=self.fighter.game.gm)

    def lift(self) -> None:
        self.fighter.lose(self.name)

    def expire(self, entry: int) -> None:
        """End what that entry imposed, and leave the like that an attack has brought since."""
        fighter = self.fighter
        fighter.forget_lapsed_evasion()
        fighter.game.drop(*(each for each in fighter.conditions if each.name == self.name and not each.cause))
