"""/gm. Discord gives a command one owner, so its longer subcommands call on the cog of their subject."""

from typing import Literal

from discord import Attachment, Role, User, app_commands

from cogs import campaign as campaigns
from cogs import ending, homebrew, ruling
from cogs.cards.guide import setting_card, settings_card
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog
from cogs.core.context import Context
from cogs.core.inputs import person
from cogs.core.options import ACTOR, PEOPLE, command
from cogs.core.suggestions import equipment, people, rulebook, stored
from cogs.core.tending import ask_before_time_passes
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Harm, Treat
from rules.actions.effects.modifiers import SetModifier
from rules.actions.effects.time import PassTime
from rules.actions.encounters.end import End
from rules.actions.rulings.ruling import Rule
from rules.actions.table.campaign import Appoint, ChangeSetting, HandOver
from rules.actions.table.resume import Resume
from rules.engine.errors import Refusal
from rules.registry import RULESETS

_ITEM = completer(equipment.items)


class GmCog(GroupCog, group_name="gm", group_description="Running the game"):
    @command(
        ruleset="Which game's rules, for a new campaign",
        campaign=("A name for a new campaign, or one of yours for this channel to join", stored.CAMPAIGNS),
        private="Keep this channel for GMs to prepare in, out of the players' log. False opens it again",
    )
    @app_commands.choices(
        ruleset=[
            app_commands.Choice(name=f"{name}: {each.about}", value=name) for name, each in RULESETS.items()
        ]
    )
    async def setup(
        self,
        ctx: Context,
        ruleset: str | None = None,
        campaign: str | None = None,
        private: bool | None = None,
    ) -> None:
        """Start a campaign in this channel and become its GM, or join it to one of yours"""
        if private is None:
            await campaigns.set_up(ctx, ruleset, campaign)
        else:
            await campaigns.mark_channel(ctx, ruleset, campaign, private=private)

    @command(
        name=("A setting; all are listed if left out", completer(rulebook.settings)),
        value=("Its new value", completer(rulebook.setting_values)),
        reset="Put back the default: of every setting, if none is named",
    )
    async def settings(
        self, ctx: Context, name: str | None = None, value: str | None = None, reset: bool = False
    ) -> None:
        """See or change the settings and house rules"""
        if value and (reset or not name):
            raise Refusal("A value needs the name of a setting, and cannot go with reset.")
        if reset or value:
            await ctx.play(ChangeSetting(name=name, value=None if reset else value))
        else:
            game = await ctx.game()
            await ctx.show(setting_card(game, name) if name else settings_card(game))

    @command(
        field="Whether the field can be searched; held if left out",
        ground=("What the misses fell on, in rules where it matters", completer(rulebook.grounds)),
        hazards=("What hampers the search, with commas between", completer(rulebook.hazards, several=True)),
        fled=("Who ran off with shafts in them, with commas between, or none", PEOPLE),
        method="A die for each shaft, or the expected shares in bulk",
        keep=(
            "NPCs who stay for the next encounter, besides allies: names, all, or none at all",
            completer(people.npcs_to_keep, several=True),
        ),
    )
    async def end(
        self,
        ctx: Context,
        field: Literal["held", "lost"] = "held",
        ground: str | None = None,
        hazards: str | None = None,
        fled: str | None = None,
        method: Literal["each", "bulk"] = "each",
        keep: str | None = None,
    ) -> None:
        """End the encounter, so that shafts can be recovered"""
        await ending.end_or_ask(ctx, End(field == "lost", ground, hazards, fled, method == "bulk", keep))

    @command(
        entry=("The number on its card; the last attack if left out", stored.entries(shots=True)),
        outcome="What it is to be. dice takes back every ruling on it",
        level=("The success level that the roll counts as", completer(rulebook.levels)),
        modifier="In place of the modifier it was made with. The roll is kept",
        target=("Whom it goes to instead", completer(people.targets)),
        damage="The damage dealt; where there are hit locations, the impact before armour",
        reason="Shown to everyone",
        shot="Which attack, on a card with several",
    )
    async def rule(
        self,
        ctx: Context,
        entry: int | None = None,
        outcome: Literal["hit", "miss", "dice"] | None = None,
        level: str | None = None,
        modifier: int | None = None,
        target: str | None = None,
        location: str | None = None,
        damage: int | None = None,
        reason: str | None = None,
        shot: int | None = None,
    ) -> None:
        """Amend an attack, with the same dice and no second arrow"""
        await ctx.play(
            Rule(
                entry=await ruling.last_attack(ctx) if entry is None else entry,
                shot=shot,
                outcome=outcome,
                level=level,
                modifier=modifier,
                target=target,
                location=location,
                damage=damage,
                reason=reason,
            )
        )

    @command(
        name=("Such as fog", completer(rulebook.modifiers)),
        value="Such as -20; 0 removes it",
        shooter=("Only on attacks by these", PEOPLE),
        target=("Only on attacks at these", PEOPLE),
    )
    async def modifier(
        self,
        ctx: Context,
        name: str,
        value: int,
        shooter: str | None = None,
        target: str | None = None,
        rounds: int | None = None,
    ) -> None:
        """Set a named modifier that stands for some rounds, or until the encounter ends"""
        await ctx.play(SetModifier(name, value, shooter, target, rounds))

    @command(character=("A character, an NPC, a group, a list or party", ACTOR))
    async def condition(
        self,
        ctx: Context,
        character: str,
        condition: str | None = None,
        off: bool = False,
        fatigue: int | None = None,
        rounds: int | None = None,
    ) -> None:
        """Impose or lift a condition, or set fatigue"""
        await ctx.play(ImposeCondition(condition, off, fatigue, rounds, character))

    @command(
        character=("Whose", ACTOR),
        action="add a wound (the default), heal one, staunch a bleed, or clear wounds and shock",
        amount="An injury level such as S2, or damage. For heal: how much; all of it if left out",
        bleeding="The new wound bleeds",
        impact="A fall, a fire or a trap: a number or dice, before armour",
        aspect=("What sort of harm it is, in rules that have aspects", completer(rulebook.aspects)),
    )
    async def wound(
        self,
        ctx: Context,
        character: str,
        action: Literal["add", "heal", "staunch", "clear"] = "add",
        amount: str | None = None,
        location: str | None = None,
        bleeding: bool = False,
        impact: str | None = None,
        aspect: str | None = None,
    ) -> None:
        """Add, heal or clear wounds, or deal an impact with all that follows from it"""
        if not impact:
            await ctx.play(Treat(character, action, amount, location, bleeding, aspect))
        elif action == "add" and not (amount or bleeding):
            await ctx.play(Harm(character, impact, aspect, location))
        else:
            raise Refusal("Give either an impact, whose wound is worked out, or your own action and amount.")

    @command(minutes="How many minutes", hours="How many hours", days="How many days, up to 365")
    async def time(self, ctx: Context, minutes: int = 0, hours: int = 0, days: int = 0) -> None:
        """Let time pass for the whole campaign: bleeding, shock, rest and healing"""
        await ask_before_time_passes(ctx, PassTime(minutes, hours, days))

    @command(
        name=("The entry to add or change", _ITEM),
        line="Its figures, such as: kind launcher, takes arrow, range 200",
        like=("An entry to copy the other figures from", _ITEM),
        file="A CSV of many entries",
        remove=("A homebrew entry to remove", completer(equipment.homebrew)),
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

    @command(encounter=("Which; what this channel has now is set aside", completer(campaigns.encounters)))
    async def resume(self, ctx: Context, encounter: str) -> None:
        """Carry on here with another channel's encounter, as after an import"""
        await ctx.play(Resume(encounter))

    @command()
    async def export(self, ctx: Context) -> None:
        """Download the whole campaign as a file"""
        await campaigns.export(ctx)

    @command(
        "import",
        file="A file from /gm export",
        **{f"part{number}": f"Its part {number}, if it has one" for number in range(2, 11)},
    )
    async def import_file(
        self,
        ctx: Context,
        file: Attachment,
        part2: Attachment | None = None,
        part3: Attachment | None = None,
        part4: Attachment | None = None,
        part5: Attachment | None = None,
        part6: Attachment | None = None,
        part7: Attachment | None = None,
        part8: Attachment | None = None,
        part9: Attachment | None = None,
        part10: Attachment | None = None,
    ) -> None:
        """Bring a campaign in from a file, as a new campaign. Nothing is overwritten"""
        parts = file, part2, part3, part4, part5, part6, part7, part8, part9, part10
        await campaigns.import_file(ctx, [each for each in parts if each])
