"""Gathering spent shafts."""

from rules.actions.action import Action
from rules.actions.quiver import quiver_item, say_tally
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.ammunition import Place
from rules.model.catalogue import Kind
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import plural
from rules.rows import Ask, Question, Scene, Search, Stock
from rules.ruleset import Recovery


def _open_scenes(game: Game) -> dict[int, int]:
    """Each encounter that has not ended, with its scene."""
    return {game.encounter_of(scene.id): scene.id for scene in game.rows(Scene)}


def gather(fighter: Fighter) -> None:
    """Search the butts and every field whose encounter has ended."""
    game = fighter.game
    fields: dict[tuple[str, int], list[Stock]] = {}
    still_open = _open_scenes(game)
    for stock in sorted(fighter.stocks(Place.FIELD), key=lambda stock: stock.pile):
        if stock.pile.encounter not in still_open:
            fields.setdefault((stock.pile.item, stock.pile.encounter), []).append(stock)
    for (item, encounter), stocks in fields.items():
        search, spent = (
            game.get(Search, fighter.id, encounter) or Search(),
            sum(each.count for each in stocks),
        )
        found = (
            game.ruleset.recover(game, item, stocks, search)
            if search.held
            else Recovery(0, 0, "the field was lost")
        )
        lost = spent - found.serviceable - found.damaged
        owed = {Place.SERVICEABLE: found.serviceable, Place.DAMAGED: found.damaged, Place.GONE: lost}
        for stock in stocks:
            for place, count in owed.items():
                moved = min(count, game.count(stock.pile))
                game.move(stock.pile, fighter.pile(item, place), moved)
                owed[place] -= moved
        game.say(
            f"{fighter.name} looks for {spent:,} × {item}: {found.serviceable:,} serviceable, "
            f"{found.damaged:,} damaged, {lost:,} lost ({found.why}).",
            fighter.who,
            numbers=True,
        )
    for item in dict.fromkeys(item for item, _ in fields):
        say_tally(fighter, item)
    if fields:
        game.drop(*game.rows(Search, fighter.id))


class Recover(Action):
    kind, title = "recover", "Recovery"

    everyone: bool = False
    item: str | None = None
    count: int | None = None
    character: str | None = None

    def heavy(self, game: Game) -> bool:
        if self.everyone or self.character:
            return True
        return any(
            each.count > 200
            for own in roster.owned(game)
            for each in game.rows(Stock, own.id)
            if each.pile.place is Place.FIELD
        )

    def apply(self, game: Game) -> None:
        if self.item:
            self._pick_up(game, self.item)
            return
        if self.everyone:
            game.need_gm("recover for everyone")
            owners = sorted({each.pile.owner for each in game.every(Stock) if each.pile.place is Place.FIELD})
            fighters = [fighter for who in owners if (fighter := roster.by_id(game, who))]
        else:
            fighters = [roster.actor(game, self.character)]
        asked = 0
        for fighter in fighters:
            gather(fighter)
            asked = _ask_about_open_fields(fighter, asked)
        if not game.lines:
            who = "Nobody has anything" if self.everyone else f"{fighters[0].name} has nothing"
            raise Refusal(f"{who} on the field to recover.")

    def _pick_up(self, game: Game, text: str) -> None:
        game.need_gm("let someone pick a weapon up in the middle of a fight")
        fighter = roster.actor(game, self.character)
        item = quiver_item(fighter, text)
        if item in game.items and game.items[item].kind is not Kind.THROWN:
            raise Refusal(
                f"Only a thrown weapon can be picked up in a fight. {item} waits for the search afterwards."
            )
        here = (item, game.encounter_of(game.scene))
        stocks = [
            each for each in fighter.stocks(Place.FIELD) if (each.pile.item, each.pile.encounter) == here
        ]
        if not stocks:
            raise Refusal(f"{fighter.name} has no {item} on this field.")
        count = left = limits.within(
            "The count", 1 if self.count is None else self.count, 1, sum(each.count for each in stocks)
        )
        for stock in sorted(stocks, key=lambda each: each.pile.target):
            game.move(stock.pile, fighter.pile(item), min(left, stock.count))
            left = max(0, left - stock.count)
        game.say(f"{fighter.name} picks up {count} × {item}.", fighter.who)
        say_tally(fighter, item)


def _ask_about_open_fields(fighter: Fighter, asked: int) -> int:
    game = fighter.game
    still_open, counts = _open_scenes(game), dict[int, int]()
    for stock in fighter.stocks(Place.FIELD):
        scene = still_open[stock.pile.encounter]
        counts[scene] = counts.get(scene, 0) + stock.count
    for number, (scene, count) in enumerate(counts.items(), asked):
        game.drop(
            *[each for each in game.rows(Question, scene) if (each.ask, each.who) == (Ask.FIELD, fighter.id)]
        )
        game.put(
            Question(
                scene=scene,
                ask=Ask.FIELD,
                entry=game.entry,
                shot=number,
                who=fighter.id,
                secret=fighter.who.npc,
                options=("field held", "field lost"),
            )
        )
        where = "this encounter" if scene == game.scene else "an encounter in another channel"
        game.say(
            f"{fighter.name} has {plural(count, 'shaft')} in {where}, which is still open.",
            fighter.who,
            numbers=True,
        )
    return asked + len(counts)
