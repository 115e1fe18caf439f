"""A character's or an NPC's sheet and quiver."""

from cogs.cards import care, presses
from cogs.cards.card import Button, Card, in_rows
from cogs.cards.ids import Press
from cogs.cards.lines import page_of
from cogs.cards.status import state_words
from cogs.cards.text import capital, escape
from rules.combat import roster
from rules.combat.visibility import SeenSheet, Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.combatant import Combatant, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import listed


class EditNotes(Press, frozen=True, tag="notes"):
    who: int


def sheet_of(game: Game, name: Ref | None) -> SeenSheet:
    """Anyone may read a character's sheet. An NPC's is the GM's secret."""
    fighter = roster.named_or_group(game, name, "character")[0] if name else roster.active(game)
    return seen_sheet(fighter)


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


def quiver_card(seen: SeenSheet) -> Card:
    tallies, hints = seen.quiver.values(), []
    if seen.sheet.counted and any(each.on_field for each in tallies):
        hints.append("/recover gathers what is on the field.")
    if any(each.damaged for each in tallies):
        hints.append("/quiver repair mends what is damaged.")
    return Card("Quiver", _quiver_lines(seen), author=seen.fighter.who.name, footer=" ".join(hints))


def sheet_card(seen: SeenSheet) -> Card:
    fighter, sheet = seen.fighter, seen.sheet
    # With no-break spaces, so that a phone never parts a stat from its number.
    stats = [
        f"{escape(name)} **{value}**".replace(" ", "\N{NO-BREAK SPACE}")
        for name, value in _spelt(sheet.stats)
    ]
    author = (
        f"Played by {fighter.player}" if fighter.player else " · ".join(filter(None, ("NPC", sheet.body)))
    )
    edit, equip = ("/npc edit", "/npc edit") if fighter.who.npc else ("/character edit", "/character equip")
    body = [("Body", [escape(capital(line)) for line in seen.body])] if seen.body else []
    notes = ["", "**Notes**", *map(escape, sheet.notes.splitlines())] if sheet.notes else []
    return Card(
        escape(fighter.who.name),
        [" · ".join(stats) or f"No stats are set. Give some with {edit}.", *notes],
        author=author,
        fields=[
            *body,
            (
                "Gear",
                [escape(listed(sheet.gear, most=limits.GEAR)) or f"None. Take some up with {equip}."],
            ),
            ("Quiver", _quiver_lines(seen)),
            ("State", [escape(word) for word in state_words(fighter)] or ["unhurt"]),
        ],
        footer=f"Standing defence: {sheet.defence}. Stats that are not shown take their defaults.",
        rows=in_rows([*care.staunch_buttons([fighter]), Button("Notes", EditNotes(fighter.who.id))]),
    )


def _spelt(stats: dict[str, int]) -> list[tuple[str, int]]:
    return [(name.replace("_", " "), value) for name, value in stats.items()]


def roster_card(game: Game, number: int = 0) -> Card:
    active = roster.active(game).id if roster.owned(game) else 0
    everyone = sorted(
        game.rows(Combatant), key=lambda each: (each.retired, each.player != game.person, each.name)
    )
    lines = []
    for each in everyone:
        state = " · your active character" if each.id == active else " · retired" if each.retired else ""
        lines.append(f"**{escape(each.name)}** · {escape(game.person_name(each.player))}{state}")
    page = page_of(lines, number)
    return Card(
        "Characters",
        page.lines or ["None yet. Make one with /character create."],
        footer=f"{len(everyone)} in {game.charter.name}. {page.footer}".strip(),
        rows=in_rows(page.buttons(presses.RosterPage)),
    )
