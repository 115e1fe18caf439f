"""Beginning a fight, passing the turn on, and changing the order."""

import msgspec

from rules.actions.action import Action
from rules.actions.effects.timers import run_out
from rules.combat import membership, roster
from rules.combat.turns import (
    OrderLine,
    Squad,
    anyone_can_act,
    group_name,
    has_acted,
    need_someone_to_act,
    next_to_act,
    order_lines,
    place_of,
    seen_lines,
    squad_up,
    turn_order,
    whole_order,
    whose_turn,
)
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import EVERYONE, Event, Style, Wording
from rules.engine.stored import Stored
from rules.model.combatant import Once, Ref, Who, sees
from rules.model.encounter import Slot, Timer
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.text import listed


def turn_button(drawn: int, scene: int) -> Once:
    return Once("turn", drawn, scene)


class SquadWas(Stored, frozen=True):
    """A squad as it was at the time: its first member, and for a group how many stood."""

    who: Who
    standing: int | None = None

    @staticmethod
    def of(squad: Squad) -> "SquadWas":
        standing = squad.fighters if len(squad.fighters) == 1 else squad.able
        if len(standing) == 1:
            return SquadWas(standing[0].who)
        return SquadWas(squad.fighters[0].who, len(standing))

    @property
    def name(self) -> str:
        name = self.who.name if self.standing is None else group_name(self.who.group, self.standing)
        return f"{name} (hidden)" if self.who.hidden else name


class TurnBegan(Event, frozen=True, tag="turn_began"):
    style = Style.KEY
    round: int
    squad: SquadWas = msgspec.field(name="side")

    def title(self) -> str:
        return f"Round {self.round}"

    def text(self, words: Wording) -> str:
        return f"{self.squad.name}'s turn."


class TurnPassed(Event, frozen=True, tag="turn_passed"):
    """How a card cites an earlier `TurnBegan`, whose own words would seem to say whose turn it is now."""

    sentence = "the passing of the turn."


class HiddenTurnCame(Event, frozen=True, tag="hidden_turn_came"):
    squad: SquadWas

    def text(self, words: Wording) -> str:
        return f"The place of {self.squad.name} in the order has come. Act, on /status, has their buttons."


class OrderSet(Event, frozen=True, tag="order_set"):
    order: tuple[SquadWas, ...] = ()
    begins: bool = False
    """Whether the fight begins with it."""

    def title(self) -> str:
        return "The fight begins" if self.begins else "Turn order"

    def text(self, words: Wording) -> str:
        names = listed((squad.name for squad in self.order), most=30) or "nobody yet"
        return f"In it, in this order: {names}." if self.begins else f"The order is {names}."


class Delayed(Event, frozen=True, tag="delayed"):
    heading = "Delay"
    squad: SquadWas

    def text(self, words: Wording) -> str:
        return f"{self.squad.name} will wait, and act at the end of the round."


class NextTurn(Action, frozen=True, tag="next_turn"):
    kind = "turn"
    safe_options = ()
    when_spent = "The turn has moved on since that card. /turn show has the latest."

    def apply(self, game: Game) -> None:
        if game.turn.round:
            pass_turn(game)
        else:
            begin_fight(game)


def begin_fight(game: Game) -> None:
    membership.enlist(game)
    _tell_order(game, begins=True)
    begin_turn(game, 0, after=len(game.events))


def _tell_order(game: Game, *, begins: bool = False) -> None:
    seen, whole = turn_order(game), whole_order(game)
    # First, so that the card and the log are called by it.
    game.events.insert(0, OrderSet(tuple(map(SquadWas.of, seen)), begins, audience=EVERYONE))
    if len(whole) > len(seen):
        game.emit(OrderSet(tuple(map(SquadWas.of, whole))))


def pass_turn(game: Game) -> None:
    order, told = seen_lines(game), len(game.events)
    at = whose_turn(game, order)
    for fighter in order[at].squad(game).fighters if at is not None else ():
        if not roster.only_marks_a_place(fighter):
            ruleset_of(game).turn_ends(fighter)
    if at is None:
        # Whoever was up has left, perhaps along with some of those ahead of them.
        ahead = set(game.turn.ahead)
        at = max((n for n, line in enumerate(order) if line.slot in ahead), default=-1)
    # A failed re-test stands even if it leaves nobody to take the next turn.
    if len(game.events) == told or anyone_can_act(game):
        begin_turn(game, at + 1, after=told)


def begin_turn(game: Game, start: int, *, after: int = 0) -> None:
    """Of the first squad from that place on who can take one. It is told `after` that many events."""
    turn, order = game.turn, seen_lines(game)
    was_due, round_ = _hidden_ahead(game, turn.current), max(1, turn.round)
    place = next_to_act(game, order, start)
    if place is None:
        need_someone_to_act(game)
        _tell_hidden(game, [each for each in order_lines(game) if each.hidden], but=was_due)
        game.put(turn := turn.but(delayed=()))
        order, round_, was_due = seen_lines(game), round_ + 1, []
        place = next_to_act(game, order, 0)
    assert place is not None
    squad = order[place].squad(game)
    began = TurnBegan(round_, SquadWas.of(squad), audience=EVERYONE)
    turn = turn.but(round=round_, current=squad.slot, ahead=_ahead_of(place, order), entry=game.entry)
    hidden = _hidden_ahead(game, squad.slot)
    game.put(turn)
    game.put(turn_button(0, game.scene).pressed_at(game.entry))
    game.events.insert(after, began)
    _tell_hidden(game, hidden, but=was_due)
    game.draft.involves.add(squad.fighters[0].id)
    for timer in game.rows(Timer, game.scene):
        if round_ > timer.round or (round_ == timer.round and place >= _place_due(timer, order)):
            run_out(game, timer)


def _hidden_ahead(game: Game, of: Slot | None) -> list[OrderLine]:
    """The hidden squads who come before that one."""
    hidden = []
    for line in order_lines(game):
        if line.hidden:
            hidden.append(line)
        elif line.slot == of:
            return hidden
    return []


def _tell_hidden(game: Game, lines: list[OrderLine], *, but: list[OrderLine]) -> None:
    told = {each.slot for each in but}
    for squad in (each.squad(game) for each in lines if each.slot not in told):
        if squad.able:
            game.emit(HiddenTurnCame(SquadWas.of(squad)))


def _ahead_of(place: int, order: list[OrderLine]) -> tuple[Slot, ...]:
    return tuple([line.slot for line in order[:place]])


def _place_due(timer: Timer, order: list[OrderLine]) -> int:
    place = place_of(timer.slot, order)
    return timer.place if place is None else place


class SetOrder(Action, frozen=True, tag="set_order"):
    """It begins the fight, if none has begun."""

    kind, gm_only = "turn", "set the turn order"
    safe_options = ("names",)
    names: str | None = None
    """None goes back to initiative."""

    def apply(self, game: Game) -> None:
        slots: list[Slot] = []
        for part in roster.list_parts(game, self.names) if self.names else ():
            fighters = roster.named_or_group(game, part)
            for fighter in fighters:
                fighter.join()
            as_group = fighters[0].who.group and not roster.is_name(game, str(part))
            slots += [Slot(group=fighters[0].who.group)] if as_group else [Slot(each.id) for each in fighters]
        game.put(game.turn.but(order=tuple(dict.fromkeys(slots)), delayed=()))
        if not game.turn.round:
            begin_fight(game)
            return
        _tell_order(game)
        order = seen_lines(game)
        if (place := whose_turn(game, order)) is not None:
            game.put(game.turn.but(ahead=_ahead_of(place, order)))


class Delay(Action, frozen=True, tag="delay"):
    """Whoever is up waits, and acts at the end of this round."""

    kind = "turn"
    safe_options = ("character",)
    character: Ref

    def check(self, game: Game) -> None:
        fighters, up, order = roster.actors(game, self.character), squad_up(game), seen_lines(game)
        if up is None or not {each.id for each in fighters} <= {each.id for each in up.fighters}:
            raise Refusal("Only whoever's turn it is can delay it.", cause="not their turn")
        if up.slot in game.turn.delayed:
            raise NothingToDo(f"{up.name} has delayed once this round.", cause="delayed already")
        if any(map(has_acted, up.fighters)):
            raise NothingToDo(f"{up.name} has acted this round.", cause="acted already")
        if next_to_act(game, order, (whose_turn(game, order) or 0) + 1) is None:
            raise NothingToDo(f"{up.name} is the last to act this round.", cause="last already")

    def apply(self, game: Game) -> None:
        self.check(game)
        order = turn_order(game)
        place = whose_turn(game, order) or 0
        squad = order[place]
        game.emit(Delayed(SquadWas.of(squad)), to=sees(squad.fighters[0].who))
        game.put(game.turn.but(delayed=(*game.turn.delayed, squad.slot)))
        begin_turn(game, place, after=len(game.events))
