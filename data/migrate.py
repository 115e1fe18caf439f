"""Bringing a database up to date, in one transaction: a crash part way leaves it as it was."""

import sqlite3
from collections.abc import Iterator

import msgspec

from data import records, schema, upgrade
from data import repository as sql
from data.schema import Unusable
from data.upgraded import read_upgraded


def migrate(db: sqlite3.Connection, version: int) -> None:
    scripts = schema.migrations()
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number, script in enumerate(scripts[version:], version + 1):
            for statement in _statements(script):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")
        for campaign, ruleset in db.execute(sql.RULESETS).fetchall():
            try:
                _convert(db, campaign, ruleset, version)
            except msgspec.DecodeError as error:
                raise Unusable(
                    f"Campaign {campaign} cannot be read, so nothing was upgraded: {error}."
                ) from None


def _statements(script: str) -> Iterator[str]:
    """One by one, because executescript would commit the transaction first."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _convert(db: sqlite3.Connection, campaign: int, ruleset: str, version: int) -> None:
    def read_log() -> Iterator[upgrade.Json]:
        # One query for each, because the table is being rewritten meanwhile.
        for (entry,) in db.execute(sql.ENTRY_NUMBERS, (campaign,)).fetchall():
            yield msgspec.json.decode(db.execute(sql.ENTRY, (campaign, entry)).fetchone()[0])

    old_rows = msgspec.json.decode(db.execute(sql.LOAD_CAMPAIGN, (campaign,)).fetchone()[-1] or "[]")
    rows, log = read_upgraded(upgrade.StoredCampaign(ruleset, old_rows, read_log), version)
    db.execute(sql.DROP_ALL_ROWS, (campaign,))
    for write in records.row_writes(campaign, rows):
        db.execute(*write)
    for entry in log:
        db.execute(*records.rewrite(campaign, entry))
