"""Which turns play themselves: NPCs' with `npc_turns` at auto, and those of anyone whose player is away."""

from rules.combat.preparation import scene_here
from rules.combat.turns import Squad, fight_is_decided, squad_up, turn_order
from rules.engine import limits
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import DEFENCE, Question
from rules.model.tactics import AutomaticRun, Away


def is_away(fighter: Fighter) -> bool:
    return fighter.game.get(Away, fighter.game.scene, fighter.id) is not None


def is_automatic(squad: Squad) -> bool:
    first = squad.fighters[0]
    if first.combatant.player:
        return all(map(is_away, squad.able or squad.fighters))
    return first.game.settings.npc_turns == "auto"


def automatic_squad_up(game: Game) -> Squad | None:
    """Whoever is up, if tactics play them. A trial where a GM prepares is the GM's to play."""
    if game.settings.npc_turns != "auto" and not game.has_any(Away, game.scene):
        return None
    squad = squad_up(game)
    return squad if squad and is_automatic(squad) and not scene_here(game).private else None


def run_so_far(game: Game) -> AutomaticRun:
    """A turn that a person has played ends a run."""
    run = game.get(AutomaticRun, game.scene)
    return run if run and run.turn == game.turn.entry else AutomaticRun(game.scene, game.turn.entry)


def pause(game: Game) -> None:
    game.put(run_so_far(game).but(paused=True))


def plays_itself(game: Game) -> bool:
    """Whether the turn that is on is to be played now, with nobody asking."""
    if not could_play_itself(game):
        return False
    run = run_so_far(game)
    someone_will_play = any(each.takes_turns and not is_automatic(each) for each in turn_order(game))
    return run.turns < limits.AUTOMATIC_TURNS and (someone_will_play or run.unattended)


def could_play_itself(game: Game) -> bool:
    """Whether it would, but for the stops that keep a run from being endless. Anyone may lift those."""
    squad = automatic_squad_up(game)
    if squad is None or run_so_far(game).paused or fight_is_decided(game):
        return False
    return not _waits_for_an_answer(game, squad)


def _waits_for_an_answer(game: Game, squad: Squad) -> bool:
    """One of their own, or one that decides an attack which may be on them."""
    members = {each.id for each in squad.fighters}
    asked = (each for each in game.rows(Question, game.scene) if each.about_attack)
    return any(
        each.who in members or (each.ask != DEFENCE.name and game.ask(each.ask).waiting) for each in asked
    )
