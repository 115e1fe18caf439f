"""The party between fights: how each is, what they carry, and what there is to do."""

from collections.abc import Sequence

from cogs.cards import presses
from cogs.cards.card import MENU_OPTIONS, ActionRow, Button, Menu, short_name
from cogs.cards.ids import Press
from cogs.cards.roll_call import name_line, place_words, state_words
from cogs.cards.text import escape, size
from rules.combat import roster
from rules.combat.seen import SeenSheet
from rules.combat.visibility import Viewer
from rules.model.ammunition import Tally
from rules.model.combatant import Combatant
from rules.model.game import Game
from rules.model.library import saved_encounters
from rules.parsing.text import listed

_ITEMS_A_LINE = 4


class SavedEncounterMenu(Press, frozen=True, tag="savedfight"):
    pass


def party_of(game: Game) -> list[SeenSheet]:
    """Every character but the retired: the user's own first."""
    viewer = Viewer.private(game)
    characters = sorted(game.rows(Combatant), key=lambda each: (each.player != game.person, each.id))
    sheets = (viewer.sheet(roster.fighter_of(game, each)) for each in characters if not each.retired)
    return list(filter(None, sheets))


def _stock(item: str, tally: Tally) -> str:
    """9 × Standard Arrow (3 to recover, 2 to repair)"""
    waiting = [
        f"{count:,} to {verb}"
        for count, verb in ((tally.on_field, "recover"), (tally.damaged, "repair"))
        if count
    ]
    return f"{tally.serviceable + tally.loaded:,} × {item}" + (f" ({', '.join(waiting)})" if waiting else "")


def party_lines(game: Game, party: Sequence[SeenSheet]) -> list[str]:
    lines = []
    for seen in party:
        fighter = seen.fighter
        line = name_line(
            [fighter.who], [*place_words(game, [fighter]), *(state_words(fighter) or ["unhurt"])]
        )
        stocks = [_stock(item, tally) for item, tally in seen.quiver.items() if seen.sheet.counted]
        lines.append(f"{line}\n\N{EM SPACE}{escape(listed(stocks, most=_ITEMS_A_LINE))}" if stocks else line)
    return lines


def gear_buttons(theirs: Sequence[SeenSheet], as_of: int) -> list[Button]:
    """For what waits to be recovered or repaired, by those of the user's who can do it."""
    able = [each for each in theirs if not each.fighter.down]
    buttons = []
    if any(each.sheet.counted and tally.on_field for each in able for tally in each.quiver.values()):
        buttons.append(Button("Recover", presses.Recover()))
    for who in (each.fighter.who for each in able if each.needs_repair):
        label = f"Repair · {short_name(who.name)}" if len(theirs) > 1 else "Repair"
        buttons.append(Button(label, presses.Repair(who.id, as_of)))
    return buttons


def saved_fights_menu(game: Game) -> list[ActionRow]:
    """For a GM's eyes alone."""
    names = [name for name, _ in saved_encounters(game).containing("")]
    # An emoji may count as two, and Discord would refuse the whole card for a value that is too long.
    options = {name: name for name in names[:MENU_OPTIONS] if size(name) <= 100}
    prompt = "Start a saved fight" + (" (/encounter list has the rest)" if len(names) > len(options) else "")
    return [[Menu(prompt, SavedEncounterMenu(), options)]] if options else []
