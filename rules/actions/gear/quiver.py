"""Keeping a quiver: stocking it, and giving from it."""

from contextlib import suppress
from typing import Literal

from rules.actions.action import Action
from rules.combat import equipment, roster
from rules.combat.field import tell_tally
from rules.engine import limits
from rules.engine.errors import NoAmmunition, Refusal, Unknown
from rules.engine.events import Audience, Event, Wording
from rules.model.ammunition import Place
from rules.model.catalogue import MISSILES
from rules.model.combatant import BUTT, Deed, Ref, Who, sees
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find


class Restocked(Deed, frozen=True, tag="restocked"):
    heading = "Quiver"

    item: str
    change: int = 0
    damaged: bool = False

    def predicate(self, words: Wording) -> str:
        verb = "adds" if self.change >= 0 else "removes"
        return f"{verb} {abs(self.change):,} × {'damaged ' if self.damaged else ''}{self.item}"


class Gave(Event, frozen=True, tag="gave"):
    heading = "Quiver"

    giver: Who
    receiver: Who
    item: str
    count: int

    def text(self, words: Wording) -> str:
        return f"{self.giver.name} gives {self.count:,} × {self.item} to {self.receiver.name}."


def quiver_item(fighter: Fighter, text: str) -> str:
    """What is in the quiver comes first, even if the catalogue no longer has it."""
    game = fighter.game
    held = Names((name, name) for name in game.quiver(fighter.id))
    if held.get(text) or not game.known_items.get(text):
        with suppress(Unknown):
            return find(text, "item", held)
    item = find(text, "item", game.known_items, advice="Pick one from the list as you type.")
    if item.kind not in MISSILES:
        raise Refusal(
            f"A quiver holds ammunition and thrown weapons. Take up the {item.name} with /character equip."
        )
    if not fighter.is_scarce(item):
        raise Refusal(f"{item.name} is not counted: there is always another to pick up.")
    return item.name


def _need(fighter: Fighter, item: str, count: int, place: Place) -> None:
    if (held := fighter.game.count(fighter.pile(item, place))) < count:
        raise NoAmmunition(f"{fighter.name} has only {held:,} {place} {item}, not {count:,}.")


class Restock(Action, frozen=True, tag="restock"):
    kind = "quiver"
    safe_options = ("character",)
    number_options = ("how", "item", "count", "damaged")

    how: Literal["add", "remove", "set"]
    item: str
    count: int
    damaged: bool = False
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        limits.within("The count", self.count, 0 if self.how == "set" else 1, limits.ITEMS)
        roster.each_of(roster.actors(game, self.character), self._restock)

    def _restock(self, fighter: Fighter) -> None:
        game, item = fighter.game, quiver_item(fighter, self.item)
        pile = fighter.pile(item, Place.DAMAGED if self.damaged else Place.SERVICEABLE)
        change = {"add": self.count, "remove": -self.count, "set": self.count - game.count(pile)}[self.how]
        if change >= 0:
            equipment.supply(fighter, item, change, pile.place)
        else:
            _need(fighter, item, -change, pile.place)
            game.move(pile, pile.at(Place.SUPPLY), -change)
        fighter.tell(Restocked(fighter.who, item, change, self.damaged), numbers=True)
        tell_tally(fighter, item)


class Give(Action, frozen=True, tag="give"):
    """The count passes from each giver to each receiver."""

    kind = "quiver"
    safe_options = ("to", "item", "count", "character")

    to: Ref
    item: str
    count: int
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        givers, named = roster.actors(game, self.character), roster.several(game, self.to)
        if len(givers) > 1 and len(named) > 1:
            raise Refusal("Several can give to one, or one to several. Name one giver, or one to get them.")
        if len(givers) > 1:
            givers = [each for each in givers if each.id != named[0].id]
        receivers = [each for each in named if each.id not in (givers[0].id, BUTT)]
        if not receivers:
            raise Refusal(f"{givers[0].name} cannot give anything to {named[0].name}. Name someone else.")
        limits.within("The count", self.count, 1, limits.ITEMS)
        given: dict[Fighter, str] = {}

        def give(giver: Fighter) -> None:
            given[giver] = self._give(giver, receivers)

        roster.each_of(givers, give)
        for giver, item in given.items():
            tell_tally(giver, item)
        for item in dict.fromkeys(given.values()):
            for receiver in receivers:
                tell_tally(receiver, item)

    def _give(self, giver: Fighter, receivers: list[Fighter]) -> str:
        """Returns the item, which is looked for in each giver's own quiver."""
        game, item, count = giver.game, quiver_item(giver, self.item), self.count
        if giver.counts(item):
            _need(giver, item, count * len(receivers), Place.SERVICEABLE)
        for receiver in receivers:
            # An NPC takes one gift past the limit, or a refusal would tell a player how full their quiver is.
            equipment.need_room(receiver, item, count if game.gm or not receiver.who.npc else 0)
            game.move(giver.store(item), receiver.pile(item), count)
            audience = sees(giver.who, receiver.who)
            if giver.who.npc and receiver.who.npc and item in game.catalogue.secrets:
                audience = Audience.GM
            game.emit(Gave(giver.who, receiver.who, item, count), to=audience)
        return item
