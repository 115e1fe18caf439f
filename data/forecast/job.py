"""What the child process is given."""

from typing import NamedTuple

import msgspec

from data.catalogue import book
from rules.actions.forecast.setup import Setup
from rules.engine.stored import encode
from rules.model.campaign import Campaign
from rules.storage import read_entry, read_rows


class Budget(NamedTuple):
    """It stops at whichever comes first."""

    fights: int
    seconds: float
    seed: int | None = None
    """For repeatable dice. With none they are seeded by the system."""


class _Job(msgspec.Struct):
    ruleset: str
    rows: bytes
    last_entry: int
    channel: int
    past: list[bytes]
    budget: Budget


def write_job(setup: Setup, budget: Budget) -> bytes:
    campaign, past = setup.campaign, [encode(each) for each in setup.past.values()]
    rows = encode([*campaign.all_rows()])
    return msgspec.msgpack.encode(
        _Job(campaign.book.name, rows, campaign.last_entry, setup.channel, past, budget)
    )


def read_job(written: bytes) -> tuple[Setup, Budget]:
    job = msgspec.msgpack.decode(written, type=_Job)
    campaign = Campaign.of(book(job.ruleset), read_rows(job.rows), job.last_entry)
    return Setup(campaign, job.channel, {each.id: each for each in map(read_entry, job.past)}), job.budget
