"""Characters and campaigns that arrive from a file."""

from collections.abc import Collection, Iterable, Mapping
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
from rules.actions.people.sides import read_side, stored_side
from rules.actions.table.campaign import GmNamed
from rules.actions.table.resume import OthersToResume, elsewhere
from rules.combat import equipment, roster, weapons
from rules.combat.portable import create, standing_defence
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.ammunition import Move, Place, Rest
from rules.model.catalogue import Item
from rules.model.combatant import Combatant, Name, Notes, Number, Tactics
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.portable import Held, PortableSheet
from rules.parsing.names import Names, fold
from rules.parsing.stats import read_stats
from rules.parsing.text import listed, quoted, read_lines, read_name


class Counts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    serviceable: Held = 0
    loaded: Held = 0
    damaged: Held = 0
    on_field: Held = 0


class ExportedCharacter(msgspec.Struct, frozen=True, kw_only=True):
    """The layout of a file from /character export, which also says where each shaft is."""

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
    side: str = ""
    tactics: Tactics = ""
    counted: bool | None = None
    """A file that does not say counts an NPC's ammunition if it lists any."""
    """False for an NPC who never runs out."""

    def portable(self, game: Game, without: Collection[str]) -> PortableSheet:
        totals = {item: sum(msgspec.structs.astuple(counts)) for item, counts in self.quiver.items()}
        is_counted = bool(self.quiver) if self.counted is None else self.counted
        quiver = {item: total for item, total in totals.items() if total and item not in without}
        return PortableSheet(
            body=self.body,
            stats=self.stats,
            gear=tuple(name for name in self.gear if name not in without),
            quiver=None if self.npc and not is_counted else quiver,
            defence=self.defence if self.defence in game.book.defences else "",
            notes=self.notes,
            tactics=self.tactics if self.npc else "",
        )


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
    number_options = ("file", "name")

    file: ExportedCharacter
    name: str | None = None

    def apply(self, game: Game) -> None:
        file, name = self.file, self.name or self.file.name
        need_same_ruleset(game, "character", file.ruleset)
        if roster.characters(game).get(name):
            raise Refusal(
                f"There is already a character called {quoted(name)}, and an import never overwrites. "
                "Give another name."
            )
        named = dict.fromkeys((*file.gear, *file.quiver))
        withheld = tuple(each for each in named if _is_withheld(game, each))
        sheet = checked_sheet(game, game.known_items, file.portable(game, without=withheld))
        fighter = self._create_npc(game, name, sheet) if file.npc else create_character(game, name, sheet)
        _need_all_worn(fighter, sheet)
        if fighter.sheet.counted:
            _sort_quiver(
                fighter, {item: counts for item, counts in file.quiver.items() if item not in withheld}
            )

        if file.npc:
            fighter.join()
            fighter.tell(NpcsAdded((fighter.who,)))
            tell_sheet(fighter)
        else:
            introduce(fighter)
        tell_unknown_gear(fighter)
        if withheld:
            fighter.tell(LeftOut(withheld))

    def _create_npc(self, game: Game, name: str, sheet: PortableSheet) -> Fighter:
        game.need_gm("import an NPC")
        game.draft.kind = "npc"
        side = stored_side(read_side(game, self.file.side), npc=True) if self.file.side else ""
        npc = Combatant(
            game.new_id(), free_name(game, name), scene=game.scene, hidden=self.file.hidden, side=side
        )
        game.draft.actors.add(npc.seen_as())
        return create(game, npc, sheet)


def need_same_ruleset(game: Game, what: str, ruleset: str) -> None:
    if fold(ruleset) != game.book.name:
        raise Refusal(
            f"That {what} is for the ruleset {quoted(ruleset)}, and this campaign plays {game.book.name}."
        )


def need_distinct(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"Two {what} are called {quoted(name)}. Keep one.")
        seen.add(fold(name))


def checked_sheet(game: Game, known: Names[Item], sheet: PortableSheet) -> PortableSheet:
    """A sheet from a file, with its names as this campaign spells them."""

    def spelt(name: str) -> str:
        item = known.get(name)
        return item.name if item else read_name(name)

    need_distinct("things in the quiver", sheet.quiver or ())
    if sum((sheet.quiver or {}).values()) > limits.QUIVER:
        raise OverLimit(f"A quiver holds {limits.QUIVER:,} things at most.")
    return PortableSheet(
        body=equipment.body_named(game, sheet.body) if sheet.body else "",
        stats=equipment.checked_stats(game, _checked_stats(game, sheet.stats)),
        gear=tuple(dict.fromkeys(map(spelt, sheet.gear))),
        quiver=None if sheet.quiver is None else {spelt(name): n for name, n in sheet.quiver.items()},
        defence=sheet.defence and standing_defence(game, sheet.defence),
        notes=read_lines(sheet.notes),
        tactics=sheet.tactics,
    )


def _checked_stats(game: Game, written: dict[str, int]) -> dict[str, int]:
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


def _need_all_worn(fighter: Fighter, sheet: PortableSheet) -> None:
    for name in sheet.gear:
        if name not in fighter.sheet.gear:
            worn = equipment.worn_like(fighter, fighter.game.items[name])
            raise Refusal(f"The gear has both {name} and {worn}, and only one can be worn. Take one out.")


def _sort_quiver(fighter: Fighter, quiver: Mapping[str, Counts]) -> None:
    """Put each shaft where the file has it. Those on another campaign's field are left at the butts here."""
    game, arms = fighter.game, weapons.missile_weapons(fighter)
    for weapon in arms:
        weapons.unload(fighter, weapon)
    for text, counts in quiver.items():
        item = game.known_items.get(text)
        held = fighter.pile(item.name if item else read_name(text))
        game.move(held, held.at(Place.DAMAGED), counts.damaged)
        game.move(held, held.but(place=Place.FIELD, rest=Rest.BUTT), counts.on_field)
        left = counts.loaded
        for each in arms.values():
            if item and weapons.fits(each, item) and not fighter.loaded(each.name):
                count = min(left, each.magazine or 1)
                game.move(held, fighter.pile(item.name, Place.LOADED, each.name), count)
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
