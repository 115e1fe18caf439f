"""/roll, and /test of whatever a pasted sheet holds."""

import json

import pytest

SHEETS = [
    (
        "STR 13 END 12 DEX 14 AGL 11 PER 15 CML 9 AUR 10 WIL 12 REA 11 CRE 10 EMP 9 ELO 8 MOR 12 VOI 10\n"
        "Archery ML 65\nDodge 50%\nRiding 35\nPhysician 20",
        {"reasoning": 11, "comeliness": 9, "archery": 65, "dodge": 50, "riding": 35, "physician": 20},
    ),
    (
        "Attributes\nStrength: 12\nComeliness: 14\n\nSkills:\n- Archery: 65\n- Basket weaving: 30",
        {"strength": 12, "comeliness": 14, "archery": 65, "basket weaving": 30},
    ),
    (
        "Str 12, Dex 13; Archery 65% | Dodge 50%. Awareness=55",
        {"strength": 12, "dexterity": 13, "archery": 65, "dodge": 50, "awareness": 55},
    ),
    (
        "**Archery** 65\n**Dodge** 50\n• Stealth – 45\n* Survival - 40",
        {"archery": 65, "dodge": 50, "stealth": 45, "survival": 40},
    ),
    (
        "REA\t11\nArchery (65)\nInitiative [45]\nPhysician ..... 30",
        {"reasoning": 11, "archery": 65, "initiative": 45, "physician": 30},
    ),
]


async def stats_of(table, name):
    export = await table.do(table.ann, "character export", character=name)
    return json.loads(await export.file())["stats"]


@pytest.mark.parametrize(("sheet", "stats"), SHEETS)
async def test_a_sheet_is_read_from_an_option_and_from_the_form(mastery, sheet, stats):
    # Discord turns the line breaks in an option into spaces.
    await mastery.do(mastery.ann, "character create", name="Pasted", stats=sheet.replace("\n", " "))
    form = await mastery.do(mastery.ann, "character edit", character="Ann")
    assert not (await mastery.submit(mastery.ann, form, stats=sheet)).refused
    for name in ("Pasted", "Ann"):
        assert (await stats_of(mastery, name)).items() >= stats.items()
    assert "climbing" not in (await mastery.do(mastery.ann, "character show", character="Pasted")).text


async def test_the_tables_own_skill_is_pointed_out_and_tested_but_a_misspelling_is_refused(mastery):
    assert "your table's own" in (await mastery.do(mastery.ann, "character edit", stats="Tatting 30")).text
    assert "Tatting 30, rolled" in (await mastery.do(mastery.ann, "test", skill="tatting")).text
    refusal = await mastery.refuse(mastery.ann, "character edit", stats="Physican 30")
    assert "Did you mean physician" in refusal.text


async def test_the_party_is_tested_as_one_entry(mastery):
    mastery.dice.load(reasoning=[11, 61])
    card = await mastery.do(mastery.gm, "test", skill="REA", character="party")
    assert "Ann tests reasoning and succeeds" in card.public_text
    assert "Bob tests reasoning and fails" in card.public_text
    assert [each["kind"] for each in await mastery.log(mastery.gm)].count("test") == 1


async def test_a_sum_shows_each_die(bands):
    bands.dice.load(roll=[3, 5, 2])
    card = await bands.do(bands.ann, "roll", dice="2d6 + d4 - 1", note="for luck")
    assert "Ann rolls 2d6 (3, 5) + d4 (2) − 1 = 9" in card.public_text
    assert "for luck" in card.public_text


async def test_a_private_roll_reaches_only_the_roller_and_the_gms_log(bands):
    await bands.do(bands.ann, "evade")
    bands.dice.load(roll=17)
    card = await bands.do(bands.ann, "roll", dice="d20", private=True)
    assert (card.private, "Rolled 17" in card.text) == (True, True)
    assert "d20" in (await bands.do(bands.gm, "log")).text
    assert "d20" not in (await bands.do(bands.bob, "log")).text
    assert "your private roll" in (await bands.refuse(bands.ann, "undo")).text
    assert "no entry" in (await bands.refuse(bands.bob, "undo", entry=card.entry)).text


async def test_a_bad_roll_is_refused_with_its_cause(bands):
    for dice, cause in (
        *((text, "not a sum of dice") for text in ("banana", "5", "2d6 +", "2d6*", "2d6 3", "4d6r1")),
        ("21d6", "from 1 to 20"),
        ("11d6 + 10d4", "from 1 to 20"),
        ("d0", "from 1 to 100"),
        ("d101", "from 1 to 100"),
        ("d6+1000", "not 1,000"),
        ("d6" + "+1" * 200, "300 characters"),
    ):
        assert cause in (await bands.refuse(bands.ann, "roll", dice=dice)).text
    assert "1,000 characters" in (await bands.refuse(bands.ann, "roll", dice="d6", note="x" * 1001)).text


async def test_a_repeated_roll_has_every_total_in_its_title_and_its_label_stays_text(bands):
    bands.dice.load(roll=[6, 1, 4, 2, 3, 3])
    card = await bands.do(bands.ann, "roll", dice="2#3d6dl1 luck @everyone")
    assert "Rolled 10, 6 · luck" in card.public_text
    assert "3d6dl1 (6, 4; dropped 1) = 10" in card.public_text
    assert "@everyone" not in card.messages[0].embeds[0].title


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {"dice": "20#20d100"}), ("shoot", {"target": "Straw Butt"})]
)
async def test_a_note_of_a_thousand_characters_is_kept_whole(bands, command, options):
    note = ("She waits, *and then* lets go. " * 40)[:1000]
    card = await bands.do(bands.ann, command, note=note, **options)
    if command == "roll":
        card = await bands.click(bands.ann, await bands.click(bands.ann, card, "Details"), "Next")
    assert note in card.text


async def test_a_player_sneaks_past_guards_and_learns_nothing_of_their_numbers(mastery):
    await mastery.do(mastery.gm, "npc add", name="Guard", count=3, stats="awareness 57")
    await mastery.do(mastery.gm, "npc add", name="Lurker", hidden=True)
    await mastery.do(mastery.ann, "character edit", stats="stealth 60")
    mastery.dice.load(test=[10, 91, 92, 20])
    card = await mastery.do(mastery.ann, "test", skill="stealth", against="Guard")
    assert "Guard 1–2 are unaware of Ann.\nGuard 3 is aware of Ann." in card.public_text
    assert ("Stealth 60" in card.text, "57" in card.text) == (True, False)
    refusal = await mastery.refuse(mastery.ann, "test", skill="stealth", against="Lurker")
    assert "There is no combatant" in refusal.text


@pytest.mark.parametrize("options", [{"private": True}, {"against": "Lurker"}])
async def test_the_party_is_tested_unseen(mastery, options):
    await mastery.do(mastery.gm, "npc add", name="Lurker", hidden=True)
    card = await mastery.do(mastery.gm, "test", skill="awareness", character="party", **options)
    assert (card.private, "Bob tests awareness" in card.text) == (True, True)
    assert "test" not in [each["kind"] for each in await mastery.log(mastery.ann)]


async def test_acrobatics_stands_in_for_jumping_if_it_is_better(mastery):
    t = mastery
    assert "(Jumping " in (await t.do(t.ann, "test", skill="jumping")).text
    await t.do(t.ann, "character edit", stats="acrobatics 70")
    assert "(Acrobatics 70" in (await t.do(t.ann, "test", skill="jumping")).text


async def test_the_dead_are_passed_over_when_the_party_is_tested(mastery):
    t = mastery
    await t.do(t.gm, "gm condition", character="Bob", condition="dead")
    assert "Bob is dead" in (await t.refuse(t.bob, "test", skill="strength")).text
    assert "Bob tests" not in (await t.do(t.gm, "test", skill="awareness", character="party")).text
