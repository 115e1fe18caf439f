"""The real command line, with a port on this machine in Discord's place: `launch.py http:PORT run`."""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.cli import app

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
    app(sys.argv[2:], prog_name="bowshot")
