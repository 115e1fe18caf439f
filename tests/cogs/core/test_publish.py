"""What the channel is told, and what the GM alone."""

from tests.support.scenes import bandits
from tests.support.table import text_of


async def test_the_gm_is_not_shown_the_same_lines_twice(mastery):
    secret, public = (await bandits(mastery, 2)).messages
    assert public.embeds[0].title == "NPCs added"
    assert "Bandit 1–2 are here" in text_of(public)
    assert "archery 45" in text_of(secret)
    assert "are here" not in text_of(secret)

    await mastery.do(mastery.gm, "gm condition", character="Bandit 1", condition="unconscious")
    secret, *_ = (await mastery.do(mastery.gm, "evade", character="Bandit")).messages
    assert "passed over" in text_of(secret)
    assert "is evading" not in text_of(secret)

    await mastery.do(mastery.gm, "npc edit", character="Bandit", hidden=True)
    secret, public = (await mastery.do(mastery.gm, "npc reveal", character="Bandit")).messages
    assert "into sight" in text_of(public)
    assert "into sight" not in text_of(secret)
    assert (
        "Bandit 1–2 leave the encounter"
        in (await mastery.do(mastery.gm, "npc remove", character="Bandit")).text
    )


async def test_the_gm_alone_is_shown_the_success_target_of_an_npcs_called_shot(bands):
    t = bands
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    await t.do(t.gm, "npc add", name="Thug", template="gunman", stats="ranged 47")
    shot = await t.do(t.gm, "shoot", character="Thug", target="Ann", distance="10")
    assert "Success Target 47" in shot.text
    assert "47" not in shot.messages[-1].embeds[0].title
