"""Gathering spent shafts, and looting the fallen."""

import math
from collections import Counter
from collections.abc import Mapping

from rules.actions.action import Action
from rules.actions.gear.quiver import quiver_item
from rules.combat import equipment, field, roster
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.ammunition import Pile, Place, Rest, Stock
from rules.model.catalogue import Kind
from rules.model.combatant import Deed, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import FIELD, FIELD_HELD, FIELD_LOST, Question
from rules.parsing.names import Names, find
from rules.parsing.text import plural


class StillOnField(Deed, frozen=True, tag="still_on_field"):
    heading = "Recovery"

    shafts: int
    elsewhere: bool = False

    def predicate(self, words: Wording) -> str:
        where = "an encounter in another channel" if self.elsewhere else "this encounter"
        return f"asks to look for {plural(self.shafts, 'shaft')} in {where}, which a GM must end first"


class PickedUp(Deed, frozen=True, tag="picked_up"):
    heading = "Recovery"

    item: str
    count: int

    def predicate(self, words: Wording) -> str:
        return f"picks up {self.count} × {self.item}"


class Looted(Deed, frozen=True, tag="looted"):
    heading = "Loot"

    item: str
    serviceable: int = 0
    damaged: int = 0

    def predicate(self, words: Wording) -> str:
        damaged = f", {self.damaged:,} of them damaged" if self.damaged else ""
        return f"takes {self.serviceable + self.damaged:,} × {self.item}{damaged}"


class Recover(Action, frozen=True, tag="recover"):
    kind = "recover"
    safe_options = ("everyone", "all_mine", "item", "count", "character")

    everyone: bool = False
    all_mine: bool = False
    """For every character of the user's, and not only the active one."""
    item: str | None = None
    count: int | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        if self.everyone and (self.character or self.item):
            raise Refusal(
                "Either recover for everyone, or name a character or an item. Leave one of them out."
            )
        if self.item:
            game.need_gm("let someone pick a weapon up in the middle of a fight")
            roster.each_of(roster.actors(game, self.character), self._pick_up)
            return
        if self.count is not None:
            raise Refusal("A count is for picking up one item in a fight. Name the item, or leave out count.")

        fighters, still_open = self._searchers(game), field.open_encounters(game)
        for fighter in fighters:
            field.gather(fighter, still_open)
            _ask_about_open_fields(fighter, still_open)
        if not game.events:
            who = (
                f"{fighters[0].name} has nothing"
                if len(fighters) == 1 and not self.everyone
                else "Nobody has anything"
            )
            raise NothingToDo(f"{who} on the field to recover.")

    def _searchers(self, game: Game) -> list[Fighter]:
        if self.everyone:
            game.need_gm("recover for everyone")
            owners = sorted({each.pile.owner for each in game.every(Stock) if each.pile.place is Place.FIELD})
            return [
                fighter for who in owners if (fighter := roster.by_id(game, who)) and fighter.sheet.counted
            ]
        fighters = roster.actors(game, self.character)
        if self.all_mine and roster.owned(game):
            fighters = [roster.fighter_of(game, each) for each in roster.owned(game)]
            game.draft.subject = next(
                (each.who for each in fighters if each.stocks(Place.FIELD)), game.draft.subject
            )
        if not any(each.sheet.counted for each in fighters):
            raise NothingToDo(f"{fighters[0].name}'s ammunition is not counted, so there is none to recover.")
        return [each for each in fighters if each.sheet.counted]

    def _pick_up(self, fighter: Fighter) -> None:
        game, item = fighter.game, quiver_item(fighter, self.item or "")
        if item in game.items and game.items[item].kind is not Kind.THROWN:
            raise Refusal(
                f"Only a thrown weapon can be picked up in a fight. {item} waits for the search afterwards."
            )
        here = (item, game.encounter_of(game.scene))
        stocks = [
            each
            for each in fighter.stocks(Place.FIELD)
            if (each.pile.item, each.pile.encounter) == here
            and each.pile.rest is not Rest.ASTRAY
            and not (each.pile.target and field.has_fled(game, each.pile.target))
        ]
        if not stocks:
            raise NothingToDo(f"{fighter.name} has no {item} within reach on this field.")
        there = sum(each.count for each in stocks)
        count = left = limits.within("The count", 1 if self.count is None else self.count, 1, there)
        for stock in sorted(stocks, key=lambda each: each.pile.target):
            game.move(stock.pile, fighter.store(item), min(left, stock.count))
            left = max(0, left - stock.count)
        fighter.tell(PickedUp(fighter.who, item, count))
        field.tell_tally(fighter, item)


def _ask_about_open_fields(fighter: Fighter, still_open: Mapping[int, int]) -> None:
    game, shafts = fighter.game, Counter[int]()
    for stock in fighter.stocks(Place.FIELD):
        shafts[still_open[stock.pile.encounter]] += stock.count
    for scene, count in shafts.items():
        game.drop(
            *(each for each in game.rows(Question, scene) if (each.ask, each.who) == (FIELD.name, fighter.id))
        )
        game.put(
            Question(
                scene=scene,
                ask=FIELD.name,
                entry=game.entry,
                number=len(game.events),
                who=fighter.id,
                secret=fighter.who.npc,
                options=(FIELD_HELD, FIELD_LOST),
            )
        )
        fighter.tell(StillOnField(fighter.who, count, scene != game.scene), numbers=True)


class Loot(Action, frozen=True, tag="loot"):
    """Several looters each take the count, or else share everything evenly."""

    kind = "loot"
    safe_options = ("item", "count", "character")

    item: str | None = None
    count: int | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        looters = roster.able(roster.actors(game, self.character))
        spoils = field.spoils(game)
        if not spoils:
            raise NothingToDo(
                "There is nothing to loot here: it has been taken, or the last fight left nothing."
            )
        if self.item:
            secrets = frozenset[str]() if game.gm else game.catalogue.secrets
            nameable = (name for name in spoils if name not in secrets or game.known_items.get(name))
            items = [find(self.item, "loot", Names((name, name) for name in nameable))]
        elif self.count is not None and len(spoils) > 1:
            raise Refusal("There are several things to loot. Say which the count is for, with item.")
        else:
            items = list(spoils)

        for item in items:
            there = spoils[item].total
            if self.count is not None:
                limits.within("The count", self.count, 1, max(1, there // len(looters)))
            for n, fighter in enumerate(looters):
                share = self.count or math.ceil(there / (len(looters) - n))
                if count := min(share, there):
                    _take(fighter, item, count)
                    there -= count


def _take(fighter: Fighter, item: str, count: int) -> None:
    """The serviceable go first."""
    game = fighter.game
    equipment.need_room(fighter, item, count)
    serviceable = min(count, game.count(Pile(game.scene, item, Place.SERVICEABLE)))
    for place, number in ((Place.SERVICEABLE, serviceable), (Place.DAMAGED, count - serviceable)):
        game.move(Pile(game.scene, item, place), fighter.pile(item, place), number)
    secret = fighter.who.npc and item in game.catalogue.secrets
    fighter.tell(Looted(fighter.who, item, serviceable, count - serviceable), numbers=secret)
    field.tell_tally(fighter, item)
