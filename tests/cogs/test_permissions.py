"""Only a campaign's own GMs can run it."""

import re

import discord
import pytest

from tests.support.sweep import commands, controls_in, press, verb_of
from tests.support.table import Reply

CSV = ("items.csv", b"name,kind,range,damage\nBrick,thrown,5,2\n")
AFTER_THE_FIGHT = [
    ("staunch", {"character": "Ann", "target": "Bob"}),
    ("loot", {"character": "Ann", "count": 1}),
    ("loot", {"character": "party", "count": 1}),
    ("quiver make", {"character": "Ann", "item": "Standard Arrow"}),
    ("gm time", {"minutes": 1}),
    ("gm wound", {"character": "Bob", "action": "staunch"}),
]
"""In mastery, each would go through for the GM."""


async def gm_commands(table):
    """Each would go through for the GM."""
    export = await (await table.do(table.gm, "gm export")).file()
    await table.do(table.gm, "encounter save", name="Camp")
    adventure = await (await table.do(table.gm, "encounter export")).file()
    await table.do(table.gm, "encounter delete", name="Camp")
    await table.do(table.gm, "encounter save", name="Ford")
    await table.do(table.gm, "npc save", character="Bandit")
    await table.do(table.gm, "npc add", channel=await table.thread(), name="Poacher")
    return [
        ("gm setup", {"ruleset": "bands", "campaign": "Elsewhere"}),
        ("gm settings", {"name": "open_npcs", "value": "on"}),
        ("gm settings", {"reset": True}),
        ("gm end", {}),
        ("gm rule", {"outcome": "miss"}),
        ("gm modifier", {"name": "fog", "value": -10}),
        ("gm condition", {"character": "Bob", "condition": "prone"}),
        ("gm wound", {"character": "Bob", "amount": "3"}),
        ("gm wound", {"character": "Bob", "impact": "d2"}),
        ("gm homebrew", {}),
        ("gm homebrew", {"file": CSV}),
        ("gm staff", {"user": table.bob}),
        ("gm handover", {"to": table.bob}),
        ("gm resume", {"encounter": "Encounter 2"}),
        ("gm export", {}),
        ("gm import", {"file": ("campaign.json", export)}),
        ("npc add", {"name": "Wolf"}),
        ("npc edit", {"character": "Bandit", "stats": "health 1"}),
        ("npc edit", {"character": "Bandit"}),
        ("npc show", {"character": "Bandit"}),
        ("npc save", {"character": "Bandit"}),
        ("npc library", {}),
        ("npc delete", {"name": "Bandit"}),
        ("encounter save", {"name": "Ford"}),
        ("encounter list", {}),
        ("encounter show", {"name": "Ford"}),
        ("encounter forecast", {}),
        ("encounter export", {}),
        ("encounter import", {"file": ("adventure.json", adventure)}),
        ("encounter start", {"name": "Ford"}),
        ("encounter delete", {"name": "Ford"}),
        ("npc reveal", {"character": "Lurker"}),
        ("npc remove", {"character": "Bandit"}),
        ("turn order", {"names": "Bob"}),
        ("shoot", {"target": "Straw Butt", "character": "Bandit"}),
        ("shoot", {"target": "Straw Butt", "roll": 1}),
        ("shoot", {"target": "Straw Butt", "distance": "500", "allow": True}),
        ("shoot", {"target": "Ann", "distance": "5", "unaware": True}),
        ("strike", {"target": "Straw Butt", "character": "Bandit"}),
        ("strike", {"target": "Straw Butt", "roll": 1}),
        ("strike", {"target": "Ann", "unaware": True}),
        ("cover", {"height": "low", "character": "Bandit"}),
        ("cover", {"height": "high", "character": "party"}),
        ("test", {"skill": "melee", "character": "Bandit"}),
        ("recover", {"everyone": True}),
        ("recover", {"item": "Javelin"}),
        ("character edit", {"player": table.ann}),
        ("quiver add", {"item": "Arrow", "count": 1, "character": "Ann"}),
        ("undo", {"entry": 4}),
    ]


@pytest.fixture
async def busy(bands):
    """A fight in which every kind of question waits on the GM, or on Ann."""
    gm, ann = bands.gm, bands.ann
    await bands.do(gm, "npc add", name="Bandit", template="bandit")
    await bands.do(gm, "npc add", name="Lurker", hidden=True)
    for roll, options in ((99, {}), (11, {"crowd": "Bob"})):
        bands.dice.load(attack=roll)
        await bands.do(ann, "shoot", target="Bandit", distance="5", **options)
    await bands.do(ann, "undo")
    await bands.click(ann, await bands.refuse(ann, "shoot", target="Bandit", distance="500"), "Ask the GM")
    await bands.do(ann, "recover")
    for roll in (98, 12):
        bands.dice.load(attack=roll)
        await bands.do(gm, "shoot", character="Bandit", target="Ann", distance="5")
    return bands


async def outsider(table, kind):
    """Someone with a character here, and no say in running the campaign."""
    if kind == "player":
        return table.bob
    user = table.env.create_user("Olga")
    admins = table.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    olga = table.guild.add_member(user, roles=[admins] if kind == "admin" else [])
    if kind != "admin":
        guild = table.guild if kind == "GM of another campaign" else table.env.create_guild("Other")
        there = olga if guild is table.guild else guild.add_member(user)
        channel = guild.create_text_channel("other")
        await table.do(there, "gm setup", channel=channel, ruleset="bands")
    await table.do(olga, "character create", name="Olga", template="skirmisher")
    return olga


@pytest.mark.parametrize("kind", ["player", "admin", "GM of another campaign", "GM on another server"])
async def test_no_gm_command_or_button_works_for_anyone_else(busy, kind):
    who = await outsider(busy, kind)
    tries = await gm_commands(busy)
    assert {name for name in commands(busy) if name.startswith(("gm ", "npc ", "encounter "))} <= {
        name for name, _ in (*tries, *AFTER_THE_FIGHT)
    }
    for name, options in tries:
        if (kind, name) != ("admin", "gm handover"):
            await busy.refuse(who, name, **options)

    before, verbs = await busy.stored(), set()
    for message, control in controls_in(busy.channel, who).values():
        if verb_of(control) != "details" and not message.flags.ephemeral:
            assert (await press(who, message, control)).refused, control
            verbs.add(verb_of(control))
    assert verbs >= {"answer", "hazards", "rule", "again"}
    assert await busy.stored() == before


async def test_the_gm_can_do_what_the_others_could_not(busy):
    """The sweep above would prove nothing if its commands were simply wrong."""
    await busy.do(busy.gm, "character create", name="Gwen", template="skirmisher")
    await busy.do(busy.gm, "shoot", target="Bandit", distance="5")
    await busy.do(busy.gm, "quiver add", item="Javelin", count=9)
    last = (
        "undo",
        "npc remove",
        "gm end",
        "encounter start",
        "encounter delete",
        "gm resume",
        "gm staff",
        "gm setup",
    )
    tries = await gm_commands(busy)
    for name, options in sorted(tries, key=lambda each: last.index(each[0]) if each[0] in last else -1):
        if name not in ("gm handover", "undo"):
            busy.dice.load(attack=98)
            await busy.do(busy.gm, name, **options)


async def test_after_a_fight_a_player_acts_only_for_their_own_and_time_is_the_gms(mastery):
    gm, bob = mastery.gm, mastery.bob
    await mastery.do(gm, "npc add", name="Bandit", template="bandit")
    await mastery.do(gm, "gm condition", character="Bandit", condition="dead")
    await mastery.do(gm, "gm wound", character="Bob", amount="S3", location="neck", bleeding=True)
    end = await mastery.do(gm, "gm end")
    assert (await mastery.click(bob, end, "5 minutes pass")).refused
    for name, options in AFTER_THE_FIGHT:
        await mastery.refuse(bob, name, **options)
        mastery.dice.load(physician=99)
        await mastery.do(gm, name, **options)


async def test_a_former_gms_private_buttons_and_forms_stop_working(busy):
    status = await busy.do(busy.gm, "status")
    preview = await busy.do(busy.gm, "gm homebrew", file=CSV)
    form = await busy.do(busy.gm, "npc edit", character="Bandit")
    export = await (await busy.do(busy.gm, "gm export")).file()
    offer = await busy.do(busy.gm, "gm import", file=("campaign.json", export))
    await busy.do(busy.gm, "gm handover", to=busy.bob)
    before = await busy.stored()
    for reply in (status, preview, offer):
        for label in reply.buttons:
            pressed = await busy.click(busy.gm, reply, label)
            # Act opens a player's own choices, which change nothing until one is pressed.
            assert pressed.refused or label == "Act", label
            assert not re.search("Bandit|Lurker", " ".join(pressed.buttons)), label
    assert (await busy.submit(busy.gm, form, stats="health 1")).refused
    assert await busy.stored() == before


async def test_a_former_gm_cannot_undo_what_they_did_as_gm(bands):
    await bands.do(bands.gm, "gm wound", character="Bob", amount="3")
    await bands.do(bands.gm, "gm handover", to=bands.bob)
    assert "Approve" in (await bands.do(bands.gm, "undo")).buttons
    assert "health 9/12" in (await bands.do(bands.bob, "character show")).text


async def test_a_cards_buttons_do_not_reach_a_campaign_that_took_over_the_channel(busy):
    controls = controls_in(busy.channel, busy.bob)
    await busy.do(busy.gm, "gm setup", ruleset="bands", campaign="Elsewhere")
    before = await busy.stored()
    for message, control in controls.values():
        assert "belongs to a campaign" in (await press(busy.gm, message, control)).text
    assert await busy.stored() == before


async def test_a_campaign_is_joined_only_by_its_gm_and_only_on_its_server(table):
    await table.do(table.gm, "gm setup", ruleset="bands", campaign="Ours")
    await table.do(table.gm, "character create", name="Gwen")
    second = table.guild.create_text_channel("second")
    await table.refuse(table.ann, "gm setup", channel=second, ruleset="bands", campaign="Ours")
    abroad = table.env.create_guild("Other")
    gwen, there = abroad.add_member(table.gm.user), abroad.create_text_channel("table")
    await table.do(gwen, "gm setup", channel=there, ruleset="bands", campaign="Ours")
    assert "None yet" in Reply(await gwen.slash(there, "character list")).text


async def test_more_gms(mastery):
    await mastery.do(mastery.gm, "gm staff", user=mastery.ann)
    await mastery.do(mastery.ann, "npc add", name="Wolf")
    await mastery.do(mastery.ann, "gm staff", user=mastery.gm, remove=True)
    await mastery.refuse(mastery.gm, "npc add", name="Stag")
    assert "needs a GM" in (await mastery.refuse(mastery.ann, "gm staff", user=mastery.ann, remove=True)).text


async def test_a_gm_role(mastery):
    role = mastery.guild.create_role("Referees")
    referee = mastery.member("Rhea", roles=[role])
    await mastery.refuse(referee, "npc add", name="Wolf")
    await mastery.refuse(mastery.gm, "gm staff", role=mastery.guild.default_role)
    await mastery.do(mastery.gm, "gm staff", role=role)
    await mastery.do(referee, "npc add", name="Wolf")
    await mastery.do(mastery.gm, "gm staff", role=role, remove=True)
    await mastery.refuse(referee, "npc add", name="Stag")


async def test_an_admin_hands_a_campaign_over_in_public(mastery):
    admin = await outsider(mastery, "admin")
    card = await mastery.do(admin, "gm handover", to=mastery.bob)
    assert "Olga hands the campaign over" in card.public_text
    await mastery.do(mastery.bob, "npc add", name="Wolf")
    for who in (admin, mastery.gm):
        await mastery.refuse(who, "npc add", name="Stag")
