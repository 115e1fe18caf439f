"""Ending an encounter."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.combat import field, roster
from rules.combat.questions import entries_waiting, settle
from rules.combat.wording import called
from rules.engine.errors import NotInTheseRules, Refusal
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.model.ammunition import Place, Search, Stock, Tally
from rules.model.combatant import Combatant, Deed, Ref, Who, sees
from rules.model.encounter import Departed, Encounter, Position, Presence
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.names import choose, fold
from rules.parsing.text import listed, read_list


class EncounterEnded(Event, frozen=True, tag="encounter_ended"):
    heading = "The encounter ends"

    lost: bool = False
    ground: str = ""
    hazards: tuple[str, ...] = ()
    bulk: bool = False

    def text(self, words: Wording) -> str:
        if self.lost:
            return "The field is lost, and every shaft on it."
        facts = [f"{self.ground} ground"] if self.ground else []
        facts += self.hazards
        if self.bulk:
            facts.append("settled in bulk")
        return f"The field is held: {listed(facts)}." if facts else "The field is held."


class Fled(Deed, frozen=True, tag="fled"):
    def predicate(self, words: Wording) -> str:
        return "has fled"


class StillBleeding(Deed, frozen=True, tag="still_bleeding"):
    def predicate(self, words: Wording) -> str:
        return "is still bleeding"


class ShaftsToRecover(Event, frozen=True, tag="shafts_to_recover"):
    owners: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"Shafts to /recover: {listed(who.name for who in self.owners)}."


class LootLeft(Event, frozen=True, tag="loot_left"):
    items: dict[str, Tally] = {}
    """Secret gear is left out."""
    more: bool = False

    def text(self, words: Wording) -> str:
        found = [f"{tally.total:,} × {item}" for item, tally in self.items.items()]
        if self.more:
            found.append("something unfamiliar")
        return f"To /loot: {listed(found)}."


class NeverRevealed(Event, frozen=True, tag="never_revealed"):
    npcs: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"Cleared away without ever being revealed: {called(self.npcs)}."


class End(Action, frozen=True, tag="end"):
    kind, gm_only = "end", "end an encounter"
    safe_options = ("lost", "ground", "hazards", "fled", "bulk", "keep", "searchers")

    lost: bool = False
    ground: str | None = None
    hazards: str | None = None
    fled: str | None = None
    bulk: bool = False
    keep: bool | str = False
    """All the NPCs, or those that are named, stay for the next encounter."""
    searchers: tuple[int, ...] = ()
    """Characters who search the field at once."""

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        search = self._search(game)
        game.emit(EncounterEnded(search.lost, search.ground, search.hazards, search.bulk), to=EVERYONE)
        search = search.but(fled=self._fled(game))
        kept = self._kept(game, search)
        settle(game, lambda _: True)

        here = roster.present(game)
        leaving = [
            roster.fighter_of(game, each) for each in game.rows(Combatant, game.scene) if each.id not in kept
        ]
        for fighter in here:
            if not roster.only_marks_a_place(fighter):
                ruleset_of(game).encounter_ends(fighter)
            # One who stays, on their feet and counting their shafts, can /recover their own.
            if fighter.who.npc and (fighter.id not in kept or fighter.down or not fighter.sheet.counted):
                field.leave_spoils(fighter, with_gear=fighter.id not in search.fled)
        for fighter in (*roster.party(game), *(each for each in here if each.id in kept)):
            if fighter.bleeding:
                fighter.tell(StillBleeding(fighter.who))
        # Ending twice over is one encounter, and must not cost the party its loot.
        nobody_came = not (here or game.rows(Departed, game.scene))
        loot = field.spoils(game) if nobody_came and not search.lost else field.settle_spoils(game, search)
        self._note_field(game, search)
        self._clear(game, leaving, kept)

        for who in dict.fromkeys(self.searchers):
            if searcher := roster.by_id(game, who):
                field.gather(searcher, field.open_encounters(game))
        _tell_what_is_left(game, search.encounter, loot)

    def _search(self, game: Game) -> Search:
        book = game.book
        if not book.grounds and (self.ground or self.bulk):
            raise NotInTheseRules(
                "In these rules what comes back depends on neither ground nor method. Leave those out."
            )
        if self.lost and (self.ground or self.hazards or self.bulk):
            raise Refusal("A field that is lost is not searched. Leave out ground, hazards and method.")
        hazards = (choose(each, "hazard", book.hazards) for each in read_list(self.hazards or ""))
        return Search(
            encounter=game.encounter_of(game.scene),
            lost=self.lost,
            ground=choose(self.ground, "ground", book.grounds)
            if self.ground
            else next(iter(book.grounds), ""),
            hazards=tuple(dict.fromkeys(hazards)),
            bulk=self.bulk,
        )

    def _fled(self, game: Game) -> tuple[int, ...]:
        """Those who are named, and the NPCs who were removed while still on their feet."""
        departed = game.rows(Departed, game.scene)
        fled = {each.id: _as_they_left(each) for each in departed if each.fled}
        for part in roster.list_parts(game, self.fled) if self.fled else ():
            fled |= {who.id: who for who in _named_here_or_gone(game, part, departed)}
        for who in fled.values():
            game.emit(Fled(who), to=sees(who))
        return tuple(fled)

    def _kept(self, game: Game, search: Search) -> set[int]:
        if isinstance(self.keep, bool):
            return {each.id for each in game.rows(Combatant, game.scene) if self.keep} - set(search.fled)
        named = roster.several(game, self.keep, "NPC")
        if character := next((each for each in named if not each.who.npc), None):
            raise Refusal(
                f"{character.name} is a character, and characters always stay. Name only NPCs to keep."
            )
        return {each.id for each in named}

    @staticmethod
    def _note_field(game: Game, search: Search) -> None:
        for owner in {
            each.pile.owner for each in game.every(Stock) if each.pile.encounter == search.encounter
        }:
            game.put(search.but(who=owner))

    @staticmethod
    def _clear(game: Game, leaving: list[Fighter], kept: set[int]) -> None:
        scene = game.scene
        if hidden := tuple(each.who for each in leaving if each.who.hidden):
            game.emit(NeverRevealed(hidden), to=Audience.GM)
        staying = [
            *(Presence(scene, who) for who in kept),
            *filter(None, (game.get(Position, scene, who) for who in kept)),
        ]
        field.dismiss(game, [each.id for each in leaving])
        for kind in [kind for kind in game.tables if kind.passing]:
            game.drop(*(row for row in game.every(kind) if row.ends_with(scene)))
        for row in (*staying, Encounter(scene, game.new_id())):
            game.put(row)


def _as_they_left(npc: Departed) -> Who:
    return Who(npc.id, npc.name, npc=True, hidden=npc.hidden, group=npc.group)


def _named_here_or_gone(game: Game, ref: Ref, departed: list[Departed]) -> list[Who]:
    text = fold(str(ref))
    gone = [_as_they_left(each) for each in departed if text in (fold(each.name), fold(each.group))]
    if gone and not (roster.is_name(game, str(ref)) or roster.groups(game).get(str(ref))):
        return gone
    return [*gone, *(each.who for each in roster.named_or_group(game, ref))]


def _tell_what_is_left(game: Game, encounter: int, loot: dict[str, Tally]) -> None:
    piles = (each.pile for each in game.every(Stock))
    ids = {pile.owner for pile in piles if (pile.place, pile.encounter) == (Place.FIELD, encounter)}
    owners = sorted(
        (found for who in ids if (found := game.get(Combatant, 0, who))), key=lambda each: each.name
    )
    if owners:
        game.emit(ShaftsToRecover(tuple(each.seen_as() for each in owners)), to=EVERYONE)
    if loot:
        known = {item: tally for item, tally in loot.items() if item not in game.catalogue.secrets}
        game.emit(LootLeft(known, len(known) < len(loot)), to=EVERYONE)
