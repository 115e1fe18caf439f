"""Bringing a database up to date, in one transaction: a crash part way leaves it as it was."""

import sqlite3
from collections.abc import Iterator
from functools import partial

import msgspec

from data import records, schema, upgrade
from data import repository as sql
from data.schema import Unusable
from data.writer import execute_all


def migrate(db: sqlite3.Connection, version: int) -> None:
    scripts = schema.migrations()
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number, script in enumerate(scripts[version:], version + 1):
            for statement in _statements(script):
                db.execute(statement)
            if number == 2:
                _convert_format_1(db)
            db.execute(f"PRAGMA user_version = {number}")


def _statements(script: str) -> Iterator[str]:
    """One by one, because executescript would commit the transaction first."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _bodies(db: sqlite3.Connection, query: str, campaign: int) -> Iterator[upgrade.Json]:
    for (body,) in db.execute(query, (campaign,)):
        yield msgspec.json.decode(body)


def _convert_format_1(db: sqlite3.Connection) -> None:
    for campaign, ruleset in db.execute(sql.OLD_CAMPAIGNS).fetchall():
        try:
            old_rows = list(_bodies(db, sql.OLD_ROWS, campaign))
            read_log = partial(_bodies, db, sql.OLD_ENTRIES, campaign)
            rows, entries = upgrade.from_format_1(ruleset, old_rows, read_log)
            execute_all(db, records.row_writes(campaign, rows))
            for entry in entries:
                execute_all(db, records.entry_writes(campaign, entry))
                # One by one, because SQLite keeps in memory every page that a single statement changes.
                db.execute(sql.COPY_OLD_CARD, (campaign, entry.id))
                db.execute(sql.DROP_OLD_ENTRY, (campaign, entry.id))
        except msgspec.DecodeError as error:
            raise Unusable(f"Campaign {campaign} cannot be read, so nothing was upgraded: {error}.") from None
    for statement in sql.DROP_OLD_TABLES:
        db.execute(statement)
