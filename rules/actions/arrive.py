"""Characters and campaigns that arrive from a file."""

from typing import Annotated

from pydantic import ConfigDict, Field

from rules import arms, limits, outfit, roster
from rules.action import Action
from rules.actions.characters import enlist, introduce
from rules.actions.quiver import supply
from rules.book import Amount, Name, Template
from rules.draft import Draft
from rules.fighter import Fighter
from rules.model import Frozen
from rules.piles import Move, Pile, Place, Rest
from rules.reading.names import Names, choose, fold
from rules.reading.stats import read_stat
from rules.reading.text import listed, quoted, read_name
from rules.refusal import Refusal
from rules.rows import Defence

Count = Annotated[int, Field(ge=0, le=limits.ITEMS)]


class Counts(Frozen):
    serviceable: Count = 0
    loaded: Count = 0
    damaged: Count = 0
    on_field: Count = 0


class CharacterSheet(Frozen):
    model_config = ConfigDict(extra="ignore")

    name: str
    ruleset: str
    stats: dict[Name, Amount] = Field(max_length=50)
    gear: tuple[Name, ...] = Field(max_length=limits.GEAR)
    quiver: dict[Name, Counts] = Field(max_length=limits.HOMEBREW)
    body: str = ""
    defence: Defence = "ask"


class ImportCharacter(Action):
    """Always a new character: nobody is overwritten."""

    kind, title = "character", "A new character"

    sheet: CharacterSheet = Field(exclude=True)
    name: str | None = None

    def apply(self, draft: Draft) -> None:
        sheet, name = self.sheet, self.name or self.sheet.name
        if fold(sheet.ruleset) != draft.ruleset.name:
            raise Refusal(
                f"That character is for the ruleset {quoted(sheet.ruleset)}, and this campaign "
                f"plays {draft.ruleset.name}."
            )
        if roster.characters(draft).get(name):
            raise Refusal(
                f"There is already a character called {quoted(name)}, and an import never "
                "overwrites. Give another name."
            )
        known = Names((each, each) for each in draft.ruleset.stats)
        stats = {read_stat(each, known): value for each, value in sheet.stats.items()}
        if len(stats) < len(sheet.stats):
            raise Refusal("The file gives one of the stats twice, under two spellings. Keep one.")
        body = choose(sheet.body, "body", draft.book.bodies) if sheet.body else ""
        fighter = enlist(draft, name, Template(name="none", about="", body=body), stats)
        if sheet.defence in draft.ruleset.standing_defences:
            fighter.change_sheet(defence=sheet.defence)
        for each in dict.fromkeys(_item_name(draft, each) for each in sheet.gear):
            _carry(fighter, each)
        gear = fighter.sheet.gear
        for item, counts in sheet.quiver.items():
            _stock(fighter, _item_name(draft, item), counts)
        introduce(fighter)
        if unknown := [each for each in (*gear, *draft.quiver(fighter.id)) if each not in draft.items]:
            draft.say(f"Kept, but of no use until a GM adds them with /gm homebrew: {listed(unknown)}.")


def _item_name(draft: Draft, text: str) -> str:
    item = draft.catalogue.names.get(text)
    return item.name if item else read_name(text)


def _carry(fighter: Fighter, name: str) -> None:
    item = fighter.draft.items.get(name)
    if item is None:
        fighter.change_sheet(gear=(*fighter.sheet.gear, name))
    elif worn := outfit.equip(fighter, item):
        raise Refusal(f"The gear has both {worn} and {name}, and only one can be worn. Take one out.")


def _stock(fighter: Fighter, item: str, counts: Counts) -> None:
    """Shafts on another campaign's field are left at the butts here, for /recover."""
    draft, held = fighter.draft, fighter.pile(item)
    supply(fighter, item, sum(counts.model_dump().values()))
    draft.move(held, fighter.pile(item, Place.DAMAGED), counts.damaged)
    draft.move(held, Pile(fighter.id, item, Place.FIELD, rest=Rest.BUTT), counts.on_field)
    left = counts.loaded
    for weapon in arms.weapons(fighter).values():
        if item in draft.items and arms.fits(weapon, draft.items[item]) and not fighter.loaded(weapon.name):
            count = min(left, weapon.magazine or 1)
            draft.move(held, fighter.pile(item, Place.LOADED, weapon.name), count)
            left -= count


class ImportCampaign(Action):
    """The first thing to happen in an imported campaign."""

    kind, title = "import", "Campaign imported"

    name: str
    balance: tuple[Move, ...] = Field((), exclude=True)
    """What makes each quiver agree with the part of the log that came along."""

    def apply(self, draft: Draft) -> None:
        charter = draft.charter
        draft.put(charter.but(name=self.name, gms=tuple(dict.fromkeys((*charter.gms, draft.person)))))
        draft.moves += self.balance
        draft.say(f"This channel now plays in {self.name}, by the {draft.ruleset.name} rules.")
        draft.say_of(draft.person, "imported it, and is a GM.")
