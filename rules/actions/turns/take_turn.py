"""A deed chosen by button, which passes the turn on if it uses the turn up."""

from contextlib import suppress

from rules.actions.action import Action, perform
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo, TakeCover
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.turns.order import pass_turn
from rules.combat.turns import Squad, squad_up
from rules.engine.errors import MustAnswer, NotAllowed, NothingToDo, Refusal, Stale, Step
from rules.model.game import Game
from rules.model.questions import Question

TurnDeed = Shoot | Strike | TakeAim | Evade | MoveTo | TakeCover | Ready


class TurnMovedOn(Stale):
    """A button of a turn that is over."""


def side_of_turn(game: Game, turn: int) -> Squad | None:
    """Whose the turn is that this entry began, if it is still on. None if they have left."""
    side = squad_up(game)
    if game.turn.entry == turn:
        return side
    if not game.turn.round:
        raise TurnMovedOn("That turn is over, and no round is under way now. /status has fresh buttons.")
    whose = f", and the turn of {side.name}" if side else ""
    raise TurnMovedOn(f"That turn is over. It is now round {game.turn.round}{whose}.")


def may_play(game: Game, side: Squad) -> bool:
    return game.gm or side.fighters[0].mine


def need_to_play(game: Game, side: Squad) -> None:
    if not may_play(game, side):
        who = "a GM" if side.fighters[0].who.npc else "their player or a GM"
        raise NotAllowed(f"Those buttons act for {side.name}: only {who} can press them.")


def need_no_question(game: Game, side: Squad) -> None:
    """The turn passes while an attack still waits, and its target must not act ahead of it."""
    fighter = side.fighters[0]
    for question in game.rows(Question, game.scene):
        ask = game.ask(question.ask)
        if question.who == fighter.id and ask.theirs and not fighter.who.npc:
            wanted = ask.wanted.format(fighter.name)
            raise MustAnswer(f"First {wanted}, from #{question.entry}.", question.scene, question.id)


def uses_the_turn(deed: TurnDeed) -> bool:
    """Moving, taking cover and spending AP on an aim leave time to attack."""
    if isinstance(deed, TakeAim):
        return bool(deed.at)
    return not isinstance(deed, MoveTo | TakeCover)


class TakeTurn(Action, frozen=True, tag="take_turn"):
    """The deeds and the passing of the turn are one entry, so one undo takes back both."""

    kind = "turn"
    safe_options = ("deeds", "turn", "distance")
    when_spent = "They have acted since that menu was opened. Open it again to see how things stand."

    deeds: tuple[TurnDeed, ...] = ()
    """With none, the turn just ends."""
    turn: int = 0
    """The entry that began the turn; 0 for a deed outside the order, which passes nothing on."""
    distance: str | None = None
    """For a shot that was refused for want of one."""

    @property
    def ends_turn(self) -> bool:
        return bool(self.turn) and (not self.deeds or uses_the_turn(self.deeds[-1]))

    def apply(self, game: Game) -> None:
        if self.turn and (side := side_of_turn(game, self.turn)):
            need_to_play(game, side)
            if self.deeds:
                need_no_question(game, side)
        if not self.deeds:
            pass_turn(game)
            return
        try:
            for deed in self.deeds:
                if self.distance and isinstance(deed, Shoot):
                    perform(game, deed.but(distance=self.distance))
                else:
                    perform(game, deed)
        except Refusal as refusal:
            refusal.steps = tuple(map(self._as_part_of_the_turn, refusal.steps))
            raise
        if self.ends_turn:
            # The deed stands even if it leaves nobody to take the next turn.
            with suppress(NothingToDo):
                pass_turn(game)

    def _as_part_of_the_turn(self, step: Step) -> Step:
        deeds = tuple(each for each in step.actions if isinstance(each, TurnDeed))
        return step._replace(actions=(self.but(deeds=deeds),)) if deeds else step
