"""Taking what the last fight here left."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Self

from rules.actions.action import Action
from rules.combat import equipment, field, membership, roster, weapons
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.engine.steps import Step
from rules.model.ammunition import Pile, Place, Tally
from rules.model.combatant import Deed, Ref
from rules.model.encounter import Departed, Presence
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find
from rules.parsing.text import listed

_OFFERED = 10

Shares = dict[Fighter, Counter[str]]


class FightStillOn(NothingToDo):
    def __init__(self) -> None:
        super().__init__("The fight is still on. There is looting once a GM has ended it.")


class Looted(Deed, frozen=True, tag="looted"):
    heading = "Loot"

    item: str
    serviceable: int = 0
    damaged: int = 0

    def predicate(self, words: Wording) -> str:
        damaged = f", {self.damaged:,} of them damaged" if self.damaged else ""
        return f"takes {self.serviceable + self.damaged:,} × {self.item}{damaged}"


class LootedGear(Deed, frozen=True, tag="looted_gear"):
    heading = "Loot"

    item: str
    left: str = ""
    """The armour that they took off for it."""

    def predicate(self, words: Wording) -> str:
        return f"takes the {self.item}" + (f", and leaves their {self.left}" if self.left else "")


class Loot(Action, frozen=True, tag="loot"):
    """With no item, each takes the ammunition for their own weapons.

    Several looters each take the count, or else share evenly.
    """

    kind = "loot"
    safe_options = ("item", "count", "character")

    item: str | None = None
    count: int | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        spoils = field.spoils(game)
        if (game.turn.round and not game.gm) or (not spoils and _has_begun(game)):
            raise FightStillOn
        looters = roster.able(roster.actors(game, self.character))
        if not game.gm:
            membership.need_no_other_fight(*looters)
        if not spoils:
            raise NothingToDo("There is nothing to loot here. Loot is what a fight leaves once a GM ends it.")

        if self.item:
            wanted = {item: _takers(looters, item) for item in _items_named(game, spoils, self.item)}
        else:
            wanted = _by_who_can_use(looters, spoils)
        if not wanted:
            raise self._nothing_of_use(game, looters, spoils)
        if self.count is not None and len(wanted) > 1:
            raise Refusal("There are several things to loot. Say which the count is for, with item.")

        shares: Shares = {each: Counter() for each in looters}
        for item, takers in wanted.items():
            self._share_out(shares, item, spoils[item].total, takers)
        for fighter, share in shares.items():
            _take(fighter, +share)

    def _share_out(self, shares: Shares, item: str, there: int, takers: list[Fighter]) -> None:
        is_gear = equipment.is_carried(takers[0].game, item)
        if is_gear and self.count not in (None, 1):
            raise Refusal(f"Nobody carries more than one {item}. Leave out count.")
        if self.count is not None:
            limits.within("The count", self.count, 1, max(1, there // len(takers)))
        for n, fighter in enumerate(takers):
            share = 1 if is_gear else self.count or math.ceil(there / (len(takers) - n))
            shares[fighter][item] = min(share, there)
            there -= shares[fighter][item]

    def _nothing_of_use(self, game: Game, looters: list[Fighter], spoils: Mapping[str, Tally]) -> Refusal:
        """Its steps take each of the other things."""
        offered = {}
        for item, tally in spoils.items():
            if not _is_known(game, item):
                offered[field.UNFAMILIAR] = field.UNFAMILIAR
            elif not equipment.is_carried(game, item):
                offered[item] = f"{tally.total:,} × {item}"
            elif any(item not in each.sheet.gear for each in looters):
                offered[item] = item
        text = f"There is no ammunition here for {listed(each.name for each in looters)} to use."
        if not offered:
            return NothingToDo(f"{text} They have one of everything else already.")
        steps = [Step(f"Take {label}", (self._of(item, looters),)) for item, label in offered.items()]
        return NothingToDo(
            f"{text} Choose something else here, or name it with /loot item.", *steps[:_OFFERED]
        )

    def _of(self, item: str, looters: list[Fighter]) -> Self:
        return self.but(item=item, count=None, character=tuple(each.id for each in looters))


def possible_looters(game: Game) -> list[Fighter]:
    """Those in sight who are on their feet, and for whom something is left that they do not carry."""
    spoils = field.spoils(game)
    npcs = [each for each in roster.present(game) if each.who.npc and not each.who.hidden] if spoils else []
    return [
        each
        for each in (*roster.party(game), *npcs)
        if not each.down
        and any(not equipment.is_carried(game, item) or item not in each.sheet.gear for item in spoils)
    ]


def _has_begun(game: Game) -> bool:
    """As far as the players can tell."""
    if game.turn.round or any(not each.hidden for each in game.rows(Departed, game.scene)):
        return True
    acted = (game.combatant(each.who, game.scene) for each in game.rows(Presence, game.scene) if each.did)
    in_sight = [each for each in game.battlefield.npcs.values() if not each.hidden]
    return bool(in_sight) and any(each and not each.hidden for each in acted)


def _is_known(game: Game, item: str) -> bool:
    return game.gm or item not in game.catalogue.secrets or bool(game.known_items.get(item))


def _items_named(game: Game, spoils: Mapping[str, Tally], text: str) -> list[str]:
    """Secret gear goes by the words that the players were told."""
    names = [(item, [item]) for item in spoils if _is_known(game, item)]
    if secrets := [item for item in spoils if item in game.catalogue.secrets]:
        names.append((field.UNFAMILIAR, secrets))
    return find(text, "loot", Names(names))


def _takers(looters: list[Fighter], item: str) -> list[Fighter]:
    if not equipment.is_carried(looters[0].game, item):
        return looters
    if without := [each for each in looters if item not in each.sheet.gear]:
        return without
    raise NothingToDo(f"{looters[0].name} has the {item} already, and nobody carries two.")


def _by_who_can_use(looters: list[Fighter], spoils: Mapping[str, Tally]) -> dict[str, list[Fighter]]:
    items, users = looters[0].game.items, dict[str, list[Fighter]]()
    for fighter in looters:
        arms = weapons.missile_weapons(fighter).values()
        for name in spoils:
            if name in items and any(weapons.fits(weapon, items[name]) for weapon in arms):
                users.setdefault(name, []).append(fighter)
    return users


def _take(fighter: Fighter, share: Mapping[str, int]) -> None:
    game = fighter.game
    missiles = {item: count for item, count in share.items() if not equipment.is_carried(game, item)}
    equipment.need_room(fighter, missiles)
    for item, count in share.items():
        taken = _take_missiles(fighter, item, count) if item in missiles else _take_gear(fighter, item)
        fighter.tell(taken)
    field.tell_tally(fighter, *missiles)


def _take_missiles(fighter: Fighter, item: str, count: int) -> Looted:
    """The serviceable go first."""
    game = fighter.game
    serviceable = min(count, game.count(Pile(game.scene, item, Place.SERVICEABLE)))
    for place, number in ((Place.SERVICEABLE, serviceable), (Place.DAMAGED, count - serviceable)):
        game.move(Pile(game.scene, item, place), fighter.pile(item, place), number)
    return Looted(fighter.who, item, serviceable, count - serviceable)


def _take_gear(fighter: Fighter, item: str) -> LootedGear:
    """It leaves the ledger for their sheet."""
    game = fighter.game
    pile = Pile(game.scene, item, Place.SERVICEABLE)
    game.move(pile, pile.at(Place.SUPPLY))
    if replaced := equipment.equip(fighter, game.items[item]):
        game.move(Pile(game.scene, replaced, Place.SUPPLY), Pile(game.scene, replaced, Place.SERVICEABLE))
    return LootedGear(fighter.who, item, replaced)
