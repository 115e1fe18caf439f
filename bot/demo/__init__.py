"""The real bot on a simulated Discord. It needs no token and no network."""

from bot.demo.run import run_demo

__all__ = ["run_demo"]
