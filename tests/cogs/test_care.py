"""/staunch, /treat, /gm time, and their buttons."""

import pytest

from tests.support.overlap import all_at_once

NECK = {"amount": "S3", "location": "neck", "bleeding": True}


@pytest.fixture
async def wound(mastery):
    """The card on which Bob starts to bleed."""
    await mastery.do(mastery.ann, "character edit", stats="physician 50")
    return await mastery.do(mastery.gm, "gm wound", character="Bob", **NECK)


async def staunch(table, who, card):
    offered = await table.click(who, card, "Staunch")
    assert offered.private
    return await table.click(who, offered, offered.buttons[0])


async def bleeds(table, name="Bob"):
    return "(bleeding)" in (await table.do(table.gm, "character show", character=name)).text


async def test_the_end_names_a_bleeder_who_never_acted(mastery, wound):
    assert "Bob is still bleeding" in (await mastery.do(mastery.gm, "gm end")).text


async def test_the_status_shows_a_bleeder_who_is_in_no_encounter(mastery, wound):
    await mastery.do(mastery.gm, "gm end")
    status = await mastery.do(mastery.gm, "status")
    assert "Bob" in status.text
    assert {"Staunch", "5 minutes pass"} <= set(status.buttons)


async def test_the_button_is_wherever_a_bleeder_is_shown(mastery, wound):
    await mastery.do(mastery.bob, "move", to="0")
    status = await mastery.do(mastery.ann, "status")
    sheet = await mastery.do(mastery.ann, "character show", character="Bob")
    end = await mastery.do(mastery.gm, "gm end")
    for card in (wound, status, sheet, end):
        assert "Staunch" in card.buttons, card.text


@pytest.mark.parametrize(
    ("roll", "now", "later"), [(95, True, True), (61, True, True), (11, True, False), (10, False, False)]
)
async def test_a_try_stops_it_now_or_after_the_next_test_or_not_at_all(mastery, wound, roll, now, later):
    mastery.dice.load(physician=roll, blood_loss=10)
    assert not (await staunch(mastery, mastery.ann, wound)).private
    assert await bleeds(mastery) == now
    await mastery.pass_time(minutes=5)
    assert await bleeds(mastery) == later


async def test_a_wound_has_one_try_however_many_click(mastery, wound):
    mastery.dice.load(physician=[61, 61])
    cards = [(who, await mastery.click(who, wound, "Staunch")) for who in (mastery.ann, mastery.bob) * 2]
    async with all_at_once(mastery):
        tries = [await mastery.click(who, card, card.buttons[0]) for who, card in cards]
    assert sum(not each.refused for each in tries) == 1


async def test_the_button_lets_five_minutes_pass_once_and_only_for_a_gm(mastery, wound):
    assert (await mastery.click(mastery.bob, wound, "5 minutes pass")).refused
    mastery.dice.load(blood_loss=[11, 11])
    async with all_at_once(mastery):
        clicks = [await mastery.click(mastery.gm, wound, "5 minutes pass") for _ in range(2)]
    (passed,) = [each for each in clicks if not each.refused]
    assert "Bob loses 1 point of blood and is stunned: S3 neck still bleeds" in passed.public_text
    assert "5 minutes pass" in passed.buttons


async def test_time_that_killed_can_be_undone(mastery, wound):
    before = (await mastery.do(mastery.bob, "character show")).text
    mastery.dice.load(blood_loss=[95, 95])
    assert "Bob is dead, of lost blood, after 10 minutes" in (await mastery.pass_time(minutes=60)).text
    assert "Bob is dead" in (await mastery.refuse(mastery.ann, "staunch", target="Bob")).text
    await mastery.do(mastery.gm, "undo")
    assert (await mastery.do(mastery.bob, "character show")).text == before


async def test_a_gm_is_asked_who_tries_and_may_just_stop_it(mastery, wound):
    asked = await mastery.click(mastery.gm, wound, "Staunch")
    assert (asked.private, asked.buttons) == (True, ["Ann · 50%", "Bob · 5%", "Just stop it"])
    await mastery.click(mastery.gm, asked, "Just stop it")
    assert not await bleeds(mastery)


async def test_several_physicians_share_out_the_bleeders_as_one_entry(mastery, wound):
    await mastery.do(mastery.gm, "npc add", name="Leech", count=2, stats="physician 50")
    await mastery.do(mastery.gm, "gm wound", character="Ann", **NECK)
    mastery.dice.load(physician=[11, 11], blood_loss=[10, 10])
    card = await mastery.do(mastery.gm, "staunch", character="Leech", target="party")
    assert "Leech 1 works on Ann's neck" in card.public_text
    assert "Leech 2 works on Bob's neck" in card.public_text
    await mastery.pass_time(minutes=5)
    assert [await bleeds(mastery, name) for name in ("Ann", "Bob")] == [False, False]


async def test_one_physician_for_the_party_finds_the_bleeder(mastery, wound):
    mastery.dice.load(physician=10)
    await mastery.do(mastery.ann, "staunch", target="party")
    assert not await bleeds(mastery)


async def test_bad_input_is_refused_with_its_cause(mastery, wound):
    for options, cause in (
        ({}, "Ann has no bleeding wound"),
        ({"target": "Nobody"}, "no patient called “Nobody”"),
        ({"target": "Bob", "location": "left foot"}, "left foot"),
        ({"target": "Bob", "modifier": 1000}, "not 1,000"),
        ({"character": "Bob"}, "not your character"),
    ):
        assert cause in (await mastery.refuse(mastery.ann, "staunch", **options)).text
    for length, cause in (
        ({}, "Say how long"),
        ({"days": 2, "minutes": -5}, "each above 0"),
        ({"days": 365, "minutes": 1}, "365 days is the most"),
    ):
        assert cause in (await mastery.refuse(mastery.gm, "gm time", **length)).text


async def test_rules_without_bleeding_say_so(bands):
    assert "no bleeding" in (await bands.refuse(bands.ann, "staunch")).text
    assert "no treatment" in (await bands.refuse(bands.ann, "treat")).text


async def test_time_says_whom_it_passes_over(mastery, wound):
    await mastery.do(mastery.gm, "turn next")
    side = await mastery.thread()
    passed = await mastery.do(mastery.gm, "gm time", minutes=5, channel=side)
    assert "Ann and Bob are in another channel's fight" in passed.text
    assert "neck" not in passed.text


async def test_a_ruling_that_opens_a_wound_has_the_button_and_leaves_it_staunched(mastery):
    t = mastery
    await t.do(t.ann, "character edit", stats="physician 50")
    await t.do(t.bob, "character defence", choice="ignore")
    await t.do(t.ann, "shoot", target="Bob", distance="30")
    t.dice.load(shock=5, physician=10)
    ruling = await t.do(t.gm, "gm rule", location="abdomen", damage=22)
    await staunch(t, t.ann, ruling)
    await t.do(t.gm, "gm rule", outcome="miss")
    again = await t.do(t.gm, "gm rule", location="abdomen", damage=22)
    assert "Treated since, and it stays so: Bob's wound" in again.text
    assert not await bleeds(t)


@pytest.mark.parametrize("typed", [True, False])
async def test_a_poor_try_warns_that_it_would_use_up_the_physicians(mastery, wound, typed):
    t, before = mastery, len(await mastery.log(mastery.gm))
    card = await (t.do(t.bob, "staunch") if typed else t.click(t.bob, wound, "Staunch"))
    assert (card.private, card.buttons) == (True, ["Bob · 5%"])
    assert "Ann has 50%, and would lose their try" in card.text
    assert len(await t.log(t.gm)) == before


async def test_treat_shows_the_chance_first_and_the_sheet_how_the_wound_is_doing(mastery):
    t = mastery
    await t.do(t.ann, "character edit", stats="physician 72")
    card = await t.do(t.gm, "gm wound", character="Bob", amount="G4", location="left calf", aspect="piercing")
    sheet = await t.do(t.bob, "character show")
    assert "G4 left calf: untreated, Healing Rate 2, test in 5 days" in sheet.text
    assert "Ann has 62%, and would lose" in (await t.click(t.bob, sheet, "Treat")).text
    for offered in (await t.do(t.ann, "treat"), await t.click(t.ann, card, "Treat")):
        assert (offered.private, offered.buttons) == (True, ["Ann · 62%"])
        assert "If it fails, the wound bleeds" in offered.text
    t.dice.load(physician=11)
    assert (
        "Ann treats Bob's G4 left calf: Healing Rate 4"
        in (await t.click(t.ann, offered, "Ann · 62%")).public_text
    )
    assert "Treat" not in (await t.do(t.bob, "character show")).buttons
    assert "only one try" in (await t.refuse(t.ann, "treat", target="Bob")).text


async def test_the_gm_is_asked_first_and_only_the_gm(mastery, wound):
    t = mastery
    await t.do(t.gm, "gm wound", character="Ann", amount="M1", location="left calf")
    await t.refuse(t.ann, "gm time", days=3)
    asked = await t.do(t.gm, "gm time", days=3)
    assert (asked.private, asked.buttons) == (True, ["Staunch", "Treat", "Let 3 days pass"])
    assert await bleeds(t)


async def test_three_weeks_are_one_card_with_a_line_each_and_the_rolls_under_details(mastery):
    t = mastery
    await t.do(t.ann, "character edit", stats="physician 72")
    await t.do(t.gm, "gm wound", character="party", amount="S2", location="left calf")
    t.dice.load(physician=[11, 99])
    await t.click(t.ann, await t.do(t.ann, "treat"), "Treat all")
    t.dice.load(healing=[1, 1, 100], infection=[1, 99, 99])
    card = await t.do(t.gm, "gm time", days=21)
    assert card.public_text.splitlines()[1:4] == [
        "21 days pass. It is day 22.",
        "Ann rests: S2 left calf heals.",
        "Bob rests: S2 left calf is infected.",
    ]
    details = await t.click(t.bob, card, "Details")
    assert "Bob, healing (left calf): after 5 days, rolled 100 against" in details.text


@pytest.mark.parametrize("command", ["undo", "gm rule"])
async def test_a_wound_that_is_taken_back_takes_back_the_death_that_it_brought(mastery, command):
    t = mastery
    t.dice.load(shock=5)
    blow = await t.do(t.gm, "gm wound", character="Ann", impact="22", aspect="edged", location="left thigh")
    t.dice.load(blood_loss=[100, 100], shock=[99] * 9)
    assert "Ann is dead" in (await t.pass_time(minutes=30)).text
    if command == "undo":
        await t.click(t.gm, await t.refuse(t.gm, "undo", entry=blow.entry), "Undo all 2")
    else:
        await t.do(t.gm, "gm rule", entry=blow.entry, outcome="miss")
    sheet = (await t.do(t.ann, "character show")).text
    assert "unhurt" in sheet
    assert "fatigue" not in sheet


async def test_a_ruling_says_that_a_death_goes_with_its_wound_and_returns_with_it(mastery):
    t = mastery
    t.dice.load(shock=5)
    blow = await t.do(t.gm, "gm wound", character="Ann", impact="22", aspect="edged", location="left thigh")
    await t.click(t.ann, blow, "Take shock")
    t.dice.load(blood_loss=[100, 100], shock=[99] * 9)
    await t.pass_time(minutes=30)
    assert "Ann is no longer down." in (await t.do(t.gm, "gm rule", entry=blow.entry, outcome="miss")).text
    again = await t.do(t.gm, "gm rule", entry=blow.entry, outcome="dice")
    assert "Ruling · Ann is dead" in again.public_text
    assert "counts from now" not in again.text


@pytest.mark.parametrize(("length", "said"), [({"minutes": 5}, False), ({"days": 21}, True)])
async def test_a_miss_ruled_a_hit_weeks_later_says_when_its_harm_counts_from(either, length, said):
    t = either
    await t.pass_time(days=3)
    await t.do(t.bob, "character defence", choice="ignore")
    t.dice.load(attack=89)
    shot = await t.do(t.ann, "shoot", target="Bob", distance="20")
    await t.pass_time(**length)
    ruling = await t.do(t.gm, "gm rule", entry=shot.entry, damage=4)
    assert ("The blow was 21 days ago, and what this adds counts from now" in ruling.public_text) == said
    assert ("counts from now" in ruling.text) == said


async def test_nobody_is_said_to_rest_while_they_bleed(mastery, wound):
    mastery.dice.load(blood_loss=10)
    assert "Bob loses no blood: S3 neck still bleeds" in (await mastery.pass_time(minutes=5)).text


@pytest.mark.parametrize(
    ("state", "retest", "soonest"),
    [
        ("incapacitated", None, 8 * 60 + 1),
        ("unconscious", None, 12 * 60 + 10),
        ("unconscious", 99, 12 * 60),
        ("unconscious", 100, 2 * 24 * 60),
    ],
    ids=["incapacitated", "unconscious", "extended shock", "coma"],
)
async def test_the_gm_is_asked_first_just_when_shock_could_kill(mastery, state, retest, soonest):
    t = mastery
    await t.do(t.gm, "gm condition", character="Bob", condition=state)
    if retest:
        t.dice.load(shock=retest)
        await t.do(t.gm, "gm time", minutes=10)
    asked = await t.do(t.gm, "gm time", minutes=soonest)
    assert asked.private
    assert "Could die of shock or a coma: Bob." in asked.text
    assert "Time passes" in (await t.do(t.gm, "gm time", minutes=soonest - 1)).public_text
    await t.do(t.gm, "undo")

    worst = {"extended_shock": [100] * 3, "coma": [100] * 2, "coma_days": [1] * 2}
    t.dice.load(shock=99 if state == "unconscious" else 100, **worst)
    assert "Bob is dead" in (await t.click(t.gm, asked, asked.buttons[-1])).public_text


async def test_five_minutes_ask_too_if_they_could_be_someones_last(mastery):
    t = mastery
    await t.do(t.gm, "gm condition", character="Bob", condition="incapacitated")
    t.dice.load(shock=100, extended_shock=100)
    await t.do(t.gm, "gm time", hours=8)
    card = await t.do(t.gm, "gm wound", character="Ann", **NECK)
    assert "Could die" in (await t.click(t.gm, card, "5 minutes pass")).text
    await t.do(t.gm, "gm condition", character="Bob", condition="incapacitated", off=True)
    assert "Time passes" in (await t.click(t.gm, card, "5 minutes pass")).public_text


async def test_a_shock_that_is_still_to_take_is_asked_about(mastery):
    t = mastery
    t.dice.load(shock=99)
    blow = await t.do(t.gm, "gm wound", character="Bob", impact="12", aspect="blunt", location="abdomen")
    assert "Take shock" in blow.buttons
    assert "Could die of shock or a coma: Bob." in (await t.do(t.gm, "gm time", days=1)).text


@pytest.mark.parametrize("roll", [89, 12], ids=["a miss ruled a hit", "a wound raised"])
async def test_a_wound_that_is_ruled_weeks_later_has_cost_no_blood_yet(mastery, roll):
    t = mastery
    await t.do(t.bob, "character defence", choice="ignore")
    t.dice.load(attack=roll, shock=5, impact=1)
    shot = await t.do(t.ann, "shoot", target="Bob", distance="20")
    await t.pass_time(days=21)
    ruling = await t.do(t.gm, "gm rule", entry=shot.entry, damage=22, location="abdomen")
    assert "counts from now" in ruling.public_text
    assert "Staunch" in ruling.buttons
    sheet = (await t.do(t.bob, "character show")).text
    assert "abdomen: bleeding, test in 5 minutes" in sheet
    assert "fatigue" not in sheet


async def test_a_label_reads_well_whatever_its_words(either):
    t = either
    given = await t.do(t.gm, "gm condition", character="Ann", condition="owes Bob", rounds=2)
    assert "Ann has the label “owes Bob” for 2 rounds, with no effect in the rules." in given.text
    lifted = await t.do(t.gm, "gm condition", character="Ann", condition="owes Bob", off=True)
    assert "Ann no longer has the label “owes Bob”." in lifted.text
    await t.do(t.gm, "undo")
    assert "Ann no longer has the label “owes Bob”." in (await t.pass_time(minutes=1)).text


async def test_treat_is_offered_nowhere_while_nobody_could_try(mastery):
    t = mastery

    async def offers():
        asked = await t.do(t.gm, "gm time", days=1)
        cards = [await t.do(t.gm, "status"), await t.do(t.ann, "character show"), asked]
        return [any(each.startswith("Treat") for each in card.buttons) for card in cards]

    await t.do(t.gm, "gm wound", character="Ann", amount="G4", location="skull", aspect="blunt")
    assert await offers() == [True] * 3
    await t.do(t.gm, "gm condition", character="Bob", condition="unconscious")
    assert (await t.run(t.ann, "treat")).refused
    assert await offers() == [False] * 3
