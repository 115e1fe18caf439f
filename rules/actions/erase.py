"""Forgetting who a user is."""

from rules.actions.action import Action
from rules.actions.characters import unused_name
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.campaign import Person
from rules.model.combatant import Combatant, Who
from rules.model.game import Game


class Erased(Event, frozen=True, tag="erased"):
    heading = "Erased"

    renamed: tuple[Who, ...] = ()
    """The characters that had taken the user's name, as they are now called."""

    def text(self, words: Wording) -> str:
        return "Someone had their Discord id and name erased."


class Erase(Action, frozen=True, tag="erase"):
    """Their characters stay with the campaign, for a GM to give to someone."""

    kind = "erase"

    def apply(self, game: Game) -> None:
        renamed = []
        for character in game.rows(Combatant):
            if character.named_for == game.person:
                renamed.append(character.but(name=unused_name(game, "Nameless"), named_for=0))
                game.put(renamed[-1])
        game.put(Person(game.person, user=0, name=""))
        game.put(game.charter.but(gms=tuple(each for each in game.charter.gms if each != game.person)))
        game.emit(Erased(tuple(each.seen_as() for each in renamed)), to=EVERYONE)
