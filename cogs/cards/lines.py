"""Events as lines of markdown, and lines as pages."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cogs.cards.card import Button, Card, in_rows
from cogs.cards.ids import Press
from cogs.cards.text import escape, size
from rules.combat import wording
from rules.engine.events import Event, Style
from rules.model.campaign import Campaign

PAGE_SIZE = 2000
"""Characters: about three screens of a phone."""

_MARKUP = {Style.KEY: "**{}**", Style.REMARK: "*{}*", Style.QUOTE: "> {}"}


def marked_up(line: wording.Line) -> str:
    return _MARKUP.get(line.style, "{}").format(escape(line.text))


def event_lines(campaign: Campaign, events: Iterable[Event], *, details: bool = False) -> list[str]:
    return [marked_up(line) for line in wording.lines(events, campaign.wording, details=details)]


class Page(NamedTuple):
    lines: list[str]
    number: int
    pages: int

    @property
    def footer(self) -> str:
        return f"Page {self.number + 1} of {self.pages}" if self.pages > 1 else ""

    def buttons(self, to_page: Callable[[int], Press]) -> list[Button]:
        turns = (("Previous", self.number - 1), ("Next", self.number + 1))
        return [Button(label, to_page(number)) for label, number in turns if 0 <= number < self.pages]

    def card(self, title: str, to_page: Callable[[int], Press], if_empty: str = "", note: str = "") -> Card:
        """One that holds nothing but the page. `note` begins its footer."""
        footer = f"{note} {self.footer}".strip()
        return Card(title, self.lines or [if_empty], footer=footer, rows=in_rows(self.buttons(to_page)))


def page_of(lines: Iterable[str], number: int = 0, most: int = PAGE_SIZE) -> Page:
    """A line is never split, and a number past the end gives the last page."""
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        if pages[-1] and used + size(line) > most:
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += size(line) + 1
    number = min(number, len(pages) - 1)
    return Page(pages[number], number, len(pages))
