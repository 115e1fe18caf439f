"""Moving by the rules: as far as a turn allows, and getting up."""

from typing import Literal

from rules.actions.action import Action
from rules.actions.deeds.placing import place, tell_place
from rules.combat import movement, roster
from rules.combat.movement import Route, pace_of
from rules.combat.turns import RUN, has_acted, set_timer, take_action
from rules.engine.errors import NothingToDo, Unable
from rules.engine.events import Style, Wording
from rules.model.combatant import PRONE, SPRINTING, Deed, Ref, Weight, Who
from rules.model.encounter import BySquares, Point, Stride
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Tests,
    conditions_in,
)
from rules.parsing.distance import number

Gait = Literal["move", "run", "crawl", "climb"]
Heading = Literal["", "towards", "up to", "away from"]


class Went(Deed, frozen=True, tag="went"):
    heading, style = "Move", Style.PRELUDE
    weight = Weight.MAIN

    gait: Gait
    length: float
    other: Who | None = None
    heading_for: Heading = ""
    to: Point | None = None
    square: BySquares = ""

    def predicate(self, words: Wording) -> str:
        return f"{self.gait}s {self._how_far(words)}"

    def of_several(self, words: Wording) -> str:
        return f"{self.gait} {self._how_far(words)}"

    def _how_far(self, words: Wording) -> str:
        length = f"{number(rounded(self.length))} {words.unit}"
        if self.other:
            return f"{length} {self.heading_for} {self.other.name}"
        return f"{length} to {self.to.text(words.unit, self.square)}" if self.to else length


def rounded(length: float) -> float:
    """As a table would say it. A short length keeps an exact half, as three squares are 4.5 m."""
    if 0.001 < length < 0.1:
        return 0.1
    return round(length, 1) if length < 3 or (length < 20 and round(length, 3) % 1 == 0.5) else round(length)


class Closed(Deed, frozen=True, tag="closed"):
    heading, style = "Move", Style.PRELUDE
    weight = Weight.MAIN

    foe: Who

    def predicate(self, words: Wording) -> str:
        return f"closes with {self.foe.name}"

    def of_several(self, words: Wording) -> str:
        return f"close with {self.foe.name}"


class Slipped(Deed, frozen=True, tag="slipped"):
    heading = "Climb"
    weight = Weight.MAIN
    one_does = "tries to climb, and gets no higher"
    several_do = "try to climb, and get no higher"


class StoodUp(Deed, frozen=True, tag="stood_up"):
    heading, style = "Back on their feet", Style.PRELUDE
    weight = Weight.ON_THE_WAY
    one_does = "stands up"
    several_do = "stand up"


class Advance(Action, frozen=True, tag="advance"):
    """Towards someone, away from them or to a place, as far as is allowed. It binds a GM too."""

    kind = "move"
    safe_options = ("character", "towards", "away_from", "to", "run")
    character: int
    towards: int = 0
    away_from: int = 0
    to: Point | None = None
    run: bool = False
    """Whether they may give the turn to it."""

    def route(self, mover: Fighter) -> Route:
        game = mover.game
        if self.to is not None:
            return movement.route_to(mover, self.to, run=self.run)
        if self.away_from:
            return movement.route_away(mover, roster.named(game, self.away_from), run=self.run)
        other = roster.named(game, self.towards)
        if game.turn.round and mover.position:
            return movement.route_towards(mover, other, run=self.run)
        # With no order, or nowhere to start from, there is no distance to cover.
        mover.need_able()
        movement.need_apart(mover, other)
        return Route(movement.spot_beside(mover, other), 0)

    def apply(self, game: Game) -> None:
        mover = roster.actor(game, self.character)
        route = self.route(mover)
        other = roster.named(game, who).who if (who := self.towards or self.away_from) else None
        if not route.length:
            assert other is not None
            close_with(mover, other, route.end)
            return
        gait = gait_of(mover, route)
        if game.turn.round:
            _spend(mover, route.length, takes_the_turn=gait in ("run", "climb"))
        if gait == "climb" and not _climbs(mover):
            return
        length = route.climb or route.length
        if other and not other.hidden:
            heading: Heading = "away from" if self.away_from else "towards" if route.left else "up to"
            mover.tell(Went(mover.who, gait, length, other, heading))
        else:
            square = game.battlefield.ground.by_squares(route.end)
            mover.tell(Went(mover.who, gait, length, to=route.end, square=square))
        place(mover, route.end)
        if gait == "run" and SPRINTING in conditions_in(game):
            mover.gain(SPRINTING)
            set_timer(game, 1, who=mover.id, condition=SPRINTING)


def gait_of(mover: Fighter, route: Route) -> Gait:
    if route.climb:
        return "climb"
    if movement.must_crawl(mover):
        return "crawl"
    return "run" if route.length > movement.allowance(mover).walk + 0.001 else "move"


def close_with(mover: Fighter, other: Who, at: Point) -> None:
    if other.hidden:
        tell_place(mover, at)
    else:
        mover.tell(Closed(mover.who, other))
    place(mover, at)


def _spend(mover: Fighter, length: float, *, takes_the_turn: bool) -> None:
    game = mover.game
    game.put(Stride(game.scene, mover.id, game.turn.round, movement.moved(mover) + length))
    if takes_the_turn and has_acted(mover) != RUN:
        take_action(mover, RUN)
        mover.stop_evading()


def _climbs(mover: Fighter) -> bool:
    """Someone who fails stays where they were, and has spent the turn."""
    game, pace = mover.game, pace_of(mover)
    # A climb is the whole turn, so no run can follow it.
    game.put(Stride(game.scene, mover.id, game.turn.round, 2 * pace.move))
    if not pace.climbs_with:
        return True
    trial = game.need(Tests).roll(mover, pace.climbs_with, ())
    if trial.level < 1:
        mover.tell(Slipped(mover.who))
    mover.tell(trial.numbers, numbers=True)
    return trial.level >= 1


class StandUp(Action, frozen=True, tag="stand_up"):
    """It costs a quarter of Move, whatever knocked them down."""

    kind = "move"
    safe_options = ("character",)
    character: Ref | None = None

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), _need_to_stand)

    def apply(self, game: Game) -> None:
        for fighter in roster.each_of(roster.actors(game, self.character), _need_to_stand):
            pay_to_rise(fighter)
            fighter.lose(PRONE)
            set_timer(game, None, who=fighter.id, condition=PRONE)
            fighter.tell(StoodUp(fighter.who))


def _need_to_stand(fighter: Fighter) -> None:
    fighter.need_able()
    if not fighter.has(PRONE):
        raise NothingToDo(f"{fighter.name} is standing already.", cause="standing")
    _need_to_rise(fighter)


def pay_to_rise(fighter: Fighter) -> None:
    _need_to_rise(fighter)
    if fighter.game.turn.round:
        _spend(fighter, pace_of(fighter).move / 4, takes_the_turn=False)


def _need_to_rise(fighter: Fighter) -> None:
    movement.need_able_to_rise(fighter)
    if movement.moved(fighter) > pace_of(fighter).move / 4:
        raise Unable(f"{fighter.name} has too little movement left to rise.", cause="no movement left")
