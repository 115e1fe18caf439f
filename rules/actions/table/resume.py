"""Carrying on in this channel with an encounter from another, as after an import to a new server."""

from collections.abc import Iterator

from rules.actions.action import Action
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import EVERYONE, Event
from rules.model.ammunition import Stock
from rules.model.campaign import Scene
from rules.model.combatant import Combatant
from rules.model.encounter import Presence
from rules.model.game import Game
from rules.model.maps import BattleMap, Walls
from rules.model.questions import Question
from rules.parsing.names import fold
from rules.parsing.text import quoted


class Resumed(Event, frozen=True, tag="resumed"):
    heading = "Encounter resumed"
    sentence = "An encounter from another channel carries on here. /status shows it."


class OthersToResume(Event, frozen=True, tag="others_to_resume"):
    sentence = "Other encounters are kept. /gm resume takes one up in any of the campaign's channels."


def elsewhere(game: Game) -> Iterator[tuple[str, Scene]]:
    """The other scenes that hold anything, each under a name that stays the same."""
    for number, scene in enumerate(sorted(game.rows(Scene), key=lambda each: each.id), 1):
        if scene.id != game.scene and _holds_anything(game, scene.id):
            yield f"Encounter {number}", scene


def _holds_anything(game: Game, scene: int) -> bool:
    return any(game.rows(kind, scene) for kind in (Presence, Combatant, Question, Stock, BattleMap, Walls))


class Resume(Action, frozen=True, tag="resume"):
    """What this channel had is set aside, and can be resumed in its turn."""

    kind, gm_only = "resume", "resume an encounter"
    safe_options = ("encounter",)
    final = True

    encounter: str

    def scene_meant(self, game: Game) -> int:
        others = {fold(name): scene for name, scene in elsewhere(game)}
        if not others:
            raise NothingToDo("No other channel of this campaign has an encounter.")
        scene = others.get(fold(self.encounter)) or others.get(fold(f"Encounter {self.encounter}"))
        if scene is None:
            raise Refusal(f"There is no {quoted(self.encounter)} to resume. Pick one from the list.")
        return scene.id

    def apply(self, game: Game) -> None:
        here, scene = game.typed_in, game.scene_with_id(game.scene)
        # A scene that this very entry would have begun is not worth keeping.
        set_aside = game.base.get(Scene, 0, here)
        game.write(Scene, 0, here, set_aside.but(channel=0) if set_aside else None)
        scene = scene.moved_to(game.actor.channel, game.last_entry)
        game.put(scene.kept_for_gms(game.last_entry) if set_aside and set_aside.private else scene)
        game.emit(Resumed(), to=EVERYONE)
        if _holds_anything(game, here):
            game.emit(OthersToResume())
