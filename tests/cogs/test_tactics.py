"""Let them act, turns that play themselves, and handing a character over."""

import pytest

from rules.engine import limits
from tests.support.table import is_turn_message, text_of
from tests.support.turns import FAR, entries, labels, pick, public, start_a_fight, tap, turn_card

RULESETS = ("mastery", "bands")
MISS = 98


def miss(table):
    table.dice.load(attack=[MISS] * 60)


def whose_turn(table):
    return turn_card(table).embeds[0].title


def cards(table):
    return "\n".join(text_of(each) for each in public(table) if not is_turn_message(each))


async def auto(table):
    await table.do(table.gm, "gm settings", name="npc_turns", value="auto")


async def never_ask(table):
    for player in (table.ann, table.bob):
        await table.do(player, "character defence", choice="best")


async def two_groups_and_a_chief(table, ruleset):
    await table.set_up(ruleset)
    await never_ask(table)
    await table.do(table.gm, "move", to="0", character="party")
    far = FAR[ruleset]
    await table.do(table.gm, "npc add", template="bandit", count=3, position=far)
    await table.do(table.gm, "npc add", template="thug", count=3, position=f"{far} 40")
    await table.do(table.gm, "npc add", name="Chief", template="raider", position=f"{far} -40")
    miss(table)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_round_for_two_groups_and_a_chief_is_three_taps(table, ruleset):
    await two_groups_and_a_chief(table, ruleset)
    await table.do(table.gm, "turn order", names="Bandit, Thug, Chief, Ann, Bob")
    before = await entries(table)
    for _ in range(3):
        reply = await tap(table.gm, turn_card(table), "Let them act")
        assert reply.public_text
    assert await entries(table) == before + 3
    assert whose_turn(table) == "Round 1 · Ann's turn"


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_on_auto_it_is_none_and_the_gm_is_not_pinged(table, ruleset):
    await two_groups_and_a_chief(table, ruleset)
    await auto(table)
    before = await entries(table)
    await table.do(table.gm, "turn order", names="Bandit, Thug, Chief, Ann, Bob")
    assert await entries(table) == before + 4
    assert whose_turn(table) == "Round 1 · Ann's turn"
    assert all(name in cards(table) for name in ("Bandit 3", "Thug", "Chief"))
    assert not any(f"<@{table.gm.id}>" in str(each.json) for each in table.env.http_requests)


async def test_only_a_gm_lets_them_act(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    before = await table.stored()
    assert (await tap(table.ann, turn_card(table), "Let them act")).refused
    assert await table.stored() == before


async def test_their_turn_can_be_ruled_on_and_undone(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    await never_ask(table)
    miss(table)
    await tap(table.gm, turn_card(table), "Let them act")
    entry = await entries(table)
    await table.do(table.gm, "gm rule", entry=entry, shot=1, outcome="miss")
    asked = await table.run(table.gm, "undo", entry=entry)
    await table.click(table.gm, asked, "Undo all 2")
    assert whose_turn(table) == "Round 1 · Bandit (×3)'s turn"


async def test_after_an_undo_they_wait_for_the_gm_even_across_a_restart(table):
    await start_a_fight(table)
    await never_ask(table)
    await auto(table)
    miss(table)
    await tap(table.ann, turn_card(table), "End turn")
    assert whose_turn(table) == "Round 1 · Bob's turn"
    await table.do(table.gm, "undo", entry=await entries(table))
    await table.restart()
    await table.do(table.ann, "roll", dice="d6")
    assert whose_turn(table) == "Round 1 · Bandit (×3)'s turn"
    assert "Play on" not in labels(turn_card(table))

    await tap(table.gm, turn_card(table), "Let them act")
    await tap(table.bob, turn_card(table), "End turn")
    await tap(table.ann, turn_card(table), "End turn")
    assert whose_turn(table) == "Round 2 · Bob's turn"


@pytest.mark.parametrize("order", ["Bandit, Ann, Bob", "Ann, Bandit, Bob"])
async def test_a_turn_that_was_due_when_the_bot_stopped_is_played_on_starting(table, order):
    await table.bot.dispatcher.publisher.automatic_turns.stop()
    await start_a_fight(table, order=order)
    await never_ask(table)
    await auto(table)
    miss(table)
    if order.startswith("Ann"):
        await tap(table.ann, turn_card(table), "End turn")
    before = await entries(table)
    await table.restart()
    await table.env.settle()
    assert await entries(table) == before + 1
    assert "Bandit" not in whose_turn(table)


async def test_with_no_positions_they_say_why_not(table):
    await table.set_up()
    await table.do(table.gm, "npc add", template="bandit", count=2)
    await auto(table)
    await table.do(table.gm, "turn order", names="Bandit, Ann, Bob")
    assert "nobody has said where both sides stand" in cards(table)
    assert whose_turn(table) == "Round 1 · Bandit (×2)'s turn"
    assert "Let them act" not in labels(turn_card(table))
    assert "Let them act: both sides need a position, from /move" in text_of(turn_card(table))


async def test_the_hidden_act_only_when_sent_in(table):
    await start_a_fight(table)
    await never_ask(table)
    await table.do(table.gm, "npc add", name="Lurker", template="poacher", position="40", hidden=True)
    await auto(table)
    miss(table)
    await tap(table.ann, turn_card(table), "End turn")
    await tap(table.bob, turn_card(table), "End turn")
    assert "Lurker" not in cards(table)
    status = await table.do(table.gm, "status")
    await tap(table.gm, status.messages[0], "Act", "Lurker", "Send them in")
    assert "Lurker comes into sight" in cards(table)
    assert whose_turn(table) == "Round 2 · Ann's turn"


async def test_a_player_hands_over_one_turn(table):
    await start_a_fight(table, order="Ann, Bob, Bandit")
    miss(table)
    reply = await pick(table.ann, turn_card(table), "Something else", "Let tactics play this turn")
    assert "Ann → Bandit 1" in reply.public_text
    assert whose_turn(table) == "Round 1 · Bob's turn"
    assert not any(each.startswith("Take back") for each in labels(turn_card(table)))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("comes_back_by", ["button", "acting"])
async def test_a_player_hands_over_until_they_are_back(table, ruleset, comes_back_by):
    await start_a_fight(table, ruleset)
    await table.do(table.gm, "move", to="-900", character="Bob")
    await table.do(table.bob, "character defence", choice="best")
    await auto(table)
    table.dice.load(attack=[MISS, 11] + [MISS] * 30, impact=[1])
    await pick(table.ann, turn_card(table), "Something else", "Let tactics play until")
    assert whose_turn(table) == "Round 1 · Bob's turn"
    assert "First:" not in text_of(turn_card(table))
    await table.do(table.gm, "gm wound", character="Ann", action="clear")
    await tap(table.bob, turn_card(table), "End turn")
    assert whose_turn(table) == "Round 2 · Bob's turn"

    assert (await tap(table.bob, turn_card(table), "Take back")).refused
    if comes_back_by == "button":
        reply = await tap(table.ann, turn_card(table), "Take back")
    else:
        reply = await table.do(table.ann, "cover", height="low")
    assert "Ann is played by their player again" in reply.public_text
    await tap(table.bob, turn_card(table), "End turn")
    assert whose_turn(table) == "Round 3 · Ann's turn"


async def test_with_no_players_turn_to_come_a_run_waits_to_be_asked_for_and_is_bounded(table):
    await start_a_fight(table, order="Ann, Bob, Bandit")
    await auto(table)
    miss(table)
    for player in (table.ann, table.bob):
        await pick(player, turn_card(table), "Something else", "Let tactics play until")
    assert whose_turn(table) == "Round 1 · Bandit (×3)'s turn"
    before = await entries(table)
    table.dice.load(attack=[MISS] * 100)
    await tap(table.bob, turn_card(table), "Play on")
    assert await entries(table) == before + 1 + limits.AUTOMATIC_TURNS
    await tap(table.ann, turn_card(table), "Take back")
    assert whose_turn(table).endswith("Ann's turn")


async def test_a_player_can_hand_over_before_their_turn_with_a_defence_waiting(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    miss(table)
    await tap(table.gm, turn_card(table), "Let them act")
    panel = await tap(table.bob, (await table.do(table.bob, "status")).messages[0], "Act")
    await pick(table.bob, panel.messages[0], "Something else", "Let tactics play until")
    assert "Bob" not in text_of(turn_card(table))
    assert whose_turn(table) == "Round 1 · Ann's turn"


async def test_tactics_are_saved_with_an_npc_and_are_the_gms_secret(table):
    await table.set_up()
    await table.do(table.gm, "gm settings", name="open_npcs", value="on")
    added = await table.do(table.gm, "npc add", name="Sentry", template="guard", tactics="hold")
    assert "hold their ground" in added.text
    assert "hold" not in added.public_text
    await table.do(table.gm, "npc save", character="Sentry")
    await table.do(table.gm, "npc add", name="Second", template="Sentry")
    assert "Tactics: hold" in (await table.do(table.gm, "npc show", character="Second")).text
    assert "Tactics" not in (await table.do(table.ann, "npc show", character="Second")).text
    await table.do(table.gm, "npc edit", character="Second", tactics="default")
    assert "Tactics: archer" in (await table.do(table.gm, "npc show", character="Second")).text


async def test_a_gm_who_puts_them_down_is_not_told_their_morale(table):
    await start_a_fight(table)
    await table.do(table.gm, "npc edit", character="Bandit 2", morale="routed")
    felled = await table.do(table.gm, "gm condition", character="Bandit 2", condition="unconscious")
    assert "Morale of" not in felled.text


async def test_a_gm_who_plays_them_by_hand_is_told_their_morale(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    assert (await table.do(table.gm, "npc edit", character="Bandit 2", morale="routed")).private
    assert "Morale of Bandit 2: routed" in (await tap(table.gm, turn_card(table), "Attack")).text
    for command, options in ("status", {}), ("npc show", {"character": "Bandit 2"}):
        assert "routed" in (await table.do(table.gm, command, **options)).text


async def two_bandits_felled_by_ann(table):
    """In `bands` the third then withdraws, and the GM has had no card on which to learn it."""
    await start_a_fight(table, "bands", order="Ann, Bandit, Bob", stats="health 1")
    await table.do(table.gm, "npc edit", character="Bandit", defence="ignore")
    for target in ("Bandit 1", "Bandit 2"):
        table.dice.load(attack=5)
        await table.do(table.ann, "shoot", target=target)
    await tap(table.ann, turn_card(table), "End turn")
    miss(table)


@pytest.mark.parametrize("how", ["End turn", "Evade", "Let them act", "Flee", "shoot", "turn next", "Attack"])
async def test_a_gm_meets_a_morale_result_once_however_they_next_play_that_npc(table, how):
    await two_bandits_felled_by_ann(table)
    if how.islower():
        await table.do(
            table.gm, how, **({"character": "Bandit 3", "target": "Ann"} if how == "shoot" else {})
        )
    else:
        menu = await tap(table.gm, turn_card(table), how)
    seen = [text_of(each) for each in table.channel.history(viewer=table.gm)]
    assert sum("Morale of Bandit 3: withdrawing" in each for each in seen) == 1
    if how == "Attack":
        assert "Morale" not in (await tap(table.gm, menu.messages[0], "Ann")).text
    assert not any("withdrawing" in text_of(each) for each in table.channel.history(viewer=table.ann))


async def test_an_undo_is_not_playing_them(table):
    await two_bandits_felled_by_ann(table)
    assert "Morale" not in (await table.do(table.gm, "undo")).text


async def test_the_setting_is_suggested_in_a_sentence_that_reads(mastery):
    assert "With auto NPCs play" in (await mastery.suggest(mastery.gm, "gm settings", "name", "npc_turns"))[0]


async def test_the_note_on_morale_leaves_the_public_card_a_reply_as_any_other(table):
    await two_bandits_felled_by_ann(table)
    card, note = (await table.do(table.gm, "evade", character="Bandit 3")).messages
    assert (card.ephemeral, note.ephemeral, note.embeds[0].title) == (False, True, "Morale")


async def test_tactics_come_back_from_an_adventure_file_and_from_an_npcs_own(mastery):
    gm = mastery.gm
    await mastery.do(gm, "npc add", name="Sentry", template="guard", tactics="hold")
    npc = await (await mastery.do(gm, "character export", character="Sentry")).file()
    await mastery.do(gm, "encounter save", name="Gate")
    adventure = await (await mastery.do(gm, "encounter export")).file()
    await mastery.do(gm, "encounter delete", name="Gate")
    await mastery.do(gm, "npc remove", character="Sentry")
    imported = await mastery.do(gm, "encounter import", file=("gate.json", adventure))
    if "Apply" in imported.buttons:
        await mastery.click(gm, imported, "Apply")
    await mastery.do(gm, "encounter start", name="Gate")
    await mastery.do(gm, "character import", file=("npc.json", npc), name="Twin")
    for name in ("Sentry", "Twin"):
        assert "Tactics: hold" in (await mastery.do(gm, "npc show", character=name)).text


async def test_someone_sent_in_comes_into_sight_before_their_blow_is_told(table):
    await start_a_fight(table)
    await never_ask(table)
    await table.do(table.gm, "npc add", name="Lurker", template="thug", hidden=True, position="-20")
    miss(table)
    status = await table.do(table.gm, "status")
    told = (await tap(table.gm, status.holding("Act"), "Act", "Lurker", "Send them in")).public_text
    assert told.index("comes into sight") < told.index("Lurker moves")


@pytest.mark.parametrize(("npc_turns", "waits"), [("manual", True), ("auto", False)])
async def test_a_players_complication_waits_for_the_gm_only_if_the_npcs_do(table, npc_turns, waits):
    await start_a_fight(table, "bands")
    await table.do(table.gm, "gm settings", name="npc_turns", value=npc_turns)
    await never_ask(table)
    table.dice.load(attack=[22] + [MISS] * 3)
    await tap(table.ann, turn_card(table), "Shoot", "Bandit 1")
    assert ("setback" in text_of(turn_card(table))) == waits
    assert ("Bob's turn" in whose_turn(table)) != waits


async def test_a_bandit_with_a_grievous_leg_wound_does_not_crawl_and_shoot_a_bow(mastery):
    t = mastery
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name="Bandit", template="bandit", position="20")
    await t.do(t.gm, "gm wound", character="Bandit", amount="G4", location="left thigh")
    await t.do(t.gm, "turn order", names="Bandit")
    assert "Bandit stays put" in (await tap(t.gm, turn_card(t), "Let them act")).public_text


async def test_a_bystanders_turn_passes_with_no_card(either):
    t = either
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name="Carter", template="levy", side="neutral", position="5")
    await t.do(t.gm, "npc add", name="Bandit", template="bandit", position="50")
    await auto(t)
    await t.do(t.gm, "turn order", names="Ann, Carter, Bob")
    await tap(t.ann, turn_card(t), "End turn")
    assert "Bob" in whose_turn(t)
    assert "stays put" not in cards(t)
