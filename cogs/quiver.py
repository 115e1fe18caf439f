"""/quiver, and the buttons that repair and that page its history."""

from cogs.cards import presses
from cogs.cards.card import Card
from cogs.cards.history import PAGE, history_card
from cogs.cards.sheet import quiver_card, sheet_of, sheets_of
from cogs.core import large_cards
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog, pressed
from cogs.core.context import Context
from cogs.core.options import PEOPLE, READABLE, command
from cogs.core.suggestions import equipment
from rules.actions.gear.bench import Make, Repair, repair_button
from rules.actions.gear.quiver import Give, Restock
from rules.model.combatant import Ref

_ANY = ("Ammunition or a thrown weapon", completer(equipment.quiver_items))
_HELD = ("Something in the quiver", completer(equipment.held_items))
_DAMAGED = "Count the damaged ones instead of the serviceable"


async def _history(ctx: Context, character: Ref | None, before: int = 0) -> Card:
    game = await ctx.game()
    seen = sheet_of(game, character)
    entries = await ctx.log.of_quiver(ctx.campaign, seen.fighter.who.id, before or game.entry, PAGE)
    return await large_cards.make(game, lambda: history_card(game, seen, entries), entries)


class QuiverCog(GroupCog, group_name="quiver", group_description="Ammunition and thrown weapons"):
    @command(character=("Whose: a name, a list or party. Yours if left out", PEOPLE))
    async def show(self, ctx: Context, character: str | None = None) -> None:
        """See what is serviceable, loaded, damaged and on the field"""
        game = await ctx.game()
        await ctx.show(quiver_card(sheets_of(game, character)))

    @command(item=_ANY, damaged=_DAMAGED)
    async def add(
        self,
        ctx: Context,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Put some in"""
        await ctx.play(Restock(how="add", item=item, count=count, damaged=damaged, character=character))

    @command(item=_HELD, damaged=_DAMAGED)
    async def remove(
        self,
        ctx: Context,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Take some out"""
        await ctx.play(Restock(how="remove", item=item, count=count, damaged=damaged, character=character))

    @command(item=_ANY, damaged=_DAMAGED)
    async def set(
        self,
        ctx: Context,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Say how many there are, not counting any loaded or on the field"""
        await ctx.play(Restock(how="set", item=item, count=count, damaged=damaged, character=character))

    @command(
        to=("Who gets them; each in a list gets that many", PEOPLE),
        item=("Ammunition, a weapon, armour or other gear", completer(equipment.belongings)),
        count="One if left out",
    )
    async def give(
        self, ctx: Context, to: str, item: str, count: int = 1, character: str | None = None
    ) -> None:
        """Hand ammunition or gear to someone else"""
        await ctx.play(Give(to=to, item=item, count=count, character=character))

    @command(
        item=("Everything damaged if left out", completer(equipment.damaged_items)),
        hours="The time you have; all it takes if left out",
    )
    async def repair(
        self,
        ctx: Context,
        item: str | None = None,
        hours: float | None = None,
        character: str | None = None,
    ) -> None:
        """Mend damaged shafts, or a damaged launcher"""
        await ctx.play(Repair(item=item, hours=hours, character=character))

    @command(item=("Arrows or bolts", completer(equipment.fletched_items)), dozens="One if left out")
    async def make(
        self, ctx: Context, item: str, dozens: int | None = None, character: str | None = None
    ) -> None:
        """Make new arrows at the bench, in rules that have fletching"""
        await ctx.play(Make(item, dozens, character))

    @command(character=READABLE)
    async def history(self, ctx: Context, character: str | None = None) -> None:
        """See where every shaft went"""
        await ctx.show(await _history(ctx, character))

    @pressed(presses.HistoryPage)
    async def history_page_button(self, ctx: Context, press: presses.HistoryPage) -> None:
        await ctx.show(await _history(ctx, press.who, press.before), in_place=True)

    @pressed(presses.Repair)
    async def repair_button(self, ctx: Context, press: presses.Repair) -> None:
        await ctx.play(Repair(character=press.who, once=repair_button(press.after, press.who)))
