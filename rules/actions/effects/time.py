"""Letting time pass, for the whole campaign at once."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.actions.action import Action
from rules.actions.effects import timers
from rules.combat import membership, roster
from rules.combat.preparation import table_scene
from rules.combat.questions import entries_waiting, settle
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.model.campaign import Scene
from rules.model.combatant import PINNED, PRONE, SHORT_LIVED, Combatant, Condition, Deed, Once
from rules.model.encounter import Turn
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Healing,
    is_bleeding,
    needs_treatment,
)
from rules.parsing.text import DAY, HOUR, span


def time_button(drawn: int, scene: int) -> Once:
    return Once("time", drawn, scene)


class TimePassed(Event, frozen=True, tag="time_passed"):
    heading = "Time passes"

    minutes: int
    day: int = 0
    """The campaign's, from 1, if a new one has begun."""

    def text(self, words: Wording) -> str:
        passed = f"{span(self.minutes)} {'passes' if self.minutes in (1, HOUR, DAY) else 'pass'}."
        return f"{passed} It is day {self.day:,}." if self.day else passed


class TimeStoodStill(Deed, frozen=True, tag="time_stood_still"):
    one_does = "is in another channel's fight, where no time has passed"
    several_do = "are in another channel's fight, where no time has passed"


class GotUp(Deed, frozen=True, tag="got_up"):
    one_does = "is back on their feet"
    several_do = "are back on their feet"


class Unattended(NamedTuple):
    """Those whom a GM may want seen to before time passes."""

    bleeding: list[Fighter]
    treatable: list[Fighter]
    could_die: list[Fighter]
    """Of the state that they are in."""


def _scenes(game: Game) -> list[Game]:
    """This one, and every other but those with a fight on and those where a GM prepares."""
    others = (each.id for each in game.rows(Scene) if each.id != game.scene and not each.gms_only)
    return [game, *(game.in_scene(each) for each in others if not (game.get(Turn, each) or Turn(each)).round)]


def _characters(game: Game) -> list[Fighter]:
    everyone = sorted(game.rows(Combatant), key=lambda each: each.id)
    return [roster.fighter_of(game, each) for each in everyone if not each.retired]


def _npcs(game: Game) -> list[Fighter]:
    return [roster.fighter_of(game, each) for each in game.rows(Combatant, game.scene)]


def unattended(game: Game, minutes: int) -> Unattended:
    party = [each for each in _characters(game) if not membership.other_fights(each)]
    npcs = [npc for there in _scenes(game) for npc in _npcs(there)]
    can_treat = any(not each.down for each in (*party, *_npcs(game)))
    healing = game.part(Healing)
    return Unattended(
        bleeding=[each for each in (*party, *npcs) if is_bleeding(each)],
        treatable=[each for each in party if can_treat and needs_treatment(each)],
        could_die=[each for each in (*party, *npcs) if healing and healing.could_die(each, minutes)],
    )


class PassTime(Action, frozen=True, tag="pass_time"):
    """For everyone who is not in another channel's fight."""

    kind, gm_only = "time", "let time pass"
    safe_options = ("minutes", "hours", "days")
    when_spent = "Time has passed since that card. /gm time lets more pass."

    minutes: int = 0
    hours: int = 0
    days: int = 0

    def in_minutes(self) -> int:
        """Refuses a length that cannot pass."""
        minutes = self.minutes + HOUR * self.hours + DAY * self.days
        if not minutes or min(self.minutes, self.hours, self.days) < 0:
            raise Refusal("Say how long: give minutes, hours or days, each above 0.")
        if minutes > limits.DAYS * DAY:
            raise OverLimit(f"{limits.DAYS} days is the most that can pass at once, not {span(minutes)}.")
        return minutes

    def reads(self, game: Game) -> Iterable[int]:
        return {entry for there in _scenes(game) for entry in entries_waiting(there)}

    def apply(self, game: Game) -> None:
        minutes, clock = self.in_minutes(), game.clock
        game.put(later := clock.but(minutes=clock.minutes + minutes))
        game.emit(TimePassed(minutes, later.day if later.day != clock.day else 0), to=EVERYONE)

        everyone = _characters(game)
        away = [each for each in everyone if membership.other_fights(each)]
        for there in _scenes(game):
            first = len(game.events)
            # A shock comes before the time that follows its blow. A defence can wait for a few minutes.
            settle(there, lambda each: minutes >= HOUR or game.ask(each.ask).blocks)
            timers.count_down(there, minutes)
            _keep_if_prepared(there, first)
        _pass_for([each for each in everyone if each not in away], minutes)
        for there in _scenes(game):
            first = len(game.events)
            _pass_for(_npcs(there), minutes)
            _keep_if_prepared(there, first)
        for fighter in away:
            fighter.tell(TimeStoodStill(fighter.who))


def _keep_if_prepared(game: Game, first: int) -> None:
    """The events from that one on are the GM's alone, if this is where they prepare."""
    if table_scene(game, game.scene) != game.scene:
        game.events[first:] = [each.but(audience=Audience.GM) for each in game.events[first:]]


def _pass_for(fighters: list[Fighter], minutes: int) -> None:
    for fighter in fighters:
        was_prone = any(each.name == PRONE for each in _conditions(fighter))
        if healing := fighter.game.part(Healing):
            healing.pass_time(fighter, minutes)
        conditions = _conditions(fighter)
        if minutes >= HOUR and not (fighter.down or any(each.name == PINNED for each in conditions)):
            fighter.forget_lapsed_evasion()
            fighter.game.drop(*(each for each in conditions if each.name in SHORT_LIVED))
            if was_prone:
                fighter.tell(GotUp(fighter.who))


def _conditions(fighter: Fighter) -> list[Condition]:
    """In every channel, but for what a GM has set up in another for a fight to come."""
    game = fighter.game
    prepared = game.gms_only_scenes - {game.scene}
    return [each for each in game.rows(Condition, fighter.id) if each.scene not in prepared]
