"""Harm that no attack made, wounds that a GM enters or heals, and shaking off shock."""

from collections.abc import Iterable
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.questions import answer
from rules.combat.resolution import new_attack, resolve
from rules.engine.errors import Refusal
from rules.model.attack import AttackKind, Declaration
from rules.model.combatant import NOBODY, Once, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Aspects,
    Bleeding,
    Locations,
    Rallying,
    TypedWound,
    Wounds,
)
from rules.model.questions import Question, Reply
from rules.parsing.dice import read_throw


def rally_button(drawn: int, who: int) -> Once:
    return Once("rally", drawn, who)


class Harm(Action, frozen=True, tag="harm"):
    """A fall, a fire or a trap. It enters the attack sequence as a blow that has already hit."""

    kind, gm_only = "harm", "enter wounds"
    safe_options = ()
    number_options = ("character", "impact", "aspect", "location")
    needs = {"location": Locations, "aspect": Aspects}

    character: Ref
    impact: str
    aspect: str | None = None
    location: str | None = None

    def apply(self, game: Game) -> None:
        impact = read_throw(self.impact)
        if not impact.dice and impact.bonus < 0:
            raise Refusal("An impact cannot be negative. To heal, use the action heal.")
        for fighter in roster.actors(game, self.character):
            facts = game.need(Wounds).prepare_harm(fighter, impact, self.aspect or "", self.location or "")
            declared = Declaration(
                kind=AttackKind.HARM, attacker=NOBODY, target=fighter.who, facts=facts, choices=game.choices
            )
            resolve(game, new_attack(game, declared))


class Treat(Action, frozen=True, tag="treat"):
    kind, gm_only = "wound", "enter or heal wounds"
    safe_options = ()
    number_options = ("character", "how", "amount", "location", "bleeding", "aspect")
    needs = {**Harm.needs, "bleeding": Bleeding}

    character: Ref
    how: Literal["add", "heal", "clear", "staunch"]
    amount: str | None = None
    location: str | None = None
    bleeding: bool = False
    aspect: str | None = None

    def reads(self, game: Game) -> Iterable[int]:
        return {
            each.entry for each in game.every(Question) if self.how == "clear" and game.ask(each.ask).waiver
        }

    def apply(self, game: Game) -> None:
        if self.bleeding and self.how != "add":
            raise Refusal("The bleeding option is for a new wound. To stop a bleed, use the action staunch.")
        if self.aspect and self.how != "add":
            raise Refusal("The aspect option is for a new wound. Leave it out.")
        if self.amount and self.how in ("clear", "staunch"):
            raise Refusal(f"The action {self.how} takes no amount. Leave it out, or use the action heal.")
        fighters = roster.actors(game, self.character)
        roster.each_of(fighters, self._treat)

    def _treat(self, fighter: Fighter) -> None:
        game, amount, location = fighter.game, self.amount or "", self.location or ""
        fighter.forget_lapsed_evasion()
        if self.how == "add":
            game.need(Wounds).add(fighter, TypedWound(amount, location, self.aspect or "", self.bleeding))
        elif self.how == "heal":
            game.need(Wounds).heal(fighter, amount, location)
        elif self.how == "staunch":
            game.need(Bleeding).stop(fighter, location)
        else:
            if not location:
                _waive_what_waits(fighter)
            game.need(Wounds).clear(fighter, location)


def _waive_what_waits(fighter: Fighter) -> None:
    game = fighter.game
    for question in game.every(Question):
        if question.who == fighter.id and (waiver := game.ask(question.ask).waiver):
            answer(game, question, Reply(question.ask, question.who, waiver))


class ShakeItOff(Action, frozen=True, tag="shake_it_off"):
    kind = "rally"
    safe_options = ("character",)
    when_spent = "They have had that try. /status has a fresh button for their next turn."

    character: Ref

    def apply(self, game: Game) -> None:
        game.need(Rallying).rally(roster.actor(game, self.character))
