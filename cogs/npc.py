"""/npc."""

from cogs.cards.sheet import seen_sheet, sheet_card
from cogs.core import autocomplete as ac
from cogs.core.components import GroupCog, take_step
from cogs.core.context import Context
from cogs.core.forms import stats_form
from cogs.core.options import NPC, command
from cogs.core.steps import NextStep
from rules.actions.npcs import AddNpc, EditNpc, RemoveNpc, RevealNpc, npcs_named
from rules.parsing.stats import stats_line

_GEAR = ac.completer(ac.items, several=True)
_HIDDEN = "Players cannot know of them until they are revealed"


class NpcCog(GroupCog, group_name="npc", group_description="GM: the NPCs of this encounter"):
    @command(
        name="What they are called",
        gear=("Added to the template's, with commas between. A number gives a quiver: 6 Javelin", _GEAR),
        count="More than one makes a numbered group, in ranks",
        position="Where they stand: 120, or 120 15",
        hidden=_HIDDEN,
    )
    async def add(
        self,
        ctx: Context,
        name: str,
        template: str | None = None,
        stats: str | None = None,
        gear: str | None = None,
        count: int = 1,
        position: str | None = None,
        hidden: bool = False,
    ) -> None:
        """Bring on an NPC, or a group of them"""
        await ctx.play(
            AddNpc(
                name=name,
                template=template,
                stats=stats,
                gear=gear,
                count=count,
                position=position,
                hidden=hidden,
            ),
        )

    @command(
        character=NPC,
        gear=("All of their gear, with commas between, or none", _GEAR),
        hidden=_HIDDEN,
        defence=("Their standing answer to an attack", ac.completer(ac.defences)),
    )
    async def edit(
        self,
        ctx: Context,
        character: str,
        stats: str | None = None,
        gear: str | None = None,
        hidden: bool | None = None,
        defence: str | None = None,
    ) -> None:
        """Change an NPC or a group. With nothing given, the stats open in a form"""
        if stats or gear or defence or hidden is not None:
            await ctx.play(
                EditNpc(character=character, stats=stats, gear=gear, hidden=hidden, defence=defence)
            )
        else:
            game = await ctx.game()
            game.need_gm(EditNpc.gm_only)
            first = npcs_named(game, character)[0]
            edit = EditNpc(character=character, stats="", shown=stats_line(first.sheet.stats))
            await take_step(ctx, NextStep("Edit the stats", (edit,), stats_form(first)))

    @command(character=NPC)
    async def show(self, ctx: Context, character: str) -> None:
        """See an NPC's sheet, privately"""
        await ctx.show(sheet_card(seen_sheet(npcs_named(await ctx.game(), character)[0]), ctx.campaign))

    @command(character=NPC)
    async def reveal(self, ctx: Context, character: str) -> None:
        """Bring hidden NPCs into sight"""
        await ctx.play(RevealNpc(character=character))

    @command(character=NPC)
    async def remove(self, ctx: Context, character: str) -> None:
        """Take NPCs out of the encounter"""
        await ctx.play(RemoveNpc(character=character))
