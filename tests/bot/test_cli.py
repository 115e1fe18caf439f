"""The commands that need no Discord."""

import gzip
import re
import sys
from pathlib import Path

import pytest

from bot.settings import CannotStart, Settings, data_folder, read_settings
from data import backups, servers
from data.schema import Unusable
from tests.support.machine import ROOT, query

ARROW = "Standard Arrow"


def last_path(output):
    return Path(re.search(r"(?:up to|kept as) (.+)\n", output)[1])


def test_the_example_lists_every_setting_with_its_default(cli, tmp_path, monkeypatch):
    example = (ROOT / ".env.example").read_text()
    assert re.findall(r"^(\w+)=", example, re.MULTILINE) == [name.upper() for name in Settings.model_fields]
    monkeypatch.delenv("BOWSHOT_DATABASE")
    defaults = read_settings()
    (tmp_path / ".env").write_text(example)
    assert read_settings() == defaults
    assert defaults.database.parent == data_folder()


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        '\ufeffDISCORD_TOKEN = "a.b-c "\r\nOTHER=1\r\n',
        "DISCORD_TOKEN=Bot a.b-c\nbowshot_log_level=warning",
    ],
)
def test_a_token_is_read_as_people_paste_it(cli, tmp_path, monkeypatch, text):
    (tmp_path / ".env").write_bytes(text.encode())
    assert read_settings().token() == "a.b-c"
    assert "a.b-c" not in repr(read_settings())
    monkeypatch.setenv("DISCORD_TOKEN", "wins")
    assert read_settings().token() == "wins"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DISCORD_TOKEN=“a.b-c”".encode(), "copy it again"),
        ("DISCORD_TOKEN=a.b-c".encode("utf-16"), "not UTF-8"),
        (b"BOWSHOT_LOG_LEVEL=debug", "BOWSHOT_LOG_LEVEL is wrong"),
        (b"DISCORD_TOKEN=", "is not set"),
    ],
)
def test_a_wrong_setting_is_named(cli, tmp_path, text, words):
    (tmp_path / ".env").write_bytes(text)
    with pytest.raises(CannotStart, match=words):
        read_settings().token()


async def test_the_demo_without_its_extra_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert 'pip install ".[demo]"' in await cli("demo", "--transcript", fails=True)


async def test_check_prints_what_an_upload_would_do(cli, tmp_path):
    file = tmp_path / "brew.csv"
    file.write_text("name,kind,type,impact\nElf Arrow,ammunition,arrow,d12\n")
    assert "Add Elf Arrow" in await cli("check", file, "--ruleset", "mastery")
    file.write_text("name,range\nLongbow 100,far\n")
    assert "Row 2, column range" in await cli("check", file, "--ruleset", "Mastery", fails=True)
    assert "No such file" in await cli("check", "missing.csv", "--ruleset", "bands", fails=True)
    assert "'mastery', 'bands'" in await cli("check", file, "--ruleset", "chess", fails=True)
    assert list(tmp_path.iterdir()) == [file]


async def test_a_backup_taken_in_play_can_be_restored_and_so_can_what_it_replaced(cli, mastery):
    await mastery.do(mastery.ann, "quiver set", item=ARROW, count=7)
    backup = last_path(await cli("backup"))
    await mastery.do(mastery.ann, "quiver set", item=ARROW, count=3)
    assert "stop it first" in await cli("restore", backup, fails=True)

    for arrows in (7, 3):
        await mastery.bot.close()
        backup = last_path(await cli("restore", backup))
        assert {file.stat().st_mode & 0o777 for file in (backup, mastery.database)} == {0o600}
        await mastery.restart()
        assert await mastery.quiver(mastery.ann, ARROW) == (arrows, 0, 0, 0)


async def test_a_copy_that_will_be_deleted_says_so_and_how_to_keep_one(cli, mastery):
    assert "deleted" not in await cli("backup", "mine.db")
    await mastery.bot.close()
    for command in (["backup"], ["restore", "mine.db"]):
        assert "deleted after 30 days. To keep one, move it elsewhere" in await cli(*command)


async def test_a_backup_overwrites_nothing(cli, mastery):
    await cli("backup", "mine.db")
    for name in ("mine.db", "bowshot.db"):
        assert "exists already" in await cli("backup", name, fails=True)
    assert "There is no folder nowhere." in await cli("backup", "nowhere/mine.db", fails=True)


async def test_with_no_database_nothing_is_made(cli, tmp_path):
    assert "There is no database" in await cli("backup", fails=True)
    assert "There is no database" in await cli("doctor", fails=True)
    assert list(tmp_path.iterdir()) == []


def scribble(file):
    data = file.read_bytes()
    ((page,),) = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    file.write_bytes(data[: (page - 1) * 4096] + b"\xff" * 4096 + data[page * 4096 :])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "There is no database"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (scribble, "is damaged"),
        (lambda file: query(file, "PRAGMA user_version = 99"), "newer Bowshot"),
    ],
    ids=["missing", "empty", "damaged", "newer"],
)
async def test_a_bad_backup_is_not_restored(cli, mastery, spoil, words):
    backup = last_path(await cli("backup"))
    await mastery.bot.close()
    before = mastery.database.read_bytes()
    spoil(backup)
    assert words in await cli("restore", backup, fails=True)
    assert mastery.database.read_bytes() == before


async def test_a_damaged_database_is_found_replaced_and_kept(cli, mastery):
    backup = last_path(await cli("backup"))
    await mastery.bot.close()
    scribble(mastery.database)
    damaged = mastery.database.read_bytes()
    assert "is damaged" in await cli("doctor", fails=True)
    assert "is damaged" in await cli("backup", fails=True)
    assert [file for _, file in backups.dated(mastery.database)] == [backup]
    assert last_path(await cli("restore", backup)).read_bytes() == damaged
    report = await cli("doctor")
    assert "No faults found" in report
    assert f"the newest {backup}" in report


async def test_a_crashed_bots_log_is_not_replayed_over_a_restored_file(cli, mastery):
    backup = last_path(await cli("backup"))
    await mastery.do(mastery.ann, "quiver set", item=ARROW, count=3)
    files = mastery.database, mastery.database.with_name("bowshot.db-wal")
    as_a_crash_leaves_them = [(file, file.read_bytes()) for file in files]
    await mastery.bot.close()
    for file, data in as_a_crash_leaves_them:
        file.write_bytes(data)
    kept = last_path(await cli("restore", backup))
    last = "SELECT max(id) FROM entries"
    assert (query(mastery.database, last), query(kept, last)) == ([(3,)], [(4,)])


async def test_doctor_is_content_with_rulings_undo_and_imports(cli, mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(d100=[22, 98, 98])
    await t.do(t.ann, "shoot", target="Bandit", distance="60")
    await t.do(t.gm, "gm rule", outcome="miss")
    await t.do(t.ann, "quiver give", to="Bob", item=ARROW, count=2)
    await t.do(t.ann, "undo")
    await t.do(t.gm, "gm end")
    await t.do(t.ann, "recover")
    file = await (await t.do(t.gm, "gm export")).file()
    await t.do(t.gm, "gm import", channel=t.guild.create_text_channel("copy"), file=("c.json", file))
    report = await cli("doctor")
    assert "Campaigns checked: 2;" in report
    assert "No faults found" in report


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            "UPDATE state SET body = json_set(body, '$.count', 15) WHERE kind = 'stock'",
            f"Ann has 3 more {ARROW}",
        ),
        ("DELETE FROM state WHERE kind = 'stock'", f"Bob has 12 fewer {ARROW}"),
        ("DELETE FROM entries WHERE id = 3", "log ends at entry 2, and should end at 3"),
        ("UPDATE entries SET body = '{}' WHERE id = 2", "cannot be read"),
        ("DELETE FROM campaigns", "belong to no campaign"),
    ],
)
async def test_doctor_names_what_was_tampered_with(cli, mastery, change, words):
    query(mastery.database, change)
    assert words in await cli("doctor", fails=True)


@pytest.mark.parametrize("lost", [False, True])
async def test_a_restore_brings_back_neither_the_erased_nor_a_number(cli, mastery, lost):
    backup = last_path(await cli("backup"))
    await mastery.do(mastery.ann, "quiver set", item=ARROW, count=3)
    await mastery.bot.campaigns.erase(mastery.ann.id)
    await mastery.bot.close()
    if lost:
        mastery.database.unlink()
    await cli("restore", backup)
    for trace in (str(mastery.ann.id), '"Ann"'):
        assert trace.encode() not in mastery.database.read_bytes()
    numbers = [number for (number,) in query(mastery.database, "SELECT id FROM entries ORDER BY id")]
    assert numbers == [1, 2, 3, 10_004 if lost else 6]
    assert f"the newest {backup}" in await cli("doctor")


async def purged(table):
    """Returns the backup that the purge took."""
    await table.bot.store.writer.commit([*servers.joined([table.guild.id]), *servers.left(table.guild.id)])
    await table.bot.close()
    deleted, backup = servers.purge(table.database, [table.guild.id])
    assert deleted == 1
    return backup


def users(database):
    rows = query(database, "SELECT json_extract(body, '$.user') FROM state WHERE kind = 'person'")
    return {user for (user,) in rows if user}


async def test_someone_erased_after_a_purge_is_not_restored_with_their_campaign(cli, mastery):
    t = mastery
    backup = await purged(t)
    await t.restart()
    asked = await t.click(t.ann, await t.do(t.ann, "privacy"), "Erase")
    assert "gone from 1 campaign" in (await t.click(t.ann, asked, "Erase me")).text
    assert (await t.do(t.ann, "privacy")).buttons == []
    await t.bot.close()
    await cli("restore", backup)
    assert users(t.database) == {t.gm.id, t.bob.id}
    assert b'"Ann"' not in t.database.read_bytes()


async def test_a_purged_campaign_that_no_backup_here_has_is_restored_without_its_people(cli, mastery):
    await cli("backup", "mine.db")
    (await purged(mastery)).unlink()
    assert "everyone there is erased" in await cli("restore", "mine.db")
    assert users(mastery.database) == set()
    await cli("restore", "mine.db")
    assert users(mastery.database) == set()


async def test_someone_whom_only_a_replaced_database_knows_can_be_erased(cli, mastery):
    t, older = mastery, last_path(await cli("backup"))
    cat = t.member("Cat")
    await t.do(cat, "character create", name="Cat", template="archer")
    await t.bot.close()
    newer = last_path(await cli("restore", older))
    await t.restart()
    assert await t.bot.campaigns.erase(cat.id) == 1
    await t.bot.close()
    await cli("restore", newer)
    assert users(t.database) == {t.gm.id, t.ann.id, t.bob.id}


@pytest.mark.parametrize("lost", [False, True])
async def test_undo_reaches_over_the_numbers_that_a_restore_skips(cli, mastery, lost):
    t = mastery
    for count in (7, 5):
        await t.do(t.ann, "quiver set", item=ARROW, count=count)
    backup = last_path(await cli("backup"))
    await t.do(t.ann, "quiver set", item=ARROW, count=3)
    await t.bot.close()
    if lost:
        t.database.unlink()
    await cli("restore", backup)
    await cli("doctor")
    await t.restart()
    await t.do(t.gm, "undo")
    assert await t.quiver(t.ann, ARROW) == (7, 0, 0, 0)

    copy = t.guild.create_text_channel("copy")
    await t.do(t.gm, "gm import", channel=copy, file=("c.gz", await (await t.do(t.gm, "gm export")).file()))
    await t.do(t.gm, "undo", channel=copy)
    assert await t.quiver(t.ann, ARROW, channel=copy) == (12, 0, 0, 0)
    await cli("doctor")


async def test_a_missing_database_is_not_started_afresh_beside_its_backups(cli, mastery):
    await cli("backup")
    await mastery.bot.close()
    backups.check_not_lost(mastery.database)
    for lose in (lambda file: file.write_bytes(b""), Path.unlink):
        lose(mastery.database)
        with pytest.raises(Unusable, match="--fresh"):
            backups.check_not_lost(mastery.database)


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_a_backup_in_format_1_is_restored_with_every_entry_and_card(cli, tmp_path, ruleset):
    old = tmp_path / "old.db"
    old.write_bytes(gzip.decompress((ROOT / f"tests/fixtures/format1/{ruleset}/backup.db.gz").read_bytes()))
    await cli("restore", old)
    cards = "SELECT campaign, id, void, channel, message FROM entries ORDER BY 1, 2"
    assert query(tmp_path / "bowshot.db", cards) == query(old, cards)
    assert "No faults found" in await cli("doctor")
