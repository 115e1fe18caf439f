"""A GM prepares in a private channel during the week, and plays at the table at the weekend."""

import json
import re

import pytest
from discord import AppCommandOptionType as Type

from data.catalogue import book
from rules.engine import limits
from tests.support.sweep import commands, required
from tests.support.table import text_of
from tests.support.turns import turn_card


async def brew(table, name, line):
    await table.click(table.gm, await table.do(table.gm, "gm homebrew", name=name, line=line), "Apply")


async def open_study(table):
    """Returns a way for the GM to give commands in a second channel of the campaign."""
    channel = table.guild.create_text_channel("study")
    (campaign,) = await table.suggest(table.gm, "gm setup", "campaign")
    await table.do(table.gm, "gm setup", channel=channel, ruleset="mastery", campaign=campaign)

    async def study(command, /, **options):
        return await table.do(table.gm, command, channel=channel, **options)

    return study


async def prepare(table):
    study = await open_study(table)
    await brew(table, "Rending Claws", "kind melee, strikes rake d10+4 edged length 3 skill 60, secret yes")
    await study("npc add", name="Morgath", template="knight", stats="melee 88", position="150")
    await study("npc save", character="Morgath")
    await study("npc add", template="bandit", count=6, position="120")
    await study("cover", height="low", character="Bandit")
    await study("gm modifier", name="drizzle", value=-10)
    await study("encounter save", name="Ford")
    await study("gm end")
    await study(
        "npc add", name="Troll", body="gorilla", scale=1.6, hide=7, gear="Rending Claws", position="4"
    )
    await study("npc save", character="Troll")
    await study("encounter save", name="Trollbridge")
    await study("gm end")
    await study("npc add", template="Morgath", position="60")
    await study("npc add", name="Lurker", template="crossbowman", hidden=True, position="80 30")
    await study("move", character="party", to="10")
    await study("encounter save", name="Showdown")
    return study


async def test_three_encounters_are_prepared_and_each_is_played_with_one_command(mastery):
    table, gm = mastery, mastery.gm
    await prepare(table)
    await table.restart()
    listing = (await table.do(gm, "encounter list")).text
    assert "Ford · Morgath and Bandit 1–6" in listing
    assert "3 of 100" in listing

    started = await table.do(gm, "encounter start", name="Ford")
    assert all(each in started.public_text for each in ("Morgath", "Bandit", "drizzle"))
    assert "Round 1" in text_of(turn_card(table))
    assert "Ford" not in started.public_text
    assert "120 ft" in (await table.do(table.ann, "shoot", target="Bandit 1")).text
    await table.do(gm, "gm end")

    await table.do(gm, "encounter start", name="Showdown")
    assert "88" in (await table.do(gm, "npc show", character="Morgath")).text
    assert "50 ft" in (await table.do(table.ann, "shoot", target="Morgath")).text

    refusal = await table.refuse(gm, "encounter start", name="Trollbridge")
    await table.click(gm, refusal, "Fled: end it and start")
    await table.do(gm, "strike", character="Troll", target="Ann")
    assert (await table.log(gm))[-1]["weapon"] == "Rending Claws"


async def test_a_start_is_undone_by_a_bare_undo(bands):
    await bands.do(bands.gm, "npc add", template="bandit", count=2, position="40")
    await bands.do(bands.gm, "encounter save", name="Road")
    await bands.do(bands.gm, "gm end")
    before = (await bands.stored())[0]
    shown = await bands.do(bands.gm, "encounter show", name="Road")
    assert "Bandit 1–2 · at 40 m" in shown.text
    await bands.click(bands.gm, shown, "Start it here")
    assert "Bandit" in (await bands.do(bands.ann, "status")).text
    await bands.do(bands.gm, "undo")
    assert (await bands.stored())[0] == before


async def all_that_ann_can_learn(table, near_misses, **about):
    """Every suggestion, the files, and each command's answer to a name that is nearly a secret one."""
    seen = []
    for name, command in commands(table).items():
        for option in command.parameters:
            for typed in ("", *(each[:3] for each in near_misses)) if option.autocomplete else ():
                if option.type is Type.string:
                    seen += await table.suggest(table.ann, name, option.name, typed)
            if option.name in ("name", "template", "item", "ammo", "weapon", "gear", "target"):
                for typed in near_misses if not option.choices else ():
                    options = required(table, command) | {option.name: typed}
                    seen.append((await table.run(table.ann, name, **options)).text)
    for name in ("status", "log", "npc library", "encounter list", "encounter export", "turn show"):
        seen.append((await table.run(table.ann, name)).text)
    for topic in ("gear", "bestiary"):
        seen += await pages(table, table.ann, await table.do(table.ann, "help", topic=topic))
    for form in ("json", "csv"):
        seen.append((await (await table.do(table.ann, "log", format=form)).file()).decode())
    for name in ("character show", "quiver show", "quiver history") if about else ():
        seen.append((await table.run(table.ann, name, **about)).text)
    if about:
        seen.append((await (await table.do(table.ann, "character export", **about)).file()).decode())
    return "\n".join([*seen, *map(text_of, table.channel.history(viewer=table.ann))])


async def pages(table, who, reply):
    texts = [reply.text]
    while "Next" in reply.buttons:
        await table.click(who, reply, "Next")
        texts.append(reply.text)
    return texts


async def test_preparing_leaves_no_trace_for_a_player(mastery):
    await prepare(mastery)
    await mastery.do(mastery.gm, "gm settings", name="open_npcs", value="on")
    seen = await all_that_ann_can_learn(mastery, ["Morgat", "Showdow", "Rending Claw"])
    assert not re.findall("Morgath|Troll|Lurker|Showdown|Rending Claws|drizzle|Bandit 1|now plays in", seen)


SECRET_GEAR = {
    "mastery": ("kind launcher, takes arrow, range 200", "kind ammunition, type arrow, impact d8"),
    "bands": ("kind launcher, takes arrow, range 40, damage 3", "kind ammunition, type arrow"),
}


@pytest.mark.parametrize("ruleset", SECRET_GEAR)
async def test_secret_gear_is_unknown_until_a_character_holds_it(table, ruleset):
    gm, villain = table.gm, {"character": "Villain"}
    await table.set_up(ruleset)
    await table.do(gm, "gm settings", name="open_npcs", value="on")
    for name, line in zip(("Nightbow", "Venomtip"), SECRET_GEAR[ruleset], strict=True):
        await brew(table, name, f"{line}, bonus 5, secret yes")
    await table.do(gm, "npc add", name="Villain", gear="Nightbow, 9 Venomtip", position="30")
    await table.do(gm, "move", character="party", to="0")
    await table.do(gm, "character unequip", item="Nightbow", **villain)
    await table.do(gm, "character equip", item="Nightbow", **villain)
    await table.do(gm, "quiver add", item="Venomtip", count=2, **villain)
    shot = await table.do(gm, "shoot", target="Bob", unaware=True, **villain)
    details = await table.click(table.ann, shot, "Details")
    await table.do(gm, "gm end", keep="Villain")
    await table.do(gm, "recover", **villain)

    seen = details.text + await all_that_ann_can_learn(table, ["Nightbo", "Venomti"], **villain)
    assert not re.findall(".*(?:Nightbow|Venomtip).*", seen)

    await table.do(gm, "quiver give", to="Ann", item="Venomtip", count=1, **villain)
    assert await table.suggest(table.ann, "quiver add", "item", "venom")
    assert not await table.suggest(table.bob, "quiver add", "item", "venom")


async def test_the_gm_is_told_of_the_never_revealed_and_can_keep_them_next_week(mastery):
    table, gm = mastery, mastery.gm
    await table.do(gm, "npc add", name="Lurker", template="assassin", hidden=True)
    ended = await table.do(gm, "gm end")
    assert "Lurker" in ended.text
    assert "Lurker" not in ended.public_text
    assert ended.holding("Keep them").ephemeral
    await table.restart()
    assert (await table.click(gm, ended, "Keep them")).private
    assert (await table.click(gm, ended, "Keep them")).refused
    assert "Lurker" in (await table.do(gm, "npc reveal", character="Lurker")).public_text


async def test_the_library_is_listed_suggested_and_deleted_from(bands):
    gm = bands.gm
    await bands.do(gm, "npc add", name="Morgath", template="knight", stats="health 77")
    assert (await bands.do(gm, "npc save", character="Morgath")).private
    assert (await bands.suggest(gm, "npc add", "template"))[0].startswith("Morgath · saved")
    assert "Morgath" in (await bands.do(gm, "npc library")).text
    assert "health 77" in (await bands.do(gm, "npc library", name="morg")).text
    await bands.refuse(gm, "npc edit", character="Morgath", hide=3)
    await bands.do(gm, "npc delete", name="Morgath")
    await bands.refuse(gm, "npc add", name="Twin", template="Morgath")


async def test_every_template_is_in_the_help_and_is_found_by_what_it_is(mastery):
    first = await mastery.do(mastery.ann, "help", topic="bestiary")
    text = "\n".join(await pages(mastery, mastery.ann, first))
    assert all(name in text for name, _ in book("mastery").templates.containing(""))
    assert any(
        each.startswith("baboon")
        for each in await mastery.suggest(mastery.gm, "npc add", "template", "monkey")
    )


@pytest.mark.parametrize("group", ["encounter", "gm"])
async def test_what_is_prepared_travels_to_another_campaign(mastery, group):
    table, other = mastery, mastery.guild.create_text_channel("other")
    await prepare(table)
    file = ("download", await (await table.do(table.gm, f"{group} export")).file())
    if group == "gm":
        await table.do(table.bob, "gm import", channel=other, file=file)
    else:
        await table.do(table.bob, "gm setup", channel=other, ruleset="mastery")
        before = await table.stored()
        preview = await table.do(table.bob, "encounter import", channel=other, file=file)
        assert "Add 3 encounters: Ford, Showdown and Trollbridge" in preview.text
        assert "Add Rending Claws" in preview.text
        assert await table.stored() == before
        await table.click(table.bob, preview, "Apply")
    await table.do(table.bob, "encounter start", channel=other, name="Trollbridge")
    await table.do(table.bob, "strike", channel=other, character="Troll", target="Straw Butt")
    await table.do(table.bob, "npc add", channel=other, template="Morgath")


async def test_only_a_gm_reads_or_changes_what_is_prepared(mastery):
    await prepare(mastery)
    file = ("adventure.json", await (await mastery.do(mastery.gm, "encounter export")).file())
    await mastery.do(mastery.gm, "npc add", name="Guard")
    for command, options in (
        *((f"encounter {verb}", {"name": "Ford"}) for verb in ("save", "start", "show", "delete", "export")),
        *((f"npc {verb}", {"name": "Troll"}) for verb in ("library", "delete")),
        ("encounter list", {}),
        ("encounter import", {"file": file}),
        ("npc library", {}),
        ("npc save", {"character": "Guard"}),
    ):
        assert "Only this campaign's GM" in (await mastery.refuse(mastery.ann, command, **options)).text


async def test_the_largest_library_is_paged_and_the_largest_encounter_starts(bands):
    """The harness holds each message to Discord's sizes."""
    gm, long = bands.gm, "**🏹** @here " * 5
    members = [{"name": f"{long}{n}", "at": {"x": n}, "hidden": n % 2 == 1} for n in range(198)]
    small = {"npcs": [{"members": members[:1], "sheet": {}}]}
    adventure = {
        "format": 1,
        "ruleset": "bands",
        "npcs": {f"{long}{n}": {"gear": ["Shortbow"]} for n in range(limits.SAVED_NPCS)},
        "encounters": {f"{long}{n}": small for n in range(limits.SAVED_ENCOUNTERS - 1)}
        | {"Horde": {"npcs": [{"members": [each], "sheet": {}} for each in members]}},
    }
    preview = await bands.do(gm, "encounter import", file=("a.json", json.dumps(adventure).encode()))
    await bands.click(gm, preview, "Apply")
    for command, count in (("npc library", limits.SAVED_NPCS), ("encounter list", limits.SAVED_ENCOUNTERS)):
        text = "\n".join(await pages(bands, gm, await bands.do(gm, command)))
        assert text.count(" · ") == count
    assert "198 NPCs" in (await bands.do(gm, "encounter show", name="Horde")).text
    await bands.do(gm, "encounter start", name="Horde")
    assert "Round 1" in text_of(turn_card(bands))
    assert "limit of 100" in (await bands.refuse(gm, "encounter save", name="One more")).text


async def test_time_passes_for_a_character_who_is_only_placed_in_the_study(mastery):
    study = await open_study(mastery)
    await study("move", character="Bob", to="0")
    await mastery.do(mastery.gm, "gm wound", character="Bob", amount="S3", location="neck", bleeding=True)
    await mastery.do(mastery.gm, "gm end")
    mastery.dice.load(blood_loss=11)
    assert "of blood" in (await mastery.pass_time(minutes=5)).text


async def test_a_saved_condition_still_ends_after_its_rounds(mastery):
    gm = mastery.gm
    await mastery.do(gm, "npc add", name="Orc", template="bandit")
    await mastery.do(gm, "gm condition", character="Orc", condition="prone", rounds=1)
    await mastery.do(gm, "gm condition", character="Orc", condition="unaware")
    await mastery.do(gm, "encounter save", name="Ford")
    await mastery.do(gm, "gm end")
    await mastery.do(gm, "encounter start", name="Ford")
    assert "prone" in (await mastery.do(gm, "npc show", character="Orc")).text
    for _ in range(3):
        await mastery.do(gm, "turn next")
    sheet = (await mastery.do(gm, "npc show", character="Orc")).text
    assert "prone" not in sheet
    assert "unaware" in sheet
