"""Starting one of the bot's own modules as a child process."""

import os
import sys


def child_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """A child works on what strangers have sent, so it is not given the bot's token."""
    environment = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
