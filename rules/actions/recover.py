"""Gathering spent shafts."""

from rules import limits, roster
from rules.action import Action
from rules.actions.quiver import quiver_item, say_tally
from rules.book import Kind
from rules.draft import Draft
from rules.fighter import Fighter
from rules.piles import Place
from rules.reading.text import plural
from rules.refusal import Refusal
from rules.rows import Ask, Question, Scene, Search, Stock
from rules.ruleset import Recovery


def _open_scenes(draft: Draft) -> dict[int, int]:
    """Each encounter that has not ended, with its scene."""
    return {draft.encounter_of(scene.id): scene.id for scene in draft.rows(Scene)}


def gather(fighter: Fighter) -> None:
    """Search the butts and every field whose encounter has ended."""
    draft = fighter.draft
    fields: dict[tuple[str, int], list[Stock]] = {}
    still_open = _open_scenes(draft)
    for stock in sorted(fighter.stocks(Place.FIELD), key=lambda stock: stock.pile):
        if stock.pile.encounter not in still_open:
            fields.setdefault((stock.pile.item, stock.pile.encounter), []).append(stock)
    for (item, encounter), stocks in fields.items():
        search, spent = (
            draft.get(Search, fighter.id, encounter) or Search(),
            sum(each.count for each in stocks),
        )
        found = (
            draft.ruleset.recover(draft, item, stocks, search)
            if search.held
            else Recovery(0, 0, "the field was lost")
        )
        lost = spent - found.serviceable - found.damaged
        owed = {Place.SERVICEABLE: found.serviceable, Place.DAMAGED: found.damaged, Place.GONE: lost}
        for stock in stocks:
            for place, count in owed.items():
                moved = min(count, draft.count(stock.pile))
                draft.move(stock.pile, fighter.pile(item, place), moved)
                owed[place] -= moved
        draft.say(
            f"{fighter.name} looks for {spent:,} × {item}: {found.serviceable:,} serviceable, "
            f"{found.damaged:,} damaged, {lost:,} lost ({found.why}).",
            fighter.who,
            numbers=True,
        )
    for item in dict.fromkeys(item for item, _ in fields):
        say_tally(fighter, item)
    if fields:
        draft.drop(*draft.rows(Search, fighter.id))


class Recover(Action):
    kind, title = "recover", "Recovery"

    everyone: bool = False
    item: str | None = None
    count: int | None = None
    character: str | None = None

    def heavy(self, draft: Draft) -> bool:
        if self.everyone or self.character:
            return True
        return any(
            each.count > 200
            for own in roster.owned(draft)
            for each in draft.rows(Stock, own.id)
            if each.pile.place is Place.FIELD
        )

    def apply(self, draft: Draft) -> None:
        if self.item:
            self._pick_up(draft, self.item)
            return
        if self.everyone:
            draft.need_gm("recover for everyone")
            owners = sorted(
                {each.pile.owner for each in draft.every(Stock) if each.pile.place is Place.FIELD}
            )
            fighters = [fighter for who in owners if (fighter := roster.by_id(draft, who))]
        else:
            fighters = [roster.actor(draft, self.character)]
        asked = 0
        for fighter in fighters:
            gather(fighter)
            asked = _ask_about_open_fields(fighter, asked)
        if not draft.lines:
            who = "Nobody has anything" if self.everyone else f"{fighters[0].name} has nothing"
            raise Refusal(f"{who} on the field to recover.")

    def _pick_up(self, draft: Draft, text: str) -> None:
        draft.need_gm("let someone pick a weapon up in the middle of a fight")
        fighter = roster.actor(draft, self.character)
        item = quiver_item(fighter, text)
        if item in draft.items and draft.items[item].kind is not Kind.THROWN:
            raise Refusal(
                f"Only a thrown weapon can be picked up in a fight. {item} waits for the search afterwards."
            )
        here = (item, draft.encounter_of(draft.scene))
        stocks = [
            each for each in fighter.stocks(Place.FIELD) if (each.pile.item, each.pile.encounter) == here
        ]
        if not stocks:
            raise Refusal(f"{fighter.name} has no {item} on this field.")
        count = left = limits.within(
            "The count", 1 if self.count is None else self.count, 1, sum(each.count for each in stocks)
        )
        for stock in sorted(stocks, key=lambda each: each.pile.target):
            draft.move(stock.pile, fighter.pile(item), min(left, stock.count))
            left = max(0, left - stock.count)
        draft.say(f"{fighter.name} picks up {count} × {item}.", fighter.who)
        say_tally(fighter, item)


def _ask_about_open_fields(fighter: Fighter, asked: int) -> int:
    draft = fighter.draft
    still_open, counts = _open_scenes(draft), dict[int, int]()
    for stock in fighter.stocks(Place.FIELD):
        scene = still_open[stock.pile.encounter]
        counts[scene] = counts.get(scene, 0) + stock.count
    for number, (scene, count) in enumerate(counts.items(), asked):
        draft.drop(
            *[each for each in draft.rows(Question, scene) if (each.ask, each.who) == (Ask.FIELD, fighter.id)]
        )
        draft.put(
            Question(
                scene=scene,
                ask=Ask.FIELD,
                entry=draft.entry,
                shot=number,
                who=fighter.id,
                secret=fighter.who.npc,
                options=("field held", "field lost"),
            )
        )
        where = "this encounter" if scene == draft.scene else "an encounter in another channel"
        draft.say(
            f"{fighter.name} has {plural(count, 'shaft')} in {where}, which is still open.",
            fighter.who,
            numbers=True,
        )
    return asked + len(counts)
