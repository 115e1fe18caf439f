"""Loading a whole map, and clearing it away."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.combat.wording import called
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.combatant import Who
from rules.model.game import Game
from rules.model.maps import BattleMap, Door, Grid, Layout, Wall, Walls
from rules.parsing.distance import SQUARE, number, read_distance
from rules.parsing.text import listed, plural

_WALLS_IN_A_ROW = 40


class MapLoaded(Event, frozen=True, tag="map_loaded"):
    heading = "Map"

    columns: int
    rows: int
    square: float
    walls: int = 0
    doors: int = 0
    roofed: bool = False

    def text(self, words: Wording) -> str:
        facts = [plural(count, noun) for count, noun in ((self.walls, "wall"), (self.doors, "door")) if count]
        if self.roofed:
            facts.append("a roof")
        size = f"{self.columns} × {self.rows} squares of {number(self.square)} {words.unit}"
        return f"The map is {size}, with {listed(facts) or 'no walls'}."


class MapReplaced(Event, frozen=True, tag="map_replaced"):
    sentence = "It takes the place of the map and walls that were here, which /undo brings back."


class Misplaced(Event, frozen=True, tag="misplaced"):
    """Those whose positions were given before the map or the wall was there."""

    who: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"Off the map or in a wall: {called(self.who)}. Place them with /move."


class MapCleared(Event, frozen=True, tag="map_cleared"):
    heading = "Map"
    sentence = "The map and its walls are cleared away. Everyone stays where they stand."


def read_square(text: str | None, unit: str) -> float:
    """The length of a square's side."""
    length = read_distance(text, unit) if text else float(SQUARE[unit])
    if not limits.SMALLEST_SQUARE <= length <= limits.LARGEST_SQUARE:
        raise OverLimit(
            f"A square must be from {limits.SMALLEST_SQUARE} to {limits.LARGEST_SQUARE} {unit} across, "
            f"not {number(length)}."
        )
    return length


def add_walls(game: Game, walls: Iterable[Wall]) -> None:
    plain = []
    for wall in walls:
        if wall.kind == "door":
            game.put(Door(game.scene, game.new_id(), wall))
        else:
            plain.append(wall)
    for first in range(0, len(plain), _WALLS_IN_A_ROW):
        game.put(Walls(game.scene, game.new_id(), tuple(plain[first : first + _WALLS_IN_A_ROW])))
    if len(game.battlefield.ground.walls) > limits.WALLS:
        raise OverLimit(f"That would pass the limit of {limits.WALLS:,} walls and doors on a map.")


def lay_out(game: Game, layout: Layout) -> None:
    """Put a map in the place of whatever was here."""
    scene = game.scene
    game.drop(game.get(BattleMap, scene), *game.rows(Walls, scene), *game.rows(Door, scene))
    if layout.grid:
        game.put(BattleMap(scene, layout.grid))
    add_walls(game, layout.walls)


def warn_of_the_misplaced(game: Game) -> None:
    field = game.battlefield
    ground, placed = field.ground, field.positions
    misplaced = [
        who
        for who in field.members
        if (at := placed.get(who.id)) and (ground.in_wall(at) or not ground.on_map(at))
    ]
    if misplaced:
        game.emit(Misplaced(tuple(misplaced)))


class LoadMap(Action, frozen=True, tag="load_map"):
    kind, gm_only = "map", "load a map"

    grid: Grid
    walls: tuple[Wall, ...] = ()

    def apply(self, game: Game) -> None:
        grid, replaces = self.grid, game.battlefield.ground.mapped
        lay_out(game, Layout(grid, self.walls))
        doors = len(game.rows(Door, game.scene))
        walls = len(self.walls) - doors
        game.emit(MapLoaded(grid.columns, grid.rows, grid.square, walls, doors, grid.roofed), to=EVERYONE)
        if replaces:
            game.emit(MapReplaced())
        warn_of_the_misplaced(game)


class ClearMap(Action, frozen=True, tag="clear_map"):
    kind, gm_only = "map", "clear the map"
    safe_options = ()

    def apply(self, game: Game) -> None:
        if not game.battlefield.ground.mapped:
            raise NothingToDo("There is no map here, and no walls.")
        lay_out(game, Layout())
        game.emit(MapCleared(), to=EVERYONE)
