"""The private menus behind Shoot, Strike, Aim and Move."""

import zlib
from typing import Literal, NamedTuple

from discord import ButtonStyle

from cogs.cards.card import ROW, Button, Card, Menu, Row, short_name
from cogs.cards.text import capital, clip, escape
from cogs.cards.turn import MENU_OPTIONS, Panel, PanelPress
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.turns import choices
from rules.actions.turns.choices import Chance
from rules.combat.turns import READY, SHOOT
from rules.combat.visibility import Viewer
from rules.engine.errors import NoWeapon, Stale, Unready
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import number
from rules.parsing.text import plural

ALL_FOES, ANYWHERE = "all", "-"
CLOSE, ADVANCE, BACK, COVER, AIM_AT, STEADY, STOP_AIMING = "close", "on", "back", "cover", "at", "ap", "stop"


class PlanMenu(PanelPress, frozen=True, tag="plan"):
    """What has been picked lives in the menu's own ids, so nothing is stored."""

    deed: str
    way: str
    at: str
    changes: Literal["way", "at"]


class TargetPress(PanelPress, frozen=True, tag="attack"):
    deed: str
    way: str
    at: str
    target: str
    """A button names its target, and a menu does not."""


class DeedPress(PanelPress, frozen=True, tag="deed"):
    deed: str
    value: str


def _deed(panel: Panel, deed: str, value: int | str) -> DeedPress:
    return DeedPress(panel.key, panel.drawn, deed, str(value))


def code(name: str) -> str:
    """A name can be longer than an id has room for, and a place in a list can change."""
    return f"{zlib.crc32(name.encode()):x}"


def way_name(way: Shoot | Strike) -> str:
    second = way.ammo if isinstance(way, Shoot) else way.mode
    return " · ".join(dict.fromkeys(filter(None, (way.weapon, second))))


def _zones(side_targets: choices.Targets) -> list[str]:
    """Those of the likeliest target."""
    return [name for target in side_targets.foes[:1] for name in target.zone_names()][: MENU_OPTIONS - 1]


class Plan(NamedTuple):
    """An attack but for its target, as the ids of a menu hold it."""

    deed: str
    way: str = ""
    """The code of a weapon with its ammunition or mode; blank for the usual."""
    at: str = ""
    """The code of a part of the body."""

    def ways(self, fighter: Fighter) -> dict[str, Shoot | Strike]:
        found = choices.ways_to_shoot(fighter) if self.deed == SHOOT else choices.ways_to_strike(fighter)
        if not found:
            raise NoWeapon(
                f"{fighter.name} has nothing to {self.deed} with. Take a weapon up with /character equip."
            )
        return {code(way_name(each)): each for each in found}

    def attack(self, panel: Panel) -> Shoot | Strike:
        """With the usual way, each member of a group uses their own."""
        fighter = choices.leader(panel.side)
        attack = Shoot(target=0) if self.deed == SHOOT else Strike(target=0)
        if self.way:
            chosen = self.ways(fighter).get(self.way)
            if chosen is None:
                raise Stale(f"{fighter.name} no longer has that to {self.deed} with. Open the menu again.")
            attack = chosen
        if self.at:
            targets = choices.targets_of(panel.side)
            zones = {
                code(name): name for each in (*targets.foes, *targets.others) for name in each.zone_names()
            }
            attack = attack.but(at=zones.get(self.at))
        return attack.but(character=choices.acting(panel.side))


def _chance_words(chance: Chance, unit: str) -> list[str]:
    words = ["distance not known" if chance.distance is None else f"{number(chance.distance)} {unit}"]
    words += filter(None, (chance.band, chance.obstacle, "closes first" if chance.must_close else ""))
    return words if chance.hit is None else [*words, f"{chance.hit:.0%}"]


def _target_line(chance: Chance, game: Game) -> str:
    looks = Viewer.private(game).fighter(chance.target).health[:1]
    words = [*_chance_words(chance, game.book.unit), *looks]
    return " · ".join([f"**{escape(chance.target.name)}**", *map(escape, words)])


def _target_button(chance: Chance, panel: Panel, plan: Plan) -> Button:
    label = short_name(chance.target.name) + ("" if chance.hit is None else f" · {chance.hit:.0%}")
    style = ButtonStyle.secondary if chance.obstacle else ButtonStyle.primary
    return Button(label, TargetPress(panel.key, panel.drawn, *plan, str(chance.target.id)), style)


def attack_card(game: Game, panel: Panel, plan: Plan) -> Card:
    fighter, targets = choices.leader(panel.side), choices.targets_of(panel.side)
    ways, is_group = plan.ways(fighter), len(panel.side.able) > 1
    usual = next(iter(ways))
    if not plan.way:
        ready = next((key for key, way in ways.items() if not choices.hindrance(fighter, way)), usual)
        plan = plan._replace(way="" if ready == usual else ready)
    attack = plan.attack(panel)
    listed = (*targets.foes, *targets.others)[:MENU_OPTIONS]
    chances = [choices.chance_of(fighter, each, attack) for each in listed]

    buttons = []
    if is_group and len(targets.foes) > 1:
        label = f"Spread over {min(len(targets.foes), len(panel.side.able))}"
        buttons.append(
            Button(label, TargetPress(panel.key, panel.drawn, *plan, ALL_FOES), ButtonStyle.success)
        )
    likeliest = chances[: min(len(targets.foes), ROW - len(buttons))]
    buttons += [_target_button(each, panel, plan) for each in likeliest]

    at = attack.at or (fighter.aim and fighter.aim.at)
    lines = [escape(capital(way_name(ways[plan.way or usual]))) + (f" · at the {escape(at)}" if at else "")]
    lines += [_target_line(each, game) for each in likeliest] or ["No foe is left standing."]
    rows: list[Row] = [buttons]
    if len(chances) > len(likeliest) or (is_group and len(chances) > 1):
        options = {
            str(each.target.id): clip(
                " · ".join([short_name(each.target.name), *_chance_words(each, game.book.unit)]), 100
            )
            for each in chances
        }
        prompt = "Choose several targets" if is_group else "Another target"
        rows.append(
            [Menu(prompt, TargetPress(panel.key, panel.drawn, *plan, ""), options, (), several=is_group)]
        )
    rows += _plan_menus(panel, plan, ways, _zones(targets))
    if refusal := choices.hindrance(fighter, attack):
        lines.insert(1, f"⚠️ {escape(str(refusal))}")
        if isinstance(refusal, Unready):
            rows.append([Button("Ready", _deed(panel, READY, plan.way if plan.deed == SHOOT else ""))])
    return Card(
        capital(plan.deed), lines, author=panel.side.name, footer=_footer(game, panel, targets), rows=rows
    )


def _footer(game: Game, panel: Panel, targets: choices.Targets) -> str:
    notes = []
    if len(panel.side.able) > 1:
        notes.append(f"The figures are for {choices.leader(panel.side).name}.")
    if not all(Viewer.private(game).knows(each.who) for each in targets.foes):
        notes.append("Chances are before any defence.")
    if (more := len(targets.foes) + len(targets.others) - MENU_OPTIONS) > 0:
        notes.append(f"The command reaches {plural(more, 'other')}.")
    return " ".join(notes)


def _plan_menus(panel: Panel, plan: Plan, ways: dict[str, Shoot | Strike], zones: list[str]) -> list[Row]:
    rows: list[Row] = []
    if len(ways) > 1:
        names = {key: clip(capital(way_name(way)), 100) for key, way in [*ways.items()][:MENU_OPTIONS]}
        chosen = plan.way or next(iter(ways))
        rows.append([Menu("Weapon", PlanMenu(panel.key, panel.drawn, *plan, "way"), names, (chosen,))])
    if zones:
        aims = {ANYWHERE: "No particular part", **{code(name): f"At the {name}" for name in zones}}
        rows.append([Menu("Aim at a part", PlanMenu(panel.key, panel.drawn, *plan, "at"), aims, (plan.at,))])
    return rows


def aim_card(panel: Panel) -> Card:
    fighter = choices.leader(panel.side)
    bonus, most = fighter.steady_aim()
    held, lines = fighter.aim.ap if fighter.aim else 0, []
    parts = [Button(capital(name), _deed(panel, AIM_AT, code(name))) for name in fighter.zone_names()[:ROW]]
    if parts:
        lines.append("An aim at a part is held for the next attack, and takes the turn.")
    steady = [
        Button(f"{ap} AP · +{ap * bonus}", _deed(panel, STEADY, ap)) for ap in range(1, most - held + 1)
    ]
    if most:
        lines.append(f"{held} of {most} AP are held. Spending more leaves time to shoot.")
    stop = [Button("Stop aiming", _deed(panel, STOP_AIMING, ""))] if fighter.aim else []
    return Card("Aim", lines, author=panel.side.name, rows=[parts, steady[:ROW], stop])


def move_card(game: Game, panel: Panel) -> Card:
    fighter, targets, unit = choices.leader(panel.side), choices.targets_of(panel.side), game.book.unit
    foes = [each for each in targets.foes if each.position]
    placed = [*foes, *(each for each in targets.others if each.position)][:MENU_OPTIONS]
    names = {str(each.id): _with_distance(fighter, each) for each in placed}

    apart = [each for each in foes if not _is_next_to(fighter, each)][:3]
    closing = []
    if len(panel.side.able) > 1 and len(foes) > 1:
        closing.append(Button("Close with them all", _deed(panel, CLOSE, ALL_FOES), ButtonStyle.primary))
    closing += [
        Button(f"Close with {names[str(each.id)]}", _deed(panel, CLOSE, each.id), ButtonStyle.primary)
        for each in apart
    ]
    lines, steps, length = [], [], f"{choices.stride(game)} {unit}"
    if fighter.position and foes:
        lines.append(f"The nearest foe is **{escape(foes[0].name)}**.")
        if (fighter.distance_to(foes[0]) or 0) > choices.stride(game) + game.book.arms_length:
            steps.append(Button(f"Advance {length}", _deed(panel, ADVANCE, foes[0].id)))
        steps.append(Button(f"Draw back {length}", _deed(panel, BACK, foes[0].id)))
    if not placed:
        lines.append("Nobody else has a position. /move gives one.")
    covers = {"low": "Low cover", "high": "High cover", "none": "Leave cover"}
    cover = [
        Button(label, _deed(panel, COVER, height))
        for height, label in covers.items()
        if height != (fighter.cover or "none")
    ]
    rows: list[Row] = [closing, steps, cover]
    if len(placed) > len(apart):
        rows.append([Menu("Close with someone else", _deed(panel, CLOSE, ""), names, ())])
    if fighter.position and len(placed) > len(foes[:1]):
        rows.append([Menu(f"Draw back {length} from someone else", _deed(panel, BACK, ""), names, ())])
    if panel.turn:
        lines.append("Moving does not end the turn.")
    return Card("Move", lines, author=panel.side.name, rows=rows)


def _is_next_to(fighter: Fighter, other: Fighter) -> bool:
    distance = fighter.distance_to(other)
    return distance is not None and distance <= fighter.game.book.arms_length


def _with_distance(fighter: Fighter, other: Fighter) -> str:
    distance, name = fighter.distance_to(other), short_name(other.name)
    return name if distance is None else f"{name} · {number(distance)} {fighter.game.book.unit}"
