"""Characters and campaigns that arrive from a file."""

from typing import Annotated

import msgspec
from msgspec import Meta

from rules.actions.action import Action
from rules.actions.people.characters import (
    create_character,
    free_name,
    introduce,
    tell_sheet,
    tell_unknown_gear,
)
from rules.actions.people.npcs import NpcsAdded
from rules.actions.table.campaign import GmNamed
from rules.actions.table.resume import OthersToResume, elsewhere
from rules.combat import equipment, roster, weapons
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.ammunition import Move, Pile, Place, Rest
from rules.model.catalogue import Template
from rules.model.combatant import Combatant, Name, Notes, Number
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.library import Held
from rules.parsing.names import choose, fold
from rules.parsing.stats import read_stats
from rules.parsing.text import listed, quoted, read_lines, read_name


class Counts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    serviceable: Held = 0
    loaded: Held = 0
    damaged: Held = 0
    on_field: Held = 0


class CharacterSheet(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    ruleset: str
    stats: Annotated[dict[Name, Number], Meta(max_length=limits.STATS)]
    gear: Annotated[tuple[Name, ...], Meta(max_length=limits.GEAR)]
    quiver: Annotated[dict[Name, Counts], Meta(max_length=limits.HOMEBREW)]
    body: str = ""
    defence: str = "ask"
    notes: Notes = ""
    npc: bool = False
    hidden: bool = False


class LeftOut(Event, frozen=True, tag="left_out"):
    items: tuple[str, ...]

    def text(self, words: Wording) -> str:
        return f"Left out as unknown here, until a GM gives them to this character: {listed(self.items)}."


class CampaignImported(Event, frozen=True, tag="campaign_imported"):
    heading = "Campaign imported"

    name: str
    ruleset: str

    def text(self, words: Wording) -> str:
        return f"This channel now plays in {self.name}, by the {self.ruleset} rules."


class ImportCharacter(Action, frozen=True, tag="import_character"):
    """Always someone new: nobody is overwritten. An NPC's file makes an NPC."""

    kind = "character"
    safe_options = ()
    number_options = ("sheet", "name")

    sheet: CharacterSheet
    name: str | None = None

    def apply(self, game: Game) -> None:
        sheet, name = self.sheet, self.name or self.sheet.name
        need_same_ruleset(game, "character", sheet.ruleset)
        if roster.characters(game).get(name):
            raise Refusal(
                f"There is already a character called {quoted(name)}, and an import never overwrites. "
                "Give another name."
            )
        named = dict.fromkeys((*sheet.gear, *sheet.quiver))
        withheld = tuple(each for each in named if _is_withheld(game, each))
        fighter = self._create(game, name)
        fighter.change_sheet(notes=read_lines(sheet.notes))
        if sheet.defence in game.book.defences:
            fighter.change_sheet(defence=game.book.defences[sheet.defence])
        for each in dict.fromkeys(_item_name(game, each) for each in sheet.gear if each not in withheld):
            _carry(fighter, each)
        for item, counts in sheet.quiver.items():
            if item not in withheld:
                _stock(fighter, _item_name(game, item), counts)

        if sheet.npc:
            fighter.join()
            fighter.tell(NpcsAdded((fighter.who,)))
            tell_sheet(fighter)
        else:
            introduce(fighter)
        tell_unknown_gear(fighter)
        if withheld:
            fighter.tell(LeftOut(withheld))

    def _create(self, game: Game, name: str) -> Fighter:
        sheet, book = self.sheet, game.book
        stats = checked_file_stats(game, sheet.stats)
        template = Template(
            name="none", about="", body=choose(sheet.body, "body", book.body_names) if sheet.body else ""
        )
        if not sheet.npc:
            return create_character(game, name, template, stats)
        game.need_gm("import an NPC")
        game.draft.kind = "npc"
        npc = Combatant(game.new_id(), free_name(game, name), scene=game.scene, hidden=sheet.hidden)
        game.draft.actors.add(npc.seen_as())
        return equipment.create(game, npc, template, stats, [])


def need_same_ruleset(game: Game, what: str, ruleset: str) -> None:
    if fold(ruleset) != game.book.name:
        raise Refusal(
            f"That {what} is for the ruleset {quoted(ruleset)}, and this campaign plays {game.book.name}."
        )


def checked_file_stats(game: Game, written: dict[str, int]) -> dict[str, int]:
    book, stats = game.book, dict[str, int]()
    for stat, value in written.items():
        if stat in book.stats:
            stats[stat] = value
        else:
            stats |= read_stats(
                f"{stat}: {value}", book.stats, abbreviations=book.abbreviations, own=book.own_skills
            )
    if len(stats) != len(written):
        raise Refusal("The file gives one of the stats twice, under two spellings. Keep one.")
    return stats


def _is_withheld(game: Game, text: str) -> bool:
    """Gear is held by name, so to keep the name of a secret entry would be to have it.

    Any other unknown name goes with it, or the difference would confirm a guess.
    """
    return not game.gm and bool(game.catalogue.secrets) and not game.known_items.get(read_name(text))


def _item_name(game: Game, text: str) -> str:
    item = game.known_items.get(text)
    return item.name if item else read_name(text)


def _carry(fighter: Fighter, name: str) -> None:
    item = fighter.game.items.get(name)
    if item is None:
        fighter.change_sheet(gear=(*fighter.sheet.gear, name))
    elif worn := equipment.equip(fighter, item):
        raise Refusal(f"The gear has both {worn} and {name}, and only one can be worn. Take one out.")


def _stock(fighter: Fighter, item: str, counts: Counts) -> None:
    """Shafts on another campaign's field are left at the butts here, for /recover."""
    game, held = fighter.game, fighter.pile(item)
    if not (total := sum(msgspec.structs.astuple(counts))):
        return
    equipment.supply(fighter, item, total)
    game.move(held, fighter.pile(item, Place.DAMAGED), counts.damaged)
    game.move(held, Pile(fighter.id, item, Place.FIELD, rest=Rest.BUTT), counts.on_field)
    left = counts.loaded
    for weapon in weapons.missile_weapons(fighter).values() if left and item in game.items else ():
        if weapons.fits(weapon, game.items[item]) and not fighter.loaded(weapon.name):
            count = min(left, weapon.magazine or 1)
            game.move(held, fighter.pile(item, Place.LOADED, weapon.name), count)
            left -= count


class ImportCampaign(Action, frozen=True, tag="import_campaign"):
    """The first thing to happen in an imported campaign."""

    kind = "import"
    safe_options = ("name", "balance")
    final = True

    name: str
    balance: tuple[Move, ...] = ()
    """What makes each quiver agree with the part of the log that came along."""

    def apply(self, game: Game) -> None:
        charter = game.charter
        game.put(charter.but(name=self.name, gms=tuple(dict.fromkeys((*charter.gms, game.person)))))
        game.draft.moved |= {(move.source, move.to): move.number for move in self.balance}
        game.emit(CampaignImported(self.name, game.book.name), to=EVERYONE)
        game.emit(GmNamed(game.person), to=EVERYONE)
        if any(elsewhere(game)):
            game.emit(OthersToResume())
