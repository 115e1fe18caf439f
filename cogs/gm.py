"""/gm. Discord gives a command one owner, so its longer subcommands call on the cog of their subject."""

from typing import Literal

from discord import Attachment, Role, User, app_commands

from cogs import campaign as campaigns
from cogs import homebrew, ruling
from cogs.cards.guide import setting_card, settings_card
from cogs.core import autocomplete as ac
from cogs.core.components import GroupCog
from cogs.core.context import Context
from cogs.core.inputs import person
from cogs.core.options import ACTOR, PEOPLE, command
from rules.actions.end import End
from rules.actions.health import ImposeCondition, Treat
from rules.actions.ruling import Rule
from rules.actions.table import Appoint, ChangeSetting, HandOver, SetModifier
from rules.engine.errors import Refusal
from rules.registry import RULESETS
from rules.rows import Ground

_LOCATION = ("Such as left forearm", ac.completer(ac.locations))
_ITEM = ac.completer(ac.items)


class GmCog(GroupCog, group_name="gm", group_description="Running the game"):
    @command(
        ruleset="Which game's rules",
        campaign=("A name for a new campaign, or one of yours for this channel to join", ac.CAMPAIGNS),
    )
    @app_commands.choices(
        ruleset=[
            app_commands.Choice(name=f"{name}: {each.about}", value=name) for name, each in RULESETS.items()
        ]
    )
    async def setup(self, ctx: Context, ruleset: str, campaign: str | None = None) -> None:
        """Start a campaign in this channel and become its GM"""
        await campaigns.set_up(ctx, ruleset, campaign)

    @command(
        name=("A setting; all are listed if left out", ac.completer(ac.settings)),
        value=("Its new value", ac.completer(ac.setting_values)),
        reset="Put back the default: of every setting, if none is named",
    )
    async def settings(
        self, ctx: Context, name: str | None = None, value: str | None = None, reset: bool = False
    ) -> None:
        """See or change the settings and house rules"""
        if reset or (name and value):
            await ctx.play(ChangeSetting(name=name, value=None if reset else value))
        else:
            game = await ctx.game()
            await ctx.show(setting_card(game, name) if name else settings_card(game))

    @command(
        field="Whether the field can be searched; held if left out",
        ground="What the misses fell on; soft if left out",
        hazards=("What hampers the search, with commas between", ac.completer(ac.hazards, several=True)),
        fled=("Who ran off with shafts in them, with commas between", PEOPLE),
        method="A die for each shaft, or the expected shares in bulk",
        keep="Keep the NPCs for the next encounter",
    )
    async def end(
        self,
        ctx: Context,
        field: Literal["held", "lost"] = "held",
        ground: Ground = "soft",
        hazards: str | None = None,
        fled: str | None = None,
        method: Literal["each", "bulk"] = "each",
        keep: bool = False,
    ) -> None:
        """End the encounter, so that shafts can be recovered"""
        await ctx.play(End(field=field, ground=ground, hazards=hazards, fled=fled, method=method, keep=keep))

    @command(
        entry=("The number on its card; the last shot if left out", ac.entries(shots=True)),
        outcome="What it is to be",
        modifier="In place of the modifier it was shot with. The d100 is kept",
        target=("Whom it goes to instead", ac.completer(ac.targets)),
        location=_LOCATION,
        damage="The damage dealt; where there are hit locations, the impact before armour",
        reason="Shown to everyone",
        shot="Which shot, on a card with several",
    )
    async def rule(
        self,
        ctx: Context,
        entry: int | None = None,
        outcome: Literal["hit", "miss"] | None = None,
        modifier: int | None = None,
        target: str | None = None,
        location: str | None = None,
        damage: int | None = None,
        reason: str | None = None,
        shot: int | None = None,
    ) -> None:
        """Amend a shot, with the same dice and no second arrow"""
        await ctx.play(
            Rule(
                entry=entry or await ruling.last_shot(ctx),
                shot=shot,
                outcome=outcome,
                modifier=modifier,
                target=target,
                location=location,
                damage=damage,
                reason=reason,
            )
        )

    @command(
        name=("Such as fog", ac.completer(ac.modifiers)),
        value="Such as -20; 0 removes it",
        shooter=("Only on shots by these", PEOPLE),
        target=("Only on shots at these", PEOPLE),
    )
    async def modifier(
        self,
        ctx: Context,
        name: str,
        value: int,
        shooter: str | None = None,
        target: str | None = None,
    ) -> None:
        """Set a named modifier that stands until the encounter ends"""
        await ctx.play(SetModifier(name=name, value=value, shooter=shooter, target=target))

    @command(character=("A character, an NPC or a group", ACTOR))
    async def condition(
        self,
        ctx: Context,
        character: str,
        condition: str | None = None,
        off: bool = False,
        fatigue: int | None = None,
    ) -> None:
        """Impose or lift a condition, or set fatigue"""
        await ctx.play(ImposeCondition(character=character, condition=condition, off=off, fatigue=fatigue))

    @command(
        character=("Whose", ACTOR),
        action="add a wound (the default), heal one, or clear all wounds and shock",
        amount="An injury level such as S2, or damage. For heal: how much; all of it if left out",
        location=_LOCATION,
        bleeding="The new wound bleeds",
    )
    async def wound(
        self,
        ctx: Context,
        character: str,
        action: Literal["add", "heal", "clear"] = "add",
        amount: str | None = None,
        location: str | None = None,
        bleeding: bool = False,
    ) -> None:
        """Add, heal or clear wounds"""
        await ctx.play(
            Treat(character=character, how=action, amount=amount, location=location, bleeding=bleeding),
        )

    @command(
        name=("The entry to add or change", _ITEM),
        line="Its figures, such as: kind launcher, takes arrow, range 200",
        like=("An entry to copy the other figures from", _ITEM),
        file="A CSV of many entries",
        remove=("A homebrew entry to remove", ac.completer(ac.homebrew)),
    )
    async def homebrew(
        self,
        ctx: Context,
        name: str | None = None,
        line: str | None = None,
        like: str | None = None,
        file: Attachment | None = None,
        remove: str | None = None,
    ) -> None:
        """Add your own weapons, ammunition and armour. With nothing given, download the catalogue"""
        if name or line or like or file or remove:
            await homebrew.preview(ctx, name, line, like, file, remove)
        else:
            await homebrew.send_catalogue(ctx)

    @command(user="Someone to make a GM", role="A role whose members are GMs", remove="Take it away instead")
    async def staff(
        self,
        ctx: Context,
        user: User | None = None,
        role: Role | None = None,
        remove: bool = False,
    ) -> None:
        """Name more GMs, or a GM role"""
        if role and role.is_default():
            raise Refusal("With that role everyone would be a GM, and nothing secret. Choose another.")
        named = person(user, must_be_here=not remove) if user else None
        await ctx.play(Appoint(user=named, role=role.id if role else None, remove=remove))

    @command(to="The new GM")
    async def handover(self, ctx: Context, to: User) -> None:
        """Hand the campaign to another GM. Anyone with Manage Server may"""
        await ctx.play(HandOver(to=person(to)))

    @command()
    async def export(self, ctx: Context) -> None:
        """Download the whole campaign as a file"""
        await campaigns.export(ctx)

    @command(
        "import",
        file="A file from /gm export",
        part2="Its second part, if it has one",
        part3="Its third part",
        part4="Its fourth part",
    )
    async def import_file(
        self,
        ctx: Context,
        file: Attachment,
        part2: Attachment | None = None,
        part3: Attachment | None = None,
        part4: Attachment | None = None,
    ) -> None:
        """Bring a campaign in from a file, as a new campaign. Nothing is overwritten"""
        await campaigns.import_file(ctx, [each for each in (file, part2, part3, part4) if each])
