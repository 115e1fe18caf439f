"""/evade."""

import pytest

from tests.support.scenes import MISS, fire


@pytest.mark.parametrize(
    ("ruleset", "aim", "penalty"), [("mastery", {"at": "legs"}, 25), ("bands", {"ap": 1}, 20)]
)
async def test_evading_gives_its_penalty_and_ends_an_aim(table, ruleset, aim, penalty):
    t = table
    await t.set_up(ruleset)
    await t.do(t.ann, "aim", **aim)
    assert f"−{penalty}" in (await t.do(t.ann, "evade")).text
    assert "aim" not in (await fire(t, "Straw Butt", {"attack": MISS})).text
