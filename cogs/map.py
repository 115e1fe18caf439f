"""/map."""

import asyncio

from discord import Attachment

from cogs.cards.maps import map_card, preview_card
from cogs.core import steps
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog
from cogs.core.context import Context
from cogs.core.inputs import download
from cogs.core.options import command
from cogs.core.suggestions.prepared import wall_heights
from data.files.battle_map import BattleMap, check_map_size, read_battle_map
from rules.actions.maps.layout import ClearMap, LoadMap, read_square
from rules.actions.maps.walls import DrawWall
from rules.engine import limits
from rules.model.maps import Grid, Wall


def _walls_in(file: BattleMap, square: float) -> tuple[Wall, ...]:
    """A file's lengths are in squares."""
    plain = Wall(0, 0, 0, 0)
    kinds = (
        (file.walls, plain),
        (file.doors, plain.but(kind="door")),
        (file.windows, plain.but(kind="window")),
    )
    walls = []
    for segments, kind in kinds:
        for segment in segments:
            x1, y1, x2, y2 = (round(each * square, 2) for each in segment)
            walls.append(kind.but(x1=x1, y1=y1, x2=x2, y2=y2))
    return tuple(walls)


class MapCog(GroupCog, group_name="map", group_description="The battle map, with its walls and doors"):
    @command(
        file="A Universal VTT file (.dd2vtt, .df2vtt, .uvtt), or a PNG, JPEG or WebP",
        squares="For a picture: how many squares it is across",
        roofed="Indoors or underground, so that no volley passes over its walls",
        square_size="The length of a square's side; 5 ft or 1.5 m if left out",
    )
    async def load(
        self,
        ctx: Context,
        file: Attachment,
        squares: int | None = None,
        roofed: bool = False,
        square_size: str | None = None,
    ) -> None:
        """GM: upload a battle map for this channel's encounter. You see it first"""
        game = await ctx.game()
        game.need_gm(LoadMap.gm_only)
        square = read_square(square_size, game.book.unit)
        check_map_size(file.size)
        found = await read_battle_map(await download(file, limits.MAP_UPLOAD), squares)
        picture = await ctx.campaigns.pictures.keep(ctx.campaign, found.picture)
        grid = Grid(found.columns, found.rows, square, roofed, picture)
        action = LoadMap(grid, await asyncio.to_thread(_walls_in, found, square))
        await ctx.show(preview_card(await steps.preview_of(ctx, action), action, game.book.unit))

    @command()
    async def show(self, ctx: Context) -> None:
        """See a large copy of the whole map, privately"""
        await ctx.show(map_card(await ctx.game()))

    @command()
    async def clear(self, ctx: Context) -> None:
        """GM: take the map and all its walls away"""
        await ctx.play(ClearMap())

    @command(
        start="A square such as C4, for its top left corner; or a position",
        end="C4 to C9 runs down the left of five squares, and C4 to H4 along the top of five",
        height=("Such as low, 20 with a parapet, door or remove. Left out: full", completer(wall_heights)),
    )
    async def wall(self, ctx: Context, start: str, end: str, height: str | None = None) -> None:
        """GM: draw a wall, a door or a window in the place of whatever is there, or remove one"""
        await ctx.play(DrawWall(start, end, height))
