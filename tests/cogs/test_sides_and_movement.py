"""Who is in a fight, on which side, and how far they can go, as a table meets it."""

import re

import pytest

from tests.support.table import controls_of, text_of
from tests.support.turns import (
    board_text,
    game_of,
    labels,
    last_pinged,
    pick,
    public,
    start_a_fight,
    tap,
    turn_card,
)

RULESETS = ("mastery", "bands")


def whose_turn(table, channel=None):
    return re.search(r"· (.*)'s turn", turn_card(table, channel).embeds[0].title)[1]


def card_with(table, label, channel=None):
    return next(each for each in public(table, channel) if label in labels(each))


@pytest.mark.parametrize(
    ("ruleset", "foe", "distance", "shots"),
    [
        # She has a turn before each of their runs, of double Move, and one before their charge.
        ("mastery", "thug", "400", 5),
        ("mastery", "wolf", "400", 3),
        ("bands", "thug", "120", 6),
        ("bands", "wolf", "120", 3),
    ],
)
async def test_archers_get_their_shots_in_before_the_first_blow(table, ruleset, foe, distance, shots):
    await table.set_up(ruleset)
    await table.do(table.ann, "move", to="0")
    await table.do(table.gm, "npc add", name="Foe", template=foe, count=6, position=distance)
    await table.do(table.gm, "turn order", names="Ann, Foe")
    await table.do(table.bob, "turn leave")
    turns, told = 0, ""
    while "→ Ann" not in told:
        turns += 1
        await tap(table.ann, turn_card(table), "End turn")
        menu = await tap(table.gm, turn_card(table), "Attack")
        told = (await tap(table.gm, menu.messages[0], menu.buttons[0])).public_text
    assert turns == shots


async def test_strike_offers_a_charge_only_within_half_a_move(table):
    await start_a_fight(table)
    await table.do(table.gm, "move", character="Bandit", to="800")
    menu = await tap(table.ann, turn_card(table), "Strike")
    assert menu.buttons[0] == "Run 100 ft at Bandit 1"
    assert "a blow in 9 turns" in menu.text
    await table.do(table.gm, "move", character="Bandit", to="30")
    blow = await tap(table.ann, turn_card(table), "Strike", "Charge Bandit 1")
    assert blow.messages[0].embeds[0].description.startswith("Ann moves 25 ft up to Bandit 1.")


async def test_a_typed_move_past_the_allowance_is_refused_with_two_ways_on(table):
    await start_a_fight(table)
    refusal = await table.refuse(table.ann, "move", to="-300")
    assert refusal.buttons == ["Go as far as I can", "Ask the GM"]
    assert "Ann runs 100 ft" in (await table.click(table.ann, refusal, "Go as far as I can")).text
    assert "has run" in (await table.refuse(table.ann, "shoot", target="Bandit 1")).text

    asked = await table.click(table.ann, await table.refuse(table.ann, "move", to="-300"), "Ask the GM")
    await table.click(table.gm, asked, "Allow")
    assert "Ann moves to −300 ft" in "".join(map(text_of, public(table)))


async def test_in_bands_a_runner_is_sprinting_until_their_next_turn(table):
    await start_a_fight(table, "bands", order="Ann, Bob, Bandit")
    await tap(table.ann, turn_card(table), "Move", "Run 24 m away")
    assert "sprinting" in board_text(table)
    for _ in range(2):
        await table.do(table.gm, "turn next")
    assert "sprinting" not in board_text(table)
    assert not [each for each in public(table) if "no longer sprinting" in text_of(each)]


async def test_after_a_run_the_move_menu_offers_only_the_rest_of_it(table):
    await start_a_fight(table, "bands", order="Ann, Bob, Bandit")
    await table.do(table.ann, "move", to="10")
    menu = await tap(table.ann, turn_card(table), "Move")
    assert "A run of up to 14 m is all that is left this turn." in menu.text


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_player_rises_from_a_gms_knock_down_and_can_still_act(table, ruleset):
    await start_a_fight(table, ruleset)
    await table.do(table.gm, "gm condition", character="Ann", condition="prone")
    assert "Evade: prone" in text_of(turn_card(table))
    await tap(table.ann, turn_card(table), "Stand up")
    assert "prone" not in board_text(table)
    assert {"Shoot", "Evade"} <= set(labels(turn_card(table)))


async def test_no_particular_part_overrides_a_held_aim(table):
    await start_a_fight(table)
    await table.do(table.ann, "aim", at="head")
    menu = await tap(table.ann, turn_card(table), "Shoot")
    assert "at the head" in menu.text
    menu = await pick(table.ann, menu.messages[0], "Aim", "No particular part")
    assert "aimed at" not in (await tap(table.ann, menu.messages[0], "Bandit 1")).text


async def test_a_shot_that_the_gm_allows_ends_the_turn(table):
    await start_a_fight(table, "bands")
    await table.do(table.gm, "move", character="Bandit 3", to="900")
    menu = await pick(
        table.ann, (await tap(table.ann, turn_card(table), "Shoot")).messages[0], "Another", "Bandit 3"
    )
    assert "out of range" in menu.text
    table.dice.load(attack=98)
    asked = await tap(table.ann, menu.messages[0], "Ask the GM…", "Ask the GM")
    await tap(table.gm, asked.messages[0], "Allow")
    assert whose_turn(table) == "Bandit (×3)"


async def test_a_called_table_is_shown_the_success_target(table):
    await start_a_fight(table, "bands")
    await table.do(table.gm, "gm settings", name="exchange", value="called")
    menu = await tap(table.ann, turn_card(table), "Shoot")
    assert "%" not in menu.text + "".join(menu.buttons)
    assert re.fullmatch(r"Bandit 1 · target \d+", menu.buttons[0])


async def test_a_member_who_dropped_his_bow_picks_it_up_while_the_rest_shoot(table):
    await start_a_fight(table, order="Bandit")
    await table.do(table.gm, "character defence", character="party", choice="ignore")
    table.dice.load(attack=100, attack_fumble=99)
    await table.do(table.gm, "shoot", character="Bandit 2", target="Ann")
    table.dice.load(attack=[98, 98])
    menu = await tap(table.gm, turn_card(table), "Attack")
    assert "1 to ready a weapon" in menu.text
    assert "Bandit 2 picks up" in (await tap(table.gm, menu.messages[0], "Ann")).public_text


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_in_a_caravan_no_default_target_is_a_friend(table, ruleset):
    await start_a_fight(table, ruleset)
    for name, side, count, at in (
        ("Guard", "ally", 2, "3 -8"),
        ("Carter", "neutral", 1, "4 4"),
        ("Orc", "orcs", 1, "15 15"),
    ):
        await table.do(table.gm, "npc add", name=name, template="archer", side=side, count=count, position=at)
    foes = {
        "Ann": "Bandit|Orc",
        "Bob": "Bandit|Orc",
        "Guard": "Bandit|Orc",
        "Bandit": "Ann|Bob|Guard|Orc",
        "Orc": "Ann|Bob|Guard|Bandit",
    }
    seen = set()
    for _ in range(6):
        name = whose_turn(table).split(" ")[0]
        if name == "Carter":
            assert "Attack" not in labels(turn_card(table))
        else:
            menu = await tap(table.gm, turn_card(table), "Shoot" if name in ("Ann", "Bob") else "Attack")
            targets = [each for each in menu.buttons if "%" in each and not each.startswith("Spread")]
            assert targets
            assert all(re.match(foes[name], each) for each in targets), targets
        seen.add(name)
        await tap(table.gm, turn_card(table), "End turn")
    assert seen == {*foes, "Carter"}


async def test_two_fights_in_two_threads_ping_only_those_who_are_in_them(mastery):
    t, cat = mastery, mastery.member("Cat")
    await t.do(cat, "character create", name="Cat", template="archer")
    threads = {t.ann: await t.thread("east"), t.bob: await t.thread("west")}
    for player, thread in threads.items():
        await t.do(t.gm, "npc add", name="Foe", template="thug", position="60", channel=thread)
        await t.do(t.gm, "move", character=player.name, to="0", channel=thread)
    for player, thread in threads.items():
        await t.do(t.gm, "turn order", names=player.name, channel=thread)
        await tap(t.gm, card_with(t, "Leave out Cat", thread), "Leave out Cat")
    for player, thread in threads.items():
        pinged = set()
        for _ in range(4):
            await t.do(t.gm, "turn next", channel=thread)
            pinged |= last_pinged(t)
        assert pinged == {player.id, t.gm.id}
        status = (await t.do(t.gm, "status", channel=thread)).text.split("Latest")[0]
        assert "Cat" not in status + board_text(t, thread)

    await t.do(t.ann, "turn join", channel=threads[t.bob])
    assert "Ann" in board_text(t, threads[t.bob])
    assert "Ann" not in board_text(t, threads[t.ann])
    await t.refuse(t.ann, "turn leave", character="Bob", channel=threads[t.bob])


async def test_a_turncoat_keeps_their_groups_place_in_the_order(table):
    await start_a_fight(table)
    await table.do(table.gm, "npc edit", character="Bandit 3", side="ally")
    turns = []
    for _ in range(4):
        turns.append(whose_turn(table))
        await table.do(table.gm, "turn next")
    assert turns == ["Ann", "Bandit (×2)", "Bandit 3", "Bob"]


async def test_a_group_with_nobody_standing_is_listed_without_a_count(table):
    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character="Bandit", condition="surrendered")
    assert "Bob, Bandit and Ann" in (await table.do(table.gm, "turn order", names="Bob, Bandit")).public_text


async def test_a_neutral_can_flee(table):
    await start_a_fight(table)
    await table.do(table.gm, "npc add", name="Carter", template="thug", side="neutral")
    await table.do(table.gm, "turn order", names="Ann, Carter")
    await tap(table.ann, turn_card(table), "End turn")
    assert "Carter flees" in (await tap(table.gm, turn_card(table), "Flee")).public_text


async def test_delay_moves_a_turn_to_the_end_of_one_round(table):
    await start_a_fight(table)
    await pick(table.ann, turn_card(table), "Something else", "Delay")
    turns = []
    for _ in range(6):
        turns.append(whose_turn(table))
        await tap(table.gm, turn_card(table), "End turn")
    assert turns == ["Bandit (×3)", "Bob", "Ann", "Ann", "Bandit (×3)", "Bob"]


@pytest.mark.parametrize("deed", ["Flee", "Surrender"])
async def test_when_the_last_foes_give_up_the_gm_is_offered_the_end(table, deed):
    await start_a_fight(table, order="Bandit, Ann")
    assert "End the fight" not in labels(turn_card(table))
    await tap(table.gm, turn_card(table), deed)
    assert (whose_turn(table), "End the fight" in labels(turn_card(table))) == ("Ann", True)
    await table.do(table.gm, "undo")
    assert (whose_turn(table), "End the fight" in labels(turn_card(table))) == ("Bandit (×3)", False)


async def test_removing_whoever_is_up_passes_the_turn_on(table):
    await start_a_fight(table, order="Bandit, Bob")
    await table.do(table.gm, "npc remove", character="Bandit")
    assert whose_turn(table) == "Bob"


async def test_only_the_gm_is_told_of_a_hidden_npcs_place(table):
    await start_a_fight(table)
    await table.do(table.gm, "npc add", name="Lurker", template="bandit", position="40", hidden=True)
    await table.do(table.gm, "turn order", names="Ann, Lurker, Bob, Bandit")
    before = (await game_of(table)).last_entry
    passed = await tap(table.ann, turn_card(table), "End turn")
    assert (whose_turn(table), (await game_of(table)).last_entry) == ("Bob", before + 1)
    assert "Lurker · after Ann · may act now" in (await table.do(table.gm, "turn show")).text
    shown = [passed.text, (await table.do(table.ann, "turn show")).text, *map(text_of, public(table))]
    assert "Lurker" not in "".join(shown) + str([controls_of(each) for each in public(table)])


async def test_an_undo_says_when_it_cannot_give_the_turn_back(table):
    await start_a_fight(table, order="Ann, Bob, Bandit")
    evaded = await tap(table.ann, turn_card(table), "Evade")
    await tap(table.bob, turn_card(table), "Evade")
    assert "does not get that turn back" in (await table.do(table.gm, "undo", entry=evaded.entry)).text


async def test_undoing_the_end_of_a_fight_never_puts_anyone_in_two(table):
    await start_a_fight(table)
    ended, thread = await table.do(table.gm, "gm end"), await table.thread()
    await table.do(table.gm, "turn order", channel=thread)
    refusal = await table.refuse(table.gm, "undo", entry=ended.entry)
    await table.click(table.gm, refusal, "Undo all 2")
    assert "Ann" in board_text(table)
    assert "Ann" not in (await table.do(table.gm, "turn show", channel=thread)).text


@pytest.mark.parametrize("comes_back", ["turn join", None])
async def test_leaving_and_coming_back_is_no_way_to_move(table, comes_back):
    await start_a_fight(table)
    await table.do(table.gm, "move", character="Bandit", to="800")
    await table.do(table.bob, "turn leave")
    if comes_back:
        await table.do(table.bob, comes_back)
    assert "can go 100 ft" in (await table.refuse(table.bob, "move", to="Bandit 1")).text
    assert "reaches 5 ft" in (await table.refuse(table.bob, "strike", target="Bandit 1")).text


async def test_a_run_that_is_barely_too_far_for_a_charge_does_not_seem_short_enough(mastery):
    table = mastery
    await table.do(table.ann, "move", to="0")
    await table.do(table.gm, "npc add", name="Bandit", template="bandit", position="30 5")
    await table.do(table.gm, "turn order", names="Ann, Bandit")
    assert "Run 25.5 ft at Bandit" in (await tap(table.ann, turn_card(table), "Strike")).buttons


async def test_getting_up_by_command_costs_what_the_button_does(table):
    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character="Ann", condition="prone")
    await table.do(table.ann, "character condition", condition="prone", off=True)
    assert "Up to 12.5 ft leaves time to act" in (await tap(table.ann, turn_card(table), "Move")).text


async def test_someone_who_has_left_is_offered_only_the_way_back(table):
    await start_a_fight(table)
    await table.do(table.bob, "turn leave")
    assert "reaches 5 ft" in (await table.refuse(table.gm, "strike", character="Bandit 1", target="Bob")).text
    panel = await tap(table.bob, (await table.do(table.bob, "status")).messages[0], "Act")
    assert panel.buttons == ["Rejoin the fight", "Status"]
    await tap(table.bob, panel.messages[0], "Rejoin")
    assert "Bob · at (0, 10) ft" in board_text(table)
