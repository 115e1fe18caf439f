"""Several attacks on one card."""

import re

from cogs.cards.salvo import attacks_card
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.strike import Strike
from rules.combat.visibility import GM
from tests.support.scenes import HIT, MISS, bandits, fire, goblins, shots, state_of
from tests.support.skirmish import Skirmish


async def test_a_groups_card_tells_each_shot_in_order_with_the_players_own_rolls(mastery):
    t = mastery
    await bandits(t, 3)
    await t.do(t.ann, "evade")
    card = await t.do(t.gm, "shoot", target="Ann", character="Bandit", distance="50")
    assert card.public_text.splitlines()[2:5] == [
        "3 shots, waiting for a defence",
        "Ann is evading: −25 to hit.",
        "Bandit 1–3 shoot at Ann.",
    ]
    t.dice.load(attack=[MISS, 1, 1], defence=[71, 10, 72], zone=2, part=1, location=31, impact=1)
    await t.click(t.ann, card, "Dodge")
    lines = card.public_text.splitlines()
    assert lines[3] == "1 Bandit 1 misses Ann. *Dodge 50, rolled 71.*"
    assert lines[4] == "2 Ann dodges Bandit 2. *Dodge 50, rolled 10.*"
    assert lines[5].startswith("3 Bandit 3 hits Ann's")
    assert lines[6:8] == ["", "1 hit from 3 shots"]


async def test_a_player_sees_their_defence_rolls_against_more_shots_than_a_card_can_tell(mastery):
    t = mastery
    await bandits(t, 13)
    card = await t.do(t.gm, "shoot", target="Ann", character="Bandit", distance="50")
    t.dice.load(attack=[MISS] * 13, defence=[71, 12] + [13] * 11)
    await t.click(t.ann, card, "Dodge")
    assert "Ann: Dodge 50, rolled 71, 12, 13" in card.public_text


async def test_a_group_fall_shows_everyones_dice(either):
    t = either
    t.dice.load(impact=[2, 3], shock=[1, 1])
    aspect = {"aspect": "blunt"} if "mastery" in (await t.do(t.gm, "status")).text else {}
    card = await t.do(t.gm, "gm wound", character="party", impact="d6", **aspect)
    first, second = (line for line in card.public_text.splitlines() if "d6" in line)
    assert (first[:5], "d6 2" in first, second[:5], "d6 3" in second) == ("1 Ann", True, "2 Bob", True)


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
    assert shot.public_text.count("Someone unseen misses Ann") == 2


async def test_a_massed_volley_lists_the_worst_first_and_all_of_it_can_be_reached(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Levy", count=30, position="400")
    await bandits(t, 3, position="0")
    t.dice.load(attack=[HIT] * 200, defence=[MISS] * 200)
    volley = await t.do(t.gm, "volley", character="Bandit", target="Levy", shafts=200)
    struck = {each.get("struck", each["target"]) for each in await shots(t) if each["outcome"] == "hit"}
    lines = [line for line in volley.public_text.splitlines() if line.startswith("Levy ") and " · " in line]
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
    assert re.search(r"^Something unseen · \d+ hits$", volley.public_text, re.MULTILINE)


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
    assert "1 Ann shoots at Gob 1: Success Target 60" in card.text
    assert "2 Ann shoots at Gob 2: Success Target 40" in card.text
    assert card.buttons[0:5:4] == ["Success · attack 1", "Success · attack 2"]


def test_an_entrys_moves_are_told_before_its_blows():
    game = Skirmish("mastery")
    game.bandits(2, position="20")
    game.place(Bob=0)
    move = game.do(MoveTo("Bob", character="Gob"))
    blows = game.do(Strike(target="Bob", character="Gob"), attack=[99, 99])
    card = attacks_card(game.state, GM.entry(blows).attacks, move.events)
    assert card.lines[0].startswith("Gob 1–2 ")
    assert card.lines[1].startswith("`1` Gob 1 misses Bob.")
