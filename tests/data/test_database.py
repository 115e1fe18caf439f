"""Opening, upgrading and backing up the file."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from data import backups, schema
from data.schema import Unusable
from data.store import Store
from tests.support.machine import query

NEXT = len(schema.migrations()) + 1
UPGRADE = "ALTER TABLE campaigns ADD motto TEXT DEFAULT 'Nock'; {}"


async def open_and_close(path):
    store = Store(path)
    await store.open()
    await store.close()


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "a folder? #1" / "bowshot.db"
    await open_and_close(path)
    return path


def add_migration(monkeypatch, script):
    scripts = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)


def another_programs(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: query(path, f"PRAGMA user_version = {NEXT}"), "newer Bowshot"),
        (lambda path: path.write_text("Not a database at all. " * 50), "damaged or is not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged or is not a database"),
        (another_programs, "not a Bowshot database"),
    ],
    ids=["newer", "text", "cut short", "another program's"],
)
async def test_a_file_that_cannot_be_used_is_refused_untouched(path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):  # the second time shows that the lock was let go
        with pytest.raises(Unusable, match=words):
            await open_and_close(path)
    assert path.read_bytes() == before


async def test_a_locked_file_is_refused(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unusable, match="locked by another program"):
            await open_and_close(path)


async def test_a_path_that_cannot_be_a_file_is_refused(path):
    with pytest.raises(Unusable, match="is a folder"):
        await open_and_close(path.parent)
    with pytest.raises(Unusable, match="cannot be used"):
        await open_and_close(path / "below.db")


async def test_a_second_name_for_a_file_in_use_is_refused(table, tmp_path):
    (tmp_path / "link.db").symlink_to(table.database)
    with pytest.raises(Unusable, match="Another Bowshot"):
        await open_and_close(tmp_path / "link.db")


async def test_a_migration_is_backed_up_first_and_runs_once(mastery, monkeypatch):
    before = await mastery.stored()
    assert backups.dated(mastery.database) == []
    add_migration(monkeypatch, UPGRADE.format(""))
    await mastery.restart()
    await mastery.restart()
    assert query(mastery.database, "SELECT motto FROM campaigns") == [("Nock",)]
    assert await mastery.stored() == before
    ((_, backup),) = backups.dated(mastery.database)
    assert schema.version_of(backup) == NEXT - 1
    assert query(backup, "SELECT * FROM state") == before[0]
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    before = query(path, "SELECT * FROM sqlite_master")
    add_migration(monkeypatch, UPGRADE.format("DROP TABLE missing;"))
    with pytest.raises(Unusable, match="no such table"):
        await open_and_close(path)
    assert schema.version_of(path) == NEXT - 1
    assert query(path, "SELECT * FROM sqlite_master") == before


async def test_there_is_no_migration_without_its_backup(path, monkeypatch):
    backups.folder_of(path).write_text("in the way")
    add_migration(monkeypatch, UPGRADE.format(""))
    with pytest.raises(Unusable, match="backups cannot be used"):
        await open_and_close(path)
    assert schema.version_of(path) == NEXT - 1


def test_a_backup_is_taken_daily_and_none_outlives_thirty_days(path):
    start = datetime(2030, 1, 1, 0, 30, tzinfo=UTC)
    manual = backups.take(path, "manual", start - timedelta(minutes=20))
    strangers = [manual.with_name("notes.txt"), manual.with_name(f"bowshot-2{manual.name[7:]}")]
    for each in strangers:
        each.touch()
    made = 0
    for hour in range(33 * 24):
        now = start + hour * backups.CHECK_EVERY
        made += bool(backups.rotate(path, now))
        assert now + backups.CHECK_EVERY - backups.dated(path)[0][0] <= timedelta(days=30)
    assert made == 33
    assert len(backups.dated(path)) == 30
    assert {file.stat().st_mode & 0o777 for _, file in backups.dated(path)} == {0o600}
    assert all(each.exists() for each in strangers)


def test_old_backups_stay_while_no_new_one_can_be_made(path):
    old = backups.take(path, "daily", datetime(2020, 1, 1, tzinfo=UTC))
    path.write_bytes(path.read_bytes()[:6000])
    with pytest.raises(Unusable):
        backups.rotate(path)
    assert list(old.parent.iterdir()) == [old]
