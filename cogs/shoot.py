"""/shoot, /volley and /odds, and the buttons that shoot again."""

from cogs.cards.odds import odds_card
from cogs.core import autocomplete as ac
from cogs.core.components import Cog, Control, ids, take_step
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.steps import steps_after
from rules.actions.shoot import Shoot, ShootAgain
from rules.combat.odds import odds
from rules.engine.errors import Refusal

_LOOK_BACK = 40


class ShootAgainButton(Control, template=ids(r"again:(?P<entry>\d+)")):
    async def press(self, ctx: Context, entry: str) -> None:
        await ctx.play(ShootAgain(entry=int(entry)))


class ReadyAndShootButton(Control, template=ids(r"rearm:(?P<entry>\d+)")):
    async def press(self, ctx: Context, entry: str) -> None:
        """The shot is tried first, so nothing is readied for one that would be refused for another reason."""
        again = ShootAgain(entry=int(entry))
        try:
            await ctx.play(again)
        except Refusal as refusal:
            ending_in_the_shot = [each for each in steps_after(refusal, again) if len(each.actions) > 1]
            if not ending_in_the_shot:
                raise
            await take_step(ctx, ending_in_the_shot[0])


class ShootAsReadiedButton(Control, template=ids(r"repeat:(?P<who>\d+):(?P<readied>\d+)")):
    async def press(self, ctx: Context, who: str, readied: str) -> None:
        """Repeat the last shot that someone made before they readied."""
        game = await ctx.game()
        shots = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, kind="shot", count=_LOOK_BACK)
        for entry in shots:
            if entry.id < int(readied) and entry.actor and entry.actor.id == int(who):
                await ctx.play(ShootAgain(entry=entry.id, as_readied=True))
                return
        raise Refusal("There is no recent shot of theirs to repeat. Use /shoot.")


class ShootCog(Cog):
    controls = (ShootAgainButton, ReadyAndShootButton, ShootAsReadiedButton)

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
        ctx: Context,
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
        await ctx.play(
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

    @command(
        target=(
            "A combatant or group whose place to lob at, or a position such as 300 15",
            ac.completer(ac.targets_and_groups, unset=["Straw Butt"]),
        ),
        shafts="GM: how many shafts in a massed volley, up to 500",
    )
    async def volley(
        self,
        ctx: Context,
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
        await ctx.play(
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

    @command()
    async def odds(
        self,
        ctx: Context,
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
        game = await ctx.game()
        await ctx.show(odds_card(odds(game, shot), game.book.unit))
