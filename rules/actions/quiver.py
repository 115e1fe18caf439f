"""Keeping a quiver: stocking, giving and mending."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal, Unknown
from rules.model.ammunition import Place, Tally
from rules.model.catalogue import MISSILES
from rules.model.fighter import DAMAGED, Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find
from rules.parsing.text import plural
from rules.ruleset import Bench
from rules.shot import BUTT


def quiver_item(fighter: Fighter, text: str) -> str:
    """What is in the quiver comes first, even if the catalogue no longer has it."""
    game = fighter.game
    held = Names((name, name) for name in game.quiver(fighter.id))
    if held.get(text) or not game.catalogue.names.get(text):
        with suppress(Unknown):
            return find(text, "item", held)
    item = find(text, "item", game.catalogue.names, advice="Pick one from the list as you type.")
    if item.kind not in MISSILES:
        raise Refusal(
            f"A quiver holds ammunition and thrown weapons. Take up the {item.name} with /character equip."
        )
    if not game.ruleset.counts(game, item):
        raise Refusal(f"{item.name} is not counted: there is always another to pick up.")
    return item.name


def tally(fighter: Fighter, item: str) -> Tally:
    return fighter.game.quiver(fighter.id).get(item, Tally())


def need_room(fighter: Fighter, item: str, count: int) -> None:
    if sum(tally(fighter, item)) + count > limits.ITEMS:
        raise Refusal(f"A quiver holds {limits.ITEMS:,} of an item at most, and that would be more.")


def supply(fighter: Fighter, item: str, count: int, place: Place = Place.SERVICEABLE) -> None:
    need_room(fighter, item, count)
    fighter.change_sheet(counted=True)
    fighter.game.move(fighter.pile(item, Place.SUPPLY), fighter.pile(item, place), count)


def say_tally(fighter: Fighter, item: str) -> None:
    fighter.game.say(f"{fighter.name}'s {item}: {tally(fighter, item)}.", fighter.who, numbers=True)


def _need(fighter: Fighter, item: str, count: int, place: Place) -> None:
    if (held := fighter.game.count(fighter.pile(item, place))) < count:
        raise Refusal(f"{fighter.name} has only {held:,} {place} {item}, not {count:,}.")


class Restock(Action):
    kind, title = "quiver", "Quiver"

    how: Literal["add", "remove", "set"]
    item: str
    count: int
    damaged: bool = False
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        item, place = quiver_item(fighter, self.item), Place.DAMAGED if self.damaged else Place.SERVICEABLE
        count = limits.within("The count", self.count, self.how != "set", limits.ITEMS)
        pile = fighter.pile(item, place)
        change = {"add": count, "remove": -count, "set": count - game.count(pile)}[self.how]
        if change >= 0:
            supply(fighter, item, change, place)
        else:
            _need(fighter, item, -change, place)
            game.move(pile, fighter.pile(item, Place.SUPPLY), -change)
        verb = "adds" if change >= 0 else "removes"
        game.say(
            f"{fighter.name} {verb} {abs(change):,} × {'damaged ' * self.damaged}{item}.",
            fighter.who,
            numbers=True,
        )
        say_tally(fighter, item)


class Give(Action):
    kind, title = "quiver", "Quiver"

    to: str
    item: str
    count: int
    character: str | None = None

    def apply(self, game: Game) -> None:
        giver, taker = roster.actor(game, self.character), roster.named(game, self.to)
        if taker.id in (giver.id, BUTT):
            raise Refusal(f"{giver.name} cannot give anything to {taker.name}. Name someone else.")
        item, count = quiver_item(giver, self.item), limits.within("The count", self.count, 1, limits.ITEMS)
        if giver.counts(item):
            _need(giver, item, count, Place.SERVICEABLE)
        # An NPC takes one gift past the limit, or a refusal would tell a player how full their quiver is.
        need_room(taker, item, count if game.gm or not taker.who.npc else 0)
        game.move(giver.store(item), taker.pile(item), count)
        game.say(f"{giver.name} gives {count:,} × {item} to {taker.name}.", giver.who, taker.who)
        say_tally(giver, item)
        say_tally(taker, item)


class Repair(Action):
    kind, title = "repair", "At the bench"

    item: str | None = None
    hours: float | None = None
    character: str | None = None
    after: int | None = None
    """The recovery whose button this is: each is good for one sitting."""

    def reads(self, game: Game) -> Iterable[int]:
        return (self.after,) if self.after else ()

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        fighter.need_able()
        if self.after:
            if (recovery := game.recall(self.after)).repeated:
                raise Refusal("That button has been used. /quiver repair takes another sitting.")
            game.use_button_of(recovery)
        weapons = list(dict.fromkeys(each.item for each in fighter.conditions if each.name == DAMAGED))
        shafts = {each.pile.item: each.count for each in fighter.stocks(Place.DAMAGED)}
        jobs = [*weapons, *sorted(shafts)]
        if not jobs:
            raise Refusal(f"{fighter.name} has nothing damaged to repair.")
        if self.item:
            jobs = [find(self.item, "damaged item", Names((name, name) for name in jobs))]
        if self.hours is not None and not 0 < self.hours <= limits.ITEMS:
            raise Refusal(f"Hours must be above 0 and at most {limits.ITEMS:,}.")
        minutes = None if self.hours is None else round(self.hours * 60)
        for item in jobs:
            if item in weapons:
                bench = game.ruleset.mend_weapon(fighter, minutes)
                if bench.mended:
                    fighter.lose(DAMAGED, item=item)
                text = f"{'mends' if bench.mended else 'fails to mend'} the {item}"
            else:
                bench = game.ruleset.mend_shafts(fighter, shafts[item], minutes)
                damaged = fighter.pile(item, Place.DAMAGED)
                game.move(damaged, fighter.pile(item), bench.mended)
                game.move(damaged, fighter.pile(item, Place.GONE), bench.ruined)
                text = f"mends {bench.mended:,} × {item}" + f" and ruins {bench.ruined:,}" * bool(
                    bench.ruined
                )
            if bench.mended or bench.minutes:
                game.say(f"{fighter.name} {text}{_bench_words(bench)}", fighter.who, numbers=True)
                if item in shafts:
                    say_tally(fighter, item)
            minutes = minutes and minutes - bench.minutes
        if not game.lines:
            raise Refusal("That is too little time: a shaft takes 10 minutes and a launcher an hour.")


def _bench_words(bench: Bench) -> str:
    hours, minutes = divmod(bench.minutes, 60)
    time = " ".join(plural(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count)
    rolls = ", ".join(f"{test.roll} ({test.grade})" for test in bench.tests[:6]) + " …" * (
        len(bench.tests) > 6
    )
    return f" in {time}. Fletching {bench.tests[0].chance}, rolled {rolls}." if bench.tests else "."
