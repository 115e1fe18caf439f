"""A ruleset's figures and vocabulary: all of it that is data. `Ruleset` adds its behaviour."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Protocol

from rules.engine import limits
from rules.model.catalogue import Catalogue, Item
from rules.model.part import Part
from rules.model.portable import Template
from rules.model.questions import Ask
from rules.model.settings import Settings, Value, described, shown
from rules.parsing.names import Names


class Files(Protocol):
    """A ruleset's folder in the catalogue. A file that is not there is empty."""

    def toml(self, name: str) -> dict[str, Any]: ...

    def csv(self, name: str) -> list[dict[str, str]]: ...


class Book:
    name: ClassVar[str]
    about: ClassVar[str]
    unit: ClassVar[str] = "ft"
    arms_length: ClassVar[float] = 5
    """How near someone comes when they close with a foe."""
    item: ClassVar[type[Item]] = Item
    settings_type: ClassVar[type[Settings]] = Settings
    parts: ClassVar[tuple[Part, ...]] = ()
    """What it has that not every game does."""

    stats: ClassVar[tuple[str, ...]] = ()
    abbreviations: ClassVar[Mapping[str, str]] = {}
    stat_range: ClassVar[tuple[int, int]] = (0, limits.NUMBER)
    own_skills: ClassVar[bool] = False
    """Whether a sheet may hold skills that the rules do not name."""

    attack_die: ClassVar[int] = 100
    asks: ClassVar[tuple[Ask, ...]] = ()
    """The questions that its attacks can wait on."""
    defences: ClassVar[Mapping[str, str]] = {"ask": "ask", "best": "best", "ignore": "ignore"}
    """Each standing defence that can be typed, and the one that it means here."""
    levels: ClassVar[Mapping[str, int]] = {}
    """The success levels that a ruling can set."""
    hazards: ClassVar[tuple[str, ...]] = ()
    grounds: ClassVar[tuple[str, ...]] = ()
    """What missed shafts can fall on. The first is the default."""

    def __init__(
        self,
        items: Iterable[Item],
        templates: Iterable[Template],
        help_topics: Mapping[str, Any],
        files: Files,
    ) -> None:
        self.items = {item.name: item for item in items}
        self.other_names: Mapping[str, list[str]] = files.toml("other_names.toml")
        """By template, its everyday names."""
        by_name = {template.name: template for template in templates}
        self.templates = Names(by_name.items(), self.other_names)
        topics = dict(help_topics)
        self._help_when: Mapping[str, Mapping[str, Mapping[str, str]]] = topics.pop("when", {})
        """By setting and value, the topics that read differently there."""
        self.help: Mapping[str, str] = topics
        self.settings = described(self.settings_type)
        self.parts_by_kind = {type(part): part for part in self.parts}
        self.plain_catalogue = Catalogue(self.items)

    def help_text(self, topic: str, choices: Mapping[str, Value]) -> str:
        """As it reads at a table with these settings."""
        values = {name: shown(choices.get(name, each.default)) for name, each in self.settings.items()}
        text = self.help[topic]
        for name, by_value in self._help_when.items():
            text = by_value.get(values[name], {}).get(topic, text)
        return text.format_map(values)

    def settings_with(self, choices: Mapping[str, Value]) -> Settings:
        return _settings(self, *choices.items())


@lru_cache(maxsize=256)
def _settings(book: Book, *choices: tuple[str, Any]) -> Settings:
    return book.settings_type(**dict(choices))
