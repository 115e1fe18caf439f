"""A deed chosen by button, which passes the turn on if it uses the turn up."""

from contextlib import suppress
from typing import Any

import msgspec

from rules.actions.action import Action, perform
from rules.actions.deeds.advance import Advance, StandUp
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.asking import AskToAllow
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.turns.order import pass_turn
from rules.combat.turns import RUN, Squad, has_acted, squad_up
from rules.engine.errors import NotAllowed, NothingToDo, Refusal, Stale
from rules.engine.steps import Step
from rules.model.game import Game
from rules.model.questions import Question

TurnDeed = Shoot | Strike | TakeAim | Evade | MoveTo | Advance | StandUp | TakeCover | Ready


class TurnMovedOn(Stale):
    """A button of a turn that is over."""


def squad_of_turn(game: Game, turn: int) -> Squad | None:
    """Whose the turn is that this entry began, if it is still on. None if they have left."""
    squad = squad_up(game)
    if game.turn.entry == turn:
        return squad
    if not game.turn.round:
        raise TurnMovedOn("That turn is over, and no round is under way now. /status has fresh buttons.")
    whose = f", and {squad.name}'s turn" if squad else ""
    raise TurnMovedOn(f"That turn is over. It is now round {game.turn.round}{whose}.")


def may_play(game: Game, squad: Squad) -> bool:
    return game.gm or squad.fighters[0].mine


def need_to_play(game: Game, squad: Squad) -> None:
    if not may_play(game, squad):
        who = "their player or a GM" if squad.fighters[0].combatant.player else "a GM"
        raise NotAllowed(f"Those buttons act for {squad.name}: only {who} can press them.")


def need_no_question(game: Game, squad: Squad) -> None:
    """The turn passes while an attack still waits, and its target must not act ahead of it."""
    played = {each.id: each for each in squad.fighters if each.combatant.player}
    for question in game.rows(Question, game.scene):
        if question.who in played and (ask := game.ask(question.ask)).theirs:
            raise ask.comes_first(question, played[question.who].name)


class PartOfATurn(Action, frozen=True, kw_only=True):
    """What is done and the passing of the turn are one entry, so one undo takes back both."""

    kind = "turn"
    when_spent = "They have acted since that menu was opened. Open it again to see how things stand."

    turn: int = 0
    """The entry that began the turn. With none, it passes the turn on only if it is the actors' own."""

    def play(self, game: Game) -> bool:
        """Returns whether that uses the turn up. A run is noticed without it."""
        raise NotImplementedError

    def apply(self, game: Game) -> None:
        up, began = squad_of_turn(game, self.turn) if self.turn else squad_up(game), game.turn.entry
        if up and self.turn:
            need_to_play(game, up)
            need_no_question(game, up)
        able = up.able if up else []
        yet_to_run = [each for each in able if has_acted(each) != RUN]
        try:
            is_spent = self.play(game)
        except Refusal as refusal:
            refusal.steps = tuple(map(self._as_part_of_the_turn, refusal.steps))
            raise
        actors = {who.id for who in game.draft.actors}
        is_theirs = bool(self.turn) or (bool(able) and all(each.id in actors for each in able))
        is_spent = is_spent or any(has_acted(each) == RUN for each in yet_to_run)
        if not (is_theirs and is_spent and game.turn.entry == began):
            return
        if not (game.events or game.draft.attacks):
            pass_turn(game)
            return
        # The deed stands even if it leaves nobody to take the next turn.
        with suppress(NothingToDo):
            pass_turn(game)

    def _as_part_of_the_turn(self, step: Step) -> Step:
        first = step.actions[0]
        if isinstance(first, AskToAllow) and first.request["action"] != TakeTurn.tag():
            # With no turn named: by the time that the GM answers, it may be someone else's.
            request = TakeTurn((msgspec.convert(first.request, _ASKED_FOR),)).as_request()
            return step.but(actions=(first.but(request=request),))
        deeds = tuple(each for each in step.actions if isinstance(each, TurnDeed))
        return step.but(actions=(TakeTurn(deeds, turn=self.turn),)) if deeds else step


class TakeTurn(PartOfATurn, frozen=True, tag="take_turn"):
    """The way forward that a refusal offers, when what was refused was part of a turn."""

    safe_options = ("deeds", "turn", "distance")

    deeds: tuple[TurnDeed, ...]
    distance: str | None = None
    """For a shot that was refused for want of one."""

    def play(self, game: Game) -> bool:
        for deed in self.deeds:
            if self.distance and isinstance(deed, Shoot):
                perform(game, deed.but(distance=self.distance))
            else:
                perform(game, deed)
        return any(deed.uses_the_turn for deed in self.deeds)


_ASKED_FOR: Any = Shoot | Strike | MoveTo | TakeTurn


def action_asked_for(request: dict[str, Any]) -> Action:
    """What a player has asked the GM to allow."""
    action: Action = msgspec.convert(request, _ASKED_FOR)
    return action
