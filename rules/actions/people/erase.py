"""Forgetting who a user is, and the name that a character took from them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from rules.actions.action import Action
from rules.actions.people.characters import unused_name
from rules.engine import limits
from rules.engine.events import EVERYONE, Event
from rules.engine.stored import encode
from rules.model.campaign import Person
from rules.model.combatant import Combatant, Sheet, Who
from rules.model.game import Game
from rules.model.library import SavedEncounter, SavedNpc
from rules.model.log import Entry
from rules.model.questions import Question

NAMELESS = "Nameless"
_MAY_NAME_SOMEONE = {
    "character",
    "target",
    "crowd",
    "also",
    "note",
    "reason",
    "headed",
    "mark",
    "rule",
    "notes",
    "label",
    "words",
    "text",
}
"""Fields of text. Others are left alone, since a display name can be any word: "prone", or "Sling"."""
_DICE = re.compile(r"[\dd+\-\s]*", re.IGNORECASE)
"""A typed answer such as 2d6+1 names nobody, though someone may be called 1."""


class Erased(Event, frozen=True, tag="erased"):
    heading = "Erased"
    sentence = "Someone had their Discord id and name erased."

    renamed: tuple[Who, ...] = ()
    """The characters that had taken the user's name, as they are now called."""


class Renaming:
    """Replaces names that are erased, in what was stored while characters had them."""

    def __init__(self, named: Iterable[Combatant | Who], now: Mapping[int, str]) -> None:
        self._names = {(each.id, each.name): now.get(each.id, NAMELESS) for each in named}
        longest_first = sorted(self._names, key=lambda each: -len(each[1]))
        self._in_text = [
            (re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE), self._names[who, name])
            for who, name in longest_first
        ]
        self._stored = {encode(name)[1:-1].decode().lower() for _, name in self._names}

    def may_change(self, stored: bytes) -> bool:
        """A quick look at some JSON, so that most of a log is never taken apart."""
        text = stored.decode().lower()
        return any(name in text for name in self._stored)

    def in_fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        changed = {key: self._in_value(key, value) for key, value in fields.items()}
        who = fields["who"]["id"] if fields.get("event") == "renamed" else fields.get("id")
        if isinstance(who, int) and (name := self._names.get((who, fields.get("name", "")))):
            changed["name"] = name
            changed.pop("named_for", None)
        return changed

    def _in_value(self, key: str, value: object) -> object:
        if isinstance(value, dict):
            return self.in_fields(value)
        if isinstance(value, list):
            return [self._in_value(key, each) for each in value]
        if isinstance(value, str) and key in _MAY_NAME_SOMEONE:
            if key == "text" and _DICE.fullmatch(value):
                return value
            for pattern, name in self._in_text:
                value = pattern.sub(name, value)
            return value[: limits.NOTE] if key == "notes" else value
        return value


def named_for(person: int, entry: Entry) -> Iterator[Combatant]:
    """The characters that have a person's display name in this entry, whatever became of them since."""
    for change in entry.changes:
        if isinstance(change.after, Combatant) and change.after.named_for == person:
            yield change.after


def make_nameless(game: Game, people: Collection[int], formerly: Iterable[Who] = ()) -> list[Combatant]:
    """Rename the characters that have these people's display names. Returns them as they now are.

    `formerly` are characters as they were while they had such a name, which notes may still mention.
    """
    named = [each for each in game.rows(Combatant) if each.named_for in people]
    renamed = []
    for character in named:
        renamed.append(character.but(name=unused_name(game, NAMELESS), named_for=0))
        game.put(renamed[-1])
    renaming = Renaming([*named, *formerly], {each.id: each.name for each in renamed})
    for question in game.every(Question):
        game.put(question.but(request=renaming.in_fields(question.request)))
    for row in (*game.every(Sheet), *game.every(SavedNpc), *game.every(SavedEncounter)):
        if renaming.may_change(stored := encode(row)):
            fields = renaming.in_fields(msgspec.json.decode(stored))
            game.put(msgspec.json.decode(msgspec.json.encode(fields), type=type(row)))
    return renamed


class Erase(Action, frozen=True, tag="erase"):
    """Their characters stay with the campaign, for a GM to give to someone."""

    kind = "erase"
    safe_options = ()
    final = True

    formerly: tuple[Who, ...] = ()

    def apply(self, game: Game) -> None:
        renamed = make_nameless(game, {game.person}, self.formerly)
        game.put(Person(game.person, user=0, name=""))
        game.put(game.charter.but(gms=tuple(each for each in game.charter.gms if each != game.person)))
        game.emit(Erased(tuple(each.seen_as() for each in renamed)), to=EVERYONE)
