"""Nothing that a GM prepares reaches the players without a warning."""

import json

import pytest


@pytest.fixture
async def study(either):
    channel = either.guild.create_text_channel("study")
    (campaign,) = await either.suggest(either.gm, "gm setup", "campaign")
    await either.do(either.gm, "gm setup", channel=channel, campaign=campaign)
    return channel


async def seen_by_players(t):
    texts = [(await t.do(who, command)).text for who in (t.ann, t.bob) for command in ("log", "status")]
    return "\n".join(texts) + json.dumps(await t.log(t.ann))


async def add_troll(t, study):
    return await t.do(t.gm, "npc add", channel=study, name="Troll", template="bandit")


async def test_what_preparation_does_to_a_character_is_told_without_names(either, study):
    t = either
    await add_troll(t, study)
    await t.do(t.gm, "gm condition", channel=study, character="Troll, Ann", condition="prone")
    await t.do(t.gm, "quiver give", channel=study, character="Troll", to="Ann", item="Javelin")
    t.dice.load(attack=12)
    trial = await t.do(
        t.gm, "shoot", channel=study, character="Troll", target="Bob", distance="20", unaware=True
    )
    assert "Troll" in trial.public_text
    await t.do(t.gm, "shoot", channel=study, character="Ann", target="Troll", distance="20")
    await t.do(t.gm, "gm end", channel=study, keep="all")
    await t.do(t.gm, "gm time", channel=study, minutes=5)
    assert "Troll" not in (await t.do(t.gm, "gm rule", entry=trial.entry, outcome="miss")).public_text

    seen = await seen_by_players(t)
    assert "Someone unseen gives 1 × Javelin to Ann" in seen
    assert "Troll" not in seen
    assert "Troll" in json.dumps(await t.log(t.gm))


async def test_an_undo_at_the_table_does_not_name_what_was_prepared(either, study):
    added = await add_troll(either, study)
    moved = await either.do(either.gm, "move", channel=study, character="Troll", to="5")
    for each in (moved, added):
        assert "Troll" not in (await either.do(either.gm, "undo", entry=each.entry)).public_text
    assert "Troll" not in await seen_by_players(either)


@pytest.mark.parametrize("marking", [("gm setup", {"private": True}), ("npc save", {"character": "Troll"})])
async def test_a_channel_that_is_kept_for_gms_stays_so_until_a_gm_opens_it(either, study, marking):
    t, (command, options) = either, marking
    await add_troll(t, study)
    assert "kept for GMs" in (await t.do(t.gm, command, channel=study, **options)).text
    await t.restart()
    assert "for preparing" in (await t.refuse(t.ann, "roll", channel=study, dice="d6")).text
    await t.refuse(t.ann, "gm setup", channel=study, private=False)

    warning = await t.refuse(t.gm, "gm setup", channel=study, private=False)
    assert "Players would see Troll" in warning.text
    await t.click(t.gm, warning, "Open it")
    await t.do(t.ann, "roll", channel=study, dice="d6")
    await t.do(t.gm, "npc add", channel=study, name="Ferryman")
    seen = await seen_by_players(t)
    assert ("Troll" in seen, "Ferryman" in seen) == (False, True)


@pytest.mark.parametrize(("answer", "is_seen"), [("Yes, keep it for GMs", False), ("No, we play here", True)])
async def test_after_a_players_stray_command_the_gm_is_asked_once(either, study, answer, is_seen):
    t = either
    await add_troll(t, study)
    await t.do(t.ann, "roll", channel=study, dice="d6")
    await t.click(t.gm, await t.refuse(t.gm, "npc add", channel=study, name="Ogre"), answer)
    await t.do(t.gm, "npc add", channel=study, name="Wight")
    seen = await seen_by_players(t)
    assert [name in seen for name in ("Troll", "Ogre", "Wight")] == [False, is_seen, is_seen]


async def test_marking_the_table_by_mistake_takes_nothing_from_the_log(either):
    t = either
    await t.do(t.gm, "npc add", name="Ferryman")
    for private in (True, False):
        reply = await t.run(t.gm, "gm setup", private=private)
    await t.click(t.gm, reply, "Open it")
    assert "Ferryman" in json.dumps(await t.log(t.ann))


async def test_a_channel_joins_and_is_kept_for_gms_in_one_command(either):
    t, channel = either, either.guild.create_text_channel("study")
    (campaign,) = await t.suggest(t.gm, "gm setup", "campaign")
    await t.do(t.gm, "gm setup", channel=channel, campaign=campaign, private=True)
    await t.refuse(t.ann, "roll", channel=channel, dice="d6")
    await t.do(t.ann, "roll", dice="d6")
