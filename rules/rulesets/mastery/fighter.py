"""A combatant in `mastery`."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, cast

from rules.engine.errors import Unable
from rules.model.campaign import Campaign
from rules.model.catalogue import Catalogue, Item, Kind
from rules.model.combatant import DROPPED, PINNED, PRONE, Sheet
from rules.model.fighter import MeleeOption
from rules.model.kept import kept, kept_for
from rules.rulesets.mastery.bodies import Body
from rules.rulesets.mastery.facts import Poise
from rules.rulesets.mastery.items import MasteryItem, figures, mode_figures
from rules.rulesets.mastery.modes import ASPECTS, Mode
from rules.rulesets.mastery.patient import Patient
from rules.rulesets.mastery.rows import (
    FATIGUE_A_POINT,
    Compounded,
    Wound,
    WoundCourse,
    as_they_stand,
    infection_fatigue,
)
from rules.rulesets.mastery.settings import MasterySettings
from rules.rulesets.mastery.stats import StatBlock

HUMAN = "human"


class HasBodies(Protocol):
    bodies: Mapping[str, Body]


def bodies_of(campaign: Campaign) -> Mapping[str, Body]:
    return cast("HasBodies", campaign.book).bodies


def body_called(campaign: Campaign, name: str) -> Body:
    bodies = bodies_of(campaign)
    return bodies.get(name or HUMAN) or bodies[HUMAN]


def settings_of(campaign: Campaign) -> MasterySettings:
    return cast("MasterySettings", campaign.settings)


class WeaponMode(NamedTuple):
    """A melee mode, with the weapon that it belongs to, if any."""

    weapon: MasteryItem | None
    mode: Mode


def _stat_block(
    _: list[Sheet],
    sheet: Sheet,
    body: Body,
    catalogue: Catalogue,
    wounds: list[Wound],
    rises: list[Compounded],
    blood: int,
    infection: int,
) -> StatBlock:
    wounds_now = as_they_stand(wounds, rises)
    return StatBlock(sheet, body, catalogue, wounds_now, FATIGUE_A_POINT * blood, infection)


class MasteryFighter(Patient):
    @property
    def settings(self) -> MasterySettings:
        return settings_of(self.game)

    @property
    @kept
    def stats(self) -> StatBlock:
        game, sheet = self.game, self.sheet
        wounds, rises = game.rows(Wound, self.id), game.rows(Compounded, self.id)
        body, infection = body_called(game, sheet.body), game.derive(WoundCourse, self.id, infection_fatigue)
        return game.derive(
            Sheet,
            self.id,
            _stat_block,
            sheet,
            body,
            game.catalogue,
            wounds,
            rises,
            self.lost_blood,
            infection,
        )

    def stat(self, name: str) -> int:
        return self.sheet.stats.get(name, self.settings.reach) if name == "reach" else self.stats[name]

    def why_crippled(self, skill: str, *, hands: int = 1, role: str = "") -> str:
        if wound := self.stats.crippling(skill, hands=hands, role=role):
            return f"{self.name} has a grievous wound to the {wound.location}, so any test of {skill} fails."
        return ""

    def body_lines(self) -> list[str]:
        sheet, stats = self.sheet, self.stats
        body = sheet.body or HUMAN
        if body == HUMAN and not sheet.stats.keys() & {"scale", "hide"}:
            return []
        hide = ", ".join(f"{aspect} {stats.hide(aspect)}" for aspect in ASPECTS)
        lines = [f"{body}, scale {stats['scale'] / 100:g}", f"hide: {hide}"]
        for mode in stats.body.attacks:
            lines.append(", ".join([*mode_figures(mode), f"skill {mode.skill or stats['melee']}"]))
        return lines

    # Shooting and being shot at

    def why_not_evade(self) -> str:
        why = self.state or self.first_of(PINNED, PRONE)
        return f"{self.name} is {why} and cannot evade." if why else self.why_crippled("dodge")

    def evasion_penalty(self) -> int:
        stats = self.stats
        acrobatics = self.settings.evasion_acrobatics * stats.index("acrobatics")
        return -(5 * stats.dodge_index + acrobatics) if stats.dodge_index else 0

    def aim_names(self) -> Collection[str]:
        return self.stats.body.aims

    def zone_names(self) -> Sequence[str]:
        return [zone.name for zone in self.stats.body.zones]

    def usual_aim(self, *, in_cover: bool) -> str:
        """A person's torso, or the head above their cover. An aim could drift off a smaller body."""
        return "" if self.is_beast else "head" if in_cover else "torso"

    def location_names(self) -> Collection[str]:
        return self.stats.body.locations

    def needs_ready(self, weapon: Item) -> bool:
        return bool(weapon.magazine) or self.settings.readiness == "strict"

    def can_use(self, weapon: Item) -> bool:
        return not self.why_crippled(figures(weapon).tests)

    @property
    def is_beast(self) -> bool:
        return (self.sheet.body or HUMAN) != HUMAN

    @property
    def is_timid(self) -> bool:
        return body_called(self.game, self.sheet.body).timid

    def base_range(self, weapon: Item) -> int:
        return figures(weapon).range

    def pull(self, weapon: MasteryItem) -> int:
        stats = self.stats
        skill = stats.untrained_floor("archery") if weapon.family == "crossbow" else stats[weapon.tests]
        return stats["strength"] * self.settings.pull_per_strength + skill

    def check_can_load(self, weapon: Item) -> None:
        crossbow = figures(weapon)
        if crossbow.family != "crossbow":
            return
        spanner = max((figures(each).multiplier for each in self.gear(Kind.SPANNER)), default=1)
        if crossbow.draw > (strength := self.pull(crossbow) * spanner):
            raise Unable(
                f"{self.name} cannot span the {weapon.name}: it draws {crossbow.draw} lb and they pull "
                f"{strength}. Equip a Belt and Claw, Lever or Windlass with /character equip."
            )

    # Melee

    @kept
    def strikes(self) -> list[WeaponMode]:
        """Melee weapons first, then what can be thrown, a beast's own attacks, the rest, and bare hands."""
        own = [WeaponMode(None, mode) for mode in self.stats.body.attacks]
        ready = [*self.gear(Kind.MELEE), *self.thrown_weapons()]
        makeshift = self.gear(Kind.LAUNCHER, Kind.SHIELD)
        return [
            *(WeaponMode(figures(item), mode) for item in ready for mode in figures(item).modes),
            *(each for each in own if each.mode.skill),
            *(WeaponMode(figures(item), mode) for item in makeshift for mode in figures(item).modes),
            *(each for each in own if not each.mode.skill),
        ]

    def reach(self, mode: Mode) -> int:
        return max(mode.length + self.stats.body.reach, self.stat("reach"))

    @kept
    def melee_options(self) -> list[MeleeOption]:
        return [
            MeleeOption(item.name, mode.name, self.reach(mode), 0 if mode.skill else mode.impact.average)
            if item
            else MeleeOption("", mode.name, self.reach(mode))
            for item, mode in self.strikes()
        ]

    @property
    @kept
    def in_hand(self) -> str:
        """The weapon that they last used, or else the first that they have; none if it is dropped."""
        name, gear = self.habit.in_hand, self.sheet.gear
        is_thrown = (item := self.game.items.get(name)) is not None and item.kind is Kind.THROWN
        if is_thrown or name not in gear or (item and figures(item).is_natural):
            thrown = [each.name for each in self.thrown_weapons()]
            if name not in thrown:
                arms = self.gear(Kind.LAUNCHER, Kind.MELEE)
                held = (each.name for each in arms if not figures(each).is_natural)
                name = next(iter((*held, *thrown)), "")
        return "" if self.has(DROPPED, name) else name

    @property
    def stands_upright(self) -> bool:
        """On two feet, as a person does who is neither prone nor down."""
        return not (self.is_beast or self.has(PRONE) or self.down)

    @kept_for
    def poise(self, holding: str) -> Poise:
        stats = self.stats
        return Poise(stats.grip, stats.footing, holding, self.has(PRONE))
