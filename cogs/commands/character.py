"""/character."""

from discord import Attachment, Interaction, Member
from discord.ext.commands import GroupCog

from cogs import autocomplete as ac
from cogs.buttons.forms import stats_form
from cogs.cards.card import Card
from cogs.cards.sheet import roster_card, sheet_card, sheet_of
from cogs.command import READABLE, act, command, serve, show
from cogs.transfer import download
from cogs.visit import Visit
from data.files.character import character_json, read_character
from rules.actions.arrive import ImportCharacter
from rules.actions.characters import (
    CreateCharacter,
    EditCharacter,
    Equip,
    Retire,
    SetDefence,
    Unequip,
    UseCharacter,
)
from rules.actions.health import SetCondition
from rules.combat import roster
from rules.engine import limits
from rules.model.game import Game
from rules.rows import Defence


class CharacterCog(GroupCog, group_name="character", group_description="Your characters"):
    @command(name="What they are called")
    async def create(
        self, interaction: Interaction, name: str, template: str | None = None, stats: str | None = None
    ) -> None:
        """Make a character"""
        await act(interaction, CreateCharacter(name=name, template=template, stats=stats))

    @command(name="A new name", player="GM: give the character to this player")
    async def edit(
        self,
        interaction: Interaction,
        stats: str | None = None,
        name: str | None = None,
        player: Member | None = None,
        character: str | None = None,
    ) -> None:
        """Change stats or the name. With nothing given, the stats open in a form"""

        async def in_a_form(visit: Visit) -> None:
            fighter = roster.actor(await visit.look(), character)
            form = stats_form(
                fighter,
                lambda typed: EditCharacter(stats=typed["stats"], replace=True, character=f"#{fighter.id}"),
            )
            await visit.reply.open_form(form)

        if stats or name or player:
            user = (player.id, player.display_name) if player else None
            await act(interaction, EditCharacter(stats=stats, name=name, player=user, character=character))
        else:
            await serve(interaction, in_a_form)

    @command(character=READABLE)
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """See a sheet"""
        await show(interaction, lambda game: sheet_card(sheet_of(game, character)))

    @command("list")
    async def list_all(self, interaction: Interaction) -> None:
        """List the campaign's characters"""
        await show(interaction, roster_card)

    @command(character=("One of yours, retired or not", ac.completer(ac.own_characters)))
    async def use(self, interaction: Interaction, character: str) -> None:
        """Choose which of your characters commands act for"""
        await act(interaction, UseCharacter(character=character))

    @command(item=("A weapon, armour, a shield or a spanner", ac.completer(ac.gear)))
    async def equip(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Take up a piece of gear"""
        await act(interaction, Equip(item=item, character=character))

    @command(item=("Something they carry", ac.completer(ac.worn)))
    async def unequip(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        """Put a piece of gear away"""
        await act(interaction, Unequip(item=item, character=character))

    @command(choice="ask waits for your click; the others answer at once")
    async def defence(self, interaction: Interaction, choice: Defence, character: str | None = None) -> None:
        """Set your standing answer to being shot at"""
        await act(interaction, SetDefence(choice=choice, character=character))

    @command()
    async def condition(
        self,
        interaction: Interaction,
        condition: str | None = None,
        off: bool = False,
        fatigue: int | None = None,
        character: str | None = None,
    ) -> None:
        """Set or lift your own condition, or set your fatigue"""
        await act(
            interaction, SetCondition(condition=condition, off=off, fatigue=fatigue, character=character)
        )

    @command(character=READABLE)
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        """Download a sheet and its quiver as JSON"""

        def card(game: Game) -> Card:
            seen = sheet_of(game, character)
            file = ("character.json", character_json(seen, game.ruleset.name))
            return Card(
                "Exported", ["/character import reads this file."], author=seen.fighter.who.name, file=file
            )

        await show(interaction, card)

    @command("import", file="A file from /character export", name="Another name, if theirs is taken")
    async def import_file(self, interaction: Interaction, file: Attachment, name: str | None = None) -> None:
        """Bring a character in from a file, as a new character of yours"""

        async def work(visit: Visit) -> None:
            await visit.act(
                ImportCharacter(sheet=read_character(await download(file, limits.UPLOAD)), name=name)
            )

        await serve(interaction, work)

    @command()
    async def retire(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a character out of play. Their sheet and quiver are kept"""
        await act(interaction, Retire(character=character))
