"""/help."""

import pytest


@pytest.mark.parametrize(
    ("ruleset", "line"),
    [("mastery", "Longbow 100: range 210 ft, impact +3"), ("bands", "Shortbow: damage 4, range 30 m")],
)
async def test_the_gear_topic_gives_figures(table, ruleset, line):
    await table.set_up(ruleset)
    assert line in (await table.do(table.ann, "help", topic="gear")).text


async def test_bands_is_taught_nothing_of_the_other_ruleset(bands):
    t = bands
    replies = [await t.do(t.ann, "help", topic=topic) for topic in await t.suggest(t.ann, "help", "topic")]
    replies.append(await t.refuse(t.ann, "character edit", stats="nonsense"))
    replies.append(await t.do(t.ann, "character defence", choice="best"))
    for reply in replies:
        assert not [word for word in ("archery", "dodge", "shock") if word in reply.text.lower()], reply.text
