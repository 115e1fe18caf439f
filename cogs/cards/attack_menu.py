"""The private menu behind Shoot and Strike."""

from typing import Literal, NamedTuple

from discord import ButtonStyle

from cogs.cards import offer_words as words
from cogs.cards.card import MENU_OPTIONS, ROW, ActionRow, Button, Card, Menu
from cogs.cards.panel import Panel, PanelPress, above_a_last_row
from cogs.cards.text import capital, escape
from rules.actions.offers import arms, squads
from rules.actions.offers.attacks import Targets, targets_of
from rules.actions.offers.offer import ANYWHERE, Choice, Offer, Option, code
from rules.combat import movement, roster
from rules.combat.visibility import Viewer
from rules.engine.errors import Forbidden
from rules.model.battlefield import are_foes
from rules.model.catalogue import Kind
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import zones_of

_TARGETS_SHOWN = 4
_Changes = Literal["way", "at", "target", "targets"]


class AttackMenu(NamedTuple):
    """What has been picked so far. It lives in the menu's own ids, so nothing is stored."""

    option: Option
    way: str = ""
    at: str = ""
    target: int = 0
    """Someone who was picked from the list, and is shown in place of the nearest foes."""


class ChangeAttack(PanelPress, frozen=True, tag="change"):
    option: Option
    way: str
    at: str
    target: int
    changes: _Changes

    @property
    def menu(self) -> AttackMenu:
        return AttackMenu(self.option, self.way, self.at, self.target)


def likelier_attack(panel: Panel) -> Option:
    """A shot, if they cannot strike; or have a launcher that is ready or can be, and no foe upon them."""
    first = squads.leader(panel.squad)
    foes = targets_of(first).foes
    is_engaged = any(movement.is_next_to(first, foe) for foe in foes[:1])
    if (is_engaged or not first.gear(Kind.LAUNCHER)) and first.melee_options():
        return Option.STRIKE
    shot = squads.any_attack(panel.squad, Option.SHOOT, foes)
    return Option.SHOOT if shot and (shot.is_open or shot.way_out) else Option.STRIKE


def attack_card(game: Game, panel: Panel, menu: AttackMenu) -> Card:
    squad, first = panel.squad, squads.leader(panel.squad)
    targets = targets_of(first)
    usual = (
        None if menu.way or squads.is_group(squad) else squads.any_attack(squad, menu.option, targets.foes)
    )
    if usual:
        menu = menu._replace(way=usual.choice.way)
    shown = _shown(game, panel, menu, targets.foes, None if menu.at else usual)
    lines, buttons = [_means(first, menu, shown)], _spread(panel, menu)
    if not buttons and squads.is_group(squad) and len(targets.foes) > 1 and not menu.target:
        lines.append("*They cannot spread out: they keep to the foe whom they are fighting or can reach.*")
    for target, offer in shown:
        chance = words.odds(offer) if offer.is_open else ""
        lines.append(words.target_line(offer, target, chance))
        if offer.is_open:
            buttons.append(
                panel.button(words.target_label(offer, target, chance), offer, ButtonStyle.primary)
            )
    rows: list[ActionRow] = [buttons[:ROW], _ways_forward(game, panel, menu, [offer for _, offer in shown])]
    rows += _pickers(panel, menu, targets, shown)
    return Card(
        capital(menu.option),
        [line for line in lines if line] if shown else ["No foe is left standing."],
        author=squad.name,
        footer=_footer(game, panel, [offer for _, offer in shown]),
        rows=above_a_last_row(panel, rows),
    )


def _shown(
    game: Game, panel: Panel, menu: AttackMenu, foes: list[Fighter], weighed: Offer | None
) -> list[tuple[Fighter, Offer]]:
    """The nearest foes; and if none of them can be attacked, the nearest who can."""
    found: list[tuple[Fighter, Offer]] = []
    for target in [roster.named(game, menu.target)] if menu.target else foes[: squads.FOES_TRIED]:
        is_extra = len(found) >= _TARGETS_SHOWN
        if is_extra and any(offer.is_open for _, offer in found):
            break
        if weighed and weighed.target == target:
            offer = weighed
        else:
            offer = squads.attack_on(panel.squad, menu.option, target, menu.way, menu.at)
        if offer.is_open or not is_extra:
            found.append((target, offer))
    return found


def _ways(fighter: Fighter, option: Option) -> dict[str, str]:
    """Their names, by code."""
    if option is Option.SHOOT:
        return {arms.missile_code(each): arms.missile_name(each) for each in arms.missiles(fighter)}
    return {arms.melee_code(each): arms.melee_name(each) for each in arms.blows(fighter)}


def _means(first: Fighter, menu: AttackMenu, shown: list[tuple[Fighter, Offer]]) -> str:
    name = next((offer.name for _, offer in shown if offer.declared), "")
    name = name or _ways(first, menu.option).get(menu.way, "")
    at = next((offer.declared.at for _, offer in shown if offer.declared and offer.declared.at), "")
    return escape(capital(" · ".join(filter(None, (name, at and f"at the {at}")))))


def _spread(panel: Panel, menu: AttackMenu) -> list[Button]:
    if menu.target or not squads.is_group(panel.squad):
        return []
    offer = squads.squad_offer(panel.squad, Choice(menu.option, menu.way, menu.at), every_part=True)
    reached = {each.target.id for each in offer.parts if each.is_open and each.target}
    return (
        [panel.button(f"Spread over {len(reached)}", offer, ButtonStyle.success)] if len(reached) > 1 else []
    )


def _ways_forward(game: Game, panel: Panel, menu: AttackMenu, offers: list[Offer]) -> list[Button]:
    buttons = []
    if way_out := next((each.way_out for each in offers if each.way_out), None):
        buttons.append(panel.button(words.remedy_label(way_out), way_out, ButtonStyle.success))
    if menu.target and isinstance(offers[0].obstacle, Forbidden) and offers[0].choice.option is menu.option:
        buttons.append(panel.button("Overrule it…" if game.gm else "Ask the GM…", offers[0]))
    first, other = squads.leader(panel.squad), Option.STRIKE if menu.option is Option.SHOOT else Option.SHOOT
    if (
        first.who.npc
        and (instead := squads.any_attack(panel.squad, other, targets_of(first).foes))
        and (instead.is_open or instead.way_out)
    ):
        buttons.append(Button(f"{capital(other)} instead", panel.act(other)))
    return buttons


def _pickers(
    panel: Panel, menu: AttackMenu, targets: Targets, shown: list[tuple[Fighter, Offer]]
) -> list[ActionRow]:
    def picker(prompt: str, changes: _Changes, options: dict[str, str], chosen: str = "") -> ActionRow:
        press = ChangeAttack(panel.key, panel.drawn, *menu, changes)
        return [Menu(prompt, press, options, (chosen,), several=changes == "targets")]

    first, is_group, rows = squads.leader(panel.squad), squads.is_group(panel.squad), []
    foes, others = targets
    # A group attacks as soon as its targets are chosen.
    would_be_refused = is_group and bool(shown) and not any(offer.is_open for _, offer in shown)
    has_more = len(foes) + len(others) > len(shown) or (is_group and len(foes) > 2)
    if has_more and not would_be_refused:
        outside = [each for each in (*foes, *others) if each not in panel.squad.fighters]
        people = {str(each.id): _as_a_target(first, each) for each in outside[:MENU_OPTIONS]}
        if people and is_group:
            rows.append(picker("Choose several targets", "targets", people))
        elif people:
            rows.append(picker("Another target", "target", people))
    if len(ways := _ways(first, menu.option)) > 1:
        rows.append(picker("Weapon", "way", {way: capital(name) for way, name in ways.items()}, menu.way))
    if shown and (zones := zones_of(shown[0][0])):
        aims = {ANYWHERE: "No particular part", **{code(name): f"At the {name}" for name in zones}}
        rows.append(picker("Aim at a part", "at", aims, menu.at))
    return rows


def _as_a_target(fighter: Fighter, other: Fighter) -> str:
    is_friend = fighter.who.side_name == other.who.side_name
    note = other.out or ("" if are_foes(fighter.who, other.who) else "a friend" if is_friend else "neutral")
    return " · ".join(filter(None, (words.name_and_distance(fighter, other), note)))


def _footer(game: Game, panel: Panel, offers: list[Offer]) -> str:
    attacks, notes = [each for each in offers if each.declared], []
    if attacks and squads.is_group(panel.squad):
        notes.append(f"The figures are for {attacks[0].fighter.name}.")
    if any(each.target and not Viewer.private(game).knows(each.target.who) for each in attacks):
        notes.append("Chances are before any defence.")
    return " ".join(notes)
