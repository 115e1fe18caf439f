"""Passing the turn on, and setting the order."""

from rules.actions.action import Action
from rules.actions.effects.conditions import ConditionLifted
from rules.actions.effects.modifiers import THE_ENCOUNTER, ModifierSet, end_modifier
from rules.combat import roster
from rules.combat.turns import Side, place_of, turn_order, whose_turn
from rules.engine.errors import NothingToDo
from rules.engine.events import EVERYONE, Event, Style, Wording
from rules.engine.stored import Stored
from rules.model.combatant import Once, Who, sees
from rules.model.encounter import Modifier, Slot, Timer
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.text import listed


def turn_button(drawn: int, scene: int) -> Once:
    return Once("turn", drawn, scene)


class SideWas(Stored, frozen=True):
    """A side as it was at the time: its first member, and for a group how many stood."""

    who: Who
    standing: int | None = None

    @staticmethod
    def of(side: Side) -> "SideWas":
        return SideWas(side.fighters[0].who, side.standing if len(side.fighters) > 1 else None)

    @property
    def name(self) -> str:
        return self.who.name if self.standing is None else f"{self.who.group} (×{self.standing})"


class TurnBegan(Event, frozen=True, tag="turn_began"):
    style = Style.KEY

    round: int
    side: SideWas

    def title(self) -> str:
        return f"Round {self.round}"

    def text(self, words: Wording) -> str:
        return f"It is the turn of {self.side.name}."


class OrderSet(Event, frozen=True, tag="order_set"):
    heading = "Turn order"

    order: tuple[SideWas, ...] = ()

    def text(self, words: Wording) -> str:
        return f"The order is {listed((side.name for side in self.order), most=30) or 'nobody yet'}."


class NextTurn(Action, frozen=True, tag="next_turn"):
    kind = "turn"
    safe_options = ()
    when_spent = "The turn has moved on since that card. /turn show has the latest."

    def apply(self, game: Game) -> None:
        pass_turn(game)


def pass_turn(game: Game) -> None:
    order, told = turn_order(game), len(game.events)
    at = whose_turn(game, order)
    for fighter in order[at].fighters if at is not None else ():
        if not roster.only_marks_a_place(fighter):
            ruleset_of(game).turn_ends(fighter)
    if at is None:
        # Whoever was up has left, perhaps along with some of those ahead of them.
        ahead = set(game.turn.ahead)
        at = max((n for n, side in enumerate(order) if side.slot in ahead), default=-1)
    begin_turn(game, order, at + 1, after=told)


def begin_turn(game: Game, order: list[Side], start: int, *, after: int = 0) -> None:
    """Of the first side from that place on who can take one. It is told `after` that many events."""
    steps = range(start, start + len(order))
    step = next((n for n in steps if any(each.takes_turns for each in order[n % len(order)].fighters)), None)
    if step is None:
        raise NothingToDo("Nobody here can take a turn. Make a character, or bring on an NPC with /npc add.")
    turn, (wraps, place) = game.turn, divmod(step, len(order))
    side, round_ = order[place], max(1, turn.round + wraps)
    game.put(turn.but(round=round_, current=side.slot, ahead=_ahead_of(place, order), entry=game.entry))
    game.put(turn_button(0, game.scene).pressed_at(game.entry))
    game.events.insert(after, TurnBegan(round_, SideWas.of(side), audience=EVERYONE))
    game.draft.involves.add(side.fighters[0].id)
    for timer in game.rows(Timer, game.scene):
        if round_ > timer.round or (round_ == timer.round and place >= _place_due(timer, order)):
            _run_out(game, timer)


def _ahead_of(place: int, order: list[Side]) -> tuple[Slot, ...]:
    return tuple(side.slot for side in order[:place])


def _place_due(timer: Timer, order: list[Side]) -> int:
    place = place_of(timer.slot, order)
    return timer.place if place is None else place


def _run_out(game: Game, timer: Timer) -> None:
    game.drop(timer)
    fighter = roster.by_id(game, timer.who)
    if modifier := game.get(Modifier, game.scene, timer.modifier):
        end_modifier(game, modifier)
        who = fighter.who if fighter else THE_ENCOUNTER
        game.emit(ModifierSet(who, modifier.name, modifier.on), to=sees(who))
    elif fighter and timer.condition:
        suffered = fighter.suffers(timer.condition)
        fighter.expire(timer.condition, timer.entry)
        if suffered and not fighter.suffers(timer.condition):
            fighter.tell(ConditionLifted(fighter.who, timer.condition))


class SetOrder(Action, frozen=True, tag="set_order"):
    """It starts the first round, if none has begun."""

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
        game.put(game.turn.but(order=tuple(dict.fromkeys(slots))))

        order = turn_order(game)
        game.emit(OrderSet(tuple(map(SideWas.of, order))), to=EVERYONE)
        if not game.turn.round:
            begin_turn(game, order, 0)
        elif (place := whose_turn(game, order)) is not None:
            game.put(game.turn.but(ahead=_ahead_of(place, order)))
