import logging

import pytest
from hypothesis import HealthCheck, settings

from rules.registry import RULESETS
from tests.support import d20  # noqa: F401  Its stored types must exist before storage makes its decoders.
from tests.support.table import open_table

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "faults: the test makes something fail, so the bot may log errors")


@pytest.fixture(autouse=True)
def _no_errors_logged(request, caplog):
    """discord.py only logs an error in a button or an autocomplete, and the bot only logs a failed reply."""
    yield
    if not request.node.get_closest_marker("faults"):
        records = caplog.get_records("call")
        loud = [
            each
            for each in records
            if each.levelno >= (logging.WARNING if each.name.startswith("cogs") else logging.ERROR)
        ]
        assert not loud, "\n".join(map(logging.Formatter().format, loud))


@pytest.fixture
async def table(tmp_path):
    """A server with the bot in it, and no campaign yet."""
    async with open_table(tmp_path / "bowshot.db") as table:
        yield table


@pytest.fixture
async def mastery(table):
    await table.set_up("mastery")
    return table


@pytest.fixture
async def bands(table):
    await table.set_up("bands")
    return table


@pytest.fixture(params=list(RULESETS))
async def either(table, request):
    await table.set_up(request.param)
    return table
