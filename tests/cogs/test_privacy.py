"""Downloading and erasing what is stored about a user."""

import json

import pytest

from rules.engine import limits
from tests.support.turns import last_pinged, start_a_fight

NAME = "Quillfeather"


@pytest.fixture
async def user(mastery):
    """A player here, named in every way that the bot can name someone, and the GM of a second campaign."""
    user = mastery.member(NAME)
    await mastery.do(user, "character create", name="Robin", template="archer")
    await mastery.do(mastery.gm, "gm staff", user=user)
    await mastery.do(mastery.gm, "gm staff", user=user, remove=True)
    await mastery.do(mastery.gm, "character edit", character="Bob", player=user)
    await mastery.do(mastery.gm, "npc add", name="Bandit", stats="dodge 77")
    await mastery.do(user, "shoot", target="Bandit", distance="30")
    await mastery.do(user, "undo")
    other = mastery.guild.create_text_channel("other")
    await mastery.do(user, "gm setup", channel=other, ruleset="bands")
    await mastery.do(user, "gm handover", channel=other, to=user)
    return user


async def erase(table, user):
    warning = await table.click(user, await table.do(user, "privacy"), "Erase")
    return await table.click(user, warning, "Erase me")


async def test_the_download_has_every_campaign_and_only_the_users_own_deeds(mastery, user):
    reply = await mastery.click(user, await mastery.do(user, "privacy"), "Download")
    assert reply.private
    data = json.loads(await reply.file())
    assert data["user"] == str(user.id)
    found = {each["campaign"]: each for each in data["campaigns"]}
    assert {name: each["gm"] for name, each in found.items()} == {"table": False, "other": True}
    assert {each["name"] for each in found["table"]["characters"]} == {"Robin", "Bob"}
    entries = found["table"]["entries"]
    assert [(each["kind"], each["by"]) for each in entries] == [
        (k, NAME) for k in ("character", "shot", "request")
    ]
    assert entries[1]["defence"]["chance"] is None


async def test_erasing_leaves_neither_id_nor_name_in_any_file_of_the_database(mastery, user):
    def traces():
        files = mastery.database.parent.glob(f"{mastery.database.name}*")
        stored = b"".join(file.read_bytes() for file in files if not file.name.endswith(("-shm", ".lock")))
        return [each in stored for each in (NAME.encode(), str(user.id).encode(), user.id.to_bytes(8))]

    assert all(traces())
    assert "2 campaigns" in (await erase(mastery, user)).text
    assert not any(traces())
    assert (await mastery.do(user, "privacy")).buttons == []
    assert NAME not in json.dumps(await mastery.log(mastery.gm))


async def test_their_characters_stay_for_the_gm_to_give_away(mastery, user):
    await erase(mastery, user)
    await mastery.refuse(user, "evade", character="Robin")
    await mastery.do(mastery.gm, "character edit", character="Robin", player=mastery.ann)
    assert await mastery.quiver(mastery.ann, "Standard Arrow", character="Robin") == (11, 0, 0, 1)
    await mastery.do(mastery.ann, "evade", character="Robin")


def is_stored(database, text):
    files = database.parent.glob(f"{database.name}*")
    return text.lower().encode() in b"".join(file.read_bytes() for file in files).lower()


@pytest.mark.parametrize("since", ["kept", "renamed", "undone"])
async def test_a_display_name_that_a_character_took_leaves_the_whole_log(mastery, since):
    t, user = mastery, mastery.member(NAME)
    offer = await t.run(user, "shoot", target="Straw Butt")
    await t.click(user, offer, offer.buttons[0])
    made = next(each["id"] for each in await t.log(t.gm) if each["by"] == NAME)
    await t.do(t.ann, "shoot", target=NAME.lower(), distance="30", note=f"For {NAME}!")
    await t.refuse(t.bob, "shoot", target=NAME, distance="9000")
    if since == "renamed":
        await t.do(user, "character edit", name="Robin")
    if since == "undone":
        refusal = await t.refuse(t.gm, "undo", entry=made)
        await t.click(t.gm, refusal, refusal.buttons[0])
    await erase(t, user)
    assert not is_stored(t.database, NAME)
    log = await t.log(t.gm)
    assert NAME not in json.dumps(log)
    assert next(each["actor"] for each in log if each["id"] == made) == "Nameless"
    if since != "undone":
        await t.do(t.gm, "character show", character="Robin" if since == "renamed" else "Nameless")


@pytest.mark.parametrize("is_renamed", [False, True])
async def test_a_display_name_leaves_notes_labels_and_a_gms_own_words(bands, is_renamed):
    t, user = bands, bands.member("Quill")
    offer = await t.run(user, "shoot", target="Straw Butt")
    await t.click(user, offer, offer.buttons[0])
    await t.do(t.ann, "character edit", notes="Quill owes me. ".ljust(1000, "x"))
    await t.do(t.gm, "npc add", name="Spy")
    await t.do(t.gm, "npc edit", character="Spy", notes="Follows Quill")
    await t.do(t.gm, "npc save", character="Spy")
    await t.do(t.gm, "encounter save", name="Alley")
    await t.do(t.ann, "roll", dice="2#d20 to find Quill")
    t.dice.load(attack=11)
    form = await t.pick(t.gm, await t.do(t.ann, "shoot", target="Spy", distance="20"), "own words")
    await t.submit(t.gm, form, text="Quill sneezes")
    if is_renamed:
        await t.do(user, "character edit", name="Robin")
    await erase(t, user)
    assert not is_stored(t.database, "Quill")
    await t.restart()
    assert "Nameless owes me." in (await t.do(t.ann, "character show")).text


@pytest.mark.parametrize("took_the_name", [True, False])
async def test_a_display_name_leaves_the_labels_modifiers_and_notes_of_their_character(either, took_the_name):
    t, user = either, either.member("Quill")
    if took_the_name:
        offer = await t.run(user, "shoot", target="Straw Butt")
        await t.click(user, offer, offer.buttons[0])
    else:
        await t.do(user, "character create", name="Robin", template="archer")
    theirs = "Quill" if took_the_name else "Robin"
    await t.do(user, "character edit", notes="Played by Quill")
    label = await t.do(user, "character condition", condition="Quill's curse")
    await t.do(user, "character condition", condition="owed by quill".ljust(limits.NAME - 1, "!"), rounds=3)
    await t.do(user, "character condition", condition="Quill was here")
    await t.do(user, "character condition", condition="Quill was here", off=True)
    await t.do(t.gm, "gm modifier", name="Quill's luck", value=5, shooter=theirs, rounds=3)
    await t.do(t.gm, "gm modifier", name="Quill ducks", value=-5, target=theirs)
    await t.do(user, "move", to="0")
    await t.do(t.gm, "npc add", name="Spy", template="bandit", position="20")
    await t.do(t.gm, "encounter save", name="Alley")
    shot = await t.do(user, "shoot", target="Spy")
    await t.do(t.gm, "shoot", character="Bob", target=theirs, distance="20")
    await t.do(t.gm, "gm modifier", name="Quill ducks", value=0, target=theirs)
    await erase(t, user)
    assert not is_stored(t.database, "Quill")

    await t.restart()
    theirs = "Nameless" if took_the_name else "Robin"
    sheet = (await t.do(t.gm, "character show", character=theirs)).text
    assert "Played by Nameless" in sheet
    assert "Nameless's curse" in sheet
    assert "Nameless's luck +5" in (await t.do(t.gm, "gm rule", entry=shot.entry, modifier=1)).text
    await t.do(t.gm, "undo", entry=label.entry)
    await t.pass_time(minutes=5)
    sheet = (await t.do(t.gm, "character show", character=theirs)).text
    assert "curse" not in sheet
    assert "owed by" not in sheet


async def test_a_name_that_no_character_took_is_left_in_what_is_on_others(bands):
    t, user = bands, bands.member("Will")
    await t.do(user, "character create", name="Robin", template="archer")
    await t.do(t.ann, "character edit", notes="Bob will pay")
    await t.do(t.gm, "gm modifier", name="Iron will", value=5, shooter="Ann")
    await erase(t, user)
    assert "Bob will pay" in (await t.do(t.ann, "character show")).text
    assert "Iron will" in (await t.do(t.gm, "status")).text


async def test_the_gm_is_waited_for_in_place_of_someone_erased(table):
    t = table
    await start_a_fight(t, order="Bob, Ann, Bandit")
    await erase(t, t.ann)
    await t.do(t.bob, "turn next")
    assert last_pinged(t) == {t.gm.id}
    await t.do(t.gm, "shoot", character="Bandit 1", target="Nameless")
    status = await t.do(t.gm, "status")
    assert "GM: it is Nameless's turn" in status.text
    assert "GM: choose a defence for Nameless" in status.text
    assert not any(each.startswith("Remind") for each in status.buttons)
