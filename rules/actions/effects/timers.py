"""Conditions and standing modifiers whose rounds run out."""

from rules.actions.effects.conditions import ConditionLifted, labels_on
from rules.actions.effects.modifiers import THE_ENCOUNTER, ModifierSet, end_modifier
from rules.combat import roster
from rules.model.combatant import SPRINTING, sees
from rules.model.encounter import Modifier, Timer
from rules.model.game import Game
from rules.model.parts import affliction

_ROUNDS_A_MINUTE = 12


def run_out(game: Game, timer: Timer) -> None:
    game.drop(timer)
    fighter = roster.by_id(game, timer.who)
    if modifier := game.get(Modifier, game.scene, timer.modifier):
        end_modifier(game, modifier)
        who = fighter.who if fighter else THE_ENCOUNTER
        game.emit(ModifierSet(who, modifier.name, modifier.on), to=sees(who))
    elif fighter and timer.condition:
        condition = affliction(fighter, timer.condition)
        suffered, is_label = condition.is_suffered, timer.condition in labels_on(fighter)
        condition.expire(timer.entry)
        # Every run brings sprinting and no card says so, so its end would only be noise.
        if suffered and not condition.is_suffered and timer.condition != SPRINTING:
            fighter.tell(ConditionLifted(fighter.who, timer.condition, is_label=is_label))


def count_down(game: Game, minutes: int) -> None:
    """Take that many minutes' rounds off every timer in this scene."""
    for timer in game.rows(Timer, game.scene):
        ends = timer.round - _ROUNDS_A_MINUTE * minutes
        if ends > max(1, game.turn.round):
            game.put(timer.but(round=ends))
        else:
            run_out(game, timer)
