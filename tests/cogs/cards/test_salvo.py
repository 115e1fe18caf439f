"""Several attacks on one card."""

from tests.support.scenes import HIT, MISS, bandits, fire, goblins, shots, state_of


async def test_a_salvo_says_each_thing_once_and_puts_hits_first(mastery):
    await bandits(mastery, 4)
    reply = await mastery.do(mastery.gm, "shoot", target="Ann", character="Bandit", distance="50")
    assert reply.text.lower().count("waiting for a defence") == 2  # The title, and one line of names.
    mastery.dice.load(attack=[MISS, MISS, MISS, HIT], impact=1)
    await mastery.click(mastery.ann, reply, "Ignore")
    lines = reply.public_text.splitlines()
    assert lines[3].startswith("4 Bandit 4 · hit")
    assert "Miss · 1\xa0Bandit 1, 2\xa0Bandit 2, 3\xa0Bandit 3" in lines


async def test_no_card_uses_subtext_which_embeds_may_not_draw(bands):
    await bandits(bands, 2)
    await bands.do(bands.ann, "character create", name="Doc", template="gunner")
    await bands.do(bands.ann, "character use", character="Doc")
    bands.dice.load(attack=[MISS] * 2)
    reply = await bands.do(bands.ann, "shoot", target="Bandit 1", also="Bandit 2 @ 9", distance="5")
    assert "5 to 9 m" in reply.text
    assert "rolled 91" in reply.text
    assert "-#" not in reply.text


async def test_a_picture_and_its_card_give_the_same_figures(mastery):
    await bandits(mastery, 10, position="400")
    await mastery.do(mastery.ann, "move", to="0 30")
    odds = await mastery.do(mastery.ann, "odds", target="Bandit 1")
    assert odds.text.count("401.2 ft") == 2
    volley = await mastery.do(mastery.gm, "volley", target="0 30", character="Bandit", shafts=100)
    assert "from 100 shafts" in volley.text
    assert "shafts" not in volley.messages[-1].attachments[0].description


async def test_a_miss_by_the_unseen_does_not_read_as_the_targets_own(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Ninja", template="bandit", count=2, hidden=True)
    t.dice.load(attack=[99, 98])
    shot = await t.do(t.gm, "shoot", character="Ninja", target="Ann", distance="50")
    assert shot.public_text.count("at Ann") == 2


async def test_a_massed_volley_lists_the_worst_first_and_all_of_it_can_be_reached(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Levy", count=30, position="400")
    await bandits(t, 3, position="0")
    t.dice.load(attack=[HIT] * 200, defence=[MISS] * 200)
    volley = await t.do(t.gm, "volley", character="Bandit", target="Levy", shafts=200)
    struck = {each.get("struck", each["target"]) for each in await shots(t) if each["outcome"] == "hit"}
    lines = [line for line in volley.public_text.splitlines() if line.startswith("Levy ")]
    assert len(struck) > 15
    assert {line.split(" · ")[0] for line in lines} == struck
    states = ["dead", "unconscious", "incapacitated", "stunned"]
    ranks = [next((n for n, state in enumerate(states) if line.endswith(state)), 4) for line in lines]
    assert ranks == sorted(ranks)
    assert ranks[0] < ranks[-1]
    assert "Next" in (await t.click(t.ann, volley, "Details")).buttons


async def test_the_gm_is_shown_each_of_the_hidden_whom_a_volley_struck(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Spy", count=5, position="400", hidden=True)
    await bandits(t, 3, position="0")
    t.dice.load(attack=[HIT] * 60)
    volley = await t.do(t.gm, "volley", character="Bandit", target="400 0", shafts=60)
    assert volley.text.count("(hidden) · ") > 1
    assert "Spy" not in volley.public_text


async def test_a_volleys_card_adds_up_wounds_and_the_shocks_that_wait(mastery):
    t = mastery
    await t.do(t.ann, "move", to="400")
    await bandits(t, position="0")
    t.dice.load(attack=[HIT] * 60, defence=[MISS] * 60, impact=[12] * 60, shock=[MISS] * 60)
    volley = await t.do(t.gm, "volley", character="Bandit", target="Ann", shafts=60)
    state = await state_of(t, "Ann")
    for words in ("shock to take: unconscious", "G4"):
        assert words in state
        assert words in volley.public_text


async def test_called_shots_at_several_each_have_their_own_target_and_buttons(table):
    t = table
    await t.set_up("bands", "gunner")
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    await goblins(t, 2)
    card = await fire(t, "Gob 1", {}, distance="5", also="Gob 2 @ 25")
    assert "1 Gob 1 · Success Target 60" in card.text
    assert "2 Gob 2 · Success Target 40" in card.text
    assert card.buttons[0:5:4] == ["Success · attack 1", "Success · attack 2"]
