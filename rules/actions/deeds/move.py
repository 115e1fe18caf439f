"""A typed move. A GM places anyone anywhere, and while an order runs a player keeps to the allowance."""

import re
from collections import Counter
from collections.abc import Sequence

from rules.actions.action import Action, perform
from rules.actions.deeds.advance import Advance, close_with, rounded
from rules.actions.deeds.asking import ask_the_gm
from rules.actions.deeds.placing import in_ranks, place, tell_place, with_room
from rules.combat import movement, roster
from rules.engine.errors import Forbidden, NoDistance, NothingToDo, Refusal, Unable
from rules.engine.steps import Step
from rules.model.combatant import Ref
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import number

_LIKE_A_SQUARE = re.compile(r"\s*[A-Za-z]{1,2}[0-9]")


class TooFar(Forbidden):
    """A move that this turn does not allow."""


class MoveTo(Action, frozen=True, tag="move"):
    kind = "move"
    safe_options = ("to", "by", "character", "by_the_rules")
    to: Ref | None = None
    """A position, or whom to close with."""
    by: str | None = None
    character: Ref | None = None
    by_the_rules: bool = False
    """Whether a GM keeps to the allowance too."""

    def apply(self, game: Game) -> None:
        if bool(self.to) == bool(self.by):
            raise Refusal("Give either to (a position such as 120 15, or a name) or by (a step such as -30).")
        movers = roster.actors(game, self.character)
        for mover in movers:
            mover.come_back()
        # A GM can carry one of the fallen; a group leaves them where they lie.
        if len(movers) > 1 or not game.gm:
            movers = roster.able(movers)
        if self.to and self._names_someone(game, self.to):
            for mover, other in _shared_out(movers, roster.several(game, self.to)).items():
                if self._is_limited(mover) and not movement.is_next_to(mover, other):
                    self._go(mover, Advance(mover.id, towards=other.id, run=True), other.name)
                else:
                    close_with(mover, other.who, movement.spot_beside(mover, other))
            return
        # The card gives the place of the first in sight, so that it says nothing of anyone hidden.
        leaders: dict[bool, Point] = {}
        alike = Counter(each.who.hidden for each in movers)
        for mover, at in zip(movers, self._spots(game, movers), strict=True):
            if self._is_limited(mover):
                self._go(mover, Advance(mover.id, to=at, run=True), game.battlefield.ground.name(at))
            else:
                hidden = mover.who.hidden
                tell_place(mover, leaders.setdefault(hidden, at), in_formation=alike[hidden] > 1)
                place(mover, at)

    def _is_limited(self, mover: Fighter) -> bool:
        game = mover.game
        return bool(game.turn.round and mover.position) and (self.by_the_rules or not game.gm)

    def _go(self, mover: Fighter, advance: Advance, goal: str) -> None:
        """All the way, or not at all."""
        game = mover.game
        placing = MoveTo(self.to, self.by, self.character or mover.id)
        try:
            route = advance.route(mover)
        except Unable as refusal:
            refusal.steps += (_overrule(mover, placing, goal, refusal.cause),)
            raise
        if route.left:
            too_far = TooFar(_too_far(mover, route, goal), "too far for one turn")
            as_far = Step("Go as far as I can", (advance,))
            alone = len(game.draft.actors) == 1
            too_far.steps = (*([as_far] if alone else []), _overrule(mover, placing, goal, too_far.rule))
            raise too_far
        perform(game, advance)

    @staticmethod
    def _names_someone(game: Game, to: Ref) -> bool:
        if not isinstance(to, str) or roster.is_name(game, to):
            return True
        ground = game.battlefield.ground
        meant_as_a_square = ground.mapped and _LIKE_A_SQUARE.match(to)
        return to.lstrip()[:1].isalpha() and not (meant_as_a_square or ground.is_position(to))

    def _spots(self, game: Game, movers: Sequence[Fighter]) -> list[Point]:
        ground = game.battlefield.ground
        typed = ground.read(str(self.to)) if self.to else ground.read_step(str(self.by))
        starts = [at for each in movers if (at := each.position)]
        if len(starts) < len(movers):
            if not self.to:
                raise NoDistance(
                    "There is no position to move from yet. Give one with to, such as 0 or 120 15."
                )
            return in_ranks(game, typed, len(movers))
        if self.to:
            spots = [at.shifted(typed.x - starts[0].x, typed.y - starts[0].y).but(z=typed.z) for at in starts]
        else:
            spots = [at.shifted(typed.x, typed.y).but(z=max(0, at.z + typed.z)) for at in starts]
        if not ground.on_map(spots[0]):
            raise Refusal("That step leads off the map. Give a shorter one.")
        return with_room(game, spots, movers)


def _too_far(mover: Fighter, route: movement.Route, goal: str) -> str:
    unit = mover.game.book.unit
    whole, most = (number(rounded(each)) for each in (route.length + route.left, route.length))
    if route.blocked_by:
        return f"{route.blocked_by.name} blocks {mover.name}'s way to {goal}."
    if route.crowded:
        return f"{mover.name} would have to stop short of {goal}: nobody ends on top of another."
    if route.climb_left and not route.climb:
        return f"The way to {goal} has a climb, which takes a turn of its own, from its foot."
    return f"It is {whole} {unit} to {goal}, and {mover.name} can go {most} {unit} this turn."


def _overrule(mover: Fighter, placing: MoveTo, goal: str, rule: str) -> Step:
    if mover.game.gm:
        return Step("Put them there", (placing,))
    return ask_the_gm(mover, placing, goal, rule, moving=True)


def _shared_out(movers: Sequence[Fighter], named: Sequence[Fighter]) -> dict[Fighter, Fighter]:
    others = [each for each in named if all(each.id != mover.id for mover in movers)]
    if not others:
        raise NothingToDo(f"{movers[0].name} cannot close with themselves. Name someone else.")
    placed = [each for each in [each for each in others if not each.down] or others if each.position]
    if not placed:
        raise NoDistance(f"{others[0].name} has no position to close with. Place them with /move first.")
    return movement.share_out(movers, placed)
