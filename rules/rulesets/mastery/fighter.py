"""A combatant in `mastery`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, cast

from rules.engine.errors import Unable
from rules.model.campaign import Campaign
from rules.model.catalogue import Catalogue, Item, Kind
from rules.model.combatant import DROPPED, PINNED, PRONE, Sheet
from rules.model.fighter import Fighter, MeleeOption
from rules.rulesets.mastery.bodies import Body
from rules.rulesets.mastery.facts import Poise
from rules.rulesets.mastery.items import MasteryItem, figures, mode_figures
from rules.rulesets.mastery.modes import ASPECTS, Mode
from rules.rulesets.mastery.rows import (
    DEAD,
    INCAPACITATED,
    INJURIES,
    STATES,
    STUNNED,
    UNCONSCIOUS,
    Compounded,
    Shock,
    ShockCourse,
    ShockState,
    Wound,
    state_from,
    with_compounding,
)
from rules.rulesets.mastery.settings import MasterySettings
from rules.rulesets.mastery.stats import StatBlock

HUMAN = "human"
_WOUNDS_NAMED = 2
"""On a line in a list. More than this are only counted."""


class HasBodies(Protocol):
    bodies: Mapping[str, Body]


def body_called(campaign: Campaign, name: str) -> Body:
    bodies = cast("HasBodies", campaign.book).bodies
    return bodies.get(name or HUMAN) or bodies[HUMAN]


def settings_of(campaign: Campaign) -> MasterySettings:
    return cast("MasterySettings", campaign.settings)


class Strike(NamedTuple):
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
) -> StatBlock:
    return StatBlock(sheet, body, catalogue, with_compounding(wounds, rises))


class MasteryFighter(Fighter):
    @property
    def settings(self) -> MasterySettings:
        return settings_of(self.game)

    @property
    def stats(self) -> StatBlock:
        game, sheet = self.game, self.sheet
        wounds, rises = game.rows(Wound, self.id), game.rows(Compounded, self.id)
        return game.derive(
            Sheet, self.id, _stat_block, sheet, body_called(game, sheet.body), game.catalogue, wounds, rises
        )

    def stat(self, name: str) -> int:
        return self.sheet.stats.get(name, self.settings.reach) if name == "reach" else self.stats[name]

    def why_crippled(self, skill: str, *, hands: int = 1) -> str:
        if wound := self.stats.crippling(skill, hands=hands):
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

    # Shock and wounds

    @property
    def shocks(self) -> list[Shock]:
        """Those that have been taken."""
        return [each for each in self.game.rows(Shock, self.id) if not each.waiting]

    @property
    def shock(self) -> ShockState:
        return self.game.derive(Shock, self.id, _taken)

    @property
    def state(self) -> str:
        return self.shock.state

    @property
    def state_with_waiting(self) -> str:
        return self.game.derive(Shock, self.id, state_from).state

    @property
    def course(self) -> ShockCourse:
        """Of the state that they are in now."""
        since, course = self.shock.since, self.game.get(ShockCourse, self.id)
        cause = since.cause if since else ""
        return course if course and course.since == cause else ShockCourse(self.id, cause)

    @property
    def down(self) -> str:
        state = self.state
        return "" if state == STUNNED else state

    @property
    def has_a_last_turn(self) -> bool:
        """The incapacitated have one more, at the end of which they re-test."""
        return self.state == INCAPACITATED and not self.course.held

    @property
    def can_rally(self) -> bool:
        round_ = self.game.turn.round
        if self.state == STUNNED:
            return not round_ or self.course.tried_in_round != round_
        return self.state == INCAPACITATED and not self.course.held and not round_

    @property
    def bleeding(self) -> bool:
        return any(each.bleeding for each in self.game.rows(Wound, self.id)) and self.state != DEAD

    @property
    def waits_on_time(self) -> bool:
        return self.bleeding or (self.state in (INCAPACITATED, UNCONSCIOUS) and not self.course.held)

    def _shock_words(self) -> list[str]:
        state, found = self.state, []
        if state:
            found.append(f"{state} ({self.course.held})" if self.course.held else state)
        if self.state_with_waiting != state:
            found.append(f"shock to take: {self.state_with_waiting}")
        if state in (INCAPACITATED, UNCONSCIOUS):
            found.append(PRONE)
        return found

    def health(self, *, numbers: bool) -> list[str]:
        """A wound shows on the body, so there is nothing here to keep back."""
        state, found = self.state, self._shock_words()
        for wound in sorted(self.stats.wounds, key=lambda wound: (-wound.level, wound.location)):
            bleeding = " (bleeding)" if wound.bleeding and state != DEAD else ""
            found.append(f"{INJURIES[wound.level]} {wound.location}{bleeding}")
        return found

    def health_in_brief(self, *, numbers: bool) -> list[str]:
        levels = [wound.level for wound in self.stats.wounds]
        if len(levels) <= _WOUNDS_NAMED:
            return self.health(numbers=numbers)
        bleeding = " (bleeding)" if self.bleeding else ""
        return [*self._shock_words(), f"{len(levels)} wounds, worst {INJURIES[max(levels)]}{bleeding}"]

    def suffers(self, condition: str) -> bool:
        return self.state == condition if condition in STATES else self.has(condition)

    def impose(self, condition: str) -> None:
        if condition not in STATES:
            super().impose(condition)
            return
        if self.game.gm:
            self.end_shock()
        self.add_shock(state=condition, own_choice=not self.game.gm)

    def only_gm_lifts(self, condition: str) -> bool:
        if condition in STATES:
            return not all(each.own_choice for each in self.shocks)
        return super().only_gm_lifts(condition)

    def lift(self, condition: str) -> None:
        if condition in STATES:
            self.end_shock()
        else:
            super().lift(condition)

    def expire(self, condition: str, entry: int) -> None:
        super().expire(condition, entry)
        self.game.drop(*(each for each in self.shocks if each.entry == entry))

    def add_shock(self, **fields: object) -> None:
        """One that no attack brought."""
        own = self.game.new_id()
        self.game.put(Shock(self.id, str(own), self.game.entry, own).but(**fields))

    def end_shock(self) -> None:
        self.forget_lapsed_evasion()
        self.game.drop(*self.shocks, self.game.get(ShockCourse, self.id))

    # Shooting and being shot at

    def why_not_evade(self) -> str:
        why = self.state or self.first_of(PINNED, PRONE)
        return f"{self.name} is {why} and cannot evade." if why else self.why_crippled("dodge")

    def evasion(self) -> int:
        stats = self.stats
        acrobatics = self.settings.evasion_acrobatics * stats.index("acrobatics")
        return -(5 * stats.dodge_index + acrobatics) if stats.dodge_index else 0

    def steady_aim(self) -> tuple[int, int]:
        settings = self.settings
        return (settings.aim_bonus, settings.aim_ap) if settings.steady_aim else (0, 0)

    def aim_names(self) -> Iterable[str]:
        return self.stats.body.aims

    def zone_names(self) -> Sequence[str]:
        return [zone.name for zone in self.stats.body.zones]

    def location_names(self) -> Iterable[str]:
        return self.stats.body.locations

    def needs_ready(self, weapon: Item) -> bool:
        return bool(weapon.magazine) or self.settings.readiness == "strict"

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

    def strikes(self) -> list[Strike]:
        """Melee weapons first, then what can be thrown, a beast's own attacks, the rest, and bare hands."""
        own = [Strike(None, mode) for mode in self.stats.body.attacks]
        ready = [*self.gear(Kind.MELEE), *self.thrown_weapons()]
        makeshift = self.gear(Kind.LAUNCHER, Kind.SHIELD)
        return [
            *(Strike(figures(item), mode) for item in ready for mode in figures(item).modes),
            *(each for each in own if each.mode.skill),
            *(Strike(figures(item), mode) for item in makeshift for mode in figures(item).modes),
            *(each for each in own if not each.mode.skill),
        ]

    def reach(self, mode: Mode) -> int:
        return max(mode.length + self.stats.body.reach, self.stat("reach"))

    def melee_options(self) -> list[MeleeOption]:
        return [
            MeleeOption(item.name if item else "", mode.name, self.reach(mode))
            for item, mode in self.strikes()
        ]

    @property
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

    def poise(self, holding: str) -> Poise:
        stats = self.stats
        return Poise(stats.grip, stats.footing, holding, self.has(PRONE))


def _taken(shocks: list[Shock]) -> ShockState:
    return state_from(each for each in shocks if not each.waiting)
