"""Moving, and taking cover."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import NoDistance, NothingToDo, OverLimit, Refusal
from rules.engine.events import Style, Wording
from rules.model.combatant import Deed, Ref, Who
from rules.model.encounter import Cover, Point, Position
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import read_point


class Moved(Deed, frozen=True, tag="moved"):
    heading, style = "Move", Style.PRELUDE

    to: Point
    in_formation: bool = False

    def predicate(self, words: Wording) -> str:
        return f"moves {'in formation ' if self.in_formation else ''}to {self.to.text(words.unit)}"


class Closed(Deed, frozen=True, tag="closed"):
    heading, style = "Move", Style.PRELUDE

    foe: Who

    def predicate(self, words: Wording) -> str:
        return f"closes with {self.foe.name}"

    def of_several(self, words: Wording) -> str:
        return f"close with {self.foe.name}"


class CoverTaken(Deed, frozen=True, tag="cover_taken"):
    heading = "Cover"

    height: str = ""

    def predicate(self, words: Wording) -> str:
        return f"takes {self.height} cover" if self.height else "leaves cover"


def in_ranks(game: Game, front: Point, count: int) -> list[Point]:
    """The first stands on the spot, the rest to either side, and further ranks behind."""
    gap, abreast = game.settings.rank_spacing, 10 if count <= 50 else 20
    spots = (divmod(n, abreast) for n in range(count))
    return [front.shifted(rank * gap, (file + 1) // 2 * (gap if file % 2 else -gap)) for rank, file in spots]


class MoveTo(Action, frozen=True, tag="move"):
    kind = "move"
    safe_options = ("to", "by", "character")

    to: Ref | None = None
    """A position, or whom to close with."""
    by: str | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        if bool(self.to) == bool(self.by):
            raise Refusal(
                "Give either to, a position such as 120 15 or a name to close with, or by, a step "
                "such as -30."
            )
        movers = roster.actors(game, self.character)
        # A GM can carry one of the fallen; a group leaves them where they lie.
        if len(movers) > 1 or not game.gm:
            movers = roster.able(movers)
        if self.to and self._names_someone(game, self.to):
            _close(movers, roster.several(game, self.to))
            return

        spots = self._spots(game, movers)
        # The card gives the place of the first in sight, so that it says nothing of anyone hidden.
        leaders: dict[bool, Point] = {}
        alike = Counter(each.who.hidden for each in movers)
        for fighter, at in zip(movers, spots, strict=True):
            in_formation = alike[fighter.who.hidden] > 1
            fighter.tell(Moved(fighter.who, leaders.setdefault(fighter.who.hidden, at), in_formation))
            place(fighter, at)

    @staticmethod
    def _names_someone(game: Game, to: Ref) -> bool:
        return not isinstance(to, str) or roster.is_name(game, to) or to.lstrip()[:1].isalpha()

    def _spots(self, game: Game, movers: Sequence[Fighter]) -> list[Point]:
        x, y = read_point(str(self.to or self.by), game.book.unit)
        starts = [at for each in movers if (at := each.position)]
        if len(starts) == len(movers):
            dx, dy = (x - starts[0].x, y - starts[0].y) if self.to else (x, y)
            return [at.shifted(dx, dy) for at in starts]
        if self.to:
            return in_ranks(game, Point(x, y), len(movers))
        raise NoDistance("There is no position to move from yet. Give one with to, such as 0 or 120 15.")


def need_on_the_map(game: Game, at: Point) -> None:
    if max(abs(at.x), abs(at.y)) > limits.DISTANCE:
        raise OverLimit(f"That is off the map, which ends at {limits.DISTANCE:,} {game.book.unit}.")


def step_towards(mover: Fighter, other: Fighter, length: float) -> str:
    """As `MoveTo.by` takes it. A negative length leads away, and no step goes closer than arm's length."""
    here, there = mover.position, other.position
    if here is None or there is None:
        unplaced = other if here else mover
        raise NoDistance(f"{unplaced.name} has no position yet. Give one with /move.")
    gap = here.distance_to(there)
    length = min(length, max(0, gap - mover.game.book.arms_length))
    if not length:
        raise NothingToDo(f"{mover.name} is next to {other.name} already.")
    angle = math.atan2(there.y - here.y, there.x - here.x)
    return f"{length * math.cos(angle):.1f} {length * math.sin(angle):.1f}"


def place(fighter: Fighter, at: Point) -> None:
    game = fighter.game
    need_on_the_map(game, at)
    if fighter.cover and fighter.position not in (None, at):
        set_cover(fighter, "none")
    fighter.join()
    game.put(Position(game.scene, fighter.id, at))


def _engaged(movers: Sequence[Fighter], foes: Sequence[Fighter]) -> dict[Fighter, Fighter]:
    """Those who are next to a foe already stay with them, up to each foe's share."""
    room = dict.fromkeys(foes, math.ceil(len(movers) / len(foes)))
    engaged = {}
    for mover in (each for each in movers if each.position):
        reach = mover.game.book.arms_length
        if foe := next(
            (each for each in foes if room[each] and (mover.distance_to(each) or 0) <= reach), None
        ):
            engaged[mover] = foe
            room[foe] -= 1
    return engaged


def _close(movers: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
    """One goes for the nearest; several share the foes out, and fan out around each."""
    game = movers[0].game
    others = [each for each in foes if all(each.id != mover.id for mover in movers)]
    if not others:
        raise Refusal(f"{movers[0].name} cannot close with themselves. Name someone else.")
    placed = {
        each: at for each in [each for each in others if not each.down] or others if (at := each.position)
    }
    if not placed:
        raise NoDistance(f"{others[0].name} has no position to close with. Place them with /move first.")

    engaged = _engaged(movers, [*placed])
    arrived = Counter(engaged.values())
    for mover in movers:
        foe = engaged.get(mover) or min(
            placed, key=lambda each: (arrived[each], mover.distance_to(each) or 0)
        )
        there = placed[foe]
        here = mover.position or there.shifted(-1, 0)
        if mover.position is None or here.distance_to(there) > game.book.arms_length:
            turns = arrived[foe]
            angle = math.atan2(here.y - there.y, here.x - there.x) + (turns + 1) // 2 * (-1) ** turns
            # Rounded towards the foe, so that the position reads plainly and is still in reach.
            dx, dy = (
                math.trunc(round(game.book.arms_length * part(angle), 6) * 10) / 10
                for part in (math.cos, math.sin)
            )
            here = there.shifted(dx, dy)
        if mover not in engaged:
            arrived[foe] += 1
        mover.tell(Moved(mover.who, here) if foe.who.hidden else Closed(mover.who, foe.who))
        place(mover, here)


class TakeCover(Action, frozen=True, tag="cover"):
    kind = "cover"
    safe_options = ("height", "character")

    height: Literal["low", "high", "none"]
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        roster.each_of(roster.actors(game, self.character), self._take)

    def _take(self, fighter: Fighter) -> None:
        if not fighter.game.gm:
            fighter.need_able()
        if (fighter.cover or "none") == self.height:
            state = f"in {fighter.cover} cover already" if fighter.cover else "not in cover"
            raise NothingToDo(f"{fighter.name} is {state}.")
        set_cover(fighter, self.height)


def set_cover(fighter: Fighter, height: Literal["low", "high", "none"]) -> None:
    game = fighter.game
    fighter.join()
    game.write(
        Cover, game.scene, fighter.id, None if height == "none" else Cover(game.scene, fighter.id, height)
    )
    fighter.tell(CoverTaken(fighter.who, fighter.cover))
