"""Pages of the log, and of one quiver's history."""

from collections import Counter

from cogs.cards.card import Button, Card, in_rows
from cogs.cards.ids import button_id
from cogs.cards.text import clip, escape
from rules.combat.visibility import SeenEntry, SeenSheet, Viewer, headline
from rules.model.ammunition import Place
from rules.model.game import Game
from rules.model.log import Entry
from rules.parsing.text import signed

PAGE = 10
_WORDS = {
    Place.SERVICEABLE: "serviceable",
    Place.LOADED: "loaded",
    Place.DAMAGED: "damaged",
    Place.FIELD: "on the field",
    Place.GONE: "gone",
}


def _line(entry: SeenEntry, text: str) -> str:
    return f"`#{entry.id}` " + (f"~~{text}~~ (void)" if entry.void else text)


def _older(campaign: int, verb: str, last: int | None, *values: object) -> list[Button]:
    return [Button("Older", button_id(campaign, verb, last, *values))] if last and last > 1 else []


def log_card(game: Game, campaign: int, entries: list[SeenEntry]) -> Card:
    lines = [_line(each, escape(clip(headline(each), 170))) for each in entries]
    buttons = _older(campaign, "log", entries[-1].id if entries else None)
    if entries and entries[0].id + PAGE <= game.last_entry:
        buttons.append(Button("Newest", button_id(campaign, "log", 0)))
    return Card(
        "The log",
        lines or ["Nothing more."],
        footer="Newest first. The format option gives all of it as a file.",
        rows=in_rows(buttons),
    )


def history_card(game: Game, campaign: int, seen: SeenSheet, entries: list[Entry]) -> Card:
    owner, viewer, lines = seen.fighter.who.id, Viewer.private(game), []
    for entry in entries:
        change = Counter[tuple[str, Place]]()
        for source, to, number in entry.moves:
            change[source.item, source.place] -= number * (source.owner == owner)
            change[to.item, to.place] += number * (to.owner == owner)
        items: dict[str, list[str]] = {}
        for (item, place), number in change.items():
            if number and place in _WORDS:
                items.setdefault(item, []).append(f"{signed(number)} {_WORDS[place]}")
        if items:
            moves = "; ".join(f"{item} {', '.join(parts)}" for item, parts in items.items())
            kind = entry.kind if viewer.entry(entry) else "the GM"
            lines.append(_line(SeenEntry(entry), escape(clip(f"{kind}: {moves}", 170))))
    last = entries[-1].id if len(entries) == PAGE else None
    return Card(
        "Quiver history",
        lines or ["Nothing more."],
        author=seen.fighter.who.name,
        footer="Newest first.",
        rows=in_rows(_older(campaign, "history", last, owner)),
    )
