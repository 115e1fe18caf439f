"""Putting someone in a place, and the cover that they leave by it."""

from collections.abc import Sequence
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit
from rules.engine.events import Style, Wording
from rules.model.combatant import Deed, Ref, Weight
from rules.model.encounter import BySquares, Cover, Point, Position
from rules.model.fighter import Fighter
from rules.model.game import Game


class Moved(Deed, frozen=True, tag="moved"):
    heading, style = "Move", Style.PRELUDE
    weight = Weight.MAIN

    to: Point
    in_formation: bool = False
    square: BySquares = ""

    def predicate(self, words: Wording) -> str:
        return f"moves {self._where(words)}"

    def of_several(self, words: Wording) -> str:
        return f"move {self._where(words)}"

    def _where(self, words: Wording) -> str:
        return f"{'in formation ' if self.in_formation else ''}to {self.to.text(words.unit, self.square)}"


class CoverTaken(Deed, frozen=True, tag="cover_taken"):
    heading, style = "Cover", Style.PRELUDE
    weight = Weight.MAIN

    height: str = ""

    def predicate(self, words: Wording) -> str:
        return f"takes {self.height} cover" if self.height else "leaves cover"

    def of_several(self, words: Wording) -> str:
        return f"take {self.height} cover" if self.height else "leave cover"


def in_ranks(game: Game, front: Point, count: int) -> list[Point]:
    """The first stands on the spot, the rest to either side, and further ranks behind."""
    gap: float = game.settings.rank_spacing
    ground, abreast = game.battlefield.ground, 10 if count <= 50 else 20
    if ground.one_to_a_square:
        gap = max(1, round(gap / ground.square)) * ground.square
    spots = (divmod(n, abreast) for n in range(count))
    ranks = [front.shifted(rank * gap, (file + 1) // 2 * (gap if file % 2 else -gap)) for rank, file in spots]
    return with_room(game, ranks)


def with_room(game: Game, spots: Sequence[Point], movers: Sequence[Fighter] = ()) -> list[Point]:
    """A formation, fitted round the walls and whoever else can be seen to stand there."""
    field, leaving = game.battlefield, {each.id for each in movers}
    staying = (who.id for who in field.members if not who.hidden and who.id not in leaving)
    return field.ground.make_room(spots, (field.positions[who] for who in staying if who in field.positions))


def need_on_the_map(game: Game, at: Point) -> None:
    if max(abs(at.x), abs(at.y), abs(at.z)) > limits.DISTANCE:
        raise OverLimit(f"That is off the map, which ends at {limits.DISTANCE:,} {game.book.unit}.")


def tell_place(fighter: Fighter, at: Point, *, in_formation: bool = False) -> None:
    fighter.tell(Moved(fighter.who, at, in_formation, fighter.game.battlefield.ground.by_squares(at)))


def place(fighter: Fighter, at: Point) -> None:
    game = fighter.game
    need_on_the_map(game, at)
    if fighter.cover and fighter.position not in (None, at):
        set_cover(fighter, "none")
    fighter.join()
    game.put(Position(game.scene, fighter.id, at))


class TakeCover(Action, frozen=True, tag="cover"):
    kind = "cover"
    safe_options = ("height", "character")
    height: Literal["low", "high", "none"]
    character: Ref | None = None

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), self._need_a_change)

    def apply(self, game: Game) -> None:
        for fighter in roster.each_of(roster.actors(game, self.character), self._need_a_change):
            set_cover(fighter, self.height)

    def _need_a_change(self, fighter: Fighter) -> None:
        if not fighter.game.gm:
            fighter.need_able()
        if (fighter.cover or "none") == self.height:
            state = f"in {fighter.cover} cover already" if fighter.cover else "not in cover"
            raise NothingToDo(f"{fighter.name} is {state}.", cause=state)


def set_cover(fighter: Fighter, height: Literal["low", "high", "none"]) -> None:
    game = fighter.game
    fighter.join()
    game.write(
        Cover, game.scene, fighter.id, None if height == "none" else Cover(game.scene, fighter.id, height)
    )
    fighter.tell(CoverTaken(fighter.who, fighter.cover))
