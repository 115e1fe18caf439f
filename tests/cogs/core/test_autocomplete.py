"""Suggestions."""


async def test_every_suggestion_works_as_a_value_and_as_a_pasted_label(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Ghost", position="40", hidden=True)
    await t.do(t.bob, "character create", name="Ghost")
    await t.do(t.ann, "move", to="0")
    choices = await t.gm.autocomplete(t.channel, "shoot", "target", "", character="Ann")
    assert len(choices) == 4
    for typed in (each[key] for each in choices for key in ("name", "value")):
        await t.do(t.gm, "odds", target=typed, distance="50", character="Ann")
