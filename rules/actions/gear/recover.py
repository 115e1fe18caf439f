"""Gathering spent shafts."""

from collections import Counter
from collections.abc import Mapping

from rules.actions.action import Action
from rules.actions.gear.quiver import quiver_item
from rules.combat import field, roster
from rules.combat.membership import is_fighting
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal, Unable
from rules.engine.events import Wording
from rules.model.ammunition import Place, Rest, Stock
from rules.model.catalogue import Kind
from rules.model.combatant import Deed, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import FIELD, FIELD_HELD, FIELD_LOST, Question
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

        fighters = self._searchers(game)
        owners = [each for each in fighters if each.stocks(Place.FIELD)]
        if owners:
            roster.each_of(owners, _search)
        else:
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
        fighter.need_able()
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


def _search(fighter: Fighter) -> None:
    """Someone who is in a fight can only ask for it to be ended."""
    still_open = field.open_encounters(fighter.game)
    has_an_open_field = any(each.pile.encounter in still_open for each in fighter.stocks(Place.FIELD))
    if fighter.down:
        fighter.need_able()
    if not is_fighting(fighter):
        field.gather(fighter, still_open)
    elif not has_an_open_field:
        raise Unable(f"{fighter.name} is in a fight, and can search once a GM has ended it.")
    _ask_about_open_fields(fighter, still_open)


def _ask_about_open_fields(fighter: Fighter, still_open: Mapping[int, int]) -> None:
    game, shafts = fighter.game, Counter[int]()
    for stock in fighter.stocks(Place.FIELD):
        if stock.pile.encounter in still_open:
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
