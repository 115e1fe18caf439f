"""What an encounter leaves on its field: shafts to gather, and spoils to loot."""

from collections.abc import Collection, Sequence

from rules.combat import roster, weapons
from rules.combat.equipment import DOZEN, put_down, tally
from rules.combat.questions import attack_asking, settle
from rules.engine.errors import NoAmmunition
from rules.engine.events import Event, Wording
from rules.model.ammunition import Found, Pile, Place, Rest, Search, Stock, Tally, tallies
from rules.model.campaign import Scene
from rules.model.catalogue import MISSILES, Kind
from rules.model.combatant import DAMAGED, NEUTRAL, PARTY, Deed, Pressed, Who
from rules.model.encounter import Departed, Sighting
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import Question
from rules.model.ruleset import ruleset_of

UNFAMILIAR = "something unfamiliar"
"""What players call secret gear among the loot."""


class Searched(Deed, frozen=True, tag="searched"):
    heading, shares_a_line = "Recovery", False

    item: str
    serviceable: int = 0
    damaged: int = 0
    lost: int = 0
    field_lost: bool = False

    def predicate(self, words: Wording) -> str:
        damaged = f"{self.damaged:,} damaged, " if self.damaged else ""
        why = " (the field was lost)" if self.field_lost else ""
        return (
            f"looks for {self.serviceable + self.damaged + self.lost:,} × {self.item}: "
            f"{self.serviceable:,} serviceable, {damaged}{self.lost:,} lost{why}"
        )


def of_all(places: dict[str, int]) -> str:
    """To begin a list of where shafts lay. After the number lost, it would be read as where those were."""
    return f"of all {sum(places.values()):,}: " if len(places) > 1 else ""


class QuiverNow(Event, frozen=True, tag="quiver_now"):
    who: Who
    item: str
    tally: Tally

    def text(self, words: Wording) -> str:
        return f"{self.who.name}'s {self.item}: {self.tally}."


def tell_tally(fighter: Fighter, *items: str) -> None:
    quiver = fighter.game.quiver(fighter.id)
    for item in items:
        fighter.tell(QuiverNow(fighter.who, item, quiver.get(item, Tally())), numbers=True)


def open_encounters(game: Game) -> dict[int, int]:
    """Each encounter that has not ended, with its scene."""
    return {game.encounter_of(scene.id): scene.id for scene in game.rows(Scene)}


def _search(game: Game, item: str, stocks: Sequence[Stock], search: Search, lost_to: Place) -> Found:
    """Move each of the shafts to where the search leaves it."""
    found = Found(0) if search.lost else ruleset_of(game).recover(game, item, stocks, search)
    owed = {Place.SERVICEABLE: found.serviceable, Place.DAMAGED: found.damaged}
    for stock in stocks:
        for place, count in owed.items():
            moved = min(count, game.count(stock.pile))
            game.move(stock.pile, stock.pile.at(place), moved)
            owed[place] -= moved
        game.move(stock.pile, stock.pile.at(lost_to), game.count(stock.pile))
    return found


def gather(fighter: Fighter, still_open: Collection[int]) -> None:
    """Search the butts and every field whose encounter has ended."""
    game = fighter.game
    fields: dict[tuple[str, int], list[Stock]] = {}
    for stock in sorted(fighter.stocks(Place.FIELD), key=lambda stock: stock.pile):
        if stock.pile.encounter not in still_open:
            fields.setdefault((stock.pile.item, stock.pile.encounter), []).append(stock)

    for (item, encounter), stocks in fields.items():
        search = game.get(Search, fighter.id, encounter) or Search()
        found = _search(game, item, stocks, search, Place.GONE)
        lost = sum(each.count for each in stocks) - found.serviceable - found.damaged
        fighter.tell(
            Searched(fighter.who, item, found.serviceable, found.damaged, lost, search.lost), numbers=True
        )
        if found.how:
            fighter.tell(found.how, numbers=True)
    tell_tally(fighter, *dict.fromkeys(item for item, _ in fields))
    if fields:
        game.drop(*game.rows(Search, fighter.id))


def can_be_looted(npc: Fighter) -> bool:
    """A foe of the party's who is down or has surrendered, and whom they know of."""
    return bool(npc.out) and not npc.who.hidden and npc.who.side_name not in (PARTY, NEUTRAL)


def _drop(game: Game, source: Pile, count: int) -> None:
    """It lies on the field until the encounter ends."""
    ground = Pile(game.scene, source.item, Place.FIELD, "", game.encounter_of(game.scene), Rest.DROPPED)
    game.move(source, ground, count)


def leave_ammunition(npc: Fighter) -> None:
    for stock in npc.stocks(Place.LOADED):
        weapons.unload(npc, stock.pile.weapon)
    for source, count in _carried(npc):
        _drop(npc.game, source, count)
    # A body that is kept for the next encounter must not give a second dozen.
    npc.change_sheet(counted=True)


def leave_gear(npc: Fighter) -> None:
    """Their weapons and armour, but for what is broken or is part of them."""
    game = npc.game
    for item in npc.gear(*set(Kind).difference(MISSILES)):
        if not (item.is_natural or npc.has(DAMAGED, item.name)):
            put_down(npc, item.name)
            _drop(game, Pile(game.scene, item.name, Place.SUPPLY), 1)


def leave_shafts(npc: Fighter) -> None:
    """The shafts that an NPC loosed become the scene's, unless finding them would tell of someone hidden."""
    game = npc.game
    for stock in npc.stocks(Place.FIELD):
        pile = stock.pile
        if pile.encounter == game.encounter_of(game.scene):
            is_secret = _is_hidden(game, pile.target) if pile.target else npc.who.hidden
            game.move(pile, pile.at(Place.SUPPLY) if is_secret else pile.but(owner=game.scene), stock.count)


def _is_hidden(game: Game, who: int) -> bool:
    found = game.combatant(who, game.scene) or game.get(Departed, game.scene, who)
    return found is not None and found.hidden


def _carried(npc: Fighter) -> list[tuple[Pile, int]]:
    if npc.sheet.counted:
        stocks = npc.stocks(Place.SERVICEABLE)
        return [(each.pile, each.count) for each in stocks if npc.counts(each.pile.item)]
    found = {}
    for weapon in weapons.missile_weapons(npc).values():
        try:
            ammo = weapons.usual_ammo(npc, weapon)
        except NoAmmunition:
            continue
        if npc.is_scarce(ammo):
            had = 1 if weapon.kind is Kind.THROWN else DOZEN
            found[npc.pile(ammo.name, Place.SUPPLY)] = max(0, had - tally(npc, ammo.name).on_field)
    return list(found.items())


def settle_spoils(game: Game, search: Search) -> None:
    """The last encounter's loot lapses, and this one's takes its place."""
    loosed: dict[str, list[Stock]] = {}
    for stock in sorted(game.rows(Stock, game.scene), key=lambda stock: stock.pile.place is Place.FIELD):
        pile = stock.pile
        if pile.place is not Place.FIELD or search.lost:
            game.move(pile, pile.at(Place.SUPPLY), stock.count)
        elif pile.rest is Rest.DROPPED:
            game.move(pile, pile.at(Place.SERVICEABLE), stock.count)
        else:
            loosed.setdefault(pile.item, []).append(stock)
    for item, stocks in loosed.items():
        _search(game, item, stocks, search, Place.SUPPLY)


def spoils(game: Game) -> dict[str, Tally]:
    """What can be looted here now."""
    return tallies(each for each in game.rows(Stock, game.scene) if each.pile.place is not Place.FIELD)


def has_fled(game: Game, who: int) -> bool:
    departed = game.get(Departed, game.scene, who)
    return bool(departed and departed.fled)


def depart(npcs: Sequence[Fighter]) -> None:
    """Take NPCs out of a fight that goes on. The action must read `questions.entries_waiting`."""
    game, leaving = npcs[0].game, [each.id for each in npcs]

    def concerns_them(question: Question) -> bool:
        # What they have loosed at someone who stays is still that someone's to answer.
        return question.who in leaving or attack_asking(game, question).victim.id in leaving

    settle(game, concerns_them)
    for npc in npcs:
        if can_be_looted(npc):
            leave_ammunition(npc)
            leave_gear(npc)
        leave_shafts(npc)
        side = npc.who.side_name if npc.out or game.turn.round else ""
        game.put(Departed(game.scene, npc.id, npc.name, npc.who.group, npc.who.hidden, not npc.out, side))
    dismiss(game, leaving)


def dismiss(game: Game, npcs: Collection[int]) -> None:
    """Remove NPCs and every row that is about them."""
    gone = set(npcs)
    for who in npcs:
        for stock in game.rows(Stock, who):
            game.move(stock.pile, stock.pile.at(Place.SUPPLY), stock.count)
        game.drop(roster.known(game, who).combatant)
    for kind in [*game.tables]:
        if kind.group_by == "who":
            game.drop(*(row for who in npcs for row in game.rows(kind, who)))
        elif kind.group_by == "scene":
            game.drop(*(row for row in game.rows(kind, game.scene) if row.about in gone))
    game.drop(*(row for row in game.every(Sighting) if row.target in gone))
    game.drop(*(row for row in game.every(Pressed) if row.target in gone))
