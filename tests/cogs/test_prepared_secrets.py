"""What a GM has prepared stays theirs where it meets files, threads and a change of mind."""

import json

import discord
import pytest

from tests.support.table import text_of


async def brew_secrets(table):
    for name, line in (
        ("Venomtip", "kind ammunition, type arrow, secret yes"),
        ("Nightbow", "kind launcher, takes arrow, range 40, damage 3, secret yes"),
    ):
        await table.click(table.gm, await table.do(table.gm, "gm homebrew", name=name, line=line), "Apply")


async def sheet(table, who, character):
    return json.loads(await (await table.do(who, "character export", character=character)).file())


@pytest.mark.parametrize("spelt", [str, str.lower, " {} ".format])
async def test_a_players_file_cannot_bring_in_secret_gear(bands, spelt):
    await brew_secrets(bands)
    wanted = await sheet(bands, bands.ann, "Ann") | {
        "gear": [spelt("Nightbow"), "Dagger"],
        "quiver": {spelt("Venomtip"): {"serviceable": 5}, "Heirloom": {"serviceable": 1}},
    }
    file = ("ann.json", json.dumps(wanted).encode())

    assert "Left out" in (await bands.do(bands.ann, "character import", file=file, name="Twin")).text
    twin = await sheet(bands, bands.ann, "Twin")
    assert (twin["gear"], list(twin["quiver"])) == (["Dagger"], [])
    assert not await bands.suggest(bands.ann, "quiver add", "item", "venom")

    await bands.do(bands.gm, "character import", file=file, name="Gift")
    gift = await sheet(bands, bands.gm, "Gift")
    assert "Nightbow" in gift["gear"]
    assert "Venomtip" in gift["quiver"]


async def test_the_gm_is_warned_of_homebrew_that_a_saved_npc_needs(bands):
    gm = bands.gm
    await brew_secrets(bands)
    await bands.do(gm, "npc add", name="Morgath", gear="Shortbow, 9 Venomtip")
    await bands.do(gm, "npc save", character="Morgath", name="Villain")
    await bands.do(gm, "encounter save", name="Ford")
    await bands.do(gm, "gm end", field="lost")
    assert "Venomtip" in (await bands.do(gm, "encounter show", name="Ford")).text

    preview = await bands.do(gm, "gm homebrew", remove="Venomtip")
    assert "Still carried by Villain and Morgath" in preview.text
    await bands.click(gm, preview, "Apply")
    await bands.do(gm, "gm settings", name="open_npcs", value="on")
    for command, options in (("npc add", {"template": "Villain"}), ("encounter start", {"name": "Ford"})):
        reply = await bands.do(gm, command, **options)
        assert "of no use until a GM adds them with /gm homebrew: Venomtip" in reply.text
        assert "Venomtip" not in reply.public_text


@pytest.mark.parametrize("is_member", [False, True])
async def test_a_private_thread_pings_only_its_members(bands, is_member):
    gm = bands.gm
    await bands.do(gm, "npc add", template="bandit", position="20")
    await bands.do(gm, "encounter save", name="Ford")
    await bands.do(gm, "gm end")
    made = await bands.bot.get_channel(bands.channel.id).create_thread(
        name="study", type=discord.ChannelType.private_thread
    )
    for member in (gm, bands.ann) if is_member else (gm,):
        await made.add_user(discord.Object(member.id))
    await bands.env.settle()
    thread = next(each for each in bands.channel.threads if each.id == made.id)

    before = len(bands.env.http_requests)
    await bands.do(gm, "encounter start", channel=thread, name="Ford")
    assert (f"<@{bands.ann.id}>" in text_of(thread.history(viewer=gm)[-1])) == is_member
    await bands.do(gm, "shoot", channel=thread, character="Bandit", target="Bob")
    await bands.do(gm, "turn next", channel=thread)
    assert "Bob's turn" in "".join(map(text_of, thread.history(viewer=gm)))

    bodies = (each.json or {} for each in bands.env.http_requests[before:])
    allowed = (body.get("data", body).get("allowed_mentions", {}) for body in bodies)
    pinged = {int(user) for each in allowed for user in each.get("users", ())}
    assert pinged - {gm.id} == ({bands.ann.id} if is_member else set())


async def test_open_npcs_shows_secret_gear_on_no_sheet_and_in_no_sum(mastery):
    t, gm = mastery, mastery.gm
    await t.do(gm, "gm settings", name="open_npcs", value="on")
    for name, like in (
        ("Dread Shield", "Round Shield"),
        ("Dread Mail", "Mail Byrnie"),
        ("Dread Axe", "Handaxe"),
    ):
        await t.click(gm, await t.do(gm, "gm homebrew", name=name, like=like, line="secret yes"), "Apply")
    gear = "Dread Shield, Dread Mail, Dread Axe"
    await t.do(gm, "npc add", name="Villain", stats="melee 77, dodge 1", gear=gear)

    t.dice.load(attack=11, defence=99)
    attacks = [await t.do(gm, "strike", character="Villain", target="Bob", unaware=True)]
    t.dice.load(attack=11, defence=99)
    attacks.append(await t.do(t.ann, "strike", target="Villain"))

    async def shown_to(who):
        replies = [await t.click(who, each, "Details") for each in attacks]
        replies.append(await t.do(who, "character show", character="Villain"))
        replies.append(await t.do(who, "odds", character="Ann", target="Villain", strike=True))
        return "\n".join(each.text for each in replies)

    seen = await shown_to(t.ann) + "".join(each.public_text for each in attacks)
    assert "77" in seen
    assert "Dread" not in seen
    known = await shown_to(gm)
    assert all(name in known for name in ("Dread Shield +", "Dread Mail", "Dread Axe"))


async def test_a_guessed_secret_is_imported_like_any_unknown_item(bands):
    await brew_secrets(bands)
    told = []
    for name, guess in (("Twin", "Nightbow"), ("Triplet", "Noonbow")):
        file = ("ann.json", json.dumps(await sheet(bands, bands.ann, "Ann") | {"gear": [guess]}).encode())
        reply = await bands.do(bands.ann, "character import", file=file, name=name)
        shown = await bands.do(bands.ann, "character show", character=name)
        text = reply.text.replace(f"#{reply.entry}", "") + shown.text
        told.append(text.replace(guess, "it").replace(name, "them"))
    assert told[0] == told[1]


@pytest.mark.parametrize("undone", [False, True])
async def test_a_secret_outlasts_its_entry(bands, undone):
    t, gm = bands, bands.gm
    await t.do(gm, "gm settings", name="open_npcs", value="on")
    preview = await t.do(gm, "gm homebrew", name="Venomtip", line="kind ammunition, type arrow, secret yes")
    await t.click(gm, preview, "Apply")
    made = (await t.log(gm))[-1]["id"]
    await t.do(gm, "npc add", name="Morgath", gear="Shortbow, 9 Venomtip")
    if undone:
        await t.do(gm, "undo", entry=made)
    else:
        await t.click(gm, await t.do(gm, "gm homebrew", remove="Venomtip"), "Apply")
    assert not await t.suggest(gm, "gm homebrew", "remove", "venom")
    await t.restart()

    assert "Venomtip" in (await t.do(gm, "character show", character="Morgath")).text
    for command in ("character show", "quiver show", "quiver history"):
        assert "Venomtip" not in (await t.do(t.ann, command, character="Morgath")).text
    await t.do(gm, "gm wound", character="Morgath", amount="99")
    ended = await t.do(gm, "gm end")
    assert "Loot" in ended.buttons
    assert "Venomtip" not in ended.public_text + json.dumps(await t.log(t.ann))
    assert not await t.suggest(t.ann, "loot", "item", "venom")
    assert "Venomtip" not in (await t.refuse(t.ann, "loot", item="venom")).text


@pytest.mark.parametrize("has_players", [False, True])
async def test_an_export_from_where_a_gm_prepares_opens_nothing_to_the_table(table, has_players):
    t, gm, study = table, table.gm, table.guild.create_text_channel("study")
    await t.do(gm, "gm setup", ruleset="bands", campaign="Vale")
    if has_players:
        await t.do(t.ann, "character create", name="Ann", template="archer")
        await t.do(gm, "npc add", name="Ferryman")
    await t.do(gm, "gm setup", channel=study, ruleset="bands", campaign="Vale")
    await t.do(gm, "npc add", channel=study, name="Morgath")
    file = await (await t.do(gm, "gm export", channel=study)).file()

    t.channel = t.guild.create_text_channel("new")
    await t.do(gm, "gm import", file=("c.gz", file))
    await t.do(t.bob, "character create", name="Bob", template="archer")
    if has_players:
        status = (await t.do(t.bob, "status")).text
        assert ("Ferryman" in status, "Morgath" in status) == (True, False)
        (label,) = await t.suggest(gm, "gm resume", "encounter", "morg")
        await t.do(gm, "gm resume", encounter=label)
    await t.do(t.bob, "move", to="7")
    log = json.dumps(await t.log(t.bob))
    assert "Bob moves" in log
    assert "Morgath" not in log
    assert "Morgath" in json.dumps(await t.log(gm))
