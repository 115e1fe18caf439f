"""What someone does between shots: /aim, /evade, /ready, /move, /recover and /test."""

from discord import Interaction
from discord.ext.commands import Cog

from cogs import autocomplete as ac
from cogs.command import act, command
from rules.actions.health import SkillTest
from rules.actions.ready import Ready
from rules.actions.recover import Recover
from rules.actions.stance import Evade, Move, TakeAim


class AimCog(Cog):
    @command(ap="Action points to spend on a steadier shot", stop="Give up the aim")
    async def aim(
        self,
        interaction: Interaction,
        at: str | None = None,
        ap: int | None = None,
        stop: bool = False,
        character: str | None = None,
    ) -> None:
        """Hold an aim for your next shot"""
        await act(interaction, TakeAim(at=at, ap=ap, stop=stop, character=character))


class EvadeCog(Cog):
    @command(stop="Stop evading")
    async def evade(self, interaction: Interaction, stop: bool = False, character: str | None = None) -> None:
        """Commit to evading, which hinders everyone who shoots at you"""
        await act(interaction, Evade(stop=stop, character=character))


class ReadyCog(Cog):
    @command(
        weapon=("A weapon or a shield; your last weapon if left out", ac.completer(ac.weapons_and_shields))
    )
    async def ready(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        ammo: str | None = None,
        character: str | None = None,
    ) -> None:
        """Get a weapon fit to shoot: load it, unjam it or take it off the ground"""
        await act(interaction, Ready(weapon=weapon, ammo=ammo, character=character))


class MoveCog(Cog):
    @command(to="A position: 120 along a line, or 120 15", by="A step from where you are: -30, or 10 5")
    async def move(
        self,
        interaction: Interaction,
        to: str | None = None,
        by: str | None = None,
        character: str | None = None,
    ) -> None:
        """Take a position, so that distances work themselves out"""
        await act(interaction, Move(to=to, by=by, character=character))


class RecoverCog(Cog):
    @command(
        everyone="GM: recover for every character",
        item=("GM: a thrown weapon to pick up in the middle of a fight", ac.completer(ac.held_items)),
        count="How many of that item; one if left out",
    )
    async def recover(
        self,
        interaction: Interaction,
        character: str | None = None,
        everyone: bool = False,
        item: str | None = None,
        count: int | None = None,
    ) -> None:
        """Gather your spent shafts after an encounter"""
        await act(interaction, Recover(character=character, everyone=everyone, item=item, count=count))


class SkillCog(Cog):
    @command(skill=("A skill or an attribute", ac.completer(ac.skills)))
    async def test(
        self, interaction: Interaction, skill: str, modifier: int = 0, character: str | None = None
    ) -> None:
        """Test any skill or attribute from the sheet"""
        await act(interaction, SkillTest(skill=skill, modifier=modifier, character=character))
