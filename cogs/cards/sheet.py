"""A character's or an NPC's sheet and quiver."""

from collections.abc import Sequence

from cogs.cards import care, presses
from cogs.cards.card import Button, Card, in_rows
from cogs.cards.ids import Press
from cogs.cards.lines import PAGE_SIZE, page_of
from cogs.cards.roll_call import name_line, state_words
from cogs.cards.text import capital, escape
from rules.combat import roster
from rules.combat.seen import SeenSheet
from rules.combat.visibility import Viewer
from rules.combat.wording import called
from rules.engine import limits
from rules.engine.errors import Ambiguous, OverLimit, Refusal
from rules.model.combatant import Combatant, Ref, Who
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import listed


class EditNotes(Press, frozen=True, tag="notes"):
    who: int


_FIGURE = "\N{NO-BREAK SPACE}"
"""In place of a digit, where Discord would trim a plain space."""


def sheets_of(game: Game, names: Ref | None) -> list[SeenSheet]:
    """Anyone may read a character's sheet. An NPC's is the GM's secret."""
    fighters = roster.several(game, names, "character") if names else [roster.active(game)]
    return [seen_sheet(each) for each in fighters]


def sheet_of(game: Game, name: Ref | None) -> SeenSheet:
    first, *others = sheets_of(game, name)
    if others:
        raise Ambiguous(f"This is for one at a time. Name just one, such as {first.fighter.who.name}.")
    return first


def seen_sheet(fighter: Fighter) -> SeenSheet:
    seen = Viewer.private(fighter.game).sheet(fighter)
    if seen is None:
        raise Refusal(
            f"{fighter.name} is an NPC, and their numbers are the GM's secret. /status shows what "
            "you can see."
        )
    return seen


def _quiver_lines(seen: SeenSheet) -> list[str]:
    lines = [
        f"**{escape(item)}**: {tally}"
        for item, tally in seen.quiver.items()
        if seen.sheet.counted or tally.total
    ]
    if not seen.sheet.counted:
        return ["Not counted: they never run out. /quiver add starts counting.", *lines]
    return lines or ["Empty. Stock it with /quiver add."]


def _quiver_table(sheets: Sequence[SeenSheet]) -> list[str]:
    """The numbers are set as code, so that they line up."""
    lines = ["`Ready Damaged Field`"]
    for seen in sheets:
        tallies = seen.quiver if seen.sheet.counted else {}
        none = [] if tallies else ["empty" if seen.sheet.counted else "not counted"]
        lines.append(name_line([seen.fighter.who], none))
        for item, tally in tallies.items():
            counts = f"{tally.serviceable + tally.loaded:5} {tally.damaged:7} {tally.on_field:5}"
            lines.append(f"`{counts.replace(' ', _FIGURE)}` {escape(item)}")
    return lines


def _whole(lines: list[str], most: int) -> list[str]:
    if page_of(lines, most=most).pages > 1:
        raise OverLimit("That is too many for one card. Name fewer, or see them a page at a time on /status.")
    return lines


def quiver_card(sheets: Sequence[SeenSheet]) -> Card:
    tallies, hints = [tally for each in sheets for tally in each.quiver.values()], []
    if any(each.sheet.counted and tally.on_field for each in sheets for tally in each.quiver.values()):
        hints.append("/recover gathers what is on the field.")
    if any(each.damaged for each in tallies):
        hints.append("/quiver repair mends what is damaged.")
    if len(sheets) > 1:
        return Card("Quivers", _whole(_quiver_table(sheets), 2 * PAGE_SIZE), footer=" ".join(hints))
    return Card("Quiver", _quiver_lines(sheets[0]), author=sheets[0].fighter.who.name, footer=" ".join(hints))


def sheets_card(sheets: Sequence[SeenSheet]) -> Card:
    """Several share one card if they are NPCs with the same stats and gear, as a group's members are."""
    first, people = sheets[0], [each.fighter.who for each in sheets]
    card = sheet_card(first)
    if len(sheets) == 1:
        return card
    if not all(
        each.fighter.who.npc and each.sheet.but(who=first.sheet.who) == first.sheet for each in sheets
    ):
        raise Ambiguous(
            f"They have different sheets. Name just one, such as {people[0].name}. /status shows them all."
        )
    states: dict[tuple[str, ...], list[Who]] = {}
    quivers: dict[str, list[Who]] = {}
    for each in sheets:
        states.setdefault(tuple(state_words(each.fighter) or ["unhurt"]), []).append(each.fighter.who)
        quivers.setdefault(" · ".join(_quiver_lines(each)), []).append(each.fighter.who)
    shared = {
        "State": [name_line(whose, words) for words, whose in states.items()],
        "Quiver": [f"{name_line(whose, ())} · {line}" for line, whose in quivers.items()],
    }
    card.title, card.rows = escape(called(people)), []
    card.fields = [(name, shared.get(name, lines)) for name, lines in card.fields]
    return card


def sheet_card(seen: SeenSheet) -> Card:
    fighter, sheet = seen.fighter, seen.sheet
    # With no-break spaces, so that a phone never parts a stat from its number.
    stats = [
        f"{escape(name.replace('_', ' '))} **{value}**".replace(" ", "\N{NO-BREAK SPACE}")
        for name, value in sheet.stats.items()
    ]
    author = (
        f"Played by {fighter.player}" if fighter.player else " · ".join(filter(None, ("NPC", sheet.body)))
    )
    edit, equip = ("/npc edit", "/npc edit") if fighter.who.npc else ("/character edit", "/character equip")
    body = [("Body", [escape(capital(line)) for line in seen.body])] if seen.body else []
    healing = [("Healing", [escape(capital(line)) for line in seen.progress])] if seen.progress else []
    buttons = care.staunch_buttons([fighter])
    if seen.needs_treatment:
        buttons.append(Button("Treat", care.Treat(fighter.who.id)))
    if seen.may_edit_notes:
        buttons.append(Button("Notes", EditNotes(fighter.who.id)))
    tactics = f"Tactics: {seen.tactics}. " if seen.tactics else ""
    notes = ["", "**Notes**", *map(escape, sheet.notes.splitlines())] if sheet.notes else []
    return Card(
        escape(fighter.who.name),
        [" · ".join(stats) or f"No stats are set. Give some with {edit}.", *notes],
        author=author,
        fields=[
            *body,
            ("Gear", [escape(listed(sheet.gear, most=limits.GEAR)) or f"None. Take some up with {equip}."]),
            ("Quiver", _quiver_lines(seen)),
            ("State", [escape(word) for word in state_words(fighter)] or ["unhurt"]),
            *healing,
        ],
        footer=f"{tactics}Standing defence: {sheet.defence}. Stats that are not shown take their defaults.",
        rows=in_rows(buttons),
    )


def roster_card(game: Game, number: int = 0) -> Card:
    active = roster.active(game).id if roster.owned(game) else 0
    everyone = sorted(
        game.rows(Combatant), key=lambda each: (each.retired, each.player != game.person, each.name)
    )
    lines = []
    for each in everyone:
        state = " · your active character" if each.id == active else " · retired" if each.retired else ""
        lines.append(f"**{escape(each.name)}** · {escape(game.person_name(each.player))}{state}")
    if_empty, count = "None yet. Make one with /character create.", f"{len(lines)} in {game.charter.name}."
    return page_of(lines, number).card("Characters", presses.RosterPage, if_empty, count)
