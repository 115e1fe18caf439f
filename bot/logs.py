"""The log, which goes to standard error and never holds a token."""

import logging
import re

# An interaction's token is part of the URL that answers it, and libraries put URLs in their errors.
_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^\s/?'\"]+")


class Redacting(logging.Formatter):
    """It works on the finished text, so tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _IN_URL.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
