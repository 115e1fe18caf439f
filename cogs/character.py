"""/character."""

from discord import Attachment, User

from cogs.cards import presses
from cogs.cards.card import Card
from cogs.cards.sheet import EditNotes, roster_card, sheet_of, sheets_card, sheets_of
from cogs.cards.spent import without_spent_buttons
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog, pressed, take_step
from cogs.core.context import Context
from cogs.core.forms import notes_form, stats_form, stats_in_form
from cogs.core.inputs import download, person
from cogs.core.options import READABLE, command
from cogs.core.suggestions import equipment, people, rulebook
from data.files.character import character_json, read_character
from rules.actions.effects.conditions import SetCondition
from rules.actions.people.characters import CreateCharacter, EditCharacter, Retire, UseCharacter
from rules.actions.people.imports import ImportCharacter
from rules.actions.people.notes import need_to_edit_notes
from rules.actions.people.sheets import Equip, SetDefence, Unequip
from rules.combat import roster
from rules.engine import limits
from rules.engine.steps import Step


class CharacterCog(GroupCog, group_name="character", group_description="Your characters"):
    @command(name="What they are called")
    async def create(
        self, ctx: Context, name: str, template: str | None = None, stats: str | None = None
    ) -> None:
        """Make a character"""
        await ctx.play(CreateCharacter(name=name, template=template, stats=stats))

    @command(
        name="A new name",
        side=("GM: whose side they are on, until the encounter ends", completer(people.sides)),
        player="GM: give the character to this player",
        notes="Such as rope and pence, in place of the last. Notes on the sheet edits them",
    )
    async def edit(
        self,
        ctx: Context,
        stats: str | None = None,
        name: str | None = None,
        notes: str | None = None,
        player: User | None = None,
        side: str | None = None,
        character: str | None = None,
    ) -> None:
        """Change stats, notes or the name. With nothing given, the stats open in a form"""
        if stats or name or notes or player or side:
            user = person(player) if player else None
            await ctx.play(
                EditCharacter(
                    stats=stats, name=name, player=user, character=character, notes=notes, side=side
                )
            )
        else:
            fighter = roster.actor(await ctx.game(), character)
            edit = EditCharacter(stats="", shown=stats_in_form(fighter), character=fighter.id)
            await take_step(ctx, Step("Edit the stats", (edit,), stats_form(fighter)))

    @command(character=READABLE)
    async def show(self, ctx: Context, character: str | None = None) -> None:
        """See a sheet"""
        game = await ctx.game()
        await ctx.show(without_spent_buttons(game, sheets_card(sheets_of(game, character))))

    @command("list")
    async def list_all(self, ctx: Context) -> None:
        """List the campaign's characters"""
        await ctx.show(roster_card(await ctx.game()))

    @command(character=("One of yours, retired or not", completer(people.own_characters)))
    async def use(self, ctx: Context, character: str) -> None:
        """Choose which of your characters commands act for"""
        await ctx.play(UseCharacter(character=character))

    @command(
        item=("Weapons, armour and the like, with commas between", completer(equipment.gear, several=True))
    )
    async def equip(self, ctx: Context, item: str, character: str | None = None) -> None:
        """Take up gear"""
        await ctx.play(Equip(item=item, character=character))

    @command(item=("Something they carry", completer(equipment.worn, several=True)))
    async def unequip(self, ctx: Context, item: str, character: str | None = None) -> None:
        """Put a piece of gear away"""
        await ctx.play(Unequip(item=item, character=character))

    @command(choice=("ask waits for your click; the others answer at once", completer(rulebook.defences)))
    async def defence(self, ctx: Context, choice: str, character: str | None = None) -> None:
        """Set your standing answer to an attack"""
        await ctx.play(SetDefence(choice=choice, character=character))

    @command()
    async def condition(
        self,
        ctx: Context,
        condition: str | None = None,
        off: bool = False,
        fatigue: int | None = None,
        rounds: int | None = None,
        character: str | None = None,
    ) -> None:
        """Set or lift your own condition, or set your fatigue"""
        await ctx.play(SetCondition(condition, off, fatigue, rounds, character))

    @command(character=READABLE)
    async def export(self, ctx: Context, character: str | None = None) -> None:
        """Download a sheet and its quiver as JSON"""
        game = await ctx.game()
        seen = sheet_of(game, character)
        file = ("character.json", character_json(seen, game.book.name))
        lines = ["/character import reads this file."]
        await ctx.show(Card("Exported", lines, author=seen.fighter.who.name, file=file))

    @command("import", file="A file from /character export", name="Another name, if theirs is taken")
    async def import_file(self, ctx: Context, file: Attachment, name: str | None = None) -> None:
        """Bring a character in from a file, as a new character of yours"""
        sheet = read_character(await download(file, limits.UPLOAD))
        await ctx.play(ImportCharacter(sheet, name))

    @command()
    async def retire(self, ctx: Context, character: str | None = None) -> None:
        """Take a character out of play. Their sheet and quiver are kept"""
        await ctx.play(Retire(character=character))

    @pressed(presses.RosterPage)
    async def roster_page_button(self, ctx: Context, press: presses.RosterPage) -> None:
        await ctx.show(roster_card(await ctx.game(), press.page), in_place=True)

    @pressed(EditNotes)
    async def notes_button(self, ctx: Context, press: EditNotes) -> None:
        fighter = roster.actor(await ctx.game(), press.who)
        need_to_edit_notes(fighter)
        edit = EditCharacter(character=fighter.id, notes="", notes_shown=fighter.sheet.notes)
        await take_step(ctx, Step("Edit the notes", (edit,), notes_form(fighter)))
