"""An advisory turn order. It never blocks a command."""

from rules.actions.action import Action
from rules.combat import roster
from rules.engine.errors import Refusal
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import listed
from rules.rows import Turn


def current_turn(game: Game) -> Turn:
    return game.get(Turn, 0, game.scene) or Turn(scene=game.scene)


def turn_order(game: Game) -> list[list[Fighter]]:
    """By initiative, after any that the GM has put first. A group takes one turn; the hidden take none."""
    sides: dict[str | int, list[Fighter]] = {}
    for fighter in roster.present(game):
        if not fighter.who.hidden:
            sides.setdefault(fighter.combatant.group or fighter.id, []).append(fighter)
    rank = {who: n for n, who in enumerate(current_turn(game).order)}
    return sorted(
        sides.values(),
        key=lambda side: (
            min(rank.get(each.id, len(rank)) for each in side),
            -game.ruleset.stat(side[0], "initiative"),
        ),
    )


def side_name(side: list[Fighter]) -> str:
    return f"{side[0].combatant.group} (×{len(side)})" if len(side) > 1 else side[0].name


def whose_turn(game: Game, order: list[list[Fighter]]) -> int | None:
    turn = current_turn(game)
    return next((n for n, side in enumerate(order) if any(each.id == turn.current for each in side)), None)


class NextTurn(Action):
    kind = "turn"

    as_of: int | None = None
    """The turn that a button was drawn for: each is good for one step."""

    def apply(self, game: Game) -> None:
        turn, order = current_turn(game), turn_order(game)
        if self.as_of not in (None, turn.entry):
            raise Refusal("The turn has moved on since that card. /turn show has the latest.")
        at = whose_turn(game, order)
        # If whoever was up has left, the one who took their place in the order is next.
        start = at + 1 if at is not None else turn.place
        for step in range(start, start + len(order)):
            side = order[step % len(order)]
            if any(not each.down or game.ruleset.can_rally(each) for each in side):
                break
        else:
            raise Refusal(
                "Nobody here can take a turn. Join with /move, or a GM can list everyone in /turn order."
            )
        round_ = max(1, turn.round + (step >= len(order)))
        game.put(turn.but(round=round_, current=side[0].id, place=step % len(order), entry=game.entry))
        game.title = f"Round {round_}"
        game.say(f"It is the turn of {side_name(side)}.", side[0].who)


class SetOrder(Action):
    kind, title, gm_only = "turn", "Turn order", "set the turn order"

    names: str | None = None
    """None goes back to initiative."""

    def apply(self, game: Game) -> None:
        fighters = roster.several(game, self.names) if self.names else []
        for fighter in fighters:
            fighter.join()
        game.put(current_turn(game).but(order=tuple(each.id for each in fighters)))
        order = listed(map(side_name, turn_order(game)), most=30) or "nobody yet"
        game.say(f"The order is {order}.")
