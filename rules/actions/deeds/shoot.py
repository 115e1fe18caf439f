"""Shooting: one shot, several targets, a group, or a volley."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.actions.deeds.attack import AttackAction, need_time, next_target
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.strike import Strike
from rules.combat import declaration, roster, sight, weapons
from rules.combat.events import Remark, Remarked
from rules.combat.turns import SHOOT
from rules.engine import limits
from rules.engine.errors import Forbidden, NoDistance, Refusal, TooClose, Unready
from rules.engine.steps import Field, Form, Step
from rules.model.attack import Declaration, Measured, Range
from rules.model.combatant import sees, with_numbers_of
from rules.model.encounter import Point
from rules.model.exchange import Attempt, Missile
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Crowds,
    MultiTargetFire,
    Volleys,
)
from rules.model.ruleset import ruleset_of
from rules.parsing.distance import read_distance
from rules.parsing.text import read_list

READY_AND_SHOOT = "Ready and shoot"

_OWN_DISTANCE = re.compile(r"(.+)(?:@\s*|\sat\s+)([0-9.].*)")
DISTANCE = Form(
    "How far?", (Field("distance", "Distance", "Such as 120, 40 yards or 36.5 m", required=True),)
)


class Mark(NamedTuple):
    """What one projectile is sent at."""

    at: Fighter | Point
    distance: float | None = None


class Shot(NamedTuple):
    attempt: Attempt[Fighter]
    declared: Declaration


class Shoot(AttackAction, frozen=True, kw_only=True, tag="shoot"):
    kind = "shot"
    safe_options = (
        *AttackAction.safe_options,
        "distance",
        "ammo",
        "crowd",
        "also",
        "lob",
        "shafts",
        "drop_aim",
    )
    needs = {**AttackAction.needs, "crowd": Crowds, "also": MultiTargetFire}

    distance: str | None = None
    ammo: str | None = None
    crowd: str | None = None
    also: str | None = None
    lob: bool = False
    shafts: int | None = None
    drop_aim: bool = False

    def apply(self, game: Game) -> None:
        shooters = self.begin(game)
        self._check(game)
        crowd = roster.several(game, self.crowd) if self.crowd else []
        try:
            if self.lob:
                self._volley(game, shooters, crowd)
            else:
                self._aimed(game, shooters, crowd)
        except Refusal as refusal:
            refusal.steps += self._steps_after(game, shooters, refusal)
            raise

    def _check(self, game: Game) -> None:
        if self.lob:
            game.need(Volleys)
        if self.shafts is not None and limits.within("Shafts", self.shafts, 1, limits.SHAFTS) > 1:
            game.need_gm("loose a massed volley")
        if self.roll is not None and self.also:
            raise Refusal("A roll made by hand is for one shot, and this is several. Leave out roll.")

    def _steps_after(self, game: Game, shooters: Sequence[Fighter], refusal: Refusal) -> tuple[Step, ...]:
        same = self.by(shooters)
        if isinstance(refusal, NoDistance):
            return (Step("Give the distance", (same,), DISTANCE),)
        if isinstance(refusal, Unready):
            same = same.with_the_unready(shooters, refusal)
            ready = Ready(character=same.character, weapon=same.weapon, ammo=self.ammo)
            return Step(READY_AND_SHOOT, (ready, same)), Step("Ready", (ready,))
        if isinstance(refusal, TooClose):
            weapon = weapons.choose_weapon(shooters[0], self.weapon, self.ammo).name
            strike = same.as_a_strike().but(weapon=weapon)
            return Step("Strike with it", (strike,)), self.overrule_step(game, shooters, refusal)
        if isinstance(refusal, sight.NoLineOfFire) and self._could_lob(game):
            volley = Step("Volley over it", (same.but(lob=True, at=None, also=None),))
            return volley, self.overrule_step(game, shooters, refusal)
        if isinstance(refusal, Forbidden):
            return (self.overrule_step(game, shooters, refusal),)
        return ()

    def as_a_strike(self) -> Strike:
        return Strike(
            target=self.target,
            weapon=self.weapon,
            at=self.at,
            modifier=self.modifier,
            unaware=self.unaware,
            roll=self.roll,
            note=self.note,
            character=self.character,
        )

    def _could_lob(self, game: Game) -> bool:
        return bool(game.part(Volleys)) and not game.battlefield.ground.roofed

    def typed_distance(self, game: Game) -> float | None:
        return read_distance(self.distance, game.book.unit) if self.distance else None

    def _aimed(self, game: Game, shooters: list[Fighter], crowd: list[Fighter]) -> None:
        distance, further = self.typed_distance(game), self._further_marks(game)
        targets = self.targets_for(game, shooters)

        def shoot(shooter: Fighter) -> None:
            shooter.need_able()
            in_view = [each for each in targets if sight.has_a_line(shooter, each)]
            marks = [Mark(next_target(shooter, in_view or targets), distance), *further]
            self._loose(shooter, *self._choose_and_prepare(shooter, marks, crowd))

        roster.each_of(shooters, shoot)

    def _further_marks(self, game: Game) -> list[Mark]:
        """For Multi-Target Fire: Bandit 2, Bandit 3 @ 20"""
        marks = []
        for part in read_list(self.also) if self.also else ():
            own = None if roster.is_name(game, part) else _OWN_DISTANCE.fullmatch(part)
            targets = roster.named_or_group(game, own[1].strip() if own else part, "target")
            self.check_unaware(game, targets)
            distance = read_distance(own[2], game.book.unit) if own else None
            marks += [Mark(target, distance) for target in targets]
        return marks

    def _volley(self, game: Game, shooters: list[Fighter], crowd: list[Fighter]) -> None:
        """Its shafts are shared out among those who can shoot."""
        place, around = self._place(game)
        marks, crowd = [Mark(place, self.typed_distance(game))], [*around, *crowd]
        massed = (self.shafts or 0) > len(shooters)
        able: dict[Fighter, tuple[Missile, list[Shot]]] = {}

        def prepare(shooter: Fighter) -> None:
            shooter.need_able()
            able[shooter] = self._choose_and_prepare(shooter, marks, crowd, massed=massed)

        roster.each_of(shooters, prepare)
        for (shooter, (missile, weighed)), count in zip(able.items(), self._shares(able), strict=True):
            if count:
                self._loose(shooter, missile, weighed * count, massed=massed or count > 1)

    def _shares(self, able: dict[Fighter, tuple[Missile, list[Shot]]]) -> list[int]:
        """As even as their quivers allow."""
        wanted = self.shafts or len(able)
        most = [weapons.shots_left(shooter, missile, wanted) for shooter, (missile, _) in able.items()]
        if sum(most) < wanted:
            shooter, (missile, _) = next(iter(able.items()))
            if len(able) == 1:
                weapons.need_ammo(shooter, missile, wanted)
            raise Refusal(f"Between them they have {sum(most):,} shafts, not {wanted:,}. Ask for fewer.")
        shares = [0] * len(able)
        while wanted:
            for n in range(len(shares)):
                if wanted and shares[n] < most[n]:
                    shares[n] += 1
                    wanted -= 1
        return shares

    def _place(self, game: Game) -> tuple[Fighter | Point, list[Fighter]]:
        """The mark; and those around it, if positions do not say who they are."""
        target, ground = self.target, game.battlefield.ground
        may_be_a_point = (
            isinstance(target, str) and len(target) <= limits.NAME and not roster.is_name(game, target)
        )
        if may_be_a_point and ground.is_position(str(target)):
            return ground.read(str(target)), []
        group = roster.several(game, target, "target")
        standing = [each for each in group if not each.out] or group
        placed = {each: at for each in standing if (at := each.position)}
        if not placed:
            return standing[0], [each for each in group if each != standing[0]]
        middle = Point(
            sum(at.x for at in placed.values()) / len(placed),
            sum(at.y for at in placed.values()) / len(placed),
        )
        return min(placed, key=lambda each: placed[each].distance_to(middle)), []

    def weigh(
        self, shooter: Fighter, missile: Missile, marks: Sequence[Mark], crowd: Sequence[Fighter] = ()
    ) -> list[Shot]:
        """Each shot as it would be loosed. Nothing is changed."""
        targets = [mark.at.id for mark in marks if isinstance(mark.at, Fighter)]
        if shooter.id in targets:
            raise Refusal(f"{shooter.name} cannot shoot at themselves. Name another target.")
        if len(set(targets)) < len(targets):
            raise Refusal("Multi-Target Fire needs distinct targets, and one is named twice.")
        weighed: list[Shot] = []
        for mark in marks:
            try:
                range_ = declaration.measure(shooter, mark.at, mark.distance, missile.weapon)
            except NoDistance:
                if not weighed:
                    raise
                range_ = Range(weighed[0].attempt.distance, Measured.FIRST_TARGET)
            target, place = (mark.at, None) if isinstance(mark.at, Fighter) else (None, mark.at)
            attempt = Attempt(
                shooter,
                target,
                range_.distance,
                self.at or "",
                self.lob,
                len(marks),
                self.allow,
                self.anywhere,
            )
            declared = declaration.weigh_shot(attempt, missile, range_, place, crowd)
            weighed.append(Shot(attempt, self.with_options(shooter.game, declared)))
        return weighed

    def _choose_and_prepare(
        self, shooter: Fighter, marks: Sequence[Mark], crowd: Sequence[Fighter], *, massed: bool = False
    ) -> tuple[Missile, list[Shot]]:
        if self.drop_aim:
            shooter.game.drop(shooter.aim)
        missile = weapons.choose_missile(shooter, self.weapon, self.ammo)
        return missile, self.prepare(shooter, missile, marks, crowd, massed=massed)

    def prepare(
        self,
        shooter: Fighter,
        missile: Missile,
        marks: Sequence[Mark],
        crowd: Sequence[Fighter] = (),
        *,
        massed: bool = False,
    ) -> list[Shot]:
        """Every check that can refuse the shot. Nothing is changed."""
        weighed = self.weigh(shooter, missile, marks, crowd)
        if len(marks) > 1 and shooter.aim:
            raise Refusal(
                f"{shooter.name} is holding an aim, which cannot be combined with Multi-Target Fire.",
                Step("Drop aim and fire", (self.but(drop_aim=True, character=self.character or shooter.id),)),
            )
        weapons.need_ready(shooter, missile, len(marks), massed=massed)
        need_time(weighed[0].attempt)
        return weighed

    def _loose(
        self, shooter: Fighter, missile: Missile, shots: Sequence[Shot], *, massed: bool = False
    ) -> None:
        game, (attempt, first) = shooter.game, shots[0]
        remarks = []
        if (aim := shooter.aim) and (first.lob or (aim.ap and shooter.unfocused)):
            remarks.append(Remarked(Remark.AIM_GIVEN_UP, audience=sees(shooter.who)))
        if missile.ammo.returns:
            remarks.append(Remarked(Remark.RETURNS, audience=sees(shooter.who)))
        told = (*self.spend(attempt, SHOOT), *remarks)
        ruleset_of(game).used(shooter, missile)

        for attempt, declared in shots:
            if attempt.target:
                attempt.target.join()
            shaft, left = declaration.loose(shooter, missile, declared)
            counted = (with_numbers_of(left, shooter.who),) if left else ()
            declared = declared.but(massed=massed, remarks=told + counted)
            if not declared.lob:
                declared = declared.but(shelters=sight.shelters_of_everyone(shooter))
            if self.lob and _is_at_the_first_mark(game, declared):
                declared = declared.but(crowd=(), shares_crowd=True)
            elif declared.lob:
                declared = declaration.with_the_fallen_marked(game, declared)
            self.make(game, declared, shaft)


def _is_at_the_first_mark(game: Game, declared: Declaration) -> bool:
    """Whether the entry began with a volley at the same place, whose crowd this shaft can share."""
    first = game.draft.attacks[0].declared if game.draft.attacks else None
    if not (first and first.lob and declared.lob):
        return False
    return (first.lob.mark, first.target) == (declared.lob.mark, declared.target)
