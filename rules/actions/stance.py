"""Aiming, evading and moving."""

from rules.actions.action import Action
from rules.actions.ready import sentence
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.fighter import UNFOCUSED, Fighter
from rules.model.game import Game
from rules.parsing.distance import Point, read_point, spot
from rules.parsing.names import choose
from rules.parsing.text import signed
from rules.rows import Aim, Evasion, Position


class TakeAim(Action):
    kind, title = "aim", "Aim"

    at: str | None = None
    ap: int | None = None
    stop: bool = False
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        held = fighter.aim
        if self.stop:
            if held is None:
                raise Refusal(f"{fighter.name} is not aiming.")
            game.drop(held)
            game.say(f"{fighter.name} stops aiming.", fighter.who)
            return
        fighter.need_able()
        aim = held or Aim(scene=game.scene, who=fighter.id)
        if self.at:
            if not game.book.bodies:
                raise Refusal("These rules have no hit locations to aim at. Spend ap instead: +5 for each.")
            parts = dict.fromkeys(name for body in game.book.bodies.values() for name in body.aims)
            aim = aim.but(at=choose(self.at, "body part", parts))
        spent = self._steady(fighter, aim)
        aim = aim.but(ap=aim.ap + spent)
        remark = fighter.spend_turn("steady" if spent else "aim")
        fighter.stop_evading()
        game.put(aim)
        text = f"{fighter.name} aims" + f" at the {aim.at}" * bool(aim.at)
        if aim.ap:
            bonus, most = game.ruleset.steady_aim(game)
            text += f", spending {spent} AP" * bool(spent)
            text += f": {signed(aim.ap * bonus)} to the next shot, with {aim.ap} of {most} AP held"
        game.say(sentence(text if aim.ap else f"{text} for the next shot", remark), fighter.who)

    def _steady(self, fighter: Fighter, aim: Aim) -> int:
        _, most = fighter.game.ruleset.steady_aim(fighter.game)
        if self.ap is None and self.at:
            return 0
        if not most:
            raise Refusal(
                "Name a body part with at. Aiming for AP is a house rule here, and a GM turns it on with "
                "the setting steady_aim."
            )
        spent = limits.within("AP", 1 if self.ap is None else self.ap, 1, most)
        if why := next((name for name in UNFOCUSED if fighter.has(name)), ""):
            raise Refusal(
                f"{fighter.name} cannot aim while {why}. Lift that first, with /character condition."
            )
        if aim.ap + spent > most:
            raise Refusal(
                f"An aim holds {most} AP in all, and {fighter.name} has {aim.ap} in it. Spend "
                "less, or /shoot."
            )
        return spent


class Evade(Action):
    kind, title = "evade", "Evade"

    stop: bool = False
    character: str | None = None

    def apply(self, game: Game) -> None:
        roster.each_of(game, roster.actors(game, self.character), _stop if self.stop else _evade)


def _stop(fighter: Fighter) -> str:
    if not fighter.evading:
        raise Refusal(f"{fighter.name} is not evading.")
    fighter.stop_evading()
    return "stops evading."


def _evade(fighter: Fighter) -> str:
    game = fighter.game
    if why := game.ruleset.cannot_evade(fighter):
        raise Refusal(why)
    remark = fighter.spend_turn("evade")
    game.put(Evasion(scene=game.scene, who=fighter.id))
    name, penalty = game.ruleset.evasion(fighter)
    if not penalty:
        return sentence("tries to evade, but is too slow or too laden: attackers suffer nothing", remark)
    return sentence(f"is {name}: every missile attacker suffers {signed(penalty)}", remark)


def in_ranks(game: Game, front: Point, count: int) -> list[Point]:
    """The first stands on the spot, the rest to either side, and further ranks behind."""
    gap, abreast = game.number("rank_spacing"), 10 if count <= 50 else 20
    spots = (divmod(n, abreast) for n in range(count))
    return [
        (front[0] + rank * gap, front[1] + (file + 1) // 2 * (gap if file % 2 else -gap))
        for rank, file in spots
    ]


class Move(Action):
    kind, title = "move", "Move"

    to: str | None = None
    by: str | None = None
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighters, unit = roster.actors(game, self.character), game.ruleset.unit
        if bool(self.to) == bool(self.by):
            raise Refusal("Give either to, a position such as 120 or 120 15, or by, a step such as -30.")
        x, y = read_point(self.to or self.by or "", unit)
        if len(fighters) > 1 or not game.gm:
            fighters = [each for each in fighters if not each.down] or fighters
            fighters[0].need_able()
        was = [at for each in fighters if (at := each.position) is not None]
        if len(was) == len(fighters):
            dx, dy = (x - was[0][0], y - was[0][1]) if self.to else (x, y)
            spots = [(round(at[0] + dx, 6), round(at[1] + dy, 6)) for at in was]
        elif self.to:
            spots = in_ranks(game, (x, y), len(fighters))
        else:
            raise Refusal("There is no position to move from yet. Give one with to, such as 0 or 120 15.")
        if any(abs(axis) > limits.DISTANCE for at in spots for axis in at):
            raise Refusal(f"That is off the map, which ends at {limits.DISTANCE:,} {unit}.")
        for fighter, at in zip(fighters, spots, strict=True):
            fighter.join()
            game.put(Position(scene=game.scene, who=fighter.id, at=at))
        # The card gives the place of the first in sight, so that it says nothing of anyone hidden.
        where: dict[bool, Point] = {}
        for fighter, at in zip(fighters, spots, strict=True):
            where.setdefault(fighter.who.hidden, at)
        around = "to" if len(fighters) == 1 else "in formation to"
        roster.each_of(game, fighters, lambda each: f"moves {around} {spot(where[each.who.hidden], unit)}.")
