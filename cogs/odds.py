"""/odds."""

from cogs.cards.odds import odds_card
from cogs.core.autocomplete import completer
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import equipment
from rules.actions.deeds.odds import attack_meant, odds
from rules.actions.deeds.shoot import Shoot


class OddsCog(Cog):
    @command(
        weapon=(
            "Your last weapon if left out. A melee weapon gives the odds of a strike",
            completer(equipment.any_weapons),
        ),
        strike="The odds of a melee attack instead of a shot",
    )
    async def odds(
        self,
        ctx: Context,
        target: str,
        distance: str | None = None,
        weapon: str | None = None,
        ammo: str | None = None,
        at: str | None = None,
        modifier: int | None = None,
        strike: bool = False,
        mode: str | None = None,
        character: str | None = None,
    ) -> None:
        """See the exact chances of a shot or a strike, privately. Nothing is spent"""
        game = await ctx.game()
        shot = Shoot(
            target=target,
            distance=distance,
            weapon=weapon,
            ammo=ammo,
            at=at,
            modifier=modifier,
            character=character,
        )
        await ctx.show(odds_card(odds(game, attack_meant(game, shot, mode, strike=strike)), game.book.unit))
