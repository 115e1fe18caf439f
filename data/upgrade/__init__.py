"""Bringing a campaign that was stored in an older format up to date, from a database or from an export.

A step turns the JSON of one format into the JSON of the next. It imports no rules, so that changing a rule
never changes what an upgrade does.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from data.upgrade.stored import Json, StoredCampaign
from data.upgrade.to_format_2 import to_format_2
from data.upgrade.to_format_3 import to_format_3

__all__ = ["Json", "StoredCampaign", "run_steps"]

_STEPS = (to_format_2, to_format_3)


def run_steps(campaign: StoredCampaign, version: int) -> StoredCampaign:
    """From that format to the newest. What is not as that format wrote it is a DecodeError."""
    with _as_invalid(version):
        for step in _STEPS[version - 1 :]:
            campaign = step(campaign)

    def read_log() -> Iterator[Json]:
        with _as_invalid(version):
            yield from campaign.read_log()

    return campaign._replace(read_log=read_log)


@contextmanager
def _as_invalid(version: int) -> Iterator[None]:
    """An export may have been edited by hand."""
    try:
        yield
    except msgspec.DecodeError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise msgspec.ValidationError(
            f"A row or an entry is not as format {version} wrote it: {error!r}"
        ) from error
