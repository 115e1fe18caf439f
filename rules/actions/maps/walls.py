"""Drawing a wall, a door or a window, and taking one away."""

import re

from rules.actions.action import Action
from rules.actions.maps.layout import add_walls, warn_of_the_misplaced
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.encounter import Point
from rules.model.game import Game
from rules.model.ground import Ground
from rules.model.maps import Door, Wall, Walls
from rules.model.terrain.cutting import without
from rules.model.terrain.index import top_of
from rules.parsing import distance
from rules.parsing.text import quoted

REMOVE, WITH_PARAPET = "remove", "with a parapet"

_PARAPET = re.compile(r"(?:(?:with |and )(?:a )?)?parapet")
_NEAR_ENOUGH = 0.3
"""In squares. A map's own walls seldom lie exactly on the grid's lines."""


class WallDrawn(Event, frozen=True, tag="wall_drawn"):
    heading = "Map"

    wall: Wall
    squares: tuple[str, str]
    """The names of its ends, if they were given as squares."""
    removed: bool = False

    def text(self, words: Wording) -> str:
        wall = self.wall
        start = Point(wall.x1, wall.y1).text(words.unit, self.squares[0])
        end = Point(wall.x2, wall.y2).text(words.unit, self.squares[1])
        if self.removed:
            return f"The wall from {start} to {end} is taken away."
        if wall.kind:
            what = "An open door" if wall.open else f"A {wall.kind}"
        else:
            what = f"A wall {distance.number(wall.height)} {words.unit} high" if wall.height else "A wall"
        return f"{what} runs from {start} to {end}."


def named_walls(ground: Ground) -> dict[str, Wall]:
    """What the height option takes besides a number, each as a wall with no ends."""
    sizes, wall = ground.sizes, Wall(0, 0, 0, 0)
    return {
        "low": wall.but(height=sizes.low_wall),
        "high": wall.but(height=sizes.high_wall),
        "parapet": wall.but(height=sizes.low_wall),
        "palisade": wall.but(height=sizes.palisade),
        "full": wall,
        "door": wall.but(kind="door"),
        "open door": wall.but(kind="door", open=True),
        "window": wall.but(kind="window"),
    }


def _read_height(ground: Ground, text: str) -> Wall | None:
    """None takes a wall away. A parapet stands a low wall's height above the walk behind it."""
    typed, named = (
        " ".join(limits.short_enough("A height", text, limits.NAME).lower().split()),
        named_walls(ground),
    )
    if typed in (REMOVE, "none", "0"):
        return None
    if found := named.get(typed.removesuffix(" wall")):
        return found
    length, parapets = _PARAPET.subn("", typed, count=1)
    if not re.search("[0-9]", length):
        raise Refusal(
            f"I cannot read {quoted(text)} as a wall's height. Give a number, such as 20 or "
            f"20 {WITH_PARAPET}, or one of: {', '.join(named)}, {REMOVE}."
        )
    height = distance.read_distance(length, ground.unit) + parapets * ground.sizes.low_wall
    if height > limits.WALL_HEIGHT:
        raise OverLimit(f"A wall can be {limits.WALL_HEIGHT:,} {ground.unit} high at most. Use full instead.")
    return Wall(0, 0, 0, 0, round(height, 6)) if height else None


def _read_end(ground: Ground, text: str) -> tuple[Point, str]:
    """A square stands for its top left corner, so that walls run between squares and meet at their ends.

    The squares just past the map's right and bottom edges name the corners on those edges.
    """
    at, name = Point(*distance.read_position(text, ground.unit, ground.square)), ""
    if at.z:
        raise Refusal(f"{quoted(text)} has a height. Give the wall's own with the height option.")
    if square := distance.square_in(text):
        column, row, _ = square
        at, name = (
            Point().shifted(column * ground.square, row * ground.square),
            distance.square_name(column, row),
        )
    ground.need_on_map(at, text)
    return at, name


def _to_the_edge(ground: Ground, end: Point, other: Point) -> Point:
    """A wall down to the last row, or across to the last column, is meant to leave no way round its end."""
    grid = ground.grid
    if grid and end.x == other.x and end.y > max(other.y, grid.depth - 1.5 * grid.square):
        return end.but(y=grid.depth)
    if grid and end.y == other.y and end.x > max(other.x, grid.width - 1.5 * grid.square):
        return end.but(x=grid.width)
    return end


def _cut_out(game: Game, line: Wall, tolerance: float) -> list[Wall]:
    """Take away whatever lies along a line. Returns the walls that were cut."""
    cut = []
    for row in game.rows(Walls, game.scene):
        kept = []
        for wall in row.walls:
            left = without(wall, line, tolerance)
            kept += [wall] if left is None else left
            cut += [] if left is None else [wall]
        game.write(Walls, game.scene, row.id, row.but(walls=tuple(kept)) if kept else None)
    for door in game.rows(Door, game.scene):
        if (left := without(door.wall, line, tolerance)) is not None:
            cut.append(door.wall)
            game.drop(door)
            add_walls(game, left)
    return cut


class DrawWall(Action, frozen=True, tag="draw_wall"):
    """It takes the place of whatever was along its line, which is how a door is put in a wall."""

    kind, gm_only = "map", "draw walls"
    safe_options = ("start", "end", "height")

    start: str
    end: str
    height: str | None = None

    def apply(self, game: Game) -> None:
        ground = game.battlefield.ground
        drawn = _read_height(ground, self.height or "full")
        (start, start_name), (end, end_name) = _read_end(ground, self.start), _read_end(ground, self.end)
        if start.distance_to(end) < ground.sizes.crack:
            raise Refusal(
                "A wall needs two different ends. It runs between the top left corners of two squares: "
                "C4 to C5 is the left side of C4, and C4 to D4 is its top."
            )
        if not ground.grid and start.distance_to(end) > limits.MAP_SQUARES * ground.square:
            raise OverLimit(f"A wall can be {limits.MAP_SQUARES} squares long at most.")
        if start_name and end_name and not (drawn and drawn.kind):
            start, end = _to_the_edge(ground, start, end), _to_the_edge(ground, end, start)

        wall = (drawn or Wall(0, 0, 0, 0)).but(x1=start.x, y1=start.y, x2=end.x, y2=end.y)
        cut = _cut_out(game, wall, _NEAR_ENOUGH * ground.square)
        if drawn is None and not cut:
            raise NothingToDo(
                f"No wall runs from {quoted(self.start)} to {quoted(self.end)}. /map show has them."
            )
        if wall.kind and cut:
            # A gate is no taller than its wall, so those up on the wall can shoot over it.
            wall = wall.but(height=max(cut, key=top_of).height)
        add_walls(game, [wall] if drawn else [])
        game.emit(WallDrawn(wall, (start_name, end_name), removed=drawn is None), to=EVERYONE)
        warn_of_the_misplaced(game)
