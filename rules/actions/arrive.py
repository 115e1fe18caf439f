"""Characters and campaigns that arrive from a file."""

from typing import Annotated

from pydantic import ConfigDict, Field

from rules import arms, outfit
from rules.actions.action import Action
from rules.actions.characters import enlist, introduce
from rules.actions.quiver import supply
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.stored import Frozen
from rules.model.ammunition import Move, Pile, Place, Rest
from rules.model.catalogue import Amount, Name, Template
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.outfit import ABBREVIATIONS
from rules.parsing.names import choose, fold
from rules.parsing.stats import read_stat
from rules.parsing.text import listed, quoted, read_name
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

    def apply(self, game: Game) -> None:
        sheet, name = self.sheet, self.name or self.sheet.name
        if fold(sheet.ruleset) != game.ruleset.name:
            raise Refusal(
                f"That character is for the ruleset {quoted(sheet.ruleset)}, and this campaign "
                f"plays {game.ruleset.name}."
            )
        if roster.characters(game).get(name):
            raise Refusal(
                f"There is already a character called {quoted(name)}, and an import never "
                "overwrites. Give another name."
            )
        stats = {
            read_stat(each, game.ruleset.stats, abbreviations=ABBREVIATIONS): value
            for each, value in sheet.stats.items()
        }
        if len(stats) < len(sheet.stats):
            raise Refusal("The file gives one of the stats twice, under two spellings. Keep one.")
        body = choose(sheet.body, "body", game.book.bodies) if sheet.body else ""
        fighter = enlist(game, name, Template(name="none", about="", body=body), stats)
        if sheet.defence in game.ruleset.standing_defences:
            fighter.change_sheet(defence=sheet.defence)
        for each in dict.fromkeys(_item_name(game, each) for each in sheet.gear):
            _carry(fighter, each)
        gear = fighter.sheet.gear
        for item, counts in sheet.quiver.items():
            _stock(fighter, _item_name(game, item), counts)
        introduce(fighter)
        if unknown := [each for each in (*gear, *game.quiver(fighter.id)) if each not in game.items]:
            game.say(f"Kept, but of no use until a GM adds them with /gm homebrew: {listed(unknown)}.")


def _item_name(game: Game, text: str) -> str:
    item = game.catalogue.names.get(text)
    return item.name if item else read_name(text)


def _carry(fighter: Fighter, name: str) -> None:
    item = fighter.game.items.get(name)
    if item is None:
        fighter.change_sheet(gear=(*fighter.sheet.gear, name))
    elif worn := outfit.equip(fighter, item):
        raise Refusal(f"The gear has both {worn} and {name}, and only one can be worn. Take one out.")


def _stock(fighter: Fighter, item: str, counts: Counts) -> None:
    """Shafts on another campaign's field are left at the butts here, for /recover."""
    game, held = fighter.game, fighter.pile(item)
    supply(fighter, item, sum(counts.model_dump().values()))
    game.move(held, fighter.pile(item, Place.DAMAGED), counts.damaged)
    game.move(held, Pile(fighter.id, item, Place.FIELD, rest=Rest.BUTT), counts.on_field)
    left = counts.loaded
    for weapon in arms.weapons(fighter).values():
        if item in game.items and arms.fits(weapon, game.items[item]) and not fighter.loaded(weapon.name):
            count = min(left, weapon.magazine or 1)
            game.move(held, fighter.pile(item, Place.LOADED, weapon.name), count)
            left -= count


class ImportCampaign(Action):
    """The first thing to happen in an imported campaign."""

    kind, title = "import", "Campaign imported"

    name: str
    balance: tuple[Move, ...] = Field((), exclude=True)
    """What makes each quiver agree with the part of the log that came along."""

    def apply(self, game: Game) -> None:
        charter = game.charter
        game.put(charter.but(name=self.name, gms=tuple(dict.fromkeys((*charter.gms, game.person)))))
        game.moves += self.balance
        game.say(f"This channel now plays in {self.name}, by the {game.ruleset.name} rules.")
        game.say_of(game.person, "imported it, and is a GM.")
