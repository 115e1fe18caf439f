"""The real command line, with a port on this machine in Discord's place: `launch.py http:PORT NOW run`.

So that no test depends on luck or on the machine's speed, its dice are seeded, and the clock by which it
judges an interaction's age stands at NOW, like the stand-in's. An interaction is as late as its test says.
"""

import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot import service
from bot.cli import app
from cogs.core import clock, responder
from rules.engine.dice import DiceSource
from tests.support.standin_channels import PATIENCE

LOOPBACK = "127.0.0.1"


def _stay_on_loopback(event, args):
    """Should an address ever be missed below, the test fails here before anything is sent."""
    if event == "socket.getaddrinfo":
        assert args[0] == LOOPBACK, args[0]
    elif event == "socket.connect":
        assert args[1][0] == LOOPBACK, args[1]


async def _identify_at_once(*args, **kwargs):
    """Discord asks for five seconds between shards, and the stand-in does not."""


if __name__ == "__main__":
    scheme, port = sys.argv[1].split(":")
    sys.addaudithook(_stay_on_loopback)
    discord.http.Route.BASE = f"{scheme}://{LOOPBACK}:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")
    discord.Client.before_identify_hook = _identify_at_once
    service.SystemDice = lambda: DiceSource(0)
    discord.utils.utcnow = lambda: datetime.fromtimestamp(float(sys.argv[2]), UTC)
    clock.time = SimpleNamespace(monotonic=lambda: 0)
    responder.DEFER_AFTER = PATIENCE
    app(sys.argv[3:], prog_name="bowshot")
