"""Harm that no attack made, healing, and the passing of time."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.questions import answer
from rules.combat.resolution import new_attack, resolve
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.attack import AttackKind, Declaration
from rules.model.combatant import NOBODY, Combatant, Deed, Once, Ref
from rules.model.encounter import Clock
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import Question, Reply
from rules.model.ruleset import ruleset_of
from rules.model.terms import Terms, typed_modifier
from rules.parsing.dice import read_throw
from rules.parsing.text import duration


def rally_button(drawn: int, who: int) -> Once:
    return Once("rally", drawn, who)


def time_button(drawn: int, scene: int) -> Once:
    return Once("time", drawn, scene)


class Harm(Action, frozen=True, tag="harm"):
    """A fall, a fire or a trap. It enters the attack sequence as a blow that has already hit."""

    kind, gm_only = "harm", "enter wounds"
    safe_options = ()
    number_options = ("character", "impact", "aspect", "location")

    character: Ref
    impact: str
    aspect: str | None = None
    location: str | None = None

    def apply(self, game: Game) -> None:
        impact = read_throw(self.impact)
        if not impact.dice and impact.bonus < 0:
            raise Refusal("An impact cannot be negative. To heal, use the action heal.")
        for fighter in roster.actors(game, self.character):
            facts = ruleset_of(game).prepare_harm(fighter, impact, self.aspect or "", self.location or "")
            declared = Declaration(
                kind=AttackKind.HARM, attacker=NOBODY, target=fighter.who, facts=facts, choices=game.choices
            )
            resolve(game, new_attack(game, declared))


class Treat(Action, frozen=True, tag="treat"):
    kind, gm_only = "wound", "enter or heal wounds"
    safe_options = ()
    number_options = ("character", "how", "amount", "location", "bleeding")

    character: Ref
    how: Literal["add", "heal", "clear", "staunch"]
    amount: str | None = None
    location: str | None = None
    bleeding: bool = False

    def reads(self, game: Game) -> Iterable[int]:
        return {
            each.entry for each in game.every(Question) if self.how == "clear" and game.ask(each.ask).waiver
        }

    def apply(self, game: Game) -> None:
        if self.bleeding and self.how != "add":
            raise Refusal("The bleeding option is for a new wound. To stop a bleed, use the action staunch.")
        if self.amount and self.how in ("clear", "staunch"):
            raise Refusal(f"The action {self.how} takes no amount. Leave it out, or use the action heal.")
        fighters = roster.actors(game, self.character)
        roster.each_of(fighters, self._treat)

    def _treat(self, fighter: Fighter) -> None:
        ruleset, amount, location = ruleset_of(fighter.game), self.amount or "", self.location or ""
        fighter.forget_lapsed_evasion()
        if self.how == "add":
            ruleset.wound(fighter, amount, location, bleeding=self.bleeding)
        elif self.how == "heal":
            ruleset.heal(fighter, amount, location)
        elif self.how == "staunch":
            ruleset.stop_bleeding(fighter, location)
        else:
            if not location:
                _waive_what_waits(fighter)
            ruleset.clear(fighter, location)


def _waive_what_waits(fighter: Fighter) -> None:
    game = fighter.game
    for question in game.every(Question):
        if question.who == fighter.id and (waiver := game.ask(question.ask).waiver):
            answer(game, question, Reply(question.ask, question.who, waiver))


class Staunch(Action, frozen=True, tag="staunch"):
    """Each physician has one try, on the first of the patients who has a wound to work on."""

    kind = "staunch"
    safe_options = ("target", "location", "character")
    number_options = ("modifier",)

    target: Ref | None = None
    """The patients; each physician themselves if left out."""
    location: str | None = None
    modifier: int = 0
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        physicians = roster.actors(game, self.character)
        named = roster.several(game, self.target, "patient") if self.target else []
        patients = [each for each in named if each.bleeding] or named
        modifier = typed_modifier(limits.modifier(self.modifier), by_gm=game.gm)
        roster.each_of(physicians, lambda each: self._try(each, patients or [each], modifier))

    def _try(self, physician: Fighter, patients: Sequence[Fighter], modifier: Terms) -> None:
        physician.need_able()
        staunch, location = ruleset_of(physician.game).staunch, self.location or ""
        *others, last = patients
        for patient in others:
            with suppress(NothingToDo):
                return staunch(physician, patient, location, modifier)
        return staunch(physician, last, location, modifier)


class ShakeItOff(Action, frozen=True, tag="shake_it_off"):
    kind = "rally"
    safe_options = ("character",)
    when_spent = "They have had that try. /status has a fresh button for their next turn."

    character: Ref

    def apply(self, game: Game) -> None:
        ruleset_of(game).rally(roster.actor(game, self.character))


class TimePassed(Event, frozen=True, tag="time_passed"):
    heading = "Time passes"

    minutes: int

    def text(self, words: Wording) -> str:
        return f"{duration(self.minutes)} {'passes' if self.minutes in (1, 60) else 'pass'}."


class TimeStoodStill(Deed, frozen=True, tag="time_stood_still"):
    def predicate(self, words: Wording) -> str:
        return "is in another channel's encounter, where no time has passed"


class PassTime(Action, frozen=True, tag="pass_time"):
    """For the NPCs here, and every character who is not away in another channel's encounter."""

    kind, gm_only = "time", "let time pass"
    safe_options = ("minutes",)
    when_spent = "Time has passed since that card. /gm time lets more pass."

    minutes: int

    def apply(self, game: Game) -> None:
        minutes = limits.within("Minutes", self.minutes, 1, limits.MINUTES)
        clock = game.get(Clock, game.scene) or Clock(game.scene, 0)
        away = roster.away(game)
        everyone = (*game.rows(Combatant), *game.rows(Combatant, game.scene))
        fighters = [roster.fighter_of(game, each) for each in everyone if not each.retired]
        game.emit(TimePassed(minutes), to=EVERYONE)
        ruleset_of(game).pass_time([each for each in fighters if each.id not in away], clock.minutes, minutes)
        for fighter in fighters:
            if fighter.id in away and fighter.waits_on_time:
                fighter.tell(TimeStoodStill(fighter.who))
        game.put(clock.but(minutes=clock.minutes + minutes))
