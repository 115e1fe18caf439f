"""A line for each of those who are here, on /status and the board."""

import pytest

from tests.support.scenes import bandits


async def lines_of(table, who, command="status"):
    return (await table.do(who, command)).text.splitlines()


@pytest.mark.parametrize("command", ["status", "turn show"])
async def test_a_line_says_whom_they_are_next_to_and_counts_many_wounds(mastery, command):
    t = mastery
    await t.do(t.ann, "move", to="0")
    await bandits(t, 4, position="60")
    await t.do(t.gm, "move", character="Bandit 1", to="4")
    for amount, location in (("S3", "abdomen"), ("M1", "left calf"), ("S2", "thorax")):
        await t.do(t.gm, "gm wound", character="Bandit 1", action="add", amount=amount, location=location)
    await t.do(t.gm, "gm condition", character="Bandit 2, Bandit 3", condition="dead")
    text = (await t.do(t.ann, command)).text
    assert "Ann · next to Bandit 1\n" in text
    assert "Bandit 1 · next to Ann · 3 wounds, worst S3\n" in text
    assert "Fallen · Bandit 2–3 (dead)" in text
    assert "M1 left calf" in (await t.do(t.gm, "npc show", character="Bandit 1")).text


async def test_nobody_is_said_to_be_next_to_the_hidden_or_the_fallen(mastery):
    t = mastery
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name="Spy", position="3", hidden=True)
    await bandits(t, position="0 3")
    await t.do(t.gm, "gm condition", character="Bandit", condition="dead")
    assert "next to" not in (await t.do(t.ann, "status")).text


async def test_a_fight_lists_exactly_those_in_it_by_side(either):
    t = either
    await t.do(t.ann, "move", to="0")
    await bandits(t, position="60")
    lines = await lines_of(t, t.bob)
    named = [line.split(" · ")[0] for line in lines[2 : lines.index("Latest")] if line]
    assert named == ["The party", "Ann", "Foes", "Bandit"]


async def test_a_modifier_says_how_many_rounds_it_has_left(mastery):
    t = mastery
    await t.do(t.ann, "move", to="0")
    await bandits(t, position="60")
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "gm modifier", name="Fog", value=-10, rounds=2)
    left = []
    for _ in range(7):
        left += [line for line in await lines_of(t, t.ann) if line.startswith("Fog")]
        await t.do(t.gm, "turn next")
    assert left == ["Fog −10 · 2 rounds left"] * 3 + ["Fog −10 · 1 round left"] * 3


@pytest.mark.parametrize(("wall", "is_next_to"), [("full", False), ("door", False), ("low", True)])
async def test_nobody_is_next_to_someone_beyond_a_wall(mastery, wall, is_next_to):
    t = mastery
    await t.do(t.gm, "map wall", start="B1", end="B5", height=wall)
    await t.do(t.gm, "move", character="Ann", to="A2")
    await bandits(t, position="B2")
    assert ("next to" in (await t.do(t.ann, "status")).text) == is_next_to
