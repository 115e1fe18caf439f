"""Bowshot: settings, the client, the command line and the demo. It wires the rest together."""

from bot.client import create_bot

__all__ = ["create_bot"]
