"""An advisory turn order. It never blocks a command."""

from rules import roster
from rules.action import Action
from rules.draft import Draft
from rules.fighter import Fighter
from rules.reading.text import listed
from rules.refusal import Refusal
from rules.rows import Turn


def current_turn(draft: Draft) -> Turn:
    return draft.get(Turn, 0, draft.scene) or Turn(scene=draft.scene)


def turn_order(draft: Draft) -> list[list[Fighter]]:
    """By initiative, after any that the GM has put first. A group takes one turn; the hidden take none."""
    sides: dict[str | int, list[Fighter]] = {}
    for fighter in roster.present(draft):
        if not fighter.who.hidden:
            sides.setdefault(fighter.combatant.group or fighter.id, []).append(fighter)
    rank = {who: n for n, who in enumerate(current_turn(draft).order)}
    return sorted(
        sides.values(),
        key=lambda side: (
            min(rank.get(each.id, len(rank)) for each in side),
            -draft.ruleset.stat(side[0], "initiative"),
        ),
    )


def side_name(side: list[Fighter]) -> str:
    return f"{side[0].combatant.group} (×{len(side)})" if len(side) > 1 else side[0].name


def whose_turn(draft: Draft, order: list[list[Fighter]]) -> int | None:
    turn = current_turn(draft)
    return next((n for n, side in enumerate(order) if any(each.id == turn.current for each in side)), None)


class NextTurn(Action):
    kind = "turn"

    as_of: int | None = None
    """The turn that a button was drawn for: each is good for one step."""

    def apply(self, draft: Draft) -> None:
        turn, order = current_turn(draft), turn_order(draft)
        if self.as_of not in (None, turn.entry):
            raise Refusal("The turn has moved on since that card. /turn show has the latest.")
        at = whose_turn(draft, order)
        # If whoever was up has left, the one who took their place in the order is next.
        start = at + 1 if at is not None else turn.place
        for step in range(start, start + len(order)):
            side = order[step % len(order)]
            if any(not each.down or draft.ruleset.can_rally(each) for each in side):
                break
        else:
            raise Refusal(
                "Nobody here can take a turn. Join with /move, or a GM can list everyone in /turn order."
            )
        round_ = max(1, turn.round + (step >= len(order)))
        draft.put(turn.but(round=round_, current=side[0].id, place=step % len(order), entry=draft.entry))
        draft.title = f"Round {round_}"
        draft.say(f"It is the turn of {side_name(side)}.", side[0].who)


class SetOrder(Action):
    kind, title, gm_only = "turn", "Turn order", "set the turn order"

    names: str | None = None
    """None goes back to initiative."""

    def apply(self, draft: Draft) -> None:
        fighters = roster.several(draft, self.names) if self.names else []
        for fighter in fighters:
            fighter.join()
        draft.put(current_turn(draft).but(order=tuple(each.id for each in fighters)))
        order = listed(map(side_name, turn_order(draft)), most=30) or "nobody yet"
        draft.say(f"The order is {order}.")
