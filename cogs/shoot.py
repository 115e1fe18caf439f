"""/shoot and /volley, and the buttons that attack again."""

from cogs.cards import presses
from cogs.cards.spent import is_still_as_readied
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import people
from rules.actions.deeds.repeat import AttackAgain
from rules.actions.deeds.shoot import Shoot
from rules.engine.errors import Refusal, Stale, Unready


class ShootCog(Cog):
    @command(
        also=(
            "More targets, in rules with Multi-Target Fire: Bandit 2, Bandit 3 @ 20",
            completer(people.targets, several=True),
        ),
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
            completer(people.targets_and_groups, unset=["Straw Butt"]),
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
        """Lob at a place, in rules that have volleys: it can come down on anyone there"""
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

    @pressed(presses.AttackAgain)
    async def attack_again_button(self, ctx: Context, press: presses.AttackAgain) -> None:
        await ctx.play(AttackAgain(entry=press.entry))

    @pressed(presses.ReadyAndShoot)
    async def ready_and_shoot_button(self, ctx: Context, press: presses.ReadyAndShoot) -> None:
        """The shot is tried first, so nothing is readied for one that would be refused for another reason."""
        try:
            await ctx.play(AttackAgain(press.entry))
        except Unready as refusal:
            await take_step(ctx, refusal.steps[0])

    @pressed(presses.ShootAsReadied)
    async def shoot_as_readied_button(self, ctx: Context, press: presses.ShootAsReadied) -> None:
        """Repeat the last shot that someone made before they readied."""
        game = await ctx.game()
        if not is_still_as_readied(game, press):
            raise Stale("They have since changed weapons, or can no longer shoot that one. Use /shoot.")
        shots = await ctx.log.latest(
            ctx.campaign, press.readied - 1, game.scene, kinds=("shot",), actor=press.who
        )
        if not shots:
            raise Refusal("There is no recent shot of theirs to repeat. Use /shoot.")
        await ctx.play(AttackAgain(entry=shots[0].id, as_readied=True))
