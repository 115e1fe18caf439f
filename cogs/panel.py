"""The buttons of a turn. Each opens a menu of offers, or takes one."""

from collections.abc import Callable

from cogs.cards import notices, presses
from cogs.cards.attack_menu import AttackMenu, ChangeAttack, attack_card, likelier_attack
from cogs.cards.card import Card
from cogs.cards.morale import morale_lines
from cogs.cards.move_menu import MoveAbout, aim_card, move_card
from cogs.cards.panel import (
    AIM,
    ATTACK,
    BY_TACTICS,
    GROUP,
    HAND_OVER,
    MENUS,
    MOVE,
    ON_TURN,
    OPEN,
    OfferPress,
    OtherDeeds,
    Panel,
    PanelPress,
    TurnPress,
    private_panel,
)
from cogs.cards.turn import (
    ActFor,
    BackAtTheTable,
    PlayOnPress,
    panel_card,
    rows_if_they_may_play,
    squads_card,
)
from cogs.core import large_cards
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from cogs.core.dispatch import dispatcher_of
from rules.actions.offers import squads
from rules.actions.offers.offer import Choice, Option
from rules.actions.offers.take import NeedsTyping, TakeOffer, squad_meant
from rules.actions.tactics.automatic import LeaveToTactics, PlayOn, TakeBack
from rules.actions.tactics.turn import LetThemAct
from rules.actions.turns.take_turn import TurnMovedOn, need_no_question
from rules.combat import roster
from rules.engine.errors import NoCharacter, Stale
from rules.model.game import Game


def _acting(key: str) -> TakeOffer:
    """Whom a panel's key stands for, as an action that is yet to be told what they do."""
    kind, number, action = key[0], int(key[1:]), TakeOffer(option=Option.END_TURN)
    return action.but(turn=number) if kind == ON_TURN else action.but(who=number, group=kind == GROUP)


def _panel(game: Game, key: str) -> Panel:
    """For a private menu, if this user may press its buttons."""
    acting = _acting(key)
    return private_panel(game, squad_meant(game, acting.turn, acting.who, group=acting.group))


async def _take(ctx: Context, press: PanelPress, choice: Choice, *, fallen_too: bool = False) -> None:
    action = _acting(press.key).but(**choice._asdict(), fallen_too=fallen_too, drawn=press.drawn)
    try:
        await ctx.play(action)
    except NeedsTyping as asked:
        await take_step(ctx, asked.steps[0])


async def _open(ctx: Context, game: Game, build: Callable[[], Card]) -> None:
    """A menu takes the place of the one that it was opened from."""
    card, open_menus = await large_cards.make(game, build), dispatcher_of(ctx.interaction).menus
    if open_menus.has(ctx.interaction.message):
        await ctx.show(card, in_place=True)
    elif posted := await ctx.reply.send(card, private=True):
        open_menus.opened(posted.message, ctx.interaction)


def _menu(game: Game, panel: Panel, name: str) -> Card:
    if panel.turn:
        need_no_question(game, panel.squad)
    if name == OPEN:
        return panel_card(game, panel)
    roster.any_of(panel.squad.fighters, lambda each: each.need_able())
    if name == AIM:
        card = aim_card(panel)
    elif name == MOVE:
        card = move_card(game, panel)
    else:
        card = attack_card(
            game, panel, AttackMenu(likelier_attack(panel) if name == ATTACK else Option(name))
        )
    card.lines = [*morale_lines(game, panel.squad.able), *card.lines]
    return card


async def _deed(ctx: Context, press: PanelPress, deed: str) -> None:
    if deed in MENUS:
        game = await ctx.game()
        await _open(ctx, game, lambda: _menu(game, _panel(game, press.key), deed))
    elif deed in (BY_TACTICS, HAND_OVER):
        acting, action = _acting(press.key), LetThemAct if deed == BY_TACTICS else LeaveToTactics
        await ctx.play(action(turn=acting.turn, who=acting.who, group=acting.group))
    elif deed in list(Option):
        await _take(ctx, press, Choice(Option(deed)))
    else:
        raise Stale("That button no longer works. /status has those that do.")


async def _change_attack(ctx: Context, press: ChangeAttack) -> None:
    menu, picked = press.menu, ctx.picked
    if press.changes == "targets":
        if not picked:
            raise Stale("That is nobody. Choose at least one target.")
        choice = Choice(menu.option, menu.way, menu.at, tuple(map(int, picked)))
        await _take(ctx, press, choice, fallen_too=True)
        return
    if press.changes == "target":
        menu = menu._replace(target=int(picked[0]), at="")
    else:
        menu = menu._replace(way=picked[0]) if press.changes == "way" else menu._replace(at=picked[0])
    game = await ctx.game()
    card = await large_cards.make(game, lambda: attack_card(game, _panel(game, press.key), menu))
    await ctx.show(card, in_place=True)


class PanelCog(Cog):
    @pressed(TurnPress, OtherDeeds, OfferPress, ChangeAttack, MoveAbout)
    async def panel_button(self, ctx: Context, press: PanelPress) -> None:
        try:
            match press:
                case TurnPress():
                    await _deed(ctx, press, press.deed)
                case OtherDeeds():
                    await _deed(ctx, press, ctx.picked[0])
                case OfferPress():
                    await _take(ctx, press, press.choice, fallen_too=bool(press.fallen))
                case ChangeAttack():
                    await _change_attack(ctx, press)
                case MoveAbout():
                    game, about = await ctx.game(), int(ctx.picked[0])
                    card = await large_cards.make(
                        game, lambda: move_card(game, _panel(game, press.key), about)
                    )
                    await ctx.show(card, in_place=True)
        except TurnMovedOn as refusal:
            game = await ctx.game()
            rows = await large_cards.make(game, lambda: rows_if_they_may_play(game))
            await ctx.show(notices.refusal(refusal, rows))

    @pressed(presses.Act)
    async def act_button(self, ctx: Context, press: presses.Act) -> None:
        game = await ctx.game()
        playable = squads.playable_squads(game)
        if not playable:
            raise NoCharacter
        if len(playable) == 1:
            await _open(ctx, game, lambda: _menu(game, private_panel(game, playable[0]), OPEN))
        else:
            await _open(ctx, game, lambda: squads_card(game, playable))

    @pressed(ActFor)
    async def act_for_menu(self, ctx: Context, press: ActFor) -> None:
        game = await ctx.game()
        await _open(ctx, game, lambda: _menu(game, _panel(game, ctx.picked[0]), OPEN))

    @pressed(BackAtTheTable)
    async def back_button(self, ctx: Context, press: BackAtTheTable) -> None:
        await ctx.play(TakeBack())

    @pressed(PlayOnPress)
    async def play_on_button(self, ctx: Context, press: PlayOnPress) -> None:
        await ctx.play(PlayOn(press.turn))
