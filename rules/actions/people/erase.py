"""Forgetting who a user is, and their display name where a character took it or someone typed it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from rules.actions.action import Action
from rules.actions.people.characters import unused_name
from rules.engine import limits
from rules.engine.events import EVERYONE, Event
from rules.engine.rows import Row
from rules.engine.stored import encode
from rules.model.campaign import Person
from rules.model.combatant import Combatant, Condition, Sheet, Who
from rules.model.encounter import Modifier, Timer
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
    """Replaces names that are erased, in what was stored while characters had them.

    `reworded` has what certain labels, modifiers' names and notes become, by their whole text.
    """

    def __init__(
        self, named: Iterable[Combatant | Who], now: Mapping[int, str], reworded: Mapping[str, str] = {}
    ) -> None:
        self._reworded = reworded
        self._names = {(each.id, each.name): now.get(each.id, NAMELESS) for each in named}
        longest_first = sorted(self._names, key=lambda each: -len(each[1]))
        self._in_text = [(as_a_word(name), self._names[who, name]) for who, name in longest_first]
        texts = (*(name for _, name in self._names), *reworded)
        self._stored = {encode(text)[1:-1].decode().lower() for text in texts}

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
        elif _is_a_condition_or_modifier(fields) and fields["name"] in self._reworded:
            changed["name"] = self._reworded[fields["name"]]
        return changed

    def _in_value(self, key: str, value: object) -> object:
        if isinstance(value, dict) and key == "rounds":
            return {self._reworded.get(label, label): rounds for label, rounds in value.items()}
        if isinstance(value, dict):
            return self.in_fields(value)
        if isinstance(value, list):
            return [self._in_value(key, each) for each in value]
        if isinstance(value, str) and key in ("condition", "conditions", "notes"):
            value = self._reworded.get(value, value)
        if isinstance(value, str) and key in _MAY_NAME_SOMEONE:
            if key == "text" and _DICE.fullmatch(value):
                return value
            for pattern, name in self._in_text:
                value = pattern.sub(name, value)
            return value[: limits.NOTE] if key == "notes" else value
        return value


def as_a_word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def _is_a_condition_or_modifier(fields: dict[str, Any]) -> bool:
    """A modifier is also stored in each sum that it is part of, as a name and a number."""
    is_tagged = fields.get("row") == Condition.tag() or fields.get("event") == "modifier_set"
    return "name" in fields and (is_tagged or isinstance(fields.get("value"), int))


def named_for(person: int, entry: Entry) -> Iterator[Combatant]:
    """The characters that have a person's display name in this entry, whatever became of them since."""
    for change in entry.changes:
        if isinstance(change.after, Combatant) and change.after.named_for == person:
            yield change.after


def make_nameless(
    game: Game, people: Collection[int], formerly: Iterable[Who] = (), reworded: Mapping[str, str] = {}
) -> list[Combatant]:
    """Rename the characters that have these people's display names. Returns them as they now are.

    `formerly` are characters as they were while they had such a name, which notes may still mention.
    """
    named = [each for each in game.rows(Combatant) if each.named_for in people]
    renamed = []
    for character in named:
        renamed.append(character.but(name=unused_name(game, NAMELESS), named_for=0))
        game.put(renamed[-1])
    renaming = Renaming([*named, *formerly], {each.id: each.name for each in renamed}, reworded)
    for question in game.every(Question):
        game.put(question.but(request=renaming.in_fields(question.request)))
    kinds: tuple[type[Row], ...] = (Sheet, Condition, Modifier, Timer, SavedNpc, SavedEncounter)
    for row in [row for kind in kinds for row in game.every(kind)]:
        if renaming.may_change(stored := encode(row)):
            fields = renaming.in_fields(msgspec.json.decode(stored))
            # A label is part of its row's key.
            game.drop(row)
            game.put(msgspec.json.decode(msgspec.json.encode(fields), type=type(row)))
    return renamed


class Erase(Action, frozen=True, tag="erase"):
    """Their characters stay with the campaign, for a GM to give to someone."""

    kind = "erase"
    safe_options = ()
    final = True

    formerly: tuple[Who, ...] = ()
    reworded: dict[str, str] = {}

    def apply(self, game: Game) -> None:
        renamed = make_nameless(game, {game.person}, self.formerly, self.reworded)
        game.put(Person(game.person, user=0, name=""))
        game.put(game.charter.but(gms=tuple(each for each in game.charter.gms if each != game.person)))
        game.emit(Erased(tuple(each.seen_as() for each in renamed)), to=EVERYONE)
