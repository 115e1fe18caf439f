"""/npc."""

from discord import User

from cogs.cards import presses
from cogs.cards.library import library_card, saved_npc_card
from cogs.cards.sheet import seen_sheet, sheets_card
from cogs.cards.spent import without_spent_buttons
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog, pressed, take_step
from cogs.core.context import Context
from cogs.core.forms import stats_form, stats_in_form
from cogs.core.inputs import person
from cogs.core.options import NPC, command
from cogs.core.suggestions import equipment, people, prepared, rulebook
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.people.library import DeleteSavedNpc, SaveNpc
from rules.actions.people.morale import TypedMorale
from rules.actions.people.npcs import AddNpc, EditNpc, RevealNpc, npcs_named
from rules.actions.people.removing import RemoveNpc
from rules.actions.people.tactics import TypedTactics
from rules.engine.steps import Step
from rules.model.library import saved_npc

_GEAR = completer(equipment.items, several=True)
_HIDDEN = "Players cannot know of them until they are revealed"
_BODY = ("A beast's body, with its hit locations and natural attacks (mastery)", completer(prepared.bodies))
_SCALE = "How much it takes to wound them: 1 is a human, 1.5 half as much again (mastery)"
_HIDE = "Natural armour all over, against every aspect (mastery)"
_SIDE = ("foe (the default), ally, neutral, or any name for a further faction", completer(people.sides))
_TACTICS = "How they fight when they play themselves. The default follows from their gear or body"
_SAVED = completer(prepared.saved_npcs)


class NpcCog(
    GroupCog, group_name="npc", group_description="GM: the NPCs of this encounter, and the saved ones"
):
    @command(
        name="What they are called; the template's name if left out",
        template=("One of your saved NPCs, a ready-made foe or a beast", completer(prepared.npc_templates)),
        gear=("Added to the template's, with commas between. A number gives a quiver: 6 Javelin", _GEAR),
        count="More than one makes a numbered group, in ranks",
        position="Where they stand: 120, or 120 15",
        hidden=_HIDDEN,
        body=_BODY,
        scale=_SCALE,
        hide=_HIDE,
        side=_SIDE,
        tactics=_TACTICS,
    )
    async def add(
        self,
        ctx: Context,
        name: str | None = None,
        template: str | None = None,
        stats: str | None = None,
        gear: str | None = None,
        count: int = 1,
        position: str | None = None,
        hidden: bool = False,
        body: str | None = None,
        scale: float | None = None,
        hide: int | None = None,
        side: str | None = None,
        tactics: TypedTactics | None = None,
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
                body=body,
                scale=scale,
                hide=hide,
                side=side,
                tactics=tactics,
            ),
        )

    @command(
        character=NPC,
        gear=("All of their gear, with commas between, or none", _GEAR),
        hidden=_HIDDEN,
        defence=("Their standing answer to an attack", completer(rulebook.defences)),
        body=_BODY,
        scale=_SCALE,
        hide=_HIDE,
        side=_SIDE,
        tactics=_TACTICS,
        morale="Call a morale test, have them rally their side, or set their state. Players are not told",
        player="A player who is to run them, and see their numbers. Name yourself to take them back",
        notes="Your own notes on them, in place of the last. Players never see them",
    )
    async def edit(
        self,
        ctx: Context,
        character: str,
        stats: str | None = None,
        gear: str | None = None,
        hidden: bool | None = None,
        defence: str | None = None,
        body: str | None = None,
        scale: float | None = None,
        hide: int | None = None,
        side: str | None = None,
        tactics: TypedTactics | None = None,
        morale: TypedMorale | None = None,
        player: User | None = None,
        notes: str | None = None,
    ) -> None:
        """Change an NPC or a group. With nothing given, the stats open in a form"""
        edit = EditNpc(
            character=character,
            stats=stats,
            gear=gear,
            hidden=hidden,
            defence=defence,
            body=body,
            scale=scale,
            hide=hide,
            notes=notes,
            morale=morale,
            player=person(player) if player else None,
            side=side,
            tactics=tactics,
        )
        if edit != EditNpc(character):
            await ctx.play(edit)
        else:
            game = await ctx.game()
            game.need_gm(EditNpc.gm_only)
            first = npcs_named(game, character)[0]
            edit = EditNpc(character=character, stats="", shown=stats_in_form(first))
            await take_step(ctx, Step("Edit the stats", (edit,), stats_form(first)))

    @command(character=NPC)
    async def show(self, ctx: Context, character: str) -> None:
        """See an NPC's sheet, privately"""
        game = await ctx.game()
        card = sheets_card([seen_sheet(each) for each in npcs_named(game, character)])
        await ctx.show(without_spent_buttons(game, card))

    @command(character=NPC)
    async def reveal(self, ctx: Context, character: str) -> None:
        """Bring hidden NPCs into sight"""
        await ctx.play(RevealNpc(character=character))

    @command(character=NPC)
    async def remove(self, ctx: Context, character: str) -> None:
        """Take NPCs out of the encounter"""
        await ctx.play(RemoveNpc(character=character))

    @command(
        character=("An NPC, or a group whose members are alike", completer(people.npcs)),
        name=("What to save them as; their own name if left out. A name in use is replaced", _SAVED),
    )
    async def save(self, ctx: Context, character: str, name: str | None = None) -> None:
        """Put an NPC in the library, to use as a template in any channel. Only GMs see it"""
        await ctx.play(SaveNpc(character, name))

    @command(name=("One to see in full", _SAVED))
    async def library(self, ctx: Context, name: str | None = None) -> None:
        """List the saved NPCs, privately"""
        game = await ctx.game()
        await ctx.show(saved_npc_card(saved_npc(game, name)) if name else library_card(game))

    @command(name=("A saved NPC", _SAVED))
    async def delete(self, ctx: Context, name: str) -> None:
        """Delete a saved NPC from the library"""
        await ctx.play(DeleteSavedNpc(name))

    @pressed(presses.LibraryPage)
    async def library_page_button(self, ctx: Context, press: presses.LibraryPage) -> None:
        await ctx.show(library_card(await ctx.game(), press.page), in_place=True)

    @pressed(presses.Keep)
    async def keep_button(self, ctx: Context, press: presses.Keep) -> None:
        await ctx.play(KeepUnrevealed.button(press.entry))
