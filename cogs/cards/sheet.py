"""A character's or an NPC's sheet and quiver."""

from cogs.cards.card import Card
from cogs.cards.status import state_words
from cogs.cards.text import escape
from rules.combat import roster
from rules.combat.visibility import SeenSheet, Viewer
from rules.engine.errors import Refusal
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import listed
from rules.rows import Combatant


def sheet_of(game: Game, name: str | None) -> SeenSheet:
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
        if seen.sheet.counted or any(tally)
    ]
    if not seen.sheet.counted:
        return ["Not counted: they never run out. /quiver add starts counting.", *lines]
    return lines or ["Empty. Stock it with /quiver add."]


def quiver_card(seen: SeenSheet) -> Card:
    tallies = seen.quiver.values()
    hints = ["/recover gathers what is on the field."] * any(each.on_field for each in tallies)
    hints += ["/quiver repair mends what is damaged."] * any(each.damaged for each in tallies)
    return Card("Quiver", _quiver_lines(seen), author=seen.fighter.who.name, footer=" ".join(hints))


def sheet_card(seen: SeenSheet) -> Card:
    fighter, sheet = seen.fighter, seen.sheet
    stats = (
        f"{name.replace('_', ' ')} " + (f"**{value}**" if name in sheet.stats else str(value))
        for name, value in seen.stats.items()
    )
    return Card(
        escape(fighter.who.name),
        [" · ".join(stats)],
        author=f"Played by {fighter.player}"
        if fighter.player
        else "NPC" + f" · {sheet.body}" * bool(sheet.body),
        fields=[
            ("Gear", [escape(listed(sheet.gear, most=40)) or "None. Take some up with /character equip."]),
            ("Quiver", _quiver_lines(seen)),
            ("State", [escape(word) for word in state_words(fighter)] or ["unhurt"]),
        ],
        footer=f"Standing defence: {sheet.defence}. Numbers not in bold are defaults.",
    )


def roster_card(game: Game) -> Card:
    mine = roster.owned(game)
    active = roster.active(game).id if mine else 0
    everyone = sorted(
        game.rows(Combatant), key=lambda each: (each.retired, each.player != game.person, each.name)
    )
    lines = [
        f"**{escape(each.name)}** · {escape(game.person_name(each.player))}"
        + " · your active character" * (each.id == active)
        + " · retired" * each.retired
        for each in everyone[:100]
    ]
    return Card(
        "Characters",
        lines or ["None yet. Make one with /character create."],
        footer=f"{len(everyone)} in {game.charter.name}",
    )
