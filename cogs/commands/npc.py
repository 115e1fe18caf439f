"""/npc."""

from discord import Interaction
from discord.ext.commands import GroupCog

from cogs import autocomplete as ac
from cogs.buttons.forms import stats_form
from cogs.cards.card import Card
from cogs.cards.sheet import seen_sheet, sheet_card
from cogs.command import NPC, act, command, serve, show
from cogs.visit import Visit
from rules.actions.npcs import AddNpc, EditNpc, RemoveNpc, RevealNpc, npcs_named
from rules.model.game import Game
from rules.rows import Defence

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
        interaction: Interaction,
        name: str,
        template: str | None = None,
        stats: str | None = None,
        gear: str | None = None,
        count: int = 1,
        position: str | None = None,
        hidden: bool = False,
    ) -> None:
        """Bring on an NPC, or a group of them"""
        await act(
            interaction,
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
        defence="Their standing answer to being shot at",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: str,
        stats: str | None = None,
        gear: str | None = None,
        hidden: bool | None = None,
        defence: Defence | None = None,
    ) -> None:
        """Change an NPC or a group. With nothing given, the stats open in a form"""

        async def in_a_form(visit: Visit) -> None:
            game = await visit.look()
            game.need_gm(EditNpc.gm_only)
            form = stats_form(
                npcs_named(game, character)[0],
                lambda typed: EditNpc(character=character, stats=typed["stats"], replace=True),
            )
            await visit.reply.open_form(form)

        if stats or gear or defence or hidden is not None:
            await act(
                interaction,
                EditNpc(character=character, stats=stats, gear=gear, hidden=hidden, defence=defence),
            )
        else:
            await serve(interaction, in_a_form)

    @command(character=NPC)
    async def show(self, interaction: Interaction, character: str) -> None:
        """See an NPC's sheet, privately"""

        def card(game: Game) -> Card:
            return sheet_card(seen_sheet(npcs_named(game, character)[0]))

        await show(interaction, card)

    @command(character=NPC)
    async def reveal(self, interaction: Interaction, character: str) -> None:
        """Bring hidden NPCs into sight"""
        await act(interaction, RevealNpc(character=character))

    @command(character=NPC)
    async def remove(self, interaction: Interaction, character: str) -> None:
        """Take NPCs out of the encounter"""
        await act(interaction, RemoveNpc(character=character))
