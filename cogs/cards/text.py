"""Keeping users' text as text."""

import re
from functools import lru_cache

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^\s*[#+-]|(?<=^\d)\.|(?<=^\d\d)\.")
_LIVE = re.compile(r"@|:(?=//)|<(?=[#:/at])|(?<=www)\.|(?<=[^\W\d])\.(?=[^\W\d]{2})", re.IGNORECASE)
_BREAK = "\u200b"

GAP = _BREAK
"""A blank line. It holds an invisible space, since not every client draws an empty one."""


def defuse(text: str) -> str:
    """Break links and mentions with an invisible space. For places that show no markdown."""
    if not any(map(text.__contains__, "@:<.")):
        return text
    return _LIVE.sub(lambda found: found[0] + _BREAK, text)


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", defuse(text))


def clip(text: str, most: int) -> str:
    """Discord counts in UTF-16, where an emoji is two."""
    if len(text) * 2 <= most or size(text) <= most:
        return text
    return text.encode("utf-16-le")[: (most - 1) * 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
