"""Erasing a person from a campaign with a long and varied log."""

import re

import pytest

from data.doctor import examine
from data.files.export import export_campaign
from data.files.importing import import_campaign
from data.writer import NotSaved
from rules.actions.effects.conditions import SetCondition
from rules.actions.people.characters import CreateCharacter
from rules.model.combatant import Condition
from rules.registry import RULESETS
from tests.support.format1 import expected, old_database
from tests.support.game import ANN, GM
from tests.support.machine import query
from tests.support.random_play import RandomPlay
from tests.support.storage import exported, opened

BODIES = "SELECT body FROM entries UNION ALL SELECT body FROM state"


def mentions(path, name):
    return [found for (body,) in query(path, BODIES) for found in re.findall(rf".{{0,60}}\b{name}\b", body)]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_name_goes_from_any_log_even_at_a_second_try(tmp_path, ruleset):
    path, game = tmp_path / "bowshot.db", RandomPlay(ruleset, seed=3).run(400)
    async with opened(path) as campaigns:
        first = await import_campaign(campaigns, 1, GM.channel, GM, [exported(game)])
        fail = "CREATE TRIGGER fail BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'full'); END"
        query(path, fail)
        with pytest.raises(NotSaved):
            await campaigns.erase(ANN.user)
        query(path, "DROP TRIGGER fail")
        assert mentions(path, ANN.name)
        assert await campaigns.erase(ANN.user) == 1
        assert mentions(path, ANN.name) == []
        files, _ = await export_campaign(campaigns, first.campaign, first.game.scene)
        await import_campaign(campaigns, 2, 6, GM, [data for _, data in files])
    assert (await examine(path)).faults == []


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_the_name_goes_from_the_sentences_of_format_1(tmp_path, ruleset):
    path = old_database(tmp_path, ruleset)
    async with opened(path) as campaigns:
        for name, user in expected(ruleset)["ids"]["users"].items():
            await campaigns.erase(user)
            assert mentions(path, name) == []


async def test_a_name_that_is_a_word_of_the_game_changes_nothing_else(tmp_path):
    user = ANN._replace(name="prone")
    async with opened(tmp_path / "bowshot.db") as campaigns:
        made = await campaigns.set_up(1, GM.channel, GM, "mastery", None, "Table")
        for action in (CreateCharacter(template="archer"), SetCondition("prone")):
            await campaigns.execute(GM.channel, user, action)
        await campaigns.erase(user.user)
        entry = (await campaigns.log.get(made.campaign, [3]))[3]
    assert entry.events[0].who.name == "Nameless"
    assert [each.after.name for each in entry.changes if isinstance(each.after, Condition)] == ["prone"]
