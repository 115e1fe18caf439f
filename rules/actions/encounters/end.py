"""Ending an encounter."""

from collections.abc import Iterable
from typing import ClassVar

from rules.actions.action import Action, perform
from rules.actions.encounters.fled import (
    ALL,
    NONE,
    Fled,
    is_word,
    left_with_shafts,
    may_have_fled,
    named_as_fled,
)
from rules.combat import field, preparation, roster
from rules.combat.questions import entries_waiting, settle
from rules.combat.wording import called
from rules.engine.errors import NotInTheseRules, Refusal, Stale
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.model.ammunition import Place, Search, Stock, Tally
from rules.model.combatant import DEAD, PARTY, SURRENDERED, Combatant, Condition, Deed, Who, sees
from rules.model.encounter import Departed, Encounter, Position, Presence
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    is_bleeding,
)
from rules.model.ruleset import ruleset_of
from rules.parsing.names import choose
from rules.parsing.text import listed, read_list

HELD, LOST = "held", "lost"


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


class StaysOn(Deed, frozen=True, tag="stays_on"):
    one_does = "stays with the party"
    several_do = "stay with the party"


class StillBleeding(Deed, frozen=True, tag="still_bleeding"):
    one_does = "is still bleeding"


class ShaftsToRecover(Event, frozen=True, tag="shafts_to_recover"):
    owners: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"Shafts to /recover: {listed(who.name for who in self.owners)}."


class LootListed(Event, frozen=True):
    opening: ClassVar[str]

    items: dict[str, Tally] = {}
    """Secret gear is left out."""
    more: bool = False

    def text(self, words: Wording) -> str:
        found = [f"{tally.total:,} × {item}" for item, tally in self.items.items()]
        return f"{self.opening}: {listed([*found, field.UNFAMILIAR] if self.more else found)}."


class LootLeft(LootListed, frozen=True, tag="loot_left"):
    opening = "To /loot, until the next fight here ends"


class LootLapsed(LootListed, frozen=True, tag="loot_lapsed"):
    opening = "Gone, as nobody took it after the last fight"


class NeverRevealed(Event, frozen=True, tag="never_revealed"):
    npcs: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"Cleared away without ever being revealed: {called(self.npcs)}."


class End(Action, frozen=True, tag="end"):
    kind, gm_only = "end", "end an encounter"
    safe_options = ("lost", "ground", "hazards", "fled", "bulk", "keep", "searchers", "encounter")

    lost: bool = False
    ground: str | None = None
    hazards: str | None = None
    fled: str | None = None
    """Names, or none. With all, or if it is left out: those who still stand with shafts in them."""
    bulk: bool = False
    keep: str | None = None
    """The NPCs who stay for the next encounter, besides the allies; or all; or none, not even those."""
    searchers: tuple[int, ...] = ()
    """Characters who search the field at once."""
    encounter: int = 0
    """For a button or a form: the one that it was made for."""

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def in_doubt(self, game: Game) -> list[Who]:
        """Those who would be counted as fled though the GM has not said so."""
        if self.search(game).lost or self.fled:
            return []
        return may_have_fled(game, self._kept(game))

    def apply(self, game: Game) -> None:
        search = self.search(game)
        game.emit(EncounterEnded(search.lost, search.ground, search.hazards, search.bulk), to=EVERYONE)
        # An attack that waited may yet fell someone who would have fled.
        settle(game, lambda _: True)
        kept = self._kept(game)
        search = search.but(fled=self._fled(game, kept))
        kept.difference_update(search.fled)

        here = roster.present(game)
        leaving = [
            roster.fighter_of(game, each) for each in game.rows(Combatant, game.scene) if each.id not in kept
        ]
        for fighter in here:
            if fighter.who.npc:
                _leave_spoils(fighter, is_kept=fighter.id in kept, has_fled=fighter.id in search.fled)
            if not roster.only_marks_a_place(fighter):
                ruleset_of(game).encounter_ends(fighter)
            if fighter.id in kept and fighter.who.side_name == PARTY:
                fighter.tell(StaysOn(fighter.who))
        for fighter in (*roster.party(game), *(each for each in here if each.id in kept)):
            if is_bleeding(fighter):
                fighter.tell(StillBleeding(fighter.who))
        if search.lost or _anyone_came(game, here, kept):
            _tell_loot(game, LootLapsed)
            field.settle_spoils(game, search)
        self._note_field(game, search)
        preparation.note_play(game)
        self._clear(game, leaving, kept)

        for who in dict.fromkeys(self.searchers):
            if (searcher := roster.by_id(game, who)) and not searcher.down:
                field.gather(searcher, field.open_encounters(game))
        if not search.lost:
            _tell_shafts_left(game, search.encounter)
        _tell_loot(game, LootLeft)

    def search(self, game: Game) -> Search:
        """How the field stands."""
        book = game.book
        if self.encounter not in (0, game.encounter_of(game.scene)):
            raise Stale("That fight has ended already.")
        if not book.grounds and (self.ground or self.bulk):
            raise NotInTheseRules(
                "In these rules what comes back depends on neither ground nor method. Leave those out."
            )
        if self.hazards and not book.hazards:
            raise NotInTheseRules("These rules have no hazards. Leave them out.")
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

    def _fled(self, game: Game, kept: set[int]) -> tuple[int, ...]:
        fled = left_with_shafts(game)
        if is_word(game, self.fled, ALL) or not (self.fled or self.lost):
            standing = may_have_fled(game, kept)
        else:
            standing = []
            if self.fled and not is_word(game, self.fled, NONE):
                fled += named_as_fled(game, self.fled)
        by_id = {who.id: who for who in (*fled, *standing)}
        for who in by_id.values():
            game.emit(Fled(who, presumed=not self.fled and who in standing), to=sees(who))
        return tuple(by_id)

    def _kept(self, game: Game) -> set[int]:
        if is_word(game, self.keep, NONE):
            return set()
        if is_word(game, self.keep, ALL):
            return set(game.battlefield.npcs)
        named = roster.several(game, self.keep, "NPC") if self.keep else []
        if character := next((each for each in named if not each.who.npc), None):
            raise Refusal(
                f"{character.name} is a character, and characters always stay. Name only NPCs to keep."
            )
        allies = (
            roster.known(game, who.id) for who in game.battlefield.npcs.values() if who.side_name == PARTY
        )
        return {each.id for each in named} | {each.id for each in allies if each.down != DEAD}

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
            *(each for who in kept for each in game.rows(Condition, who) if each.name == SURRENDERED),
        ]
        field.dismiss(game, [each.id for each in leaving])
        for kind in [kind for kind in game.tables if kind.passing]:
            game.drop(*(row for row in game.every(kind) if row.ends_with(scene)))
        # A character changes sides for one encounter.
        busy = roster.away(game)
        for character in [each for each in game.rows(Combatant) if each.side and each.id not in busy]:
            game.put(character.but(side=""))
        for row in (*staying, Encounter(scene, game.new_id())):
            game.put(row)


class EndByForm(Action, frozen=True, tag="end_by_form"):
    """A form gives only text, and its ground may have been left chosen though the field is lost."""

    kind, gm_only = End.kind, End.gm_only
    safe_options = ()

    end: End
    field: str = ""
    ground: str | None = None
    hazards: str | None = None
    fled: str = ""

    def reads(self, game: Game) -> Iterable[int]:
        return self.end.reads(game)

    def apply(self, game: Game) -> None:
        end = self.end.but(fled=self.fled or NONE)
        if self.field == LOST:
            perform(game, end.but(lost=True, ground=None, hazards=None, bulk=False))
        else:
            perform(game, end.but(lost=False, ground=self.ground, hazards=self.hazards))


def _anyone_came(game: Game, here: list[Fighter], kept: set[int]) -> bool:
    """Ending twice over is one encounter, and must not cost the party its loot."""
    if game.turn.round or game.rows(Departed, game.scene):
        return True
    has_new_spoils = any(each.pile.place is Place.FIELD for each in game.rows(Stock, game.scene))
    return has_new_spoils or any(each.id not in kept or each.join().did for each in here)


def _leave_spoils(npc: Fighter, *, is_kept: bool, has_fled: bool) -> None:
    if field.can_be_looted(npc) and not has_fled:
        field.leave_ammunition(npc)
        # One who is kept may be needed whole in the next fight, but a prisoner is disarmed.
        if not is_kept or npc.has(SURRENDERED):
            field.leave_gear(npc)
    # One who stays, on their feet and counting their shafts, can /recover their own.
    if not is_kept or npc.out or not npc.sheet.counted:
        field.leave_shafts(npc)


def _tell_loot(game: Game, kind: type[LootListed]) -> None:
    if loot := field.spoils(game):
        known = {item: tally for item, tally in loot.items() if item not in game.catalogue.secrets}
        game.emit(kind(known, len(known) < len(loot)), to=EVERYONE)


def _tell_shafts_left(game: Game, encounter: int) -> None:
    piles = (each.pile for each in game.every(Stock))
    ids = {pile.owner for pile in piles if (pile.place, pile.encounter) == (Place.FIELD, encounter)}
    owners = sorted(
        (found for who in ids if (found := game.get(Combatant, 0, who))), key=lambda each: each.name
    )
    if owners:
        game.emit(ShaftsToRecover(tuple(each.seen_as() for each in owners)), to=EVERYONE)
