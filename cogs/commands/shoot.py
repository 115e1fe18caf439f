"""/shoot, /volley and /odds."""

from discord import Interaction
from discord.ext.commands import Cog

from cogs import autocomplete as ac
from cogs.buttons import shooting
from cogs.cards.odds import odds_card
from cogs.command import command, serve, show
from rules.actions.shoot import Shoot
from rules.combat.odds import odds


async def _shoot(interaction: Interaction, order: Shoot) -> None:
    await serve(interaction, lambda visit: shooting.shoot(visit, order))


class ShootCog(Cog):
    @command(
        unaware="The target does not see it coming",
        also=(
            "More targets, for Multi-Target Fire: Bandit 2, Bandit 3 @ 20",
            ac.completer(ac.targets, several=True),
        ),
        roll="A d100 rolled by hand",
        note="A few words for the card",
        allow="GM: allow a shot that the rules refuse",
    )
    async def shoot(
        self,
        interaction: Interaction,
        target: str,
        distance: str | None = None,
        weapon: str | None = None,
        ammo: str | None = None,
        at: str | None = None,
        modifier: int | None = None,
        unaware: bool = False,
        crowd: str | None = None,
        also: str | None = None,
        roll: int | None = None,
        note: str | None = None,
        character: str | None = None,
        allow: bool = False,
    ) -> None:
        """Make one ranged attack"""
        await _shoot(
            interaction,
            Shoot(
                target=target,
                distance=distance,
                weapon=weapon,
                ammo=ammo,
                at=at,
                modifier=modifier,
                unaware=unaware,
                crowd=crowd,
                also=also,
                roll=roll,
                note=note,
                character=character,
                allow=allow,
            ),
        )


class VolleyCog(Cog):
    @command(
        target=(
            "A combatant or group whose place to lob at, or a position such as 300 15",
            ac.completer(ac.targets_and_groups, unset=["Straw Butt"]),
        ),
        shafts="GM: how many shafts in a massed volley, up to 500",
    )
    async def volley(
        self,
        interaction: Interaction,
        target: str,
        distance: str | None = None,
        shafts: int | None = None,
        weapon: str | None = None,
        ammo: str | None = None,
        crowd: str | None = None,
        modifier: int | None = None,
        character: str | None = None,
    ) -> None:
        """Lob at a place: it can come down on anyone there"""
        await _shoot(
            interaction,
            Shoot(
                target=target,
                distance=distance,
                shafts=shafts,
                weapon=weapon,
                ammo=ammo,
                crowd=crowd,
                modifier=modifier,
                character=character,
                lob=True,
            ),
        )


class OddsCog(Cog):
    @command()
    async def odds(
        self,
        interaction: Interaction,
        target: str,
        distance: str | None = None,
        weapon: str | None = None,
        ammo: str | None = None,
        at: str | None = None,
        modifier: int | None = None,
        character: str | None = None,
    ) -> None:
        """See the exact chances of a shot, privately. Nothing is spent"""
        shot = Shoot(
            target=target,
            distance=distance,
            weapon=weapon,
            ammo=ammo,
            at=at,
            modifier=modifier,
            character=character,
        )
        await show(interaction, lambda game: odds_card(odds(game, shot), game.ruleset.unit))
