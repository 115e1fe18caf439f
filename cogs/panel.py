"""The buttons of a turn. Each plays the action that the command of its name would."""

import msgspec

from cogs.cards import menus, notices, presses
from cogs.cards.card import Card
from cogs.cards.menus import DeedPress, Plan, PlanMenu, TargetPress
from cogs.cards.turn import (
    END,
    GROUP,
    ON_TURN,
    OPEN,
    ActFor,
    Panel,
    PanelPress,
    TurnPress,
    panel_card,
    private_panel,
    sides_card,
    turn_rows,
)
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.dispatch import dispatcher_of
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo, TakeCover, step_towards
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.turns import choices
from rules.actions.turns.take_turn import (
    TakeTurn,
    TurnDeed,
    TurnMovedOn,
    may_play,
    need_no_question,
    need_to_play,
    side_of_turn,
)
from rules.combat import roster
from rules.combat.turns import AIM, EVADE, READY, SHOOT, squad_up
from rules.engine.errors import Gone, NoCharacter, NothingToDo, Stale
from rules.model.combatant import Once
from rules.model.fighter import Fighter
from rules.model.game import Game


def _panel(game: Game, key: str, drawn: int) -> Panel:
    """If this user may press its buttons."""
    kind, number = key[0], int(key[1:])
    if kind == ON_TURN:
        side = side_of_turn(game, number)
        if side is None:
            raise Gone("Whoever was up has left the encounter. /turn next passes the turn on.")
        panel = Panel(side, number, drawn)
    else:
        fighter = roster.named(game, number)
        side = choices.with_their_group(fighter) if kind == GROUP else choices.alone(fighter)
        panel = Panel(side, 0, drawn)
    need_to_play(game, side)
    return panel


async def _play(ctx: Context, panel: Panel, *deeds: TurnDeed) -> None:
    action = TakeTurn(deeds, panel.turn)
    # What ends a turn cannot be done twice in any case.
    if panel.drawn and not action.ends_turn:
        action = action.but(once=Once("panel", panel.drawn, panel.side.fighters[0].id))
    await ctx.play(action)


async def _open(ctx: Context, card: Card) -> None:
    """A menu takes the place of the one that it was opened from."""
    open_menus = dispatcher_of(ctx.interaction).menus
    if open_menus.has(ctx.interaction.message):
        await ctx.show(card, in_place=True)
    elif posted := await ctx.reply.send(card, private=True):
        open_menus.opened(posted.message, ctx.interaction)


def _menu(game: Game, panel: Panel, deed: str) -> Card:
    if deed == OPEN:
        return panel_card(game, panel)
    if panel.turn:
        need_no_question(game, panel.side)
    roster.able(panel.side.fighters)
    if deed == AIM:
        return menus.aim_card(panel)
    if deed == choices.MOVE:
        return menus.move_card(game, panel)
    return menus.attack_card(game, panel, Plan(deed))


def _targets(game: Game, panel: Panel, picked: list[str]) -> list[Fighter]:
    if picked == [menus.ALL_FOES]:
        found = choices.targets_of(panel.side).foes[: len(panel.side.able)]
    else:
        found = [roster.named(game, int(each)) for each in picked]
    if not found:
        raise NothingToDo("That is nobody. Choose at least one target who is still standing.")
    return found


def _move(game: Game, panel: Panel, deed: str, others: list[Fighter]) -> TurnDeed:
    if deed == menus.CLOSE:
        return MoveTo(to=choices.ref_to(others))
    length = choices.stride(game) if deed == menus.ADVANCE else -choices.stride(game)
    return MoveTo(by=step_towards(choices.leader(panel.side), others[0], length))


def _other_deed(panel: Panel, deed: str, value: str) -> TurnDeed:
    if deed == menus.COVER:
        return msgspec.convert({"height": value}, TakeCover)
    if deed == menus.STEADY:
        return TakeAim(ap=int(value))
    if deed == menus.STOP_AIMING:
        return TakeAim(stop=True)
    if deed == menus.AIM_AT:
        zones = choices.leader(panel.side).zone_names()
        return TakeAim(at=next((name for name in zones if menus.code(name) == value), value))
    shot = Plan(SHOOT, value).attack(panel)
    assert isinstance(shot, Shoot)
    return Ready(weapon=shot.weapon, ammo=shot.ammo)


async def _turn_button(ctx: Context, game: Game, panel: Panel, deed: str) -> None:
    character = choices.acting(panel.side)
    if deed == END:
        await _play(ctx, panel)
    elif deed == EVADE:
        await _play(ctx, panel, Evade(character=character))
    elif deed == READY:
        await _play(ctx, panel, Ready(character=character))
    else:
        await _open(ctx, _menu(game, private_panel(game, panel.side), deed))


async def _change_plan(ctx: Context, game: Game, panel: Panel, press: PlanMenu) -> None:
    picked = "" if ctx.picked[0] == menus.ANYWHERE else ctx.picked[0]
    way, at = (picked, press.at) if press.changes == "way" else (press.way, picked)
    card = menus.attack_card(game, panel._replace(drawn=game.last_entry), Plan(press.deed, way, at))
    await ctx.show(card, in_place=True)


async def _attack(ctx: Context, game: Game, panel: Panel, press: TargetPress) -> None:
    targets = _targets(game, panel, [press.target] if press.target else ctx.picked)
    # Only those who are standing get a button. The fallen are still in the menu.
    if press.target and targets[0].down:
        raise Stale(f"{targets[0].name} is {targets[0].down} now. Choose another target.")
    attack = Plan(press.deed, press.way, press.at).attack(panel).but(target=choices.ref_to(targets))
    if isinstance(attack, Strike) and choices.must_close(panel.side, targets, attack):
        await _play(ctx, panel, MoveTo(to=attack.target, character=attack.character), attack)
    else:
        await _play(ctx, panel, attack)


async def _do_deed(ctx: Context, game: Game, panel: Panel, deed: str, value: str) -> None:
    if deed in (menus.CLOSE, menus.ADVANCE, menus.BACK):
        chosen = _move(game, panel, deed, _targets(game, panel, [value] if value else ctx.picked))
    else:
        chosen = _other_deed(panel, deed, value)
    await _play(ctx, panel, chosen.but(character=choices.acting(panel.side)))


class PanelCog(Cog):
    @pressed(TurnPress, PlanMenu, TargetPress, DeedPress)
    async def panel_button(self, ctx: Context, press: PanelPress) -> None:
        try:
            game = await ctx.game()
            panel = _panel(game, press.key, press.drawn)
            match press:
                case TurnPress():
                    await _turn_button(ctx, game, panel, press.deed)
                case PlanMenu():
                    await _change_plan(ctx, game, panel, press)
                case TargetPress():
                    await _attack(ctx, game, panel, press)
                case DeedPress():
                    await _do_deed(ctx, game, panel, press.deed, press.value)
        except TurnMovedOn as refusal:
            game = await ctx.game()
            side = squad_up(game)
            rows = turn_rows(game, side) if side and may_play(game, side) else []
            await ctx.show(notices.refusal(refusal, rows))

    @pressed(presses.Act)
    async def act_button(self, ctx: Context, press: presses.Act) -> None:
        game = await ctx.game()
        sides = choices.playable_sides(game)
        if not sides:
            raise NoCharacter
        if len(sides) == 1:
            await _open(ctx, panel_card(game, private_panel(game, sides[0])))
        else:
            await _open(ctx, sides_card(sides))

    @pressed(ActFor)
    async def act_for_menu(self, ctx: Context, press: ActFor) -> None:
        game = await ctx.game()
        side = _panel(game, ctx.picked[0], 0).side
        await _open(ctx, panel_card(game, private_panel(game, side)))
