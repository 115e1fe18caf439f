"""Who is in a fight, which is an encounter whose order is running. A character is in one at most."""

from rules.combat import roster
from rules.combat.preparation import has_characters
from rules.engine import limits
from rules.engine.errors import Unable
from rules.engine.events import EVERYONE
from rules.model.campaign import Scene
from rules.model.combatant import Deed
from rules.model.encounter import LeftAt, Placed, Position, Presence, Stride, Timer, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game


class BusyElsewhere(Deed, frozen=True, tag="busy_elsewhere"):
    one_does = "is busy in another channel, and not in it. /turn join brings them here"
    several_do = "are busy in another channel, and not in it. /turn join brings them here"


class LeftOtherFight(Deed, frozen=True, tag="left_other_fight"):
    one_does = "leaves the fight in another channel for this one"


def is_in_it(fighter: Fighter) -> bool:
    return fighter.game.get(Presence, fighter.game.scene, fighter.id) is not None


def is_fighting(fighter: Fighter) -> bool:
    """Whether they are in a fight, here or in a channel where players play."""
    return bool(fighter.game.turn.round and is_in_it(fighter)) or bool(other_fights(fighter))


def other_fights(fighter: Fighter) -> list[int]:
    """The scenes of those that they are in, but for a trial in a channel that is kept for GMs."""
    game = fighter.game
    running = (turn.scene for turn in game.every(Turn) if turn.round and turn.scene != game.scene)
    return [
        scene
        for scene in running
        if game.get(Presence, scene, fighter.id) and not game.scene_with_id(scene).private
    ]


def need_no_other_fight(*fighters: Fighter) -> None:
    for fighter in fighters:
        if other_fights(fighter):
            raise Unable(f"{fighter.name} is in another channel's fight.")


def leave(fighter: Fighter) -> None:
    """Take a character out of this encounter.

    While its order runs their place and conditions wait for them, or leaving would be a way to shed those.
    """
    game, scene = fighter.game, fighter.game.scene
    stood, last = fighter.position, game.get(Presence, scene, fighter.id)
    for kind in [kind for kind in game.tables if issubclass(kind, Placed) and kind is not Stride]:
        game.write(kind, scene, fighter.id, None)
    if not game.turn.round:
        game.drop(*(each for each in game.rows(Timer, scene) if each.who == fighter.id and each.condition))
        game.drop(*(each for each in fighter.conditions if each.ends_with(scene)))
    elif stood and last:
        game.put(LeftAt(scene, fighter.id, stood, last.did, last.round))


def enlist(game: Game) -> None:
    """As a fight begins, bring in each player's active character, unless they are busy elsewhere."""
    busy, here = _called_elsewhere(game), game.scene_with_id(game.scene)
    for fighter in roster.party(game):
        if is_in_it(fighter):
            if not here.gms_only and _is_engaged_elsewhere(fighter):
                leave(fighter)
        elif fighter.id not in busy and len(game.rows(Presence, game.scene)) < limits.COMBATANTS:
            fighter.join()
    seated = {each.combatant.player for each in roster.present(game)}
    for absent in roster.active_characters(game):
        if absent.combatant.player not in seated and (absent.id in busy or roster.is_busy(absent)):
            game.emit(BusyElsewhere(absent.who), to=EVERYONE)


def _called_elsewhere(game: Game) -> set[int]:
    """Those in a channel that no player has used yet, where that looks like a second fight.

    Such a channel may be where a GM prepares. It is taken for a fight if the GM has chosen who is in this
    one, or if its order is running and this channel is as new as it is.
    """
    here = game.scene_with_id(game.scene)
    found: set[int] = set()
    for scene in game.rows(Scene) if not here.private else ():
        if scene.gms_only and not scene.private and scene is not here:
            is_running = bool(game.in_scene(scene.id).turn.round)
            if has_characters(game) or (is_running and here.gms_only):
                found.update(each.who for each in game.rows(Presence, scene.id))
    return found


def _is_engaged_elsewhere(fighter: Fighter) -> bool:
    """Whether they have done more in another fight than be listed in it, and were not named just now."""
    game = fighter.game
    if not game.base.get(Presence, game.scene, fighter.id):
        return False
    return any(
        game.get(Position, scene, fighter.id)
        or ((there := game.get(Presence, scene, fighter.id)) and there.did)
        for scene in other_fights(fighter)
        if scene not in game.gms_only_scenes
    )


def keep_to_this_fight(fighter: Fighter, *, surely: bool = False) -> None:
    """A character who has entered this one leaves any other.

    Where no player has been yet, the GM may only be preparing. Unless `surely`, that takes nobody from a
    fight that players are in.
    """
    game = fighter.game
    here = game.scene_with_id(game.scene)
    for scene in other_fights(fighter) if not here.private else ():
        if surely or not here.gms_only or scene in game.gms_only_scenes:
            leave(roster.known(game.in_scene(scene), fighter.id))
            fighter.tell(LeftOtherFight(fighter.who))
