"""What goes into the database: facts under explicit tags, and never the bot's own sentences."""

import json

import msgspec
import pytest

from data.doctor import examine
from data.files.importing import import_campaign
from rules import storage
from rules.actions.action import Action
from rules.engine.events import Event
from rules.engine.rows import Row
from rules.engine.stored import Stored, encode
from rules.model.attack import Facts
from rules.model.log import OldNote
from tests.support.game import GM
from tests.support.machine import query
from tests.support.random_play import RandomPlay
from tests.support.storage import exported, opened

TAGGED = (Row, Event, Facts, Action)


def descendants(base):
    storage.kinds_of(base)  # It imports every module of the rules.
    found = {kind for kind in base.__subclasses__() if kind.__module__.startswith("rules.")}
    return found.union(*map(descendants, found))


@pytest.mark.parametrize("base", TAGGED)
def test_every_stored_type_has_a_tag_of_its_own(base):
    """Without one it would be stored under its class's name, and could never be renamed."""
    tagged = storage.kinds_of(base)
    assert [kind for kind in descendants(base) if kind not in tagged and not kind.__subclasses__()] == []
    assert len({kind.tag() for kind in tagged}) == len(tagged)


def is_empty(value):
    if isinstance(value, Stored):
        return all(map(is_empty, msgspec.structs.astuple(value)))
    return not value


def test_every_default_is_empty():
    """A default is not stored, so changing one would change what has been stored already."""
    filled = [
        f"{kind.__name__}.{field.name}"
        for kind in descendants(Stored)
        for field in msgspec.structs.fields(kind)
        if not field.required
        and not is_empty(field.default_factory() if field.default is msgspec.NODEFAULT else field.default)
    ]
    assert filled == []


def strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return set().union(*map(strings, value))
    return {value} if isinstance(value, str) else set()


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_after_a_fight_the_database_holds_no_sentence_of_the_bots_own(tmp_path, ruleset):
    play = RandomPlay(ruleset, seed=1)
    played = list(play.steps(600))
    assert sum(len(each.entry.attacks) for each in played) > 30
    path = tmp_path / "bowshot.db"
    async with opened(path) as campaigns:
        await import_campaign(campaigns, 1, GM.channel, GM, [exported(play.game)])
    assert (await examine(path)).faults == []

    bodies = query(path, "SELECT body FROM state UNION ALL SELECT body FROM entries")
    stored = strings([json.loads(body) for (body,) in bodies])
    typed = strings([json.loads(encode(each.action)) for each in played])
    catalogue = strings([item.model_dump(mode="json") for item in play.game.state.book.items.values()])
    assert OldNote.tag() not in stored
    assert [text for text in stored - typed - catalogue if text.count(" ") > 3 or text.endswith(".")] == []
