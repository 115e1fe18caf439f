"""The turn order, which is advice: it never blocks a command."""

from typing import NamedTuple

from rules.combat import roster
from rules.combat.events import Remark, Remarked, SecondAction
from rules.engine import limits
from rules.engine.events import Event
from rules.model.encounter import Slot, Timer, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game

SHOOT, STRIKE, READY, AIM, STEADY, EVADE = "shoot", "strike", "ready", "aim", "steady", "evade"


class Side(NamedTuple):
    """Those who take one turn together."""

    slot: Slot
    fighters: list[Fighter]

    @property
    def standing(self) -> int:
        return sum(not each.down for each in self.fighters)

    @property
    def name(self) -> str:
        if len(self.fighters) == 1:
            return self.fighters[0].name
        return f"{self.slot.group} (×{self.standing})"


def turn_order(game: Game) -> list[Side]:
    """By initiative, after any that the GM has put first. A group takes one turn; the hidden take none."""
    rank = {slot: n for n, slot in enumerate(game.turn.order)}
    npcs = [each for each in roster.present(game) if each.who.npc and not each.who.hidden]
    sides: dict[Slot, list[Fighter]] = {}
    for fighter in (*roster.party(game)[: limits.COMBATANTS], *npcs):
        own = Slot(who=fighter.id)
        with_group = fighter.who.group and own not in rank
        sides.setdefault(Slot(group=fighter.who.group) if with_group else own, []).append(fighter)
    return sorted(
        (Side(slot, fighters) for slot, fighters in sides.items()),
        key=lambda side: (rank.get(side.slot, len(rank)), -side.fighters[0].stat("initiative")),
    )


def place_of(slot: Slot | None, order: list[Side]) -> int | None:
    return next((n for n, side in enumerate(order) if side.slot == slot), None)


def whose_turn(game: Game, order: list[Side]) -> int | None:
    return place_of(game.turn.current, order)


def side_up(game: Game) -> Side | None:
    """None before the first round, or if whoever was up has left."""
    if not game.turn.round:
        return None
    return next((side for side in turn_order(game) if side.slot == game.turn.current), None)


def sides_up(game: Game) -> dict[int, Side]:
    """By scene, in every channel of the campaign but those others where a GM prepares."""
    found = {}
    for turn in game.every(Turn):
        if turn.scene != game.scene and turn.scene in game.gms_only_scenes:
            continue
        if side := side_up(game.in_scene(turn.scene)):
            found[turn.scene] = side
    return found


def spend_turn(fighter: Fighter, deed: str) -> Event | None:
    """Note a turn's work. Returns what the table may want to question about it."""
    last, now = fighter.join(), fighter.game.turn.round
    fighter.game.put(last.but(did=deed, round=now))
    # Spending AP on aim and attacking in the same turn is allowed in so many words.
    if now and last.round == now and last.did != STEADY:
        return SecondAction(now)
    if (last.did, deed, now) == (SHOOT, EVADE, 0):
        return Remarked(Remark.AFTER_OWN_SHOT)
    return None


def take_action(fighter: Fighter, deed: str) -> None:
    if remark := spend_turn(fighter, deed):
        fighter.tell(remark)


def set_timer(
    game: Game, rounds: int | None, *, who: int = 0, condition: str = "", modifier: int = 0
) -> None:
    """It ends when the order is back at this turn that many rounds on. With no rounds it has no end."""
    turn = game.turn
    ends = max(1, turn.round) + (rounds or 0)
    timer = Timer(game.scene, ends, len(turn.ahead), who, condition, modifier, game.entry, turn.current)
    if rounds is None:
        game.drop(timer)
    else:
        limits.within("Rounds", rounds, 1, limits.ROUNDS)
        game.put(timer)
