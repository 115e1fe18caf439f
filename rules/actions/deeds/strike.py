"""Striking in melee."""

from collections.abc import Sequence
from contextlib import suppress

from rules.actions.deeds.advance import Advance
from rules.actions.deeds.attack import AttackAction, need_time, next_target
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.ready import Ready
from rules.combat import declaration, roster, sight, weapons
from rules.combat.movement import need_position
from rules.combat.turns import STRIKE
from rules.engine.errors import Forbidden, OutOfReach, Refusal, Unready
from rules.engine.steps import Step
from rules.model.attack import Declaration
from rules.model.exchange import Attempt
from rules.model.fighter import Fighter, MeleeOption
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.distance import number


class Strike(AttackAction, frozen=True, kw_only=True, tag="strike"):
    kind = "strike"
    safe_options = (*AttackAction.safe_options, "mode")

    mode: str | None = None

    def apply(self, game: Game) -> None:
        attackers = self.begin(game)
        targets = self.targets_for(game, attackers)

        def strike(attacker: Fighter) -> None:
            attacker.need_able()
            option = weapons.choose_melee(attacker, self.weapon, self.mode)
            near = [each for each in targets if (attacker.distance_to(each) or 0) <= option.reach]
            in_reach = [each for each in near if sight.has_a_line(attacker, each)]
            self._strike(option, *self.prepare(attacker, next_target(attacker, in_reach or targets), option))

        try:
            roster.each_of(attackers, strike)
        except Refusal as refusal:
            refusal.steps += self._steps_after(game, attackers, refusal)
            raise

    def weigh(
        self, attacker: Fighter, target: Fighter, option: MeleeOption
    ) -> tuple[Attempt[Fighter], Declaration]:
        """The blow as it would be struck. Nothing is changed."""
        game = attacker.game
        if target.id == attacker.id:
            raise Refusal(f"{attacker.name} cannot strike themselves. Name another target.")
        attempt = Attempt(
            attacker,
            target,
            attacker.distance_to(target) or 0,
            self.at or "",
            allowed=self.allow,
            anywhere=self.anywhere,
        )
        if attempt.distance > option.reach:
            attempt.forbid(_out_of_reach(attacker, target, attempt.distance, option))
        return attempt, self.with_options(game, declaration.weigh_strike(attempt, option))

    def prepare(
        self, attacker: Fighter, target: Fighter, option: MeleeOption
    ) -> tuple[Attempt[Fighter], Declaration]:
        """Every check that can refuse the blow. Nothing is changed."""
        attempt, declared = self.weigh(attacker, target, option)
        need_time(attempt)
        return attempt, declared

    def _strike(self, option: MeleeOption, attempt: Attempt[Fighter], declared: Declaration) -> None:
        attacker, game = attempt.attacker, attempt.attacker.game
        assert attempt.target is not None
        attempt.target.join()
        remarks = self.spend(attempt, STRIKE)
        habit = attacker.habit
        game.put(
            habit.but(melee_weapon=option.weapon, mode=option.mode, in_hand=option.weapon or habit.in_hand)
        )
        ruleset_of(game).used(attacker, option)
        self.make(game, declared.but(remarks=tuple(remarks)))

    def _steps_after(self, game: Game, attackers: Sequence[Fighter], refusal: Refusal) -> tuple[Step, ...]:
        same = self.by(attackers)
        if isinstance(refusal, Unready):
            weapon = self.with_the_unready(attackers, refusal).weapon
            return (Step("Pick it up", (Ready(character=same.character, weapon=weapon),)),)
        if not isinstance(refusal, Forbidden):
            return ()
        overrule = self.overrule_step(game, attackers, refusal)
        if not isinstance(refusal, OutOfReach):
            return (overrule,)
        return *self._ways_to_close(game, attackers), overrule

    def _ways_to_close(self, game: Game, attackers: Sequence[Fighter]) -> list[Step]:
        """While an order runs, only as far as it allows."""
        same = self.by(attackers)
        if not game.turn.round:
            close = MoveTo(to=self.target, character=same.character)
            return [Step("Close and strike", (close, same)), Step("Close", (close,))]
        if len(attackers) > 1:
            return []
        attacker, target = attackers[0], self.targets_for(game, attackers)[0]
        reach = weapons.choose_melee(attacker, self.weapon, self.mode).reach
        charge = Advance(attacker.id, towards=target.id)
        with suppress(Refusal):
            if game.battlefield.can_reach(charge.route(attacker).end, need_position(target), reach):
                return [Step("Charge", (charge, same))]
        with suppress(Refusal):
            charge.but(run=True).route(attacker)
            return [Step("Go as far as I can", (charge.but(run=True),))]
        return []


def _out_of_reach(attacker: Fighter, target: Fighter, distance: float, option: MeleeOption) -> OutOfReach:
    unit = attacker.game.book.unit
    message = (
        f"{target.name} is {number(distance)} {unit} away, and {attacker.name} reaches "
        f"{number(option.reach)} {unit}. Close with them first."
    )
    return OutOfReach(message, "out of reach")
