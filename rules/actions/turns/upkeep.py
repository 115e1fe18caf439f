"""What must hold of every fight after any action, whatever that action was."""

from contextlib import suppress

from rules.actions.deeds.aim import give_up_aim
from rules.actions.turns.order import pass_turn
from rules.combat import membership, roster
from rules.combat.turns import anyone_can_act, squad_up
from rules.engine.errors import NothingToDo
from rules.model.combatant import Combatant
from rules.model.encounter import Aim, Presence, Turn
from rules.model.game import Game


def keep_fights_in_order(game: Game) -> None:
    # An undo puts back exactly what was there.
    is_undo = game.draft.is_undo
    if game.turn.round and not is_undo:
        _keep_newcomers_to_one_fight(game)
    for turn in game.every(Turn):
        was_put_back = is_undo and game.has_written(Turn, turn.scene)
        if turn.round and not was_put_back and _people_have_changed(game, turn.scene):
            _pass_on_if_nobody_is_up(game.in_scene(turn.scene))
    if game.draft.kind in ("answer", "resolve"):
        _pass_on_from_the_felled(game)
    for aim in game.rows(Aim, game.scene):
        if aim.ap and (fighter := roster.by_id(game, aim.who)) and fighter.unfocused:
            give_up_aim(fighter)


def _keep_newcomers_to_one_fight(game: Game) -> None:
    before = game.base.get(Turn, game.scene)
    has_just_begun = not (before and before.round)
    if has_just_begun or _people_have_changed(game, game.scene):
        for fighter in roster.present(game):
            if not fighter.who.npc and (
                has_just_begun or not game.base.get(Presence, game.scene, fighter.id)
            ):
                membership.keep_to_this_fight(fighter)
    # So does one whose player has just acted in it, if the GM had put them in both.
    for who in game.draft.actors if not game.gm else ():
        now = game.get(Presence, game.scene, who.id)
        if now and not who.npc and now != game.base.get(Presence, game.scene, who.id):
            membership.keep_to_this_fight(roster.known(game, who.id))


def _people_have_changed(game: Game, scene: int) -> bool:
    if game.has_written(Combatant, 0) or game.has_written(Combatant, scene):
        return True
    return game.keys(Presence, scene) != game.base.keys(Presence, scene)


def _pass_on_if_nobody_is_up(game: Game) -> None:
    if squad_up(game) is None:
        with suppress(NothingToDo):
            pass_turn(game)


def _pass_on_from_the_felled(game: Game) -> None:
    """The turn reached them only because the attack had to wait for an answer.

    After a ruling or a GM's own wound it stays, since a change of mind would cost them the turn.
    """
    squad = squad_up(game)
    if squad and not squad.takes_turns and anyone_can_act(game):
        # As after a deed, an undo then leaves alone any turns that were taken since.
        game.draft.subject = game.draft.subject or squad.fighters[0].who
        pass_turn(game)
