"""One entry mentioning another."""

from enum import StrEnum

from rules.combat.seen import SeenEntry
from rules.combat.visibility import GM, Viewer
from rules.combat.wording import called, gist
from rules.engine.events import EVERYONE, Audience, Event, Style, Wording
from rules.model.combatant import Deed, Who
from rules.model.game import Game
from rules.model.log import Entry


class Citation(StrEnum):
    RESOLVED = "resolved"
    VOID = "void"
    UNDO_ASKED = "undo_asked"
    UNDO_ALONG = "undo_along"


_WORDS = {
    Citation.RESOLVED: ("Resolved", "Resolved"),
    Citation.VOID: ("Undone", "Void:"),
    Citation.UNDO_ASKED: ("Undo needs the GM", "Asking to undo"),
    Citation.UNDO_ALONG: ("", "With it goes"),
}


class Cited(Event, frozen=True, tag="cited"):
    """The event after this one is that entry's gist."""

    style = Style.LEAD

    how: Citation
    entry: int

    def title(self) -> str:
        return _WORDS[self.how][0]

    def text(self, words: Wording) -> str:
        return f"{_WORDS[self.how][1]} #{self.entry}:"


class Likewise(Event, frozen=True, tag="likewise"):
    """The others who did the deed that has just been cited."""

    style = Style.ASIDE

    others: tuple[Who, ...]

    def text(self, words: Wording) -> str:
        return f"also {called(self.others)}"


def cite(game: Game, entry: Entry, how: Citation) -> None:
    """Players are told no more than that entry tells them."""
    public = Viewer.public(game)._replace(narrowest=EVERYONE).entry(entry)
    seen = public or GM.entry(entry)
    if seen and (summary := gist(game, seen)):
        audience = EVERYONE if public else Audience.GM
        game.emit(Cited(how, entry.id), to=audience)
        game.emit(summary, to=audience)
        if others := _did_likewise(seen, summary):
            game.emit(Likewise(others), to=audience)


def _did_likewise(entry: SeenEntry, first: Event) -> tuple[Who, ...]:
    if not isinstance(first, Deed):
        return ()
    alike = (each for each in entry.events if isinstance(each, Deed) and each.but(who=first.who) == first)
    return tuple(dict.fromkeys(each.who for each in alike if each.who != first.who))
