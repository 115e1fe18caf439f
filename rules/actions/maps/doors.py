"""Opening and shutting doors."""

from rules.actions.action import Action
from rules.combat import roster
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Style, Wording
from rules.model.combatant import Deed, Ref, Weight
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.maps import Door


class DoorUsed(Deed, frozen=True, tag="door_used"):
    heading, style = "Door", Style.PRELUDE
    weight = Weight.ON_THE_WAY

    open: bool = False

    def predicate(self, words: Wording) -> str:
        did = "opens a door" if self.open else "shuts a door"
        return f"{did}. Players see the door move, but not who moved it" if self.who.hidden else did

    def of_several(self, words: Wording) -> str:
        return "open a door" if self.open else "shut a door"


def doors_beside(fighter: Fighter) -> list[Door]:
    at = fighter.position
    return fighter.game.battlefield.ground.doors_beside(at) if at else []


class OpenDoor(Action, frozen=True, tag="open_door"):
    """It costs neither movement nor the turn's action."""

    kind = "door"
    safe_options = ("door", "open", "character")

    door: int
    open: bool
    """False shuts it."""
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        door = game.get(Door, game.scene, self.door)
        if door is None:
            raise Refusal("That door is no longer on the map.")
        able = roster.able(roster.actors(game, self.character))
        fighter = next((each for each in able if door in doors_beside(each)), None)
        if fighter is None:
            raise Refusal(f"{able[0].name} is not beside that door. Move next to it first.")
        if door.wall.open == self.open:
            raise NothingToDo(f"That door is {'open' if self.open else 'shut'} already.")
        game.put(door.but(wall=door.wall.but(open=self.open)))
        fighter.tell(DoorUsed(fighter.who, self.open))
