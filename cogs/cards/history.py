"""Pages of the log, and of one quiver's history."""

from collections import Counter
from collections.abc import Callable

from cogs.cards import presses
from cogs.cards.card import Button, Card, in_rows
from cogs.cards.ids import Press
from cogs.cards.lines import PAGE_SIZE
from cogs.cards.text import clip, escape, size
from rules.combat.seen import SeenEntry, SeenSheet
from rules.combat.visibility import Viewer
from rules.combat.wording import headline
from rules.model.ammunition import Place, net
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


def _line(entry: SeenEntry | Entry, text: str) -> str:
    return f"`#{entry.id}` " + (f"~~{text}~~ (void)" if entry.void else text)


def _older(last: int | None, page_before: Callable[[int], Press]) -> list[Button]:
    return [Button("Older", page_before(last))] if last and last > 1 else []


def log_card(game: Game, entries: list[SeenEntry]) -> Card:
    lines = [_line(each, escape(clip(headline(game, each), 170))) for each in entries]
    buttons = _older(entries[-1].id if entries else None, presses.LogPage)
    if entries and entries[0].id + PAGE <= game.last_entry:
        buttons.append(Button("Newest", presses.LogPage(0)))
    return Card(
        "The log",
        lines or ["Nothing more."],
        footer="Newest first. The format option gives all of it as a file.",
        rows=in_rows(buttons),
    )


def _moves(entry: Entry, owner: int, secret: frozenset[str]) -> str:
    change = Counter[tuple[str, Place]]()
    for pile, number in net(entry.moves).items():
        if pile.owner == owner and pile.place in _WORDS and pile.item not in secret:
            change[pile.item, pile.place] += number
    items: dict[str, list[str]] = {}
    for (item, place), number in change.items():
        if number:
            items.setdefault(item, []).append(f"{signed(number)} {_WORDS[place]}")
    return "; ".join(f"{item} {', '.join(parts)}" for item, parts in items.items())


def history_card(game: Game, seen: SeenSheet, entries: list[Entry]) -> Card:
    """An undo has no line of its own: what it took back is struck through."""
    owner, viewer, lines = seen.fighter.who.id, Viewer.private(game), list[str]()
    secret = viewer.secret_gear(seen.fighter.who)
    has_older = len(entries) == PAGE
    for shown, entry in enumerate(entries):
        if sum(map(size, lines)) > PAGE_SIZE:
            entries, has_older = entries[:shown], True
            break
        if entry.kind != "undo" and (moves := _moves(entry, owner, secret)):
            known = viewer.entry(entry)
            what = headline(game, known).removesuffix(".") if known else "By the GM"
            lines.append(_line(entry, f"{escape(what)} · *{escape(moves)}*"))
    last = entries[-1].id if has_older else None
    return Card(
        "Quiver history",
        lines or ["Nothing more."],
        author=seen.fighter.who.name,
        footer="Newest first.",
        rows=in_rows(_older(last, lambda before: presses.HistoryPage(before, owner))),
    )
