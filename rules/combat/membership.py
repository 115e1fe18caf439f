"""Who is in a fight, which is an encounter whose order is running. A character is in one at most."""

from rules.combat import roster
from rules.engine import limits
from rules.engine.events import EVERYONE, Wording
from rules.model.combatant import Deed
from rules.model.encounter import Placed, Position, Presence, Timer, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game


class BusyElsewhere(Deed, frozen=True, tag="busy_elsewhere"):
    def predicate(self, words: Wording) -> str:
        return "is busy in another channel, and not in it. /turn join brings them here"

    def of_several(self, words: Wording) -> str:
        return "are busy in another channel, and not in it. /turn join brings them here"


class LeftOtherFight(Deed, frozen=True, tag="left_other_fight"):
    def predicate(self, words: Wording) -> str:
        return "leaves the fight in another channel for this one"


def is_in_it(fighter: Fighter) -> bool:
    return fighter.game.get(Presence, fighter.game.scene, fighter.id) is not None


def other_fights(fighter: Fighter) -> list[int]:
    """The scenes of those that they are in. A GM's trial of a fight takes nobody from the table."""
    game = fighter.game
    return [
        turn.scene
        for turn in game.every(Turn)
        if turn.round
        and turn.scene != game.scene
        and not _is_a_trial(game, turn.scene)
        and game.get(Presence, turn.scene, fighter.id)
    ]


def _is_a_trial(game: Game, scene: int) -> bool:
    return scene in game.gms_only_scenes


def leave(fighter: Fighter) -> None:
    """Take a character out of this encounter, with all that was theirs only there."""
    game, scene = fighter.game, fighter.game.scene
    for kind in [kind for kind in game.tables if issubclass(kind, Placed)]:
        game.write(kind, scene, fighter.id, None)
    game.drop(*(each for each in game.rows(Timer, scene) if each.who == fighter.id and each.condition))
    game.drop(*(each for each in fighter.conditions if each.ends_with(scene)))


def enlist(game: Game) -> None:
    """As a fight begins, bring in each player's active character, unless they are busy elsewhere."""
    for fighter in roster.party(game):
        if is_in_it(fighter):
            if not _is_a_trial(game, game.scene) and _is_engaged_elsewhere(fighter):
                leave(fighter)
        elif len(game.rows(Presence, game.scene)) < limits.COMBATANTS:
            fighter.join()
    seated = {each.combatant.player for each in roster.present(game)}
    for absent in roster.active_characters(game):
        if absent.combatant.player not in seated and roster.is_busy(absent):
            game.emit(BusyElsewhere(absent.who), to=EVERYONE)


def _is_engaged_elsewhere(fighter: Fighter) -> bool:
    """Whether they have done more in another fight than be listed in it, and were not named just now."""
    game = fighter.game
    if not game.base.get(Presence, game.scene, fighter.id):
        return False
    return any(
        game.get(Position, scene, fighter.id)
        or ((there := game.get(Presence, scene, fighter.id)) and there.did)
        for scene in other_fights(fighter)
    )


def keep_to_this_fight(fighter: Fighter) -> None:
    """A character who has entered this one leaves any other."""
    game = fighter.game
    if _is_a_trial(game, game.scene):
        return
    for scene in other_fights(fighter):
        leave(roster.known(game.in_scene(scene), fighter.id))
        fighter.tell(LeftOtherFight(fighter.who))
