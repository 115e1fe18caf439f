"""One fight of a forecast, played by the real rules with tactics on every side."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from random import Random

from rules.actions.forecast.setup import Setup
from rules.actions.play import play
from rules.actions.tactics.turn import PlayUnattended, is_stand_off
from rules.combat import roster
from rules.engine.errors import NothingToDo
from rules.engine.stored import Stored
from rules.model.combatant import DEAD, NEUTRAL, PARTY
from rules.model.game import Game


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    STAND_OFF = "stand-off"


class Fought(Stored, frozen=True):
    ending: Ending
    rounds: int
    """Counting the one that was under way."""
    fell: frozenset[int]
    """The characters who were down at any time."""
    died: frozenset[int]
    spent: dict[str, int]
    """The characters' ammunition, before any is recovered."""


def fight_once(setup: Setup, rng: Random, out_of_time: Callable[[], bool] = lambda: False) -> Fought | None:
    """None if the time ran out first."""
    first = game = setup.game(rng)
    characters = [each.id for each in roster.party(game)]
    had, began = _ammunition(first, characters), first.turn.round
    fell, last_round = _down(game, characters), began
    while not (ending := _ending(game)):
        if out_of_time():
            return None
        last_round = game.turn.round
        try:
            done = play(game, PlayUnattended())
        except NothingToDo:
            # The last who stood have fallen together, so the turn could not pass.
            ending, fell = Ending.LOST, set(characters)
            break
        game = Setup(done.campaign, setup.channel, {}).game(rng)
        fell |= _down(game, [who for who in characters if who in done.entry.involves and who not in fell])
    died = frozenset(who for who in characters if roster.known(game, who).down == DEAD)
    spent = had - _ammunition(game, characters)
    return Fought(ending, last_round - began + 1, frozenset(fell) | died, died, dict(spent))


def _ending(game: Game) -> Ending | None:
    standing = {each.who.side_name for each in roster.present(game) if not each.out} - {NEUTRAL}
    if PARTY not in standing:
        return Ending.LOST
    if standing == {PARTY}:
        return Ending.WON
    return Ending.STAND_OFF if is_stand_off(game) else None


def _down(game: Game, characters: list[int]) -> set[int]:
    return {who for who in characters if roster.known(game, who).down}


def _ammunition(game: Game, characters: list[int]) -> Counter[str]:
    found = Counter[str]()
    for who in characters:
        found.update({item: each.serviceable + each.loaded for item, each in game.quiver(who).items()})
    return found
