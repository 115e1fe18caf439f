"""Playing a turn by buttons."""

import re

import pytest

from tests.support.overlap import all_at_once
from tests.support.scenes import state_of
from tests.support.table import controls_of, text_of
from tests.support.turns import (
    board_text,
    boards,
    entries,
    labels,
    pick,
    public,
    start_a_fight,
    tap,
    turn_card,
)

RULESETS = ("mastery", "bands")
FELLING = {"attack": 12, "zone": 1, "part": 1, "location": 1, "impact": 9, "shock": 11}


def miss(table):
    table.dice.load(attack=[98] * 10)


async def everyone_defends(table, players):
    """On the newest card, which pings those whom it waits for in the order of its buttons."""
    while waited_for := re.match(r"<@(\d+)> choose", turn_card(table).content or ""):
        player = next(each for each in players if each.id == int(waited_for[1]))
        await tap(player, turn_card(table), labels(turn_card(table))[0])


async def test_a_turn_is_one_message_that_pings_its_player(table):
    await start_a_fight(table)
    card = turn_card(table)
    assert card.content == f"<@{table.ann.id}> your turn"
    assert labels(card) == [
        "Shoot",
        "Strike",
        "Move",
        "Aim",
        "Evade",
        "End turn",
        "Status",
        "Flee",
        "Surrender",
    ]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("path", "told", "then_up"),
    [
        (("Shoot", "Bandit 2"), "Ann → Bandit 2", "Bandit (×3)"),
        (("Strike", "Run"), "Ann runs", "Bandit (×3)"),
        (("Evade",), "Ann is evading", "Bandit (×3)"),
        (("End turn",), "", "Bandit (×3)"),
        (("Move", "Move"), "towards Bandit 1", "Ann"),
        (("Move", "Run"), "Ann runs", "Bandit (×3)"),
        (("Move", "Low cover"), "Ann takes low cover", "Ann"),
    ],
)
async def test_a_deed_is_two_taps_at_most_one_entry_and_one_message(table, ruleset, path, told, then_up):
    await start_a_fight(table, ruleset)
    before, posted = await entries(table), len(table.channel.history(viewer=table.ann))
    miss(table)
    reply = await tap(table.ann, turn_card(table), *path)
    assert told in reply.public_text
    assert f"{then_up} to act" in board_text(table)
    assert turn_card(table).id == public(table)[-1].id
    assert await entries(table) == before + 1
    assert len(table.channel.history(viewer=table.ann)) == posted + bool(told)


async def test_a_result_is_the_first_request_that_a_tap_brings(table):
    await start_a_fight(table)
    menu = await tap(table.ann, turn_card(table), "Shoot")
    sent = len(table.env.http_requests)
    await tap(table.ann, menu.messages[0], "Bandit 1")
    first = table.env.http_requests[sent]
    assert first.path == f"/channels/{table.channel.id}/messages"
    assert first.json["embeds"][0]["author"]["name"] == "Ann → Bandit 1"


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_round_for_two_groups_and_a_chief_against_four(table, ruleset):
    """Typed, it is a card for each of the seven turns and another for each of the seven attacks."""
    await start_a_fight(table, ruleset)
    players = [table.ann, table.bob, table.member("Cat"), table.member("Dan")]
    for player in players[2:]:
        await table.do(player, "character create", name=player.name, template="archer")
        await table.do(player, "move", to="0 5")
    await table.do(table.gm, "npc add", name="Thug", template="bandit", count=3, position="15")
    await table.do(table.gm, "npc add", name="Chief", template="bandit", position="25")
    await table.do(table.gm, "turn order", names="Ann, Bandit, Bob, Thug, Cat, Chief, Dan")
    posted, gms_taps = len(public(table)), 0

    npc_turns = [("Attack", "Spread"), ("Attack", "Strike instead", "Spread"), ("Attack", "Dan")]
    for player in players:
        miss(table)
        await tap(player, turn_card(table), "Shoot", "Thug 1")
        if npc_turns:
            path = npc_turns.pop(0)
            await tap(table.gm, turn_card(table), *path)
            gms_taps += len(path)
            await everyone_defends(table, players)

    assert "Round 2 · Ann to act" in board_text(table)
    assert gms_taps <= 9
    assert len(public(table)) - posted == 7


async def test_the_menu_gives_what_odds_would_and_changes_weapon_and_aim(table):
    await start_a_fight(table)
    await table.do(table.ann, "quiver add", item="Heavy Bodkin Arrow", count=3)
    odds = await table.do(table.ann, "odds", target="Bandit 1")
    chance = round(float(odds.messages[0].embeds[0].title.split("%")[0]))
    menu = await tap(table.ann, turn_card(table), "Shoot")
    assert menu.private
    assert f"Bandit 1 · 90 ft · point blank · {chance}%" in menu.text

    menu = await pick(table.ann, menu.messages[0], "Weapon", "Longbow 100 · Heavy Bodkin")
    menu = await pick(table.ann, menu.messages[0], "Aim", "At the legs")
    shot = await tap(table.ann, menu.messages[0], "Bandit 1")
    assert "Heavy Bodkin Arrow" in shot.public_text
    assert "aimed at the legs" in shot.public_text


@pytest.mark.parametrize(
    ("ruleset", "aim", "then_up"), [("mastery", "Head", "Bandit (×3)"), ("bands", "2 AP", "Ann")]
)
async def test_only_an_aim_that_is_an_action_ends_the_turn(table, ruleset, aim, then_up):
    await start_a_fight(table, ruleset)
    await tap(table.ann, turn_card(table), "Aim", aim)
    assert "aiming" in board_text(table)
    assert f"{then_up} to act" in board_text(table)


async def test_an_empty_crossbow_offers_ready_in_place_of_shoot(table):
    await table.set_up(template="crossbowman")
    await table.do(table.gm, "turn order", names="Ann, Bob")
    miss(table)
    await tap(table.ann, turn_card(table), "Shoot", "Straw Butt")
    await tap(table.bob, turn_card(table), "End turn")
    assert "Shoot" not in labels(turn_card(table))
    assert "Shoot: unloaded" in text_of(turn_card(table))
    await tap(table.ann, turn_card(table), "Ready")
    assert "Bob's turn" in text_of(turn_card(table))


async def test_a_distance_that_has_to_be_given_still_ends_the_turn(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit")
    await mastery.do(mastery.gm, "turn order", names="Ann, Bob")
    form = await tap(mastery.ann, turn_card(mastery), "Shoot", "Bandit")
    shot = await mastery.submit(mastery.ann, form, typed="60")
    assert "60 ft" in shot.text
    assert "Bob to act" in board_text(mastery)


async def test_a_group_goes_at_those_who_are_picked_and_leaves_its_hidden_out(table):
    await start_a_fight(table, order="Bandit")
    await table.do(table.gm, "npc add", name="Bandit", template="bandit", position="80", hidden=True, count=2)
    menu = await tap(table.gm, turn_card(table), "Attack")
    shot = await pick(table.gm, menu.messages[0], "Choose several", "Ann", "Bob")
    assert "Bandit 1–3 → Ann and Bob" in shot.public_text
    assert "3 shots" in shot.public_text


async def test_a_card_full_of_defences_still_leads_to_the_next_turn(table):
    await start_a_fight(table, order="Bandit")
    for name in ("Cat", "Dan"):
        await table.do(table.gm, "character create", name=name, template="archer")
        await table.do(table.gm, "move", character=name, to="5")
    await table.do(table.gm, "npc add", name="Bandit", template="bandit", position="80", count=2)
    await table.do(table.gm, "npc add", name="Chief", template="bandit", position="80")
    await table.do(table.gm, "turn order", names="Bandit, Chief")
    await tap(table.gm, turn_card(table), "Attack", "Spread over 4")
    assert (
        "Chief → Ann" in (await tap(table.gm, turn_card(table), "Take the turn", "Shoot", "Ann")).public_text
    )


async def test_whoever_is_shot_at_answers_before_they_act(table):
    await start_a_fight(table, order="Bandit, Bob")
    miss(table)
    await tap(table.gm, turn_card(table), "Attack", "Bob")
    assert labels(turn_card(table)) == ["Dodge", "Ignore", "Resolve all", "Status"]
    refusal = await tap(table.bob, (await table.do(table.bob, "status")).messages[0], "Act")
    assert refusal.refused
    await tap(table.bob, refusal.messages[0], "Dodge")
    assert "Bob is evading" in (await tap(table.bob, turn_card(table), "Evade")).text


@pytest.mark.parametrize("order", ["Ann", "Bandit"])
async def test_nobody_acts_for_someone_else(table, order):
    await start_a_fight(table, order=order)
    before = await table.stored()
    for message in (turn_card(table), *boards(table)):
        for label in set(labels(message)) - {"Bring down", "Status"}:
            assert (await tap(table.bob, message, label)).refused
    assert await table.stored() == before


@pytest.mark.parametrize("path", [("Evade",), ("End turn",), ("Shoot", "Bandit 1"), ("Move", "Move")])
async def test_a_player_and_the_gm_tapping_the_same_deed_at_once_act_once(table, path):
    await start_a_fight(table)
    cards = dict.fromkeys((table.ann, table.gm), turn_card(table))
    if len(path) > 1:
        cards = {who: (await tap(who, card, path[0])).messages[0] for who, card in cards.items()}
    before = await entries(table)
    async with all_at_once(table):
        for who, card in cards.items():
            await who.click(card, label=next(each for each in labels(card) if each.startswith(path[-1])))
    assert await entries(table) == before + 1


async def test_outside_an_order_two_players_tapping_twice_at_once_act_once_each(mastery):
    menus = {}
    for who in (mastery.ann, mastery.bob):
        status = await mastery.do(who, "status")
        menus[who] = (await tap(who, status.messages[0], "Act", "Shoot")).messages[0]
    before = await entries(mastery)
    async with all_at_once(mastery):
        for who, menu in [*menus.items()] * 2:
            await who.click(menu, label=labels(menu)[0])
    shooters = sorted(each.embeds[0].author.name for each in public(mastery)[-2:])
    assert shooters == ["Ann → Straw Butt", "Bob → Straw Butt"]
    assert await entries(mastery) == before + 2


async def test_a_gm_acts_for_anyone_from_status_and_passes_no_turn_but_theirs(table):
    await start_a_fight(table)
    status = await table.do(table.gm, "status")
    assert "evad" in (await tap(table.gm, status.messages[0], "Act", "Bandit (×3)", "Evade")).public_text
    assert "Ann to act" in board_text(table)
    await tap(table.gm, status.messages[0], "Act", "Ann", "Evade")
    assert "Bandit (×3) to act" in board_text(table)


async def test_a_menu_works_after_a_restart_and_a_stale_one_says_what_has_changed(table):
    await start_a_fight(table)
    first = turn_card(table)
    menu = (await tap(table.ann, first, "Shoot")).messages[0]
    await table.restart()
    assert "Ann → Bandit 1" in (await tap(table.ann, menu, "Bandit 1")).public_text
    assert first.id not in [each.id for each in public(table)]

    stale = await tap(table.ann, menu, "Bandit 1")
    assert stale.refused
    assert "round 1, and Bandit (×3)'s turn" in stale.text
    for _ in range(2):
        await table.do(table.gm, "turn next")
    assert "Ann is evading" in (await tap(table.ann, menu, "Bandit 1", "Evade")).text


async def test_undo_takes_back_the_deed_and_gives_back_the_turn(table):
    await start_a_fight(table)
    await tap(table.ann, turn_card(table), "Evade")
    await table.do(table.ann, "undo")
    assert "Ann to act" in board_text(table)
    assert "evading" not in board_text(table)
    assert turn_card(table).id == public(table)[-1].id
    assert not (await tap(table.ann, turn_card(table), "Shoot", "Bandit 1")).refused


async def test_undoing_an_earlier_turns_shot_leaves_the_later_turns_alone(table):
    await start_a_fight(table, order="Ann, Bob, Bandit")
    miss(table)
    shot = await tap(table.ann, turn_card(table), "Shoot", "Bandit 1")
    await tap(table.bob, turn_card(table), "Evade")
    await table.do(table.gm, "undo", entry=shot.entry)
    assert await table.quiver(table.ann, "Standard Arrow") == (12, 0, 0, 0)
    assert "Bandit (×3) to act" in board_text(table)
    assert "evading" in board_text(table)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_secrets_change_nothing_on_the_board_the_buttons_or_the_menus(table, ruleset):
    await start_a_fight(table, ruleset)

    async def all_that_ann_sees():
        shown = [turn_card(table), *boards(table), (await table.do(table.ann, "turn show")).messages[0]]
        for deed in ("Shoot", "Strike", "Aim", "Move"):
            shown.append((await tap(table.ann, turn_card(table), deed)).messages[0])
        controls = [each for message in shown for each in controls_of(message)]
        return [*map(text_of, shown), *(each.get("label") or each["options"] for each in controls)]

    before, edited = await all_that_ann_sees(), boards(table)[0].edited_at
    await table.env.advance_time(5)
    for name, position in (("Bandit", "10"), ("Lurker", "1")):
        await table.do(
            table.gm, "npc add", name=name, template="bandit", count=2, position=position, hidden=True
        )
    stats = "dodge 95, melee 95" if ruleset == "mastery" else "defense 25, athletics 9"
    await table.do(table.gm, "npc edit", character="Bandit 1", stats=stats)
    await table.do(table.gm, "evade", character="Lurker")
    assert await all_that_ann_sees() == before
    assert boards(table)[0].edited_at == edited


async def test_a_button_sends_none_of_the_fallen(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    await table.do(table.gm, "gm condition", character="Bandit 2", condition="unconscious")
    reply = await tap(table.gm, turn_card(table), "Attack", "Ann")
    assert "Bandit 1, 3" in reply.text
    assert "passed over" not in reply.text
    assert "Secret" not in reply.text


@pytest.mark.parametrize("apart", ["hidden", "ordered"])
@pytest.mark.parametrize("path", [("Evade",), ("Move", "Move"), ("Attack", "Strike instead", "Run")])
async def test_most_of_the_largest_group_acts_by_button(bands, apart, path):
    t, name = bands, "Spearman of the Eastern March"
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name=name, template="bandit", count=198, position="40")
    if apart == "hidden":
        await t.do(t.gm, "npc edit", character=f"{name} 198", hidden=True)
    await t.do(t.gm, "turn order", names=name if apart == "hidden" else f"{name}, {name} 198")
    before = await entries(t)
    reply = await tap(t.gm, turn_card(t), *path)
    assert not reply.refused, reply.text
    assert await entries(t) == before + 1
    assert "1–197" in reply.text


@pytest.mark.parametrize("defends_later", [False, True])
async def test_one_felled_by_button_just_before_their_turn_is_retested_at_its_end(mastery, defends_later):
    t = mastery
    await t.do(t.gm, "npc add", name="Gob", template="archer", position="30")
    await t.do(t.gm, "npc edit", character="Gob", defence="ignore")
    await t.do(t.ann, "move", to="0")
    shooter, victim, plays = ("Gob", "Ann", t.gm) if defends_later else ("Ann", "Gob", t.ann)
    await t.do(t.gm, "turn order", names=f"{shooter}, {victim}, Bob")
    t.dice.load(**FELLING)
    await tap(plays, turn_card(t), "Attack" if defends_later else "Shoot", victim)
    if defends_later:
        await tap(t.ann, turn_card(t), "Ignore")
        if take := [each for each in labels(turn_card(t)) if each.startswith("Take")]:
            await tap(t.ann, turn_card(t), take[0])
    assert f"{victim}'s turn" in text_of(turn_card(t))
    assert (await state_of(t, victim)).startswith("incapacitated\n")

    t.dice.load(shock=1)
    ended = await tap(t.gm, turn_card(t), "End turn")
    assert f"{victim} comes round" in ended.public_text
    assert "Bob's turn" in text_of(turn_card(t))


async def test_no_arrow_is_spent_on_a_target_who_fell_after_the_menu_was_opened(table):
    await start_a_fight(table)
    menu = (await tap(table.ann, turn_card(table), "Shoot")).messages[0]
    table.dice.load(shock=100)
    await table.do(table.gm, "gm wound", character="Bandit 1", impact="60", aspect="edged", location="skull")
    before = await table.stored()
    refusal = await tap(table.ann, menu, "Bandit 1")
    assert refusal.refused
    assert "Bandit 1 is dead" in refusal.text
    assert await table.stored() == before
    assert not (await tap(table.ann, menu, "Bandit 2")).refused


@pytest.mark.parametrize(
    ("ruleset", "wound"), [("mastery", {"amount": "S3", "location": "thorax"}), ("bands", {"amount": "6"})]
)
async def test_a_groups_figures_are_not_those_of_its_wounded(table, ruleset, wound):
    await start_a_fight(table, ruleset, order="Bandit, Ann, Bob")
    await table.do(table.gm, "gm wound", character="Bandit 1", **wound)
    assert "The figures are for Bandit 2" in (await tap(table.gm, turn_card(table), "Attack")).text


async def test_buttons_that_were_open_before_an_attack_ask_first_for_its_defence(table):
    await start_a_fight(table)
    opened = await table.click(table.ann, await table.do(table.ann, "status"), "Act")
    table.dice.load(attack=22)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Ann")
    for deed in ("Shoot", "Evade"):
        refusal = await table.click(table.ann, opened, deed)
        assert refusal.refused
        assert "Dodge" in refusal.buttons


async def test_a_menu_says_in_a_few_words_that_a_volley_cannot_be_aimed(table):
    await start_a_fight(table)
    await table.do(table.gm, "move", character="Bandit", to="300")
    menu = await tap(table.ann, turn_card(table), "Shoot")
    aimed = await pick(table.ann, menu.messages[0], "Aim at a part", "At the head")
    assert "Bandit 1 · 300 ft · too far to aim at a part" in aimed.text
