"""/help."""

import pytest

from tests.support.turns import board_text, game_of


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


async def test_a_newcomer_gets_from_help_to_a_first_shot_by_buttons_alone(either):
    t, cat = either, either.member("Cat")
    opening = await t.do(cat, "help")
    assert all(step in opening.text for step in ("1. Make a character", "2. Take a shot", "The board"))
    await t.click(cat, await t.click(cat, opening, "Make a character"), "Archer")
    shot = await t.click(cat, await t.do(cat, "help"), "Practice shot")
    assert "Straw Butt" in shot.public_text
    assert [each["kind"] for each in await t.log(cat)].count("shot") == 1


async def test_a_gm_opens_on_their_own_steps_and_every_topic_is_in_the_menu(either):
    t = either
    opening = await t.do(t.gm, "help")
    assert "A GM's first fight" in opening.text
    await t.do(t.gm, "npc add", template="bandit", count=3)
    assert not (await t.click(t.gm, opening, "Post the board")).refused
    assert "Bandit" in board_text(t)
    assert {"prepare", *opening.menu_options} == set(await t.suggest(t.gm, "help", "topic"))
    await t.pick(t.gm, opening, "gear")
    assert "Take gear up" in opening.text


async def test_settings_show_the_few_and_the_changed_with_the_rest_behind_a_button(either):
    t = either
    await t.do(t.gm, "gm settings", name="prone_target", value="15")
    card = await t.do(t.gm, "gm settings")
    few = card.text
    assert all(line in few for line in ("open_npcs off", "prone_target 15 (default 10)"))
    assert "prone_defence" not in few
    await t.click(t.gm, card, "House numbers")
    assert all(name in few + card.text for name in (await game_of(t)).book.settings)
