"""Keeping a quiver: stocking it, and handing over what it or a sheet holds."""

from contextlib import suppress
from typing import Literal

from rules.actions.action import Action
from rules.combat import equipment, membership, roster
from rules.combat.field import tell_tally
from rules.combat.membership import is_fighting
from rules.engine import limits
from rules.engine.errors import NoAmmunition, Refusal, Unable, Unknown, Unready
from rules.engine.events import Audience, Event, Wording
from rules.model.ammunition import Place
from rules.model.catalogue import MISSILES
from rules.model.combatant import BUTT, DROPPED, Deed, Ref, Who, sees
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find

_WITHIN_ARMS = 2
"""How many arm's lengths apart two can be, in a fight, and still pass something."""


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
    held = Names.of(game.quiver(fighter.id))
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
            if not game.gm:
                _need_able_to_hand_over(giver, receivers)
            item = _item_to_give(giver, self.item)
            if item in giver.sheet.gear and _is_gear(giver, item):
                self._give_gear(giver, receivers, item)
            else:
                self._give_missiles(giver, receivers, item)
                given[giver] = item

        roster.each_of(givers, give)
        for giver, item in given.items():
            tell_tally(giver, item)
        for receiver in receivers:
            tell_tally(receiver, *dict.fromkeys(given.values()))

    def _give_missiles(self, giver: Fighter, receivers: list[Fighter], item: str) -> None:
        game, count = giver.game, self.count
        if giver.counts(item):
            _need(giver, item, count * len(receivers), Place.SERVICEABLE)
        for receiver in receivers:
            # An NPC takes one gift past the limit, or a refusal would tell a player how full their quiver is.
            equipment.need_room(receiver, {item: count if game.gm or not receiver.who.npc else 0})
            game.move(giver.store(item), receiver.pile(item), count)
            _tell_gift(giver, receiver, item, count)

    def _give_gear(self, giver: Fighter, receivers: list[Fighter], item: str) -> None:
        """A weapon goes unloaded, and with whatever is wrong with it."""
        game, receiver = giver.game, receivers[0]
        if self.count > 1 or len(receivers) > 1:
            raise Refusal(f"{giver.name} has one {item}. Give it to one person, and leave out count.")
        if giver.has(DROPPED, item):
            raise Unready(f"{giver.name}'s {item} lies where it was dropped. Use /ready first.", item)
        _need_place_for(receiver, item)
        equipment.put_down(giver, item)
        equipment.carry(receiver, item)
        for fault in [each for each in giver.conditions if each.item == item]:
            game.drop(fault)
            game.put(fault.but(who=receiver.id, cause=""))
        _tell_gift(giver, receiver, item, 1)


def _is_gear(fighter: Fighter, item: str) -> bool:
    """A name that the catalogue no longer has is gear unless the quiver holds some."""
    game = fighter.game
    return equipment.is_carried(game, item) or (
        item not in game.items and item not in game.quiver(fighter.id)
    )


def _item_to_give(giver: Fighter, text: str) -> str:
    """It is looked for among each giver's own things."""
    game = giver.game
    gear = (name for name in giver.sheet.gear if _is_gear(giver, name))
    own = Names.of((*game.quiver(giver.id), *gear))
    named = game.known_items.get(text)
    if named and not own.get(text):
        if named.kind not in MISSILES:
            raise Refusal(f"{giver.name} has no {named.name} to give.")
        return quiver_item(giver, text)
    try:
        item = find(text, "item", own)
    except Unknown:
        return quiver_item(giver, text)
    if item in game.items and game.items[item].is_natural:
        raise Refusal(f"That is part of {giver.name}, and cannot be given.")
    return item


def _need_able_to_hand_over(giver: Fighter, receivers: list[Fighter]) -> None:
    """A GM may move things between anyone."""
    if giver.down:
        raise Unable(f"{giver.name} is {giver.down} and cannot give anything. A GM can do it for them.")
    membership.need_no_other_fight(giver, *receivers)
    reach = _WITHIN_ARMS * giver.game.book.arms_length
    for receiver in receivers if is_fighting(giver) else ():
        if (giver.distance_to(receiver) or 0) > reach:
            raise Refusal(f"{receiver.name} is too far away to be handed anything. Move next to them first.")


def _need_place_for(receiver: Fighter, item: str) -> None:
    game = receiver.game
    if receiver.who.npc and not receiver.mine:
        # What follows would tell a player what the NPC carries.
        game.need_gm("hand a weapon or armour to an NPC")
    if item in receiver.sheet.gear:
        raise Refusal(f"{receiver.name} has the {item} already, and nobody carries two.")
    if item in game.items and (worn := equipment.worn_like(receiver, game.items[item])):
        raise Refusal(
            f"{receiver.name} wears the {worn}, and must first put it away with /character unequip."
        )


def _tell_gift(giver: Fighter, receiver: Fighter, item: str, count: int) -> None:
    game, audience = giver.game, sees(giver.who, receiver.who)
    if giver.who.npc and receiver.who.npc and item in game.catalogue.secrets:
        audience = Audience.GM
    game.emit(Gave(giver.who, receiver.who, item, count), to=audience)
